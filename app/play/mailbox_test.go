package play

import (
	"context"
	"net/netip"
	"strings"
	"testing"

	"bullpen/app/inviting"
	"bullpen/app/store"
	"bullpen/board"
	"bullpen/board/match"
	"bullpen/net/lobby"
	"bullpen/net/mailbox"
	"bullpen/net/mailbox/mailboxtest"
	"bullpen/net/mesh"
	"bullpen/net/wan"
)

// byMail returns an invitation that has no way in but a mailbox.
func byMail(t *testing.T, host *Player) (inv wan.Invitation, office *mailboxtest.Server) {
	t.Helper()
	t.Parallel()
	office, url := mailboxtest.Start(t)
	made, err := host.Inviting.Invite(t.Context(), match.Standard, inviting.Access{Mailbox: mailbox.Server(url)})
	check(t, err)
	if made.Reachability != wan.ByMailbox {
		t.Fatalf("got %+v", made)
	}
	made.Addrs = []netip.AddrPort{netip.MustParseAddrPort("127.0.0.1:1")}
	return made.Invitation, office
}

func TestADuelThroughAMailboxOutlivesARestartOfBothAndHasARematch(t *testing.T) {
	host, guest := newPlayer(t), newPlayer(t)
	inv, _ := byMail(t, host)
	check(t, guest.Inviting.Accept(t.Context(), inv, nil))
	pickAbroad(t, host, guest)
	host.Close()
	guest.Close()
	host, guest = resumed(t, host), resumed(t, guest)
	check(t, guest.Duels.Resign())
	await(t, guest, settled)
	await(t, host, settled)
	host.Hub.Wish(lobby.Wants)
	guest.Hub.Wish(lobby.Wants)
	first, second := pickAbroad(t, host, guest)
	check(t, first.Duels.Guess("0586"))
	await(t, first, settled)
	if s := await(t, second, settled); !s.Table.Verified || s.Table.Record.Route.Way != mesh.Mailed {
		t.Errorf("got %+v", s.Table)
	}
	friends, err := host.Profile.Friends()
	if err != nil || len(friends) != 1 || friends[0].ID != guest.Hub.Me() || friends[0].Duels != 2 || friends[0].Terms != match.Standard {
		t.Errorf("got %+v, %v", friends, err)
	}
}

func TestAGuestIsWarnedOfAScarceAllowanceAndItsEndVoidsTheDuelForBoth(t *testing.T) {
	host, guest := newPlayer(t), newPlayer(t)
	inv, office := byMail(t, host)
	office.Allow(strings.TrimPrefix(string(inv.Mailbox), "http://"), 16)
	var warned mailbox.Allowance
	check(t, guest.Inviting.Accept(t.Context(), inv, func(_ context.Context, now inviting.Invitation) error {
		if guest.Snapshot().Table == nil {
			warned = now.Mail.Left()
		}
		return nil
	}))
	office.Allow(strings.TrimPrefix(string(inv.Mailbox), "http://"), 100) // the two share an address here
	if warned < 14 || warned > 16 {
		t.Errorf("the warning was of %d", warned)
	}
	mover, other := pickAbroad(t, host, guest)
	for mover.Duels.Guess("1234") == nil {
		mover, other = other, mover
		await(t, mover, func(s Snapshot) bool { return myTurn(s) || s.Table.Over })
	}
	for _, a := range []*Player{host, guest} {
		if g := await(t, a, settled).Table.Record.Game; g.Result != board.Void || !g.Confirmed {
			t.Errorf("got %+v", g)
		}
		await(t, a, closed)
	}
}

func TestAnAllowanceThatEndsWithoutWarningCostsNoLoss(t *testing.T) {
	host, guest := newPlayer(t), newPlayer(t)
	inv, office := byMail(t, host)
	check(t, guest.Inviting.Accept(t.Context(), inv, nil))
	first, _ := pickAbroad(t, host, guest)
	name := strings.TrimPrefix(string(inv.Mailbox), "http://")
	office.Allow(name, 0)
	check(t, first.Duels.Guess("1234"))
	if g := await(t, first, func(s Snapshot) bool { return s.Table.Over }).Table.Record.Game; !g.Pending() {
		t.Errorf("got %+v", g)
	}
	host.Close()
	guest.Close()
	office.Allow(name, mailboxtest.Daily)
	for _, a := range []*Player{resumed(t, host), resumed(t, guest)} {
		soon(t, "the duel settles", func() bool {
			open, err := a.Profile.OpenDuels()
			return err == nil && len(open) == 0
		})
		if friends, err := a.Profile.Friends(); err != nil || len(friends) != 1 || friends[0].Duels != 0 {
			t.Errorf("got %+v, %v", friends, err)
		}
	}
}

func TestTakingBackConsentClosesAnInvitationAtOnceOrAfterItsDuel(t *testing.T) {
	t.Parallel()
	host, guest := newPlayer(t), newPlayer(t)
	_, url := mailboxtest.Start(t)
	consent := func(server string) {
		check(t, host.Profile.Set(func(set *store.Settings) { set.Mailbox = mailbox.Server(server) }))
	}
	invite := func() wan.Invitation {
		consent(url)
		made, err := host.Inviting.Invite(t.Context(), match.Standard, inviting.Access{})
		check(t, err)
		made.Addrs = []netip.AddrPort{netip.MustParseAddrPort("127.0.0.1:1")}
		return made.Invitation
	}
	invite()
	consent("")
	await(t, host, closed)

	check(t, guest.Inviting.Accept(t.Context(), invite(), nil))
	consent("")
	first, second := pickAbroad(t, host, guest)
	check(t, first.Duels.Guess("0586"))
	await(t, first, settled)
	await(t, second, settled)
	await(t, host, closed)
}
