package play

import (
	"context"
	"errors"
	"slices"
	"testing"

	"bullpen/app/store"
	"bullpen/app/watching"
	"bullpen/board"
	"bullpen/board/match"
	"bullpen/net/duel"
	"bullpen/net/lobby"
	"bullpen/net/mesh"
	"bullpen/net/wire"
)

// link has a player meet some others, and returns once each has heard the other's hello.
func link(tb testing.TB, a *Player, others ...*Player) {
	tb.Helper()
	for _, other := range others {
		_, err := a.Hub.Find(tb.Context(), addressOf(tb, other))
		check(tb, err)
		for _, pair := range [][2]*Player{{a, other}, {other, a}} {
			await(tb, pair[0], func(s Snapshot) bool { _, here := s.Peer(pair[1].Hub.Me()); return here })
		}
	}
}

func set(tb testing.TB, a *Player, change func(*store.Settings)) {
	tb.Helper()
	check(tb, a.Profile.Set(change), a.Introduce(1))
}

func awaitWatched(tb testing.TB, a *Player, done func(watching.Watched) bool) watching.Watched {
	tb.Helper()
	return *await(tb, a, func(s Snapshot) bool {
		return s.Watch.Watching != nil && s.Watch.Watching.Duel != nil && done(*s.Watch.Watching.Duel)
	}).Watch.Watching.Duel
}

func rowsOf(w watching.Watched) int {
	return len(w.Match.Players[match.Host].Rows) + len(w.Match.Players[match.Guest].Rows)
}

// tradeGuesses has the two guess wrongly in turn, the first one first.
func tradeGuesses(tb testing.TB, first, second *Player, rounds int) {
	tb.Helper()
	for range rounds {
		check(tb, first.Duels.Guess("1239"))
		await(tb, second, myTurn)
		check(tb, second.Duels.Guess("1239"))
		await(tb, first, myTurn)
	}
}

// asks returns once some players have a watcher's request.
func asks(t *testing.T, watcher *Player, players ...*Player) {
	t.Helper()
	await(t, watcher, func(s Snapshot) bool { return s.Watch.Watching != nil })
	for _, player := range players {
		heard(t, watcher, player)
	}
}

func watchers(count int) func(Snapshot) bool {
	return func(s Snapshot) bool { return s.Watch.Watchers == count }
}

func TestAWatcherWhoArrivesInMidDuelSeesItAllAndTheRematch(t *testing.T) {
	first, second := underWay(t, match.Standard)
	tradeGuesses(t, first, second, 45) // more than one go of pieces
	w := newPlayer(t)
	link(t, w, first, second)
	ctx, leave := context.WithCancel(t.Context())
	check(t, w.Watching.Watch(ctx, first.Hub.Me(), second.Hub.Me()))
	if seen := awaitWatched(t, w, func(w watching.Watched) bool { return rowsOf(w) == 90 }); seen.Secrets != [2]board.Code{} || !seen.Running[first.Snapshot().Table.Me] {
		t.Fatalf("got %+v", seen.View)
	}
	await(t, first, watchers(1))
	await(t, second, watchers(1))

	check(t, first.Duels.Guess("0586"))
	side := await(t, first, settled).Table.Me
	await(t, second, settled)
	ended := awaitWatched(t, w, func(w watching.Watched) bool { return w.Settled })
	first.Hub.Wish(lobby.Wants)
	second.Hub.Wish(lobby.Wants)
	next := awaitWatched(t, w, func(w watching.Watched) bool { return w.ID != ended.ID })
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
		check(t, second.Duels.Resign())
		await(t, first, settled)
		await(t, second, settled)
		first.Hub.Wish(lobby.Wants)
		second.Hub.Wish(lobby.Wants)
		await(t, first, mustPick)
		await(t, second, mustPick)
	}
	before := second.Snapshot().Table.Series
	second.Close()
	if after := playerOf(t, second.Profile).Snapshot().Table.Series; after != before || after != (store.Score{Losses: 2, Duels: 2}) {
		t.Errorf("from %+v to %+v", before, after)
	}
}

