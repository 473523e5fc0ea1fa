package play

import (
	"errors"
	"log/slog"
	"net"
	"net/netip"
	"testing"
	"time"

	"bullpen/app/internal/clock/clocktest"
	"bullpen/app/inviting"
	"bullpen/app/store"
	"bullpen/app/store/storetest"
	"bullpen/board"
	"bullpen/board/match"
	"bullpen/net/duel"
	"bullpen/net/lobby"
	"bullpen/net/mesh"
	"bullpen/net/race"
	"bullpen/net/wan"
	"bullpen/net/wire"
)

func invitation(t *testing.T, host *Player) wan.Invitation {
	t.Helper()
	l, err := host.Inviting.Invite(t.Context(), match.Standard, inviting.Access{})
	check(t, err)
	inv, err := wan.FindInvitation(l.Link())
	check(t, err)
	return inv
}

// pickAbroad has two who have sat down pick their secrets, as underWay does.
func pickAbroad(t *testing.T, host, guest *Player) (first, second *Player) {
	t.Helper()
	first, second = host, guest
	await(t, guest, mustPick)
	if await(t, host, mustPick).Table.Match.Starter != match.Host {
		first, second = guest, host
	}
	check(t, first.Duels.Ready("4271"), second.Duels.Ready("0586"))
	await(t, first, myTurn)
	return first, second
}

func closed(s Snapshot) bool { return s.Invitation.Closed }

// refuses waits until nothing listens at an invitation's address.
func refuses(t *testing.T, inv wan.Invitation) {
	t.Helper()
	soon(t, "the port closes", func() bool {
		conn, err := new(net.Dialer).DialContext(t.Context(), "tcp", inv.Addrs[0].String())
		return err != nil || conn.Close() != nil
	})
}

func resumed(t *testing.T, a *Player) *Player {
	t.Helper()
	a = playerOf(t, a.Profile)
	check(t, a.Inviting.Resume())
	return a
}

func TestADuelByInvitationHasPhrasesAndARematchAndThenClosesItsPort(t *testing.T) {
	host, guest := newPlayer(t), newPlayer(t)
	inv := invitation(t, host)
	check(t, guest.Inviting.Accept(t.Context(), inv, nil))
	for range 2 {
		first, second := pickAbroad(t, host, guest)
		check(t, first.Duels.Guess("0586"))
		await(t, first, settled)
		check(t, first.Hub.Say(lobby.GoodGame))
		if s := await(t, second, func(s Snapshot) bool { return settled(s) && s.Table.Heard.Phrase == lobby.GoodGame }); s.Table.Record.Route.Way != mesh.Direct || !s.Table.Verified {
			t.Errorf("got %+v", s.Table)
		}
		host.Hub.Wish(lobby.Wants)
		guest.Hub.Wish(lobby.Wants)
	}
	await(t, guest, mustPick)
	if err := guest.Inviting.HangUp(); !errors.Is(err, lobby.ErrBusy) {
		t.Errorf("hanging up in mid-duel: %v", err)
	}
	check(t, guest.Duels.Resign())
	await(t, guest, settled)
	check(t, guest.Hub.Leave())
	await(t, guest, closed)
	await(t, host, closed)
	refuses(t, inv)
	host.Close()
	if l, err := host.Profile.Invitation(); err != nil || l != (store.Invitation{}) {
		t.Errorf("the profile keeps %+v, %v", l, err)
	}
}

func TestAGuestFromOutsideGetsNothingOfTheRoomAndLeavesNothingInIt(t *testing.T) {
	host, colleague := underWay(t, match.Standard)
	check(t, host.Duels.Guess("0586"))
	await(t, host, func(s Snapshot) bool { return settled(s) && !s.Ladder.Signing })
	guest := newPlayer(t)
	check(t, guest.Inviting.Accept(t.Context(), invitation(t, host), nil))
	first, _ := pickAbroad(t, host, guest)
	for _, f := range []wire.Frame{{Deal: &duel.Bookmark{}}, {Watch: &wire.Watch{Past: true}}, {Race: &race.Message{Closed: true}}} {
		guest.Hub.Send(host.Hub.Me(), f)
	}
	check(t, first.Duels.Guess("0586"))
	await(t, guest, settled)
	check(t, guest.Hub.Say(lobby.Thanks)) // it comes after all the rest
	s := await(t, host, func(s Snapshot) bool { return settled(s) && s.Table.Heard.Phrase != "" })
	if len(s.Nearby) != 1 || len(guest.Snapshot().Nearby) != 0 || s.Table.Watchable || s.Ladder.Signing {
		t.Errorf("the host has %+v, at %+v", s.Nearby, s.Table)
	}
	host.Ladder.Flush()
	check(t, host.Hub.Say(lobby.Thanks))
	await(t, guest, func(s Snapshot) bool { return s.Table.Heard.Phrase != "" })
	if results(t, guest) > 0 {
		t.Error("the guest has the host's card")
	}
	for a, want := range map[*Player]int{host: 1, colleague: 1, guest: 0} {
		if people, err := a.Profile.People(); err != nil || len(people) != want {
			t.Errorf("%+v, %v", people, err)
		}
	}
}

func TestTwoInOneRoomKeepItsLinkForAnInvitation(t *testing.T) {
	host, guest := newPlayer(t), newPlayer(t)
	_, err := guest.Hub.Find(t.Context(), addressOf(t, host))
	check(t, err)
	await(t, host, func(s Snapshot) bool { return len(s.Nearby) == 1 })
	check(t, guest.Inviting.Accept(t.Context(), invitation(t, host), nil))
	if s := await(t, host, mustPick); s.Table.Record.Route.Way != "" || len(s.Nearby) != 1 {
		t.Errorf("%+v among %+v", s.Table.Record.Route, s.Nearby)
	}
}

