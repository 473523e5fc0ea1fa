package play

import (
	"bytes"
	"errors"
	"fmt"
	"net/netip"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"bullpen/app/hub"
	"bullpen/app/store"
	"bullpen/app/text"
	"bullpen/app/web"
	"bullpen/board"
	"bullpen/board/match"
	"bullpen/net/lobby"
)

var visitor = web.Visitor{
	Browser: web.Browser(strings.Repeat("a1", 32)),
	T:       text.In(text.English),
	Local:   netip.MustParseAddr("127.0.0.1"),
}

// page returns the visitor's, once a condition holds.
func page(t *testing.T, a *Player, done func(web.State) bool) (s web.State) {
	t.Helper()
	soon(t, "the page", func() bool {
		s, _ = a.Guests.Show(visitor)
		return done(s)
	})
	return s
}

// duelPhone brings a player to a duel with the visitor, who has picked 9053.
func duelPhone(t *testing.T, a *Player) {
	t.Helper()
	check(t, a.OpenPhones(match.Standard, netip.AddrPort{}), a.Guests.Play(visitor, web.Move{Act: web.Join, Name: "Ana"}))
	a.Guests.Attend(visitor.Browser)
	guest := await(t, a, func(s Snapshot) bool { return len(s.Nearby) == 1 }).Nearby[0]
	check(t, a.Hub.Challenge(guest.ID, match.Standard))
	accept := page(t, a, func(s web.State) bool { return len(s.Requests) == 1 }).Requests[0].Buttons[1]
	check(t, a.Guests.Play(visitor, web.Move{Act: accept.Act, Target: accept.Target}))
	picking := page(t, a, func(s web.State) bool { return s.MaySend })
	await(t, a, mustPick)
	check(t, a.Guests.Play(visitor, web.Move{Act: web.Ready, Board: picking.Board, Code: "9053"}), a.Duels.Ready("4271"))
	await(t, a, func(s Snapshot) bool { return !s.Table.Match.Picking() })
}

func TestAGuestsSecretShowsNowhereBeforeTheEndAndTheDuelIsNotRated(t *testing.T) {
	profile := newProfile(t)
	a, err := New(Config{Profile: profile, Name: "Dana", Log: profile.Log(), Loopback: true})
	check(t, err)
	t.Cleanup(a.Close)
	duelPhone(t, a)
	shows := func() bool {
		var all bytes.Buffer
		log, err := os.ReadFile(filepath.Join(profile.Dir(), "bullpen.log"))
		check(t, err, profile.Export(&all))
		s := a.Snapshot()
		fmt.Fprintf(&all, "%s %+v %+v", log, s.Phones, *s.Table)
		return regexp.MustCompile(`\b9053\b`).Match(all.Bytes())
	}
	if shows() {
		t.Error("the secret shows in mid-duel")
	}
	if err := a.ClosePort(); !errors.Is(err, lobby.ErrBusy) {
		t.Errorf("closing the port on my own opponent: %v", err)
	}
	check(t, a.Duels.Resign(), a.ClosePort())
	s := await(t, a, settled)
	if g := s.Table.Record.Game; !shows() || g.Result != board.Loss || !g.Confirmed || s.Port != nil || s.Phones.Open {
		t.Errorf("at the end there is %+v, with %+v and %+v", g, s.Port, s.Phones)
	}
	a.Ladder.Flush()
	results, people, err := profile.Counted()
	if err != nil || len(results)+len(people) > 0 || s.Ladder.Signing {
		t.Errorf("the ladder has %v and %v, %v", results, people, err)
	}
}

func TestThePortComesBackAfterACrashAndNotAfterItWasClosed(t *testing.T) {
	a := newPlayer(t)
	duelPhone(t, a)
	url := a.Snapshot().Port.URL()
	restart := func() Snapshot {
		a.Close()
		var err error
		a, err = New(Config{Profile: a.Profile, Log: a.Hub.Log, Loopback: true})
		check(t, err)
		t.Cleanup(a.Close)
		check(t, a.Resume(text.In(text.English)))
		return a.Snapshot()
	}
	if s := restart(); s.Port == nil || s.Port.URL() != url {
		t.Fatalf("got %+v, want %s", s.Port, url)
	}
	a.Guests.Attend(visitor.Browser)
	check(t, a.Guests.Play(visitor, web.Move{Act: web.Resign, Board: page(t, a, func(web.State) bool { return true }).Board}))
	await(t, a, settled)
	check(t, a.ClosePort())
	if s := restart(); s.Port != nil || s.Phones.Open {
		t.Errorf("got %+v and %+v", s.Port, s.Phones)
	}
}

func TestAGuestIsTheSamePlayerAfterARestoreUnderAnOpenPort(t *testing.T) {
	old, moved := newPlayer(t), newPlayer(t)
	duelPhone(t, old)
	check(t, old.Duels.Resign())
	guest := await(t, old, settled).Table.Record.Game.Opponent.ID
	join := web.Move{Act: web.Join, Name: "Ana"}
	check(t, moved.OpenPhones(match.Standard, netip.AddrPort{}), moved.Guests.Play(visitor, join))
	_, err := moved.Restore(t.Context(), backupOf(t, old))
	check(t, err, moved.Guests.Play(visitor, join))
	moved.Guests.Attend(visitor.Browser)
	await(t, moved, func(s Snapshot) bool {
		p, _ := s.Peer(guest)
		return p.Phone && p.Score == store.Score{Losses: 1, Duels: 1}
	})
}

func TestAnImportAndANewKeyGiveWayToAGuestsDuel(t *testing.T) {
	a := newPlayer(t)
	check(t, a.OpenPhones(match.Standard, netip.AddrPort{}), a.Guests.Play(visitor, web.Move{Act: web.Join, Name: "Ana"}))
	a.Guests.Attend(visitor.Browser)
	importing, cancel, err := a.whileAllFree(t.Context())
	check(t, err)
	defer cancel()
	choices := page(t, a, func(s web.State) bool { return len(s.Choices) > 0 }).Choices
	computer := choices[len(choices)-1].Buttons[0]
	check(t, a.Guests.Play(visitor, web.Move{Act: computer.Act, Target: computer.Target}))
	<-importing.Done()
	if err := a.RenewKey(); !errors.Is(err, hub.ErrGuestsDueling) {
		t.Errorf("a new key: %v", err)
	}
}
