package ui

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"net/netip"
	"slices"
	"strings"
	"testing"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/test"

	"bullpen/app/inviting"
	"bullpen/app/store"
	"bullpen/app/ui/internal/shell"
	"bullpen/app/ui/kit"
	"bullpen/board/match"
	"bullpen/net/duel"
	"bullpen/net/lobby"
	"bullpen/net/mailbox"
	"bullpen/net/mesh"
	"bullpen/net/wan"
)

func invitationOf(name lobby.Name, terms match.Terms) wan.Invitation {
	_, host := testKey(3)
	lapses := time.Date(2026, time.September, 24, 10, 30, 0, 0, time.UTC)
	return wan.Invitation{Host: host, Name: name, Terms: terms, Lapses: lapses, Addrs: []netip.AddrPort{netip.MustParseAddrPort("203.0.113.7:24300")}}
}

// errScarce has a call warn of the mailbox's allowance.
var errScarce = errors.New("scarce")

func mail(left mailbox.Allowance, trouble error) mailbox.Status {
	return mailbox.Status{Tried: true, Mine: left, Theirs: mailbox.Unknown, Trouble: trouble}
}

// mailed has the duel at the table go through a mailbox.
func (s *stage) mailed(status mailbox.Status) {
	s.now.Table.Record.Route.Way, s.now.Invitation = mesh.Mailed, &inviting.Invitation{Spent: true, Mail: status}
}

// afar is a player whose calls end with the test's error, or with none never.
type afar struct {
	*inviting.Service
	failure error
}

func (a afar) Accept(ctx context.Context, _ wan.Invitation, warn inviting.Warning) error {
	if errors.Is(a.failure, errScarce) {
		return cmp.Or(warn(ctx, inviting.Invitation{}), wan.ErrTaken)
	}
	if a.failure == nil {
		<-ctx.Done()
	}
	return a.failure
}

func (a afar) Invite(ctx context.Context, _ match.Terms, _ inviting.Access) (inviting.Invitation, error) {
	return inviting.Invitation{}, a.Accept(ctx, wan.Invitation{}, nil)
}

// inviting shows an invitation of mine, as a change leaves it.
func (s *stage) inviting(terms match.Terms, change func(*inviting.Invitation)) {
	s.hostOn(terms)
	s.inviteFriend()
	s.sees(s.T.T("reachability.offline"))
	s.now.Invitation = &inviting.Invitation{Hosting: true, Invitation: invitationOf(s.now.Name, terms), Reachability: wan.ByRouter}
	change(s.now.Invitation)
}

func (s *stage) accepting(failure error) {
	s.invite.Service = afar{s.player.Inviting, failure}
	s.invite.Open(invitationOf(longName, widest))
	s.click("accept-invitation")
	if failure != nil {
		s.sees(s.T.T("invite.no_duel"))
	}
}