func TestADuelByInvitationIsSettledAfterBothHaveRestarted(t *testing.T) {
	host, guest := newPlayer(t), newPlayer(t)
	check(t, guest.Inviting.Accept(t.Context(), invitation(t, host), nil))
	pickAbroad(t, host, guest)
	guest.Close()
	await(t, host, func(s Snapshot) bool { return !s.Table.Present })
	check(t, host.Duels.Resign(), host.Hub.Leave())
	if l := host.Snapshot().Invitation; l.Closed || !l.Unsettled || l.Open() {
		t.Errorf("the line is %+v", l)
	}
	host.Close()
	host, guest = resumed(t, host), resumed(t, guest)
	if g := await(t, guest, settled).Table.Record.Game; g.Result != board.Win || !g.Confirmed {
		t.Errorf("got %+v", g)
	}
	await(t, host, closed)
	host.Close()
	if s := resumed(t, host).Snapshot(); s.Invitation != nil {
		t.Errorf("with nothing to settle, there is %+v", s.Invitation)
	}
}

func TestAnInvitationIsWithdrawnReplacedOrLapses(t *testing.T) {
	timer := clocktest.New()
	host, err := New(Config{Profile: newProfile(t), Log: slog.New(slog.DiscardHandler), Loopback: true, Clock: timer})
	check(t, err)
	t.Cleanup(host.Close)
	withdrawn := invitation(t, host)
	check(t, host.Inviting.HangUp())
	refuses(t, withdrawn)

	replaced, last := invitation(t, host), invitation(t, host)
	if replaced.Token == last.Token || !errors.Is(host.Inviting.Accept(t.Context(), last, nil), wan.ErrOwn) {
		t.Errorf("%+v and %+v", replaced, last)
	}
	timer.Pass(inviting.Life - time.Second)
	host.Hub.Cancel() // any change looks at the time
	if !host.Snapshot().Invitation.Open() {
		t.Fatal("it has lapsed early")
	}
	timer.Pass(time.Minute)
	soon(t, "it lapses", func() bool {
		timer.Pass(time.Second)
		return host.Snapshot().Invitation.Lapsed
	})
	if err := host.Inviting.AwaitGuest(t.Context()); !errors.Is(err, wan.ErrLapsed) {
		t.Errorf("got %v", err)
	}
	refuses(t, last)
}

func TestAGuestWhoIsDeclinedHangsUpAndMayAskAgain(t *testing.T) {
	host, guest := newPlayer(t), newPlayer(t)
	host.Hub.Touch() // it has a window, which is not at the lobby
	inv, answer := invitation(t, host), make(chan error)
	go func() { answer <- guest.Inviting.Accept(t.Context(), inv, nil) }()
	host.Hub.Decline(await(t, host, asked).Requests[0].From, lobby.TooFast)
	if err := <-answer; !errors.As(err, new(*lobby.DeclinedError)) || !guest.Snapshot().Invitation.Closed {
		t.Errorf("got %v", err)
	}
	go func() { answer <- guest.Inviting.Accept(t.Context(), inv, nil) }()
	check(t, host.Hub.Admit(await(t, host, asked).Requests[0]), <-answer)
	await(t, guest, mustPick)
}

func TestTheLocalNetworkGivesWayToAForwardedPort(t *testing.T) {
	host, guest := newPlayer(t), newPlayer(t)
	at := netip.MustParseAddrPort(string(addressOf(t, host)))
	check(t, host.Profile.Set(func(s *store.Settings) { s.Forwarded = at.String() }))
	inv := invitation(t, host)
	await(t, host, func(s Snapshot) bool { return s.Network.Addrs[0] != at })
	if inv.Addrs[0] != at {
		t.Errorf("the invitation names %v", inv.Addrs)
	}
	check(t, guest.Inviting.Accept(t.Context(), inv, nil))
}

// A router that is slow to let go of a port holds up the closing of an invitation just as this disk does.
func TestAnInvitationThatIsSlowToCloseHoldsUpNothingElse(t *testing.T) {
	a, friend := newPlayer(t), newPlayer(t)
	first := invitation(t, a)
	free, replaced := storetest.HangDisk(t, a.Profile), make(chan error, 1)
	go func() {
		_, err := a.Inviting.Invite(t.Context(), match.Standard, inviting.Access{})
		replaced <- err
	}()
	await(t, a, closed)
	// This is all that Back does, and what the lobby then offers.
	check(t, a.Hub.Leave(), a.Hub.Connect(), a.Inviting.HangUp(), a.Hub.Host(match.Standard, lobby.AtOnce))
	link(t, friend, a)
	if len(replaced) > 0 {
		t.Fatal("the old invitation has closed already")
	}
	free()
	check(t, <-replaced)
	if now := a.Snapshot().Invitation; !now.Open() || now.Token == first.Token {
		t.Errorf("got %+v", now)
	}
}

func TestALateWordOnAnEarlierDuelDoesNotKeepAnInvitationOpen(t *testing.T) {
	host, guest := newPlayer(t), newPlayer(t)
	check(t, guest.Inviting.Accept(t.Context(), invitation(t, host), nil))
	var played []duel.Hash
	for round := range 2 {
		if round > 0 {
			host.Hub.Wish(lobby.Wants)
			guest.Hub.Wish(lobby.Wants)
		}
		await(t, host, mustPick)
		await(t, guest, mustPick)
		check(t, guest.Duels.Resign())
		await(t, guest, settled)
		played = append(played, await(t, host, settled).Table.ID)
	}
	guest.Hub.Send(host.Hub.Me(), wire.Frame{Duel: &duel.Message{Duel: played[0]}})
	check(t, guest.Hub.Leave())
	await(t, host, closed)
}
