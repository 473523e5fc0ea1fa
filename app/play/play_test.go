package play

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"go.uber.org/goleak"

	"bullpen/app/store"
	"bullpen/board"
	"bullpen/board/match"
	"bullpen/board/solver"
	"bullpen/net/duel"
	"bullpen/net/lan"
	"bullpen/net/lobby"
	"bullpen/net/wire"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

func check(tb testing.TB, errs ...error) {
	tb.Helper()
	if err := errors.Join(errs...); err != nil {
		tb.Fatal(err)
	}
}

func newProfile(tb testing.TB) *store.Profile {
	tb.Helper()
	p, err := store.Open(tb.TempDir())
	check(tb, err)
	tb.Cleanup(func() { check(tb, p.Close()) })
	return p
}

// arenaOf runs a profile's player on loopback.
func arenaOf(tb testing.TB, p *store.Profile) *Arena {
	tb.Helper()
	a, err := NewArena(Config{Profile: p, Name: "Ox", Log: slog.New(slog.DiscardHandler), Loopback: true})
	check(tb, err, a.Connect())
	tb.Cleanup(a.Close)
	return a
}

func newPlayer(tb testing.TB) *Arena { return arenaOf(tb, newProfile(tb)) }

func await(tb testing.TB, a *Arena, done func(Snapshot) bool) Snapshot {
	tb.Helper()
	ctx, cancel := context.WithTimeout(tb.Context(), time.Minute)
	defer cancel()
	s, err := a.Await(ctx, done)
	if err != nil {
		tb.Fatalf("still %+v, %+v", s, s.Table)
	}
	return s
}

func addressOf(tb testing.TB, a *Arena) lan.Address {
	return lan.Address(await(tb, a, func(s Snapshot) bool { return len(s.Network.Addrs) > 0 }).Network.Addrs[0].String())
}

func mustPick(s Snapshot) bool { return s.Table != nil && s.Table.MustPick() }
func myTurn(s Snapshot) bool   { return s.Table != nil && s.Table.MyTurn() }
func settled(s Snapshot) bool  { return s.Table != nil && s.Table.Settled }

// underWay returns two players at their first guess. The starter's secret is 4271, the other's 0586.
func underWay(tb testing.TB, terms match.Terms) (first, second *Arena) {
	tb.Helper()
	first, second = newPlayer(tb), newPlayer(tb)
	check(tb, first.Host(terms), second.Pursue(tb.Context(), addressOf(tb, first)))
	await(tb, second, mustPick)
	if await(tb, first, mustPick).Table.Match.Starter != match.Host {
		first, second = second, first
	}
	check(tb, first.Ready("4271"), second.Ready("0586"))
	await(tb, first, myTurn)
	return first, second
}

func TestOfTwoGuestsOnePlaysAndTheOtherIsTold(t *testing.T) {
	host, guests := newPlayer(t), []*Arena{newPlayer(t), newPlayer(t)}
	check(t, host.Host(match.Standard))
	for _, g := range guests {
		_, err := g.Find(t.Context(), addressOf(t, host))
		check(t, err)
		await(t, g, func(s Snapshot) bool { return len(s.Nearby) == 1 && s.Nearby[0].Offer != nil })
	}
	offer := *host.Snapshot().Offer
	host.mu.Lock() // both Accepts are sent before either is answered
	check(t, guests[0].Join(host.me, offer), guests[1].Join(host.me, offer))
	host.mu.Unlock()
	var outcomes []error
	for _, g := range guests {
		outcomes = append(outcomes, await(t, g, func(s Snapshot) bool { return mustPick(s) || s.Refusal != nil }).Refusal)
	}
	if !slices.Contains(outcomes, nil) || !slices.Contains(outcomes, lobby.ErrTaken) {
		t.Errorf("got %v", outcomes)
	}
}

