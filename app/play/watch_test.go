package play

import (
	"context"
	"errors"
	"slices"
	"testing"

	"bullpen/app/store"
	"bullpen/board"
	"bullpen/board/match"
	"bullpen/net/duel"
	"bullpen/net/lobby"
	"bullpen/net/mesh"
	"bullpen/net/wire"
)

// link has a player meet some others, and returns once each has heard the other's hello.
func link(tb testing.TB, a *Arena, others ...*Arena) {
	tb.Helper()
	for _, other := range others {
		_, err := a.Find(tb.Context(), addressOf(tb, other))
		check(tb, err)
		for _, pair := range [][2]*Arena{{a, other}, {other, a}} {
			await(tb, pair[0], func(s Snapshot) bool { _, here := s.Player(pair[1].me); return here })
		}
	}
}

func set(tb testing.TB, a *Arena, change func(*store.Settings)) {
	tb.Helper()
	check(tb, a.config.Profile.Set(change), a.Introduce(1))
}

func awaitWatched(tb testing.TB, a *Arena, done func(Watched) bool) Watched {
	tb.Helper()
	return *await(tb, a, func(s Snapshot) bool { return s.Watching != nil && s.Watching.Duel != nil && done(*s.Watching.Duel) }).Watching.Duel
}

func rowsOf(w Watched) int {
	return len(w.Match.Players[match.Host].Rows) + len(w.Match.Players[match.Guest].Rows)
}

// tradeGuesses has the two guess wrongly in turn, the first one first.
func tradeGuesses(tb testing.TB, first, second *Arena, rounds int) {
	tb.Helper()
	for range rounds {
		check(tb, first.Guess("1239"))
		await(tb, second, myTurn)
		check(tb, second.Guess("1239"))
		await(tb, first, myTurn)
	}
}

func viewers(a *Arena) int {
	a.mu.Lock()
	defer a.mu.Unlock()
	return len(a.gallery.viewers)
}

func watchers(count int) func(Snapshot) bool {
	return func(s Snapshot) bool { return s.Table.Watchers == count }
}

func TestAWatcherWhoArrivesInMidDuelSeesItAllAndTheRematch(t *testing.T) {
	first, second := underWay(t, match.Standard)
	tradeGuesses(t, first, second, 45) // more than one go of pieces
	w := newPlayer(t)
	link(t, w, first, second)
	ctx, leave := context.WithCancel(t.Context())
	check(t, w.Watch(ctx, first.me, second.me))
	if seen := awaitWatched(t, w, func(w Watched) bool { return rowsOf(w) == 90 }); seen.Secrets != [2]board.Code{} || !seen.Running[first.Snapshot().Table.Me] {
		t.Fatalf("got %+v", seen.View)
	}
	await(t, first, watchers(1))
	await(t, second, watchers(1))

	check(t, first.Guess("0586"))
	side := await(t, first, settled).Table.Me
	await(t, second, settled)
	ended := awaitWatched(t, w, func(w Watched) bool { return w.Settled })
	first.Wish(lobby.Wants)
	second.Wish(lobby.Wants)
	next := awaitWatched(t, w, func(w Watched) bool { return w.ID != ended.ID })
	if !ended.Verified || ended.Secrets[side] != "4271" || next.Series[side] != 1 || next.Series != ended.Series || next.Names[side] != "Ox" {
		t.Errorf("it ended as %+v, and went on at %v", ended.State, next.Series)
	}
	leave()
	await(t, first, watchers(0))
	await(t, second, watchers(0))
}

func TestTheSeriesSurvivesARestart(t *testing.T) {
	first, second := underWay(t, match.Standard)
	for range 2 {
		check(t, second.Resign())
		await(t, first, settled)
		await(t, second, settled)
		first.Wish(lobby.Wants)
		second.Wish(lobby.Wants)
		await(t, first, mustPick)
		await(t, second, mustPick)
	}
	before := second.Snapshot().Table.Series
	second.Close()
	if after := arenaOf(t, second.config.Profile).Snapshot().Table.Series; after != before || after != (store.Score{Losses: 2, Duels: 2}) {
		t.Errorf("from %+v to %+v", before, after)
	}
}