func init() {
	maps.Copy(states, map[string]func(s *stage){
		"invite-making": func(s *stage) {
			s.invite.Service = afar{Service: s.player.Inviting}
			s.hostOn(colours)
			s.inviteFriend()
		},
		"invite-failed": func(s *stage) {
			s.invite.Service = afar{s.player.Inviting, wan.ErrNoSuchHost}
			s.hostOn(colours)
			s.inviteFriend()
			s.sees(s.T.T("invite.failed"))
		},
		"invite": func(s *stage) { s.inviting(colours, func(*inviting.Invitation) {}) },
		"invite-closed": func(s *stage) {
			s.inviting(widest, func(l *inviting.Invitation) { l.Reachability, l.RelayDown = wan.SharedAddr, true })
		},
		"invite-mailbox": func(s *stage) {
			s.inviting(colours, func(l *inviting.Invitation) {
				l.Reachability, l.Mailbox, l.Mail = wan.ByMailbox, mailbox.Public, mail(22, nil)
			})
		},
		"invite-mailbox-spent": func(s *stage) {
			s.inviting(widest, func(l *inviting.Invitation) {
				l.Reachability, l.Mailbox, l.Mail = wan.OnlyNearby, mailbox.Public, mail(0, mailbox.ErrSpent)
			})
		},
		"invite-mailbox-down": func(s *stage) {
			s.inviting(widest, func(l *inviting.Invitation) {
				l.Reachability, l.Mailbox, l.Mail = wan.OnlyNearby, mailbox.Public, mail(200, mailbox.ErrDown)
			})
		},
		"invited-mailbox-spent": func(s *stage) {
			s.invite.Service = afar{s.player.Inviting, mailbox.ErrSpent}
			inv := invitationOf(longName, widest)
			inv.Mailbox = mailbox.Public
			s.invite.Open(inv)
			s.click("accept-invitation")
			s.sees(s.T.T("invite.no_duel"))
		},
		"duel-mailbox-spent": func(s *stage) {
			s.seat(newScene(colours).play("4271 0586 1234").step(match.Host, duel.CutOff{}).table(longName))
			s.mailed(mail(3, mailbox.ErrSpent))
		},
		"invite-mailbox-choose": func(s *stage) {
			s.inviting(colours, func(l *inviting.Invitation) { l.Reachability = wan.OnlyNearby })
			s.click("change-mailbox")
		},
		"invite-mailbox-refused": func(s *stage) {
			s.GoTo(shell.PageSettings)
			s.reveal("mailbox")
			s.fill("mailbox-server", "a b")
			s.click("dialog.confirm")
		},
		"settings-mailbox": func(s *stage) {
			s.GoTo(shell.PageSettings)
			s.reveal("mailbox")
			s.click("dialog.confirm")
		},
		"invited-mailbox": func(s *stage) {
			inv := invitationOf(longName, widest)
			inv.Mailbox = mailbox.Public
			s.invite.Open(inv)
		},
		"invited-scarce": func(s *stage) {
			s.now.Invitation = &inviting.Invitation{Mail: mail(22, nil)}
			s.invite.Service = afar{s.player.Inviting, errScarce}
			s.invite.Refresh = func() {}
			s.invite.Open(invitationOf(longName, widest))
			s.click("accept-invitation")
			s.sees(s.T.T("invite.may_not_last"))
		},
		"invited-not-waiting": func(s *stage) { s.accepting(wan.ErrNotWaiting) },
		"duel-mailbox-down": func(s *stage) {
			s.seat(newScene(colours).play("4271 0586 1234").table(longName))
			s.mailed(mail(200, mailbox.ErrDown))
		},
		"duel-mailbox-low": func(s *stage) {
			s.seat(newScene(colours).play("4271 0586 1234").table(longName))
			s.mailed(mail(22, nil))
			s.now.Table.Listens, s.now.Table.Series.Wins = true, 12
		},
		"duel-mailbox-scarce": func(s *stage) {
			s.seat(newScene(colours).play("4271 0586 0586").table(longName))
			s.mailed(mail(22, nil))
		},
		"invite-got-in": func(s *stage) {
			s.inviting(colours, func(l *inviting.Invitation) { l.Friend = player(2, longName).Peer })
		},
		"invite-lapsed": func(s *stage) { s.inviting(colours, func(l *inviting.Invitation) { l.Closed, l.Lapsed = true, true }) },
		"invite-access": func(s *stage) {
			s.inviting(colours, func(*inviting.Invitation) {})
			s.reveal("access")
			s.fill("relay", "relay.example.org")
			s.fill("forwarded", "24300")
			s.click("dialog.confirm")
		},
		"invite-banner": func(s *stage) { s.inviting(widest, func(*inviting.Invitation) {}); s.GoTo(shell.PageRules) },
		"invite-asked": func(s *stage) {
			s.inviting(widest, func(l *inviting.Invitation) { l.Friend, l.Present = player(2, longName).Peer, true })
			s.GoTo(shell.PageRules)
			s.now.Requests = []lobby.Request{{From: s.now.Invitation.Friend.ID, Terms: widest, Challenge: true}}
		},
		"invite-settling": func(s *stage) { s.now.Invitation = &inviting.Invitation{Spent: true, Unsettled: true} },
		"invited":         func(s *stage) { s.invite.Open(invitationOf("Bold Bison", colours)) },
		"invited-own": func(s *stage) {
			inv := invitationOf(s.now.Name, colours)
			inv.Host = s.now.Me
			s.invite.Open(inv)
		},
		"invited-damaged":  func(s *stage) { s.receive(invitationOf("Bob", blitz).Link()[:70]); s.sees(s.T.T("invite.unreadable")) },
		"invited-calling":  func(s *stage) { s.accepting(nil) },
		"invited-waiting":  func(s *stage) { s.accepting(nil); s.now.Bid.To = invitationOf("", blitz).Host },
		"invited-shut-out": func(s *stage) { s.accepting(wan.ErrOnlyIPv6) },
		"duel-relayed": func(s *stage) {
			s.seat(newScene(colours).play("4271").table(longName))
			t := s.now.Table
			t.Record.Route.Way, t.Listens, t.Series.Wins, t.Heard.Phrase = mesh.Relayed, true, 12, lobby.GoodLuck
		},
	})
}

