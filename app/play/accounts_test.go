package play

import (
	"context"
	"errors"
	"slices"
	"sync/atomic"
	"testing"
	"time"

	"bullpen/app/internal/clock"
	"bullpen/app/meeting"
	"bullpen/app/store"
	"bullpen/app/watching"
	"bullpen/board"
	"bullpen/board/match"
	"bullpen/net/duel"
	"bullpen/net/lobby"
	"bullpen/net/wire"
)

// sendReceipt has a player show a watcher a duel, as a modified program could. It returns once the watcher has read it.
func sendReceipt(t *testing.T, from, to *Player, r duel.Receipt) {
	t.Helper()
	pact := &r.Pact
	for events := range slices.Chunk(r.Events, duel.PieceSize) {
		from.Hub.Send(to.Hub.Me(), wire.Frame{Piece: &duel.Piece{Pact: pact, Events: events}})
		pact = nil
	}
	heard(t, from, to)
}

// silence stops a player's own program from showing a watcher anything, and leaves the watcher none the wiser.
func silence(t *testing.T, player, watcher *Player) {
	t.Helper()
	watcher.Hub.Send(player.Hub.Me(), wire.Frame{Watch: &wire.Watch{Stop: true}})
	heard(t, watcher, player)
	player.Watching.Flush() // what was on its way is sent
}

// forkedEnd returns the duel as it would be if a player had ended it for its opponent's silence.
func forkedEnd(t *testing.T, player *Player) duel.Receipt {
	t.Helper()
	copied, err := duel.Resume(player.Snapshot().Table.Record.Saved, player.Profile.Key())
	check(t, err)
	_, err = copied.Step(clock.Now(), duel.Unknown{})
	check(t, err)
	return copied.Saved().Receipt
}

// afterAnOldWin returns two players in a duel that is no rematch, and an earlier one that the first of them won.
func afterAnOldWin(t *testing.T) (liar, honest *Player, old duel.Receipt) {
	t.Helper()
	liar, honest = underWay(t, match.Standard)
	tradeGuesses(t, liar, honest, 3)
	check(t, liar.Duels.Guess("0586"))
	old = await(t, liar, settled).Table.Record.Saved.Receipt
	await(t, honest, settled)
	check(t, liar.Hub.Host(match.Standard, lobby.AtOnce), honest.Hub.Leave(), meeting.Pursue(t.Context(), honest.Hub, addressOf(t, liar)))
	await(t, liar, mustPick)
	await(t, honest, mustPick)
	return liar, honest, old
}

func TestAnOldWinOverrulesNeitherThePresentDuelNorItsEnd(t *testing.T) {
	liar, honest, old := afterAnOldWin(t)
	w, present := newPlayer(t), honest.Snapshot().Table.ID
	link(t, w, liar, honest)
	check(t, w.Watching.Watch(t.Context(), liar.Hub.Me(), honest.Hub.Me()))
	awaitWatched(t, w, func(w watching.Watched) bool { return w.OnlyBy == "" && w.Drawn })
	silence(t, liar, w)
	sendReceipt(t, liar, w, old)
	if seen := w.Snapshot().Watch.Watching.Duel; seen.ID != present || seen.Over {
		t.Fatalf("in mid-duel it shows %+v", seen.State)
	}
	check(t, liar.Duels.Resign())
	awaitWatched(t, w, watching.Watched.Sure)
	for range 2 { // while the winner is there, and after they have gone
		sendReceipt(t, liar, w, old)
		if seen := w.Snapshot().Watch.Watching.Duel; seen.ID != present || !seen.Sure() || seen.Pact.Player(seen.Result.Loser) != liar.Hub.Me() {
			t.Fatalf("after the end it shows %+v", seen.State)
		}
		honest.Close()
		await(t, w, func(s Snapshot) bool { return len(s.Nearby) == 1 })
	}
}

