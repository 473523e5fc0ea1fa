package play

import (
	"errors"
	"log/slog"
	"net"
	"net/netip"
	"testing"
	"time"

	"bullpen/app/store"
	"bullpen/board"
	"bullpen/board/match"
	"bullpen/net/duel"
	"bullpen/net/lobby"
	"bullpen/net/mesh"
	"bullpen/net/race"
	"bullpen/net/wan"
	"bullpen/net/wire"
)

func invitation(t *testing.T, host *Arena) wan.Invitation {
	t.Helper()
	l, err := host.Invite(t.Context(), match.Standard, Access{})
	check(t, err)
	inv, err := wan.FindInvitation(l.Invitation.Link())
	check(t, err)
	return inv
}

// pickAbroad has two who have sat down pick their secrets, as underWay does.
func pickAbroad(t *testing.T, host, guest *Arena) (first, second *Arena) {
	t.Helper()
	first, second = host, guest
	await(t, guest, mustPick)
	if await(t, host, mustPick).Table.Match.Starter != match.Host {
		first, second = guest, host
	}
	check(t, first.Ready("4271"), second.Ready("0586"))
	await(t, first, myTurn)
	return first, second
}

func closed(s Snapshot) bool { return s.Line.Closed }

// refuses waits until nothing listens at an invitation's address.
func refuses(t *testing.T, inv wan.Invitation) {
	t.Helper()
	soon(t, "the port closes", func() bool {
		conn, err := new(net.Dialer).DialContext(t.Context(), "tcp", inv.Addrs[0].String())
		return err != nil || conn.Close() != nil
	})
}

func resumed(t *testing.T, a *Arena) *Arena {
	t.Helper()
	a = arenaOf(t, a.config.Profile)
	check(t, a.ResumeLine())
	return a
}

func TestADuelByInvitationHasPhrasesAndARematchAndThenClosesItsPort(t *testing.T) {
	host, guest := newPlayer(t), newPlayer(t)
	inv := invitation(t, host)
	check(t, guest.Accept(t.Context(), inv))
	for range 2 {
		first, second := pickAbroad(t, host, guest)
		check(t, first.Guess("0586"))
		await(t, first, settled)
		check(t, first.Say(lobby.GoodGame))
		if s := await(t, second, func(s Snapshot) bool { return settled(s) && s.Table.Heard.Phrase == lobby.GoodGame }); s.Table.Record.Route.Way != mesh.Direct || !s.Table.Verified {
			t.Errorf("got %+v", s.Table)
		}
		host.Wish(lobby.Wants)
		guest.Wish(lobby.Wants)
	}
	await(t, guest, mustPick)
	if err := guest.HangUp(); !errors.Is(err, lobby.ErrBusy) {
		t.Errorf("hanging up in mid-duel: %v", err)
	}
	check(t, guest.Resign())
	await(t, guest, settled)
	check(t, guest.Leave())
	await(t, guest, closed)
	await(t, host, closed)
	refuses(t, inv)
	host.Close()
	if l, err := host.config.Profile.Invitation(); err != nil || l != (store.Invitation{}) {
		t.Errorf("the profile keeps %+v, %v", l, err)
	}
}

func TestAGuestFromOutsideGetsNothingOfTheRoomAndLeavesNothingInIt(t *testing.T) {
	host, colleague := underWay(t, match.Standard)
	check(t, host.Guess("0586"))
	await(t, host, func(s Snapshot) bool { return settled(s) && !s.Table.Signing })
	guest := newPlayer(t)
	check(t, guest.Accept(t.Context(), invitation(t, host)))
	first, _ := pickAbroad(t, host, guest)
	for _, f := range []wire.Frame{{Deal: &duel.Bookmark{}}, {Watch: &wire.Watch{Past: true}}, {Race: &race.Message{Closed: true}}} {
		guest.mesh.Send(host.me, f)
	}
	check(t, first.Guess("0586"))
	await(t, guest, settled)
	check(t, guest.Say(lobby.Thanks)) // it comes after all the rest
	s := await(t, host, func(s Snapshot) bool { return settled(s) && s.Table.Heard.Phrase != "" })
	if len(s.Nearby) != 1 || len(guest.Snapshot().Nearby) != 0 || s.Table.Watchable || s.Table.Signing {
		t.Errorf("the host has %+v, at %+v", s.Nearby, s.Table)
	}
	host.mu.Lock()
	viewers, trade := len(host.gallery.viewers), *host.contacts[guest.me].trade
	host.mu.Unlock()
	if viewers > 0 || trade.wants != nil || trade.dealt != (duel.Bookmark{}) {
		t.Errorf("%d viewers, and %+v", viewers, trade)
	}
	for a, want := range map[*Arena]int{host: 1, colleague: 1, guest: 0} {
		if people, err := a.config.Profile.People(); err != nil || len(people) != want {
			t.Errorf("%+v, %v", people, err)
		}
	}
}