func (s *stage) focused(id kit.ID) bool {
	return slices.ContainsFunc(s.surface.Outline().Items, func(item kit.Item) bool { return item.ID == id && item.Focused })
}

func (s *stage) fill(id kit.ID, text string) {
	s.tb.Helper()
	s.surface.Redraw()
	for range 30 {
		if s.focused(id) {
			test.Type(s.frame.Canvas().Focused(), text)
			return
		}
		s.frame.Canvas().FocusNext()
		s.surface.Redraw()
	}
	s.tb.Fatalf("Tab does not reach %s in %q", id, s.words())
}

func (s *stage) pastes(text string) {
	s.app.Clipboard().SetContent(text)
	s.PasteClipboard()
}

func TestAnInvitationOpensWhereverItIsPastedAndDialsNothing(t *testing.T) {
	message := "Duel me!\n" + invitationOf("Bob", blitz).Link() + "\nSee you"
	for name, give := range map[string]func(s *stage, text string){
		"the lobby": func(s *stage, text string) { s.GoTo(shell.PageDuel); s.pastes(text) },
		"a game":    func(s *stage, text string) { s.GoTo(shell.PagePractice); s.pastes(text) },
		"the join dialog": func(s *stage, text string) {
			s.GoTo(shell.PageDuel)
			s.click("address")
			s.fill("address.field", text)
			s.click("dialog.confirm")
		},
		"a friend's link": func(s *stage, text string) { s.GoTo(shell.PageFriends); s.fill("link", text); s.click("play") },
	} {
		s := newStage(t)
		give(s, message[:70])
		if !strings.Contains(s.words(), "The invitation is damaged") {
			t.Errorf("cut short, in %s: %q", name, s.words())
		}
		s = newStage(t)
		give(s, message)
		if words := s.words(); !strings.Contains(words, "Bob invites you to a duel") || !s.focused("accept-invitation") || !strings.Contains(words, "30 s") || s.player.Snapshot().Invitation != nil {
			t.Errorf("in %s: %q", name, words)
		}
	}
}

func TestAnInvitationIsCopiedKeptAndWithdrawn(t *testing.T) {
	s := newStage(t)
	s.clicks("rail.friends invite")
	s.sees("This computer is on no network")
	s.click("copy")
	s.sees("Waiting for your friend")
	message := s.app.Clipboard().Content()
	s.click("back")
	s.sees("Your invitation is open")
	s.click("invite")
	s.click("copy")
	if again := s.app.Clipboard().Content(); again != message || !strings.Contains(message, s.now.Invitation.Link()) {
		t.Errorf("%q, and then %q", message, again)
	}
	s.pastes(message)
	s.sees("This invitation is your own")
	s.click("withdraw")
	if !s.player.Snapshot().Invitation.Closed || s.Page() != shell.PageFriends || strings.Contains(s.words(), "Your invitation is open") {
		t.Errorf("the window says %q", s.words())
	}
}

func TestAGuestGoesFromItsInvitationToTheDuelWithNoLocalNetwork(t *testing.T) {
	s := newStage(t)
	bob := newStage(t).colleague()
	l, err := bob.Inviting.Invite(t.Context(), blitz, inviting.Access{})
	check(t, err)
	s.receive(l.Link())
	s.click("accept-invitation")
	s.sees("Direct connection")
	if !s.AtDuel() || s.player.Snapshot().Network.Known {
		t.Errorf("%+v, and the window says %q", s.now.Network, s.words())
	}
}

func TestARelayIsRememberedAsItShouldBeWritten(t *testing.T) {
	s := newStage(t)
	_, id := testKey(9)
	name := "/ip4/127.0.0.1/tcp/1/p2p/" + id.String()
	s.GoTo(shell.PageSettings)
	s.reveal("access")
	s.fill("relay", `{"relay":"`+name+`"}`)
	s.fill("forwarded", "home")
	s.click("dialog.confirm")
	if s.Settings().Relay != "" || !strings.Contains(s.words(), "That needs a name or an address, and a port") {
		t.Fatalf("the window says %q", s.words())
	}
	s.fill("forwarded", ".example.org:24300")
	s.click("dialog.confirm")
	if set := s.Settings(); set.Relay != name || set.Forwarded != "home.example.org:24300" {
		t.Errorf("%q and %q", set.Relay, set.Forwarded)
	}
}