func TestARestartResumesTheDuelAndFindsTheOpponent(t *testing.T) {
	first, second := underWay(t, match.Standard)
	check(t, first.Guess("0568"))
	await(t, second, myTurn)
	second.Close()
	second = arenaOf(t, second.config.Profile)
	if v := second.Snapshot().Table; !v.MyTurn() || v.Secret != "0586" || len(v.Match.Players[v.Me.Other()].Rows) != 1 {
		t.Fatalf("resumed as %+v", v)
	}
	check(t, second.Guess("4271"))
	if g := await(t, first, settled).Table.Record.Game; g.Result != board.Loss || g.Secret != "0586" {
		t.Errorf("got %+v", g)
	}
	if s := await(t, second, settled); s.Nearby[0].Score != (store.Score{Wins: 1, Duels: 1}) {
		t.Errorf("the record is %+v", s.Nearby[0].Score)
	}
}

func TestAnUnconfirmedResultSettlesAtTheNextMeeting(t *testing.T) {
	first, second := underWay(t, match.Standard)
	second.Close()
	await(t, first, func(s Snapshot) bool { return !s.Table.Present })
	check(t, first.Resign())
	id := first.Snapshot().Table.Record.Game.ID
	check(t, first.Leave())
	if score, _ := first.config.Profile.Score(second.me); score.Losses != 0 {
		t.Errorf("an unconfirmed loss counts: %+v", score)
	}
	await(t, arenaOf(t, second.config.Profile), settled)
	await(t, first, func(s Snapshot) bool { return len(s.Nearby) == 1 && s.Nearby[0].Score.Losses == 1 })
	if d, err := first.config.Profile.Duel(id); err != nil || !d.Settled || d.Game.Secret != "0586" {
		t.Errorf("got %+v, %v", d.Game, err)
	}
}

func TestNobodyButMyOpponentCanTouchMyDuel(t *testing.T) {
	first, second := underWay(t, match.Standard)
	stranger := newPlayer(t)
	_, err := stranger.Find(t.Context(), addressOf(t, first))
	check(t, err)
	before := await(t, first, func(s Snapshot) bool { return len(s.Nearby) == 2 }).Table
	link := first.mesh.Link(stranger.me)

	// Even the opponent's own signed resignation counts for nothing from a stranger.
	copied, err := duel.Resume(second.Snapshot().Table.Record.Saved, second.config.Profile.Key())
	check(t, err)
	out, err := copied.Step(Now(), duel.Resign{})
	check(t, err)
	for _, f := range []wire.Frame{
		{Duel: &out.Send[0]}, {Unknown: &before.ID}, {Message: lobby.Message{Admit: &before.Pact}},
		{Message: lobby.Message{Rematch: &lobby.Rematch{Of: before.ID, Wish: lobby.Wants}}},
	} {
		stranger.mesh.Send(first.me, f)
	}
	// A flood of names then has it dropped, which also shows that the rest has arrived.
	// It comes in waves, or the stranger's own queue would overflow first.
	for wave := 0; len(first.Snapshot().Nearby) == 2; wave++ {
		if wave == 100 {
			t.Fatal("the flood is let through")
		}
		last := lobby.Name(fmt.Sprint("Wave ", wave))
		for _, name := range append(slices.Repeat([]lobby.Name{"Flood"}, costlyBurst/5), last) {
			stranger.update(func() { stranger.room.Rename(name) })
		}
		await(t, first, func(s Snapshot) bool {
			return len(s.Nearby) == 1 || slices.ContainsFunc(s.Nearby, func(p Player) bool { return p.Name == last })
		})
	}
	if why := link.Wait(); !errors.Is(why, errCostly) {
		t.Errorf("the link ended with %v", why)
	}
	if after := first.Snapshot().Table; after.Over || after.Theirs != "" {
		t.Fatalf("the duel is now %+v", after)
	}
	check(t, first.Guess("0586"))
	if s := await(t, second, settled); s.Table.Result.Reason != board.Cracked {
		t.Errorf("got %+v", s.Table.Result)
	}
}

