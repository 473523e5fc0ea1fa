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

	"bullpen/app/bots"
	"bullpen/app/hub"
	"bullpen/app/hub/hubtest"
	"bullpen/app/internal/clock"
	"bullpen/app/meeting"
	"bullpen/app/store"
	"bullpen/app/store/storetest"
	"bullpen/board"
	"bullpen/board/match"
	"bullpen/board/solver"
	"bullpen/net/duel"
	"bullpen/net/lan"
	"bullpen/net/lobby"
	"bullpen/net/wire"
)

var (
	check      = storetest.Check
	newProfile = storetest.Profile
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

// playerOf runs a profile's player on loopback.
func playerOf(tb testing.TB, p *store.Profile) *Player {
	tb.Helper()
	a, err := New(Config{Profile: p, Name: "Ox", Log: slog.New(slog.DiscardHandler), Loopback: true})
	check(tb, err, a.Hub.Connect())
	tb.Cleanup(a.Close)
	return a
}

func newPlayer(tb testing.TB) *Player { return playerOf(tb, newProfile(tb)) }

func await(tb testing.TB, a *Player, done func(Snapshot) bool) Snapshot {
	tb.Helper()
	return hubtest.Await(tb, a.Hub, a.Snapshot, done)
}

func addressOf(tb testing.TB, a *Player) lan.Address {
	return lan.Address(await(tb, a, func(s Snapshot) bool { return len(s.Network.Addrs) > 0 }).Network.Addrs[0].String())
}

// deafen has a player's hub take nothing in until listen is called.
func deafen(a *Player) (listen func()) {
	deaf, listening := make(chan struct{}), make(chan struct{})
	go a.Hub.Read(func(*lobby.Room) {
		close(deaf)
		<-listening
	})
	<-deaf
	return func() { close(listening) }
}

func heard(tb testing.TB, from, to *Player) {
	tb.Helper()
	hubtest.Heard(tb, from.Hub, to.Hub)
}

func mustPick(s Snapshot) bool { return s.Table != nil && s.Table.MustPick() }
func myTurn(s Snapshot) bool   { return s.Table != nil && s.Table.MyTurn() }
func settled(s Snapshot) bool  { return s.Table != nil && s.Table.Settled }

// underWay returns two players at their first guess. The starter's secret is 4271, the other's 0586.
func underWay(tb testing.TB, terms match.Terms) (first, second *Player) {
	tb.Helper()
	first, second = newPlayer(tb), newPlayer(tb)
	check(tb, first.Hub.Host(terms, lobby.AtOnce), meeting.Pursue(tb.Context(), second.Hub, addressOf(tb, first)))
	await(tb, second, mustPick)
	if await(tb, first, mustPick).Table.Match.Starter != match.Host {
		first, second = second, first
	}
	check(tb, first.Duels.Ready("4271"), second.Duels.Ready("0586"))
	await(tb, first, myTurn)
	return first, second
}

func TestOfTwoGuestsOnePlaysAndTheOtherIsTold(t *testing.T) {
	host, guests := newPlayer(t), []*Player{newPlayer(t), newPlayer(t)}
	check(t, host.Hub.Host(match.Standard, lobby.AtOnce))
	for _, g := range guests {
		_, err := g.Hub.Find(t.Context(), addressOf(t, host))
		check(t, err)
		await(t, g, func(s Snapshot) bool { return len(s.Nearby) == 1 && s.Nearby[0].Offer != nil })
	}
	offer := *host.Snapshot().Offer
	id, listen := host.Hub.Me(), deafen(host) // both Accepts are sent before either is answered
	sent := errors.Join(guests[0].Hub.Join(id, offer), guests[1].Hub.Join(id, offer))
	listen()
	check(t, sent)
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
	check(t, first.Duels.Guess("0568"))
	await(t, second, myTurn)
	second.Close()
	second = playerOf(t, second.Profile)
	if v := second.Snapshot().Table; !v.MyTurn() || v.Secret != "0586" || len(v.Match.Players[v.Me.Other()].Rows) != 1 {
		t.Fatalf("resumed as %+v", v)
	}
	check(t, second.Duels.Guess("4271"))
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
	check(t, first.Duels.Resign())
	id := first.Snapshot().Table.Record.Game.ID
	check(t, first.Hub.Leave())
	if score, _ := first.Profile.Score(second.Hub.Me()); score.Losses != 0 {
		t.Errorf("an unconfirmed loss counts: %+v", score)
	}
	await(t, playerOf(t, second.Profile), settled)
	await(t, first, func(s Snapshot) bool { return len(s.Nearby) == 1 && s.Nearby[0].Score.Losses == 1 })
	if d, err := first.Profile.Duel(id); err != nil || !d.Settled || d.Game.Secret != "0586" {
		t.Errorf("got %+v, %v", d.Game, err)
	}
}

func TestNobodyButMyOpponentCanTouchMyDuel(t *testing.T) {
	first, second := underWay(t, match.Standard)
	stranger := newPlayer(t)
	_, err := stranger.Hub.Find(t.Context(), addressOf(t, first))
	check(t, err)
	before := await(t, first, func(s Snapshot) bool { return len(s.Nearby) == 2 }).Table
	link := first.Hub.Mesh().Link(stranger.Hub.Me())

	// Even the opponent's own signed resignation counts for nothing from a stranger.
	copied, err := duel.Resume(second.Snapshot().Table.Record.Saved, second.Profile.Key())
	check(t, err)
	out, err := copied.Step(clock.Now(), duel.Resign{})
	check(t, err)
	for _, f := range []wire.Frame{
		{Duel: &out.Send[0]}, {Unknown: &before.ID}, {Message: lobby.Message{Admit: &before.Pact}},
		{Message: lobby.Message{Rematch: &lobby.Rematch{Of: before.ID, Wish: lobby.Wants}}},
	} {
		stranger.Hub.Send(first.Hub.Me(), f)
	}
	// A flood of names then has it dropped, which also shows that the rest has arrived.
	// It comes in waves, or the stranger's own queue would overflow first.
	for wave := 0; len(first.Snapshot().Nearby) == 2; wave++ {
		if wave == 100 {
			t.Fatal("the flood is let through")
		}
		last := lobby.Name(fmt.Sprint("Wave ", wave))
		for _, name := range append(slices.Repeat([]lobby.Name{"Flood"}, hub.CostlyBurst/5), last) {
			check(t, stranger.Hub.Rename(name))
		}
		await(t, first, func(s Snapshot) bool {
			return len(s.Nearby) == 1 || slices.ContainsFunc(s.Nearby, func(p Peer) bool { return p.Name == last })
		})
	}
	if why := link.Wait(); !errors.Is(why, hub.ErrCostly) {
		t.Errorf("the link ended with %v", why)
	}
	if after := first.Snapshot().Table; after.Over || after.Theirs != "" {
		t.Fatalf("the duel is now %+v", after)
	}
	check(t, first.Duels.Guess("0586"))
	if s := await(t, second, settled); s.Table.Result.Reason != board.Cracked {
		t.Errorf("got %+v", s.Table.Result)
	}
}

func TestADuelThatTheGuestNeverSatDownToIsVoid(t *testing.T) {
	host, guest := newPlayer(t), newPlayer(t)
	check(t, host.Hub.Host(match.Standard, lobby.AtOnce))
	_, err := guest.Hub.Find(t.Context(), addressOf(t, host))
	check(t, err)
	guest.Hub.Send(host.Hub.Me(), wire.Frame{Message: lobby.Message{Accept: &lobby.Accept{Offer: *host.Snapshot().Offer}}})
	if g := await(t, host, settled).Table.Record.Game; g.Result != board.Void {
		t.Errorf("got %+v", g)
	}
}

// botDuels has two bots play a number of duels, and shows the host's of each to report.
func botDuels(tb testing.TB, host, guest *Player, games int, report func(store.Game)) {
	tb.Helper()
	bot := func(a *Player, seed uint64, meet func(context.Context) error, report func(store.Game)) error {
		return a.Duelist(bots.Bot{
			Level: solver.Club, Random: rand.New(rand.NewPCG(seed, 0)),
			Think:  func(time.Duration) time.Duration { return 0 },
			Report: func(g store.Game) error { report(g); return nil },
		}, meet).Run(tb.Context(), games)
	}
	address, joined := addressOf(tb, host), make(chan error, 1)
	go func() {
		joined <- bot(guest, 1, func(ctx context.Context) error { return meeting.Pursue(ctx, guest.Hub, address) }, func(store.Game) {})
	}()
	check(tb, bot(host, 2, func(context.Context) error { return host.Hub.Host(match.Standard, lobby.AtOnce) }, report), <-joined)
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
	launch := func() *Player {
		a, err := New(Config{Profile: profile, Log: slog.New(slog.DiscardHandler), Hurry: true})
		check(t, err)
		t.Cleanup(a.Close)
		return a
	}
	a, terms := launch(), match.Standard
	terms.Repeats = true
	check(t, a.Computer.Play(solver.Expert, terms))
	await(t, a, mustPick)
	check(t, a.Duels.Ready("1111")) // the expert opens with four different digits, so my turn will come
	await(t, a, myTurn)
	a.Close()

	a = launch()
	over := func(s Snapshot) bool { return s.Table.Over }
	for !await(t, a, func(s Snapshot) bool { return myTurn(s) || over(s) }).Table.Over {
		check(t, a.Duels.Guess("0123"))
	}
	s := await(t, a, settled)
	if g := s.Table.Record.Game; g.Mode != store.ModeComputer || g.Opponent.Name != "expert" || !s.Table.Verified || len(g.TheirGuesses) > 9 || len(s.Nearby) > 0 || s.Network.Known {
		t.Fatalf("got %+v", g)
	}
	a.Hub.Wish(lobby.Wants)
	if next := await(t, a, mustPick).Table; next.Match.Starter == s.Table.Match.Starter || next.Record.Game.Mode != store.ModeComputer {
		t.Errorf("the rematch is %+v", next)
	}
	for _, level := range []solver.Level{solver.Expert, solver.Novice} {
		check(t, a.Duels.Resign())
		await(t, a, settled)
		check(t, a.Computer.Play(level, match.Standard))
		if g := await(t, a, mustPick).Table.Record.Game; g.Opponent.Name != lobby.Name(level) {
			t.Errorf("got %+v", g)
		}
	}
}

func TestADuelWithTheComputerIsSettledBeforeAnotherLevelTakesItsPlace(t *testing.T) {
	a := newPlayer(t)
	for i := range 10 {
		check(t, a.Computer.Play(solver.Levels[i%2], match.Standard))
		if open, err := a.Profile.OpenDuels(); err != nil || len(open) != 1 {
			t.Fatalf("the open duels are %+v, %v", open, err)
		}
		await(t, a, mustPick)
		check(t, a.Duels.Resign())
	}
}