// office is a player whose invitations are never made. It is told of the mailbox that each would have.
type office struct {
	afar
	profile *store.Profile
	named   chan mailbox.Server
}

func (o office) Invite(ctx context.Context, terms match.Terms, access inviting.Access) (inviting.Invitation, error) {
	o.named <- access.Or(o.profile.Settings()).Mailbox
	return o.afar.Invite(ctx, terms, access)
}

func TestTheMailboxTakesAPressOfItsOwnAndSettingsUndoesIt(t *testing.T) {
	s := newStage(t)
	s.inviting(blitz, func(l *inviting.Invitation) { l.Reachability = wan.OnlyNearby })
	post := office{afar{Service: s.player.Inviting}, s.profile, make(chan mailbox.Server, 1)}
	s.invite.Service = post
	s.press(fyne.KeyReturn)
	s.shows("sees both your IP addresses", "Terms of ntfy.sh")
	if s.Settings().Mailbox != "" || !s.focused("use-mailbox") {
		t.Fatalf("Enter has set %q", s.Settings().Mailbox)
	}
	s.click("use-mailbox")
	if named := <-post.named; named != mailbox.Public {
		t.Errorf("the new invitation names %q", named)
	}
	s.GoTo(shell.PageSettings)
	s.reveal("mailbox")
	if set := s.profile.Settings(); set.Mailbox != "" {
		t.Errorf("the settings still have %q", set.Mailbox)
	}
}

func TestALinkThatWasSentIsNotReplacedInSilence(t *testing.T) {
	s := newStage(t)
	states["invite-mailbox-down"](s)
	s.shows("https://ntfy.sh does not answer", "keeps trying")
	s.lacks("Try again")
	s.click("copy")
	s.invite.Service = made{afar{Service: s.player.Inviting}}
	next := *s.now.Invitation
	next.Reachability, next.Mail = wan.ByMailbox, mail(200, nil)
	s.clicks("change-mailbox dialog.confirm")
	s.until(func() bool {
		s.now.Invitation = &next
		return strings.Contains(s.words(), "The link has changed")
	})
	s.click("copy")
	s.lacks("The link has changed")
}

// made is a player whose invitations are made at once, and do nothing.
type made struct{ afar }

func (made) Invite(context.Context, match.Terms, inviting.Access) (inviting.Invitation, error) {
	return inviting.Invitation{}, nil
}

func TestAFailedCallLeavesTheKeysOnItsNextStep(t *testing.T) {
	for failure, next := range map[error]kit.ID{
		mailbox.ErrDown: "accept-invitation", wan.ErrNotWaiting: "accept-invitation", wan.ErrClosedHome: "swap", wan.ErrTaken: "paste", mailbox.ErrSpent: "send-number",
	} {
		s := newStage(t)
		s.accepting(failure)
		if !s.focused(next) {
			t.Errorf("%v: %s lacks the keys in %q", failure, next, s.words())
		}
	}
}

func TestADuelNamesTheMailboxAsWhatHoldsItUpOrHasEndedIt(t *testing.T) {
	s := newStage(t)
	states["duel-mailbox-down"](s)
	s.shows("No move gets through", "The mailbox does not answer")
	s.lacks("is thinking")
	s = newStage(t)
	states["duel-mailbox-low"](s)
	s.shows("22 messages left")
	s = newStage(t)
	states["duel-mailbox-spent"](s)
	s.shows("are used up")
	s.lacks("connection was lost")
}

func TestAHostIsWarnedOfItsGuestsAllowance(t *testing.T) {
	s := newStage(t)
	s.inviting(blitz, func(*inviting.Invitation) {})
	before, now := s.now, *s.now.Invitation
	now.Friend, now.Way, now.Mail = player(2, "Bob").Peer, mesh.Mailed, mailbox.Status{Tried: true, Mine: 200, Theirs: 20}
	s.now.Invitation = &now
	s.invite.Changed(before)
	s.shows("20 messages left today")
}

func TestADuelWaitsForTheGuestToHeedAWarningOfTheAllowance(t *testing.T) {
	s := newStage(t)
	states["invited-scarce"](s)
	s.shows("22 messages left today")
	s.lacks("Someone else has used")
	s.click("go-on")
	s.sees("Someone else has used") // which is how the test's call ends once it goes on
}