func TestEitherPlayerStopsTheWatchingAndCanAllowItAgain(t *testing.T) {
	first, second := underWay(t, match.Standard)
	w := newPlayer(t)
	link(t, w, first) // the one who forbids it has no link to the watcher
	check(t, w.Watch(t.Context(), first.me, second.me))
	awaitWatched(t, w, func(w Watched) bool { return !w.Match.Picking() })
	await(t, second, watchers(1))

	set(t, second, func(s *store.Settings) { s.Private = true })
	await(t, first, func(s Snapshot) bool { return !s.Table.Watchable && s.Table.Watchers == 0 })
	tradeGuesses(t, first, second, 1)
	first.show()
	check(t, first.Rename("Yak")) // it comes after any piece
	if s := await(t, w, func(s Snapshot) bool { return s.Nearby[0].Name == "Yak" }); rowsOf(*s.Watching.Duel) > 0 || s.Nearby[0].Pairing.With != "" {
		t.Fatalf("got %+v", s.Watching.Duel)
	}
	set(t, second, func(s *store.Settings) { s.Private = false })
	awaitWatched(t, w, func(w Watched) bool { return rowsOf(w) == 2 })
}

func TestABlockedWatcherIsRefused(t *testing.T) {
	first, second := underWay(t, match.Standard)
	w := newPlayer(t)
	link(t, w, first)
	check(t, first.Block(store.Block{ID: w.me}, true), w.Watch(t.Context(), first.me, second.me))
	if s := await(t, w, func(s Snapshot) bool { return s.Watching.Full }); s.Watching.Duel != nil {
		t.Errorf("got %+v", s.Watching.Duel)
	}
	first.Close()
	if blocks := arenaOf(t, first.config.Profile).Snapshot().Blocks; len(blocks) != 1 || blocks[0].ID != w.me {
		t.Errorf("after a restart the blocks are %v", blocks)
	}
}

func TestAPlayerWhoShowsAForgedMoveIsDropped(t *testing.T) {
	first, second := underWay(t, match.Standard)
	tradeGuesses(t, first, second, 1)
	w := newPlayer(t)
	link(t, w, first)
	check(t, w.Watch(t.Context(), first.me, second.me))
	receipt := awaitWatched(t, w, func(w Watched) bool { return rowsOf(w) == 2 }).Receipt
	forged, shown := slices.Clone(receipt.Events), w.mesh.Link(first.me)
	forged[4].Code = "0586"
	first.mesh.Send(w.me, wire.Frame{Piece: &duel.Piece{Pact: &receipt.Pact, Events: forged}})
	if why := shown.Wait(); !errors.Is(why, mesh.ErrOffence) || w.Snapshot().Watching.Duel.Over {
		t.Errorf("the link ended with %v", why)
	}
}

func TestAPlayerWhoLeavesFirstSendsWhatTheWatchersLack(t *testing.T) {
	a, b, _ := onTestClock(t) // the timer for the watchers never fires
	check(t, a.Join(b.me, *b.Snapshot().Offer))
	await(t, a, mustPick)
	var v *viewer
	a.update(func() {
		a.watchedBy("watcher", wire.Watch{})
		v = a.gallery.viewers["watcher"]
	})
	a.Close()
	if v.sent != 2 {
		t.Errorf("%d of the two lots are sent", v.sent)
	}
}

func TestFollowReportsEveryDuelOfBotsThatPlayFlatOut(t *testing.T) {
	const games = 12
	host, guest, w := newPlayer(t), newPlayer(t), newPlayer(t)
	check(t, host.Rename("Host"))
	link(t, w, host, guest)
	var played, reported []store.GameID
	followed := make(chan error, 1)
	go func() {
		followed <- w.Follow(t.Context(), "host", games, Reporter{Ended: func(w Watched) error {
			s, err := w.Receipt.Verify()
			if s.Verified {
				reported = append(reported, store.GameID(s.ID.String()))
			}
			return err
		}})
	}()
	soon(t, "the watcher asks", func() bool {
		return viewers(host) == 1 && viewers(guest) == 1
	})
	botDuels(t, host, guest, games, func(g store.Game) { played = append(played, g.ID) })
	check(t, <-followed)
	slices.Sort(played)
	slices.Sort(reported)
	if !slices.Equal(played, reported) {
		t.Errorf("played %v, and reported %v", played, reported)
	}
}