func TestEitherPlayerStopsTheWatchingAndCanAllowItAgain(t *testing.T) {
	first, second := underWay(t, match.Standard)
	w := newPlayer(t)
	link(t, w, first) // the one who forbids it has no link to the watcher
	check(t, w.Watching.Watch(t.Context(), first.Hub.Me(), second.Hub.Me()))
	awaitWatched(t, w, func(w watching.Watched) bool { return !w.Match.Picking() })
	await(t, second, watchers(1))

	set(t, second, func(s *store.Settings) { s.Private = true })
	await(t, first, func(s Snapshot) bool { return !s.Table.Watchable && s.Watch.Watchers == 0 })
	tradeGuesses(t, first, second, 1)
	first.Watching.Flush()
	check(t, first.Rename("Yak")) // it comes after any piece
	if s := await(t, w, func(s Snapshot) bool { return s.Nearby[0].Name == "Yak" }); rowsOf(*s.Watch.Watching.Duel) > 0 || s.Nearby[0].Pairing.With != "" {
		t.Fatalf("got %+v", s.Watch.Watching.Duel)
	}
	set(t, second, func(s *store.Settings) { s.Private = false })
	awaitWatched(t, w, func(w watching.Watched) bool { return rowsOf(w) == 2 })
}

func TestABlockedWatcherIsRefused(t *testing.T) {
	first, second := underWay(t, match.Standard)
	w := newPlayer(t)
	link(t, w, first)
	check(t, first.Block(store.Block{ID: w.Hub.Me()}, true), w.Watching.Watch(t.Context(), first.Hub.Me(), second.Hub.Me()))
	if s := await(t, w, func(s Snapshot) bool { return s.Watch.Watching.Full }); s.Watch.Watching.Duel != nil {
		t.Errorf("got %+v", s.Watch.Watching.Duel)
	}
	first.Close()
	if blocks := playerOf(t, first.Profile).Snapshot().Blocks; len(blocks) != 1 || blocks[0].ID != w.Hub.Me() {
		t.Errorf("after a restart the blocks are %v", blocks)
	}
}

func TestAPlayerWhoShowsAForgedMoveIsDropped(t *testing.T) {
	first, second := underWay(t, match.Standard)
	tradeGuesses(t, first, second, 1)
	w := newPlayer(t)
	link(t, w, first)
	check(t, w.Watching.Watch(t.Context(), first.Hub.Me(), second.Hub.Me()))
	receipt := awaitWatched(t, w, func(w watching.Watched) bool { return rowsOf(w) == 2 }).Receipt
	forged, shown := slices.Clone(receipt.Events), w.Hub.Mesh().Link(first.Hub.Me())
	forged[4].Code = "0586"
	first.Hub.Send(w.Hub.Me(), wire.Frame{Piece: &duel.Piece{Pact: &receipt.Pact, Events: forged}})
	if why := shown.Wait(); !errors.Is(why, mesh.ErrOffence) || w.Snapshot().Watch.Watching.Duel.Over {
		t.Errorf("the link ended with %v", why)
	}
}

func TestAPlayerWhoLeavesFirstSendsWhatTheWatchersLack(t *testing.T) {
	a, b, _ := onTestClock(t) // the timer for the watchers never fires
	check(t, a.Hub.Join(b.Hub.Me(), *b.Snapshot().Offer))
	await(t, a, mustPick)
	w := newPlayer(t)
	link(t, w, a)
	check(t, w.Watching.Watch(t.Context(), a.Hub.Me(), b.Hub.Me()))
	asks(t, w, a)
	a.Close()
	if seen := awaitWatched(t, w, func(watching.Watched) bool { return true }); len(seen.Receipt.Events) != 2 {
		t.Errorf("%d of the two lots are sent", len(seen.Receipt.Events))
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
		followed <- w.Watching.Follow(t.Context(), watching.Wanted{Who: "host", Games: games}, watching.Reporter{Ended: func(w watching.Watched) error {
			s, err := w.Receipt.Verify()
			if s.Verified {
				reported = append(reported, store.GameID(s.ID.String()))
			}
			return err
		}})
	}()
	asks(t, w, host, guest)
	botDuels(t, host, guest, games, func(g store.Game) { played = append(played, g.ID) })
	check(t, <-followed)
	slices.Sort(played)
	slices.Sort(reported)
	if !slices.Equal(played, reported) {
		t.Errorf("played %v, and reported %v", played, reported)
	}
}