func TestTwoInOneRoomKeepItsLinkForAnInvitation(t *testing.T) {
	host, guest := newPlayer(t), newPlayer(t)
	_, err := guest.Find(t.Context(), addressOf(t, host))
	check(t, err)
	await(t, host, func(s Snapshot) bool { return len(s.Nearby) == 1 })
	check(t, guest.Accept(t.Context(), invitation(t, host)))
	if s := await(t, host, mustPick); s.Table.Record.Route.Way != "" || len(s.Nearby) != 1 {
		t.Errorf("%+v among %+v", s.Table.Record.Route, s.Nearby)
	}
}

func TestADuelByInvitationIsSettledAfterBothHaveRestarted(t *testing.T) {
	host, guest := newPlayer(t), newPlayer(t)
	check(t, guest.Accept(t.Context(), invitation(t, host)))
	pickAbroad(t, host, guest)
	guest.Close()
	await(t, host, func(s Snapshot) bool { return !s.Table.Present })
	check(t, host.Resign(), host.Leave())
	if l := host.Snapshot().Line; l.Closed || !l.Unsettled || l.Open() {
		t.Errorf("the line is %+v", l)
	}
	host.Close()
	host, guest = resumed(t, host), resumed(t, guest)
	if g := await(t, guest, settled).Table.Record.Game; g.Result != board.Win || !g.Confirmed {
		t.Errorf("got %+v", g)
	}
	await(t, host, closed)
	host.Close()
	if s := resumed(t, host).Snapshot(); s.Line != nil {
		t.Errorf("with nothing to settle, there is %+v", s.Line)
	}
}

func TestAnInvitationIsWithdrawnReplacedOrLapses(t *testing.T) {
	clock := &testClock{timers: map[*func()]time.Duration{}}
	host, err := NewArena(Config{Profile: newProfile(t), Log: slog.New(slog.DiscardHandler), Loopback: true, Clock: clock})
	check(t, err)
	t.Cleanup(host.Close)
	withdrawn := invitation(t, host)
	check(t, host.HangUp())
	refuses(t, withdrawn)

	replaced, last := invitation(t, host), invitation(t, host)
	if replaced.Token == last.Token || !errors.Is(host.Accept(t.Context(), last), wan.ErrOwn) {
		t.Errorf("%+v and %+v", replaced, last)
	}
	clock.pass(InvitationLife - time.Second)
	host.Cancel() // any change looks at the time
	if !host.Snapshot().Line.Open() {
		t.Fatal("it has lapsed early")
	}
	clock.pass(time.Minute)
	soon(t, "it lapses", func() bool {
		clock.pass(time.Second)
		return host.Snapshot().Line.Lapsed
	})
	if err := host.AwaitGuest(t.Context()); !errors.Is(err, wan.ErrLapsed) {
		t.Errorf("got %v", err)
	}
	refuses(t, last)
}

func TestAGuestWhoIsDeclinedHangsUpAndMayAskAgain(t *testing.T) {
	host, guest := newPlayer(t), newPlayer(t)
	host.Touch() // it has a window, which is not at the lobby
	inv, answer := invitation(t, host), make(chan error)
	go func() { answer <- guest.Accept(t.Context(), inv) }()
	host.Decline(await(t, host, asked).Requests[0].From, lobby.TooFast)
	if err := <-answer; !errors.As(err, new(*lobby.DeclinedError)) || !guest.Snapshot().Line.Closed {
		t.Errorf("got %v", err)
	}
	go func() { answer <- guest.Accept(t.Context(), inv) }()
	check(t, host.Admit(await(t, host, asked).Requests[0]), <-answer)
	await(t, guest, mustPick)
}

func TestTheLocalNetworkGivesWayToAForwardedPort(t *testing.T) {
	host, guest := newPlayer(t), newPlayer(t)
	at := netip.MustParseAddrPort(string(addressOf(t, host)))
	check(t, host.config.Profile.Set(func(s *store.Settings) { s.Forwarded = at.String() }))
	inv := invitation(t, host)
	await(t, host, func(s Snapshot) bool { return s.Network.Addrs[0] != at })
	if inv.Addrs[0] != at {
		t.Errorf("the invitation names %v", inv.Addrs)
	}
	check(t, guest.Accept(t.Context(), inv))
}