func TestAnOldWinThatComesFirstIsNotShown(t *testing.T) {
	liar, honest, old := afterAnOldWin(t)
	w, present := newPlayer(t), honest.Snapshot().Table.ID
	link(t, w, liar, honest)
	set(t, liar, func(s *store.Settings) { s.Private = true }) // so both are asked, and neither answers
	await(t, honest, func(s Snapshot) bool { return !s.Table.Watchable })
	check(t, w.Watching.Watch(t.Context(), liar.Hub.Me(), honest.Hub.Me()))
	sendReceipt(t, liar, w, old)
	if seen := w.Snapshot().Watch.Watching.Duel; seen != nil {
		t.Fatalf("it shows %+v", seen.State)
	}
	sendReceipt(t, honest, w, honest.Snapshot().Table.Record.Saved.Receipt)
	sendReceipt(t, liar, w, old)
	if seen := w.Snapshot().Watch.Watching.Duel; seen.ID != present || seen.OnlyBy != honest.Hub.Me() {
		t.Errorf("it shows %+v", seen)
	}
}

func TestAForkedEndIsNeitherReportedNorHidesTheTrueResult(t *testing.T) {
	honest, liar := underWay(t, match.Standard)
	w, _, timer := onTestClock(t)
	link(t, w, liar, honest)
	reports, followed := make(chan watching.Watched, 1), make(chan error, 1)
	go func() {
		followed <- w.Watching.Follow(t.Context(), watching.Wanted{Games: 1}, watching.Reporter{Ended: func(w watching.Watched) error { reports <- w; return nil }})
	}()
	asks(t, w, liar, honest)
	for _, player := range []*Player{liar, honest} {
		player.Watching.Flush()
		heard(t, player, w)
	}
	silence(t, liar, w)
	sendReceipt(t, liar, w, forkedEnd(t, liar))
	timer.Pass(10 * time.Second)
	check(t, honest.Duels.Guess("0586"), <-followed)
	if got := <-reports; !got.Sure() || got.Result.Reason != board.Cracked || got.Pact.Player(got.Result.Loser) != liar.Hub.Me() {
		t.Errorf("got %+v", got.State)
	}
}

func TestTwoClaimsOfAForfeitAreUndecidedAndOneStandsOnlyOnceTheOtherPlayerHasGone(t *testing.T) {
	first, second := underWay(t, match.Standard)
	await(t, second, func(s Snapshot) bool { return !s.Table.Match.Picking() })
	w := newPlayer(t)
	link(t, w, first, second)
	check(t, w.Watching.Watch(t.Context(), first.Hub.Me(), second.Hub.Me()))
	awaitWatched(t, w, func(w watching.Watched) bool { return w.OnlyBy == "" && w.Drawn })
	silence(t, first, w)
	silence(t, second, w)
	sendReceipt(t, second, w, second.Snapshot().Table.Record.Saved.Receipt)
	sendReceipt(t, first, w, forkedEnd(t, first))
	if seen := w.Snapshot().Watch.Watching.Duel; seen.Over {
		t.Fatalf("one claim gives %+v", seen.State)
	}
	sendReceipt(t, second, w, forkedEnd(t, second))
	if seen := w.Snapshot().Watch.Watching.Duel; !seen.Undecided() || !seen.Result.Void {
		t.Fatalf("two claims give %+v", seen.State)
	}
	sendReceipt(t, second, w, second.Snapshot().Table.Record.Saved.Receipt)
	second.Close()
	awaitWatched(t, w, watching.Watched.Undecided)
}

func TestOneMachineTakesFewPlacesAndARefusedWatcherIsTold(t *testing.T) {
	first, _ := underWay(t, match.Standard)
	for before := range watching.MaxViewersPerMachine + 1 {
		w := newPlayer(t)
		pipe(t, [2]*Player{w, first}, "prankster's", new(atomic.Int32))
		refused, followed := make(chan lobby.Peer, 1), make(chan error, 1)
		ctx, stop := context.WithCancel(t.Context())
		go func() {
			followed <- w.Watching.Follow(ctx, watching.Wanted{}, watching.Reporter{Refused: func(p lobby.Peer) { refused <- p }})
		}()
		t.Cleanup(func() {
			stop()
			if err := <-followed; !errors.Is(err, context.Canceled) {
				t.Error(err)
			}
		})
		if before < watching.MaxViewersPerMachine {
			await(t, first, watchers(before+1))
		} else if by := <-refused; by.ID != first.Hub.Me() {
			t.Errorf("it is refused by %+v", by)
		}
	}
	friend := newPlayer(t)
	link(t, friend, first)
	check(t, friend.Watching.Watch(t.Context(), first.Hub.Me(), first.Snapshot().Table.Record.Game.Opponent.ID))
	await(t, first, watchers(watching.MaxViewersPerMachine+1))
}