func TestADuelThatTheGuestNeverSatDownToIsVoid(t *testing.T) {
	host, guest := newPlayer(t), newPlayer(t)
	check(t, host.Host(match.Standard))
	_, err := guest.Find(t.Context(), addressOf(t, host))
	check(t, err)
	guest.mesh.Send(host.me, wire.Frame{Message: lobby.Message{Accept: &lobby.Accept{Offer: *host.Snapshot().Offer}}})
	if g := await(t, host, settled).Table.Record.Game; g.Result != board.Void {
		t.Errorf("got %+v", g)
	}
}

// botDuels has two bots play a number of duels, and shows the host's of each to report.
func botDuels(tb testing.TB, host, guest *Arena, games int, report func(store.Game)) {
	tb.Helper()
	bot := func(a *Arena, seed uint64, meet func(context.Context) error, report func(store.Game)) error {
		return Bot{
			Arena: a, Level: solver.Club, Random: rand.New(rand.NewPCG(seed, 0)), Meet: meet,
			Think:  func(time.Duration) time.Duration { return 0 },
			Report: func(g store.Game) error { report(g); return nil },
		}.Run(tb.Context(), games)
	}
	address, joined := addressOf(tb, host), make(chan error, 1)
	go func() {
		joined <- bot(guest, 1, func(ctx context.Context) error { return guest.Pursue(ctx, address) }, func(store.Game) {})
	}()
	check(tb, bot(host, 2, func(context.Context) error { return host.Host(match.Standard) }, report), <-joined)
}

func TestBotsRematchWithTheStartSwapped(t *testing.T) {
	var starts []bool
	botDuels(t, newPlayer(t), newPlayer(t), 6, func(g store.Game) {
		if _, err := g.Verify(); err != nil || !g.Confirmed {
			t.Errorf("%v: %+v", err, g)
		}
		starts = append(starts, g.MovedFirst)
	})
	if len(slices.Compact(starts)) != 6 {
		t.Errorf("starts: %v", starts)
	}
}

func TestTheComputerPlaysAWholeDuelWithNoNetworkAndSurvivesARestart(t *testing.T) {
	profile := newProfile(t)
	launch := func() *Arena {
		a, err := NewArena(Config{Profile: profile, Log: slog.New(slog.DiscardHandler), Hurry: true})
		check(t, err)
		t.Cleanup(a.Close)
		return a
	}
	a, terms := launch(), match.Standard
	terms.Repeats = true
	check(t, a.PlayComputer(solver.Expert, terms))
	await(t, a, mustPick)
	check(t, a.Ready("1111")) // the expert opens with four different digits, so my turn will come
	await(t, a, myTurn)
	a.Close()

	a = launch()
	over := func(s Snapshot) bool { return s.Table.Over }
	for !await(t, a, func(s Snapshot) bool { return myTurn(s) || over(s) }).Table.Over {
		check(t, a.Guess("0123"))
	}
	s := await(t, a, settled)
	if g := s.Table.Record.Game; g.Mode != store.ModeComputer || g.Opponent.Name != "expert" || !s.Table.Verified || len(g.TheirGuesses) > 9 || len(s.Nearby) > 0 || a.node != nil {
		t.Fatalf("got %+v", g)
	}
	a.Wish(lobby.Wants)
	if next := await(t, a, mustPick).Table; next.Match.Starter == s.Table.Match.Starter || next.Record.Game.Mode != store.ModeComputer {
		t.Errorf("the rematch is %+v", next)
	}
	for _, level := range []solver.Level{solver.Expert, solver.Novice} {
		check(t, a.Resign())
		await(t, a, settled)
		check(t, a.PlayComputer(level, match.Standard))
		if g := await(t, a, mustPick).Table.Record.Game; g.Opponent.Name != lobby.Name(level) {
			t.Errorf("got %+v", g)
		}
	}
}
