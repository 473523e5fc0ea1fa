package play

import (
	"context"
	"errors"
	"slices"
	"testing"
	"time"

	"github.com/libp2p/go-libp2p/core/peer"

	"bullpen/board"
	"bullpen/board/match"
	"bullpen/net/duel"
	"bullpen/net/lobby"
	"bullpen/net/mesh"
	"bullpen/net/wire"
)

// sendReceipt has a player show a watcher a duel, as a modified program could. It returns once the watcher has read it.
func sendReceipt(t *testing.T, from, to *Arena, r duel.Receipt) {
	t.Helper()
	pact := &r.Pact
	for events := range slices.Chunk(r.Events, duel.PieceSize) {
		from.mesh.Send(to.me, wire.Frame{Piece: &duel.Piece{Pact: pact, Events: events}})
		pact = nil
	}
	name := lobby.CleanName(freshHash().String())
	from.update(func() { from.room.Rename(name) })
	await(t, to, func(s Snapshot) bool { p, _ := s.Player(from.me); return p.Name == name })
}

// silence stops a player's own program from showing a watcher anything, and leaves the watcher none the wiser.
func silence(t *testing.T, player, watcher *Arena) {
	t.Helper()
	soon(t, "the watcher asks", func() bool { return viewers(player) == 1 })
	player.update(func() { delete(player.gallery.viewers, watcher.me) })
	player.show() // what was on its way is sent
}

// forkedEnd returns the duel as it would be if a player had ended it for its opponent's silence.
func forkedEnd(t *testing.T, player *Arena) duel.Receipt {
	t.Helper()
	copied, err := duel.Resume(player.Snapshot().Table.Record.Saved, player.config.Profile.Key())
	check(t, err)
	_, err = copied.Step(Now(), duel.Unknown{})
	check(t, err)
	return copied.Saved().Receipt
}

// afterAnOldWin returns two players in a duel that is no rematch, and an earlier one that the first of them won.
func afterAnOldWin(t *testing.T) (liar, honest *Arena, old duel.Receipt) {
	t.Helper()
	liar, honest = underWay(t, match.Standard)
	tradeGuesses(t, liar, honest, 3)
	check(t, liar.Guess("0586"))
	old = await(t, liar, settled).Table.Record.Saved.Receipt
	await(t, honest, settled)
	check(t, liar.Host(match.Standard), honest.Leave(), honest.Pursue(t.Context(), addressOf(t, liar)))
	await(t, liar, mustPick)
	await(t, honest, mustPick)
	return liar, honest, old
}

func TestAnOldWinOverrulesNeitherThePresentDuelNorItsEnd(t *testing.T) {
	liar, honest, old := afterAnOldWin(t)
	w, present := newPlayer(t), honest.Snapshot().Table.ID
	link(t, w, liar, honest)
	check(t, w.Watch(t.Context(), liar.me, honest.me))
	awaitWatched(t, w, func(w Watched) bool { return w.OnlyBy == "" && w.Drawn })
	silence(t, liar, w)
	sendReceipt(t, liar, w, old)
	if seen := w.Snapshot().Watching.Duel; seen.ID != present || seen.Over {
		t.Fatalf("in mid-duel it shows %+v", seen.State)
	}
	check(t, liar.Resign())
	awaitWatched(t, w, Watched.Sure)
	for range 2 { // while the winner is there, and after they have gone
		sendReceipt(t, liar, w, old)
		if seen := w.Snapshot().Watching.Duel; seen.ID != present || !seen.Sure() || seen.Pact.Player(seen.Result.Loser) != liar.me {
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
	w.update(func() { // as if both had been asked, and neither had answered yet
		s := &seat{ask: func(lobby.Peer) (wire.Watch, bool) { return wire.Watch{}, false }, witnesses: map[peer.ID]*witness{}}
		s.tell, s.sources, w.seat = s.stage.take, map[peer.ID]*source{liar.me: {}, honest.me: {}}, s
	})
	sendReceipt(t, liar, w, old)
	if seen := w.Snapshot().Watching.Duel; seen != nil {
		t.Fatalf("it shows %+v", seen.State)
	}
	sendReceipt(t, honest, w, honest.Snapshot().Table.Record.Saved.Receipt)
	sendReceipt(t, liar, w, old)
	if seen := w.Snapshot().Watching.Duel; seen.ID != present || seen.OnlyBy != honest.me {
		t.Errorf("it shows %+v", seen)
	}
}

func TestAForkedEndIsNeitherReportedNorHidesTheTrueResult(t *testing.T) {
	honest, liar := underWay(t, match.Standard)
	w, _, clock := onTestClock(t)
	link(t, w, liar, honest)
	reports, followed := make(chan Watched, 1), make(chan error, 1)
	go func() {
		followed <- w.Follow(t.Context(), "", 1, Reporter{Ended: func(w Watched) error { reports <- w; return nil }})
	}()
	await(t, w, func(Snapshot) bool {
		w.mu.Lock()
		defer w.mu.Unlock()
		return w.seat != nil && len(w.seat.witnesses) == 2
	})
	silence(t, liar, w)
	sendReceipt(t, liar, w, forkedEnd(t, liar))
	clock.pass(2 * settleWait)
	check(t, honest.Guess("0586"), <-followed)
	if got := <-reports; !got.Sure() || got.Result.Reason != board.Cracked || got.Pact.Player(got.Result.Loser) != liar.me {
		t.Errorf("got %+v", got.State)
	}
}

func TestTwoClaimsOfAForfeitAreUndecidedAndOneStandsOnlyOnceTheOtherPlayerHasGone(t *testing.T) {
	first, second := underWay(t, match.Standard)
	await(t, second, func(s Snapshot) bool { return !s.Table.Match.Picking() })
	w := newPlayer(t)
	link(t, w, first, second)
	check(t, w.Watch(t.Context(), first.me, second.me))
	awaitWatched(t, w, func(w Watched) bool { return w.OnlyBy == "" && w.Drawn })
	silence(t, first, w)
	silence(t, second, w)
	sendReceipt(t, second, w, second.Snapshot().Table.Record.Saved.Receipt)
	sendReceipt(t, first, w, forkedEnd(t, first))
	if seen := w.Snapshot().Watching.Duel; seen.Over {
		t.Fatalf("one claim gives %+v", seen.State)
	}
	sendReceipt(t, second, w, forkedEnd(t, second))
	if seen := w.Snapshot().Watching.Duel; !seen.Undecided() || !seen.Result.Void {
		t.Fatalf("two claims give %+v", seen.State)
	}
	sendReceipt(t, second, w, second.Snapshot().Table.Record.Saved.Receipt)
	second.Close()
	awaitWatched(t, w, Watched.Undecided)
}

func TestADuelThatOnePlayerHidesIsToldAsTheOthersWordAlone(t *testing.T) {
	winner, loser := underWay(t, match.Standard)
	running := winner.Snapshot().Table.View
	check(t, loser.Resign())
	over := await(t, winner, settled).Table.View
	for ran, told := range map[time.Duration]bool{0: false, liveAfter: true} {
		var last verdict
		s := &seat{tell: func(v verdict) { last = v }, sources: map[peer.ID]*source{loser.me: {}}, witnesses: map[peer.ID]*witness{}}
		s.hear(winner.me, Watched{View: running}, 0)
		s.hear(winner.me, Watched{View: over}, ran)
		if last.told != told || last.OnlyBy != winner.me || last.Sure() {
			t.Errorf("after %v: %+v", ran, last)
		}
	}
}

func TestTwoPlayersWhoShowDifferentDuelsEachKeepTheirOwn(t *testing.T) {
	liar, honest, old := afterAnOldWin(t)
	running := honest.Snapshot().Table.View
	check(t, liar.Resign())
	over := await(t, honest, settled).Table.View
	begun, err := duel.NewReceipt(old.Pact, old.Events[:6]).Verify()
	won, failure := old.Verify()
	check(t, err, failure)
	type showing struct {
		by       peer.ID
		standing duel.State
	}
	truth, lie := []showing{{honest.me, running.State}, {honest.me, over.State}}, []showing{{liar.me, begun}, {liar.me, won}}
	for _, order := range [][]showing{slices.Concat(truth, lie), {lie[0], truth[0], truth[1], lie[1]}} {
		s := &seat{sources: map[peer.ID]*source{liar.me: {}, honest.me: {}}, witnesses: map[peer.ID]*witness{}}
		s.tell = s.stage.take
		for i, shown := range order { // slowly enough for the old one to pass for live
			s.hear(shown.by, Watched{View: duel.View{State: shown.standing}}, time.Duration(i)*liveAfter)
		}
		w := s.watching()
		if w.Rival == nil || w.Duel.Sure() || w.Rival.Sure() {
			t.Fatalf("got %+v", w)
		}
		if mine := map[peer.ID]*Watched{w.Duel.OnlyBy: w.Duel, w.Rival.OnlyBy: w.Rival}[honest.me]; mine.ID != over.ID || mine.Result != over.Result {
			t.Errorf("the honest player's is %+v", mine.State)
		}
	}
}

func TestAnEndingFromOnePlayerIsReportedOnlyIfTheOtherStaysAway(t *testing.T) {
	winner, loser := underWay(t, match.Standard)
	running := winner.Snapshot().Table.View
	check(t, loser.Resign())
	over := await(t, winner, settled).Table.View
	for name, c := range map[string]struct {
		there    [2]bool // the loser, at the start of the duel and after its end
		reported int
	}{"never there": {[2]bool{false, false}, 1}, "gone before it showed any": {[2]bool{true, false}, 1}, "linked a moment later": {[2]bool{false, true}, 0}} {
		f, s := &following{}, &seat{witnesses: map[peer.ID]*witness{}}
		s.tell = func(v verdict) { f.take(v) }
		seatWith := func(loserThere bool) {
			s.sources = map[peer.ID]*source{winner.me: {}, loser.me: {full: !loserThere}}
		}
		seatWith(c.there[0])
		s.hear(winner.me, Watched{View: running}, 0)
		seatWith(false)
		s.hear(winner.me, Watched{View: over}, 0)
		early := f.due(s, duel.Instant{})
		seatWith(c.there[1])
		if got := f.due(s, duel.Instant{Up: settleWait}); len(early) > 0 || len(got) != c.reported {
			t.Errorf("%s: %d at once, and then %d", name, len(early), len(got))
		}
	}
}

func TestOneMachineTakesFewPlacesAndARefusedWatcherIsTold(t *testing.T) {
	first, _ := underWay(t, match.Standard)
	for range maxViewersPerMachine + 1 {
		w := newPlayer(t)
		link(t, w, first)
		first.update(func() { first.contacts[w.me].machine = mesh.Machine("prankster's") })
		before, refused, followed := viewers(first), make(chan lobby.Peer, 1), make(chan error, 1)
		ctx, stop := context.WithCancel(t.Context())
		go func() { followed <- w.Follow(ctx, "", 0, Reporter{Refused: func(p lobby.Peer) { refused <- p }}) }()
		t.Cleanup(func() {
			stop()
			if err := <-followed; !errors.Is(err, context.Canceled) {
				t.Error(err)
			}
		})
		if before < maxViewersPerMachine {
			await(t, first, watchers(before+1))
		} else if by := <-refused; by.ID != first.me {
			t.Errorf("it is refused by %+v", by)
		}
	}
	friend := newPlayer(t)
	link(t, friend, first)
	check(t, friend.Watch(t.Context(), first.me, first.Snapshot().Table.Record.Game.Opponent.ID))
	await(t, first, watchers(maxViewersPerMachine+1))
}

func TestAResultThatWasReportedAsPendingIsReportedOnceMoreWhenItIsSure(t *testing.T) {
	first, second := underWay(t, match.Standard)
	pending := first.Snapshot().Table.View
	pending.Over, pending.Result = true, match.Result{Reason: board.Forfeit, Loser: pending.Me.Other()}
	check(t, first.Resign())
	sure := await(t, second, settled).Table.View

	f, s := &following{}, &seat{}
	f.take(verdict{Watched: Watched{View: pending}, id: pending.ID, told: true})
	if got := f.due(s, duel.Instant{Up: settleWait}); len(got) != 1 || !got[0].Undecided() {
		t.Fatalf("got %+v", got)
	}
	for range 2 {
		f.take(verdict{Watched: Watched{View: sure}, id: sure.ID, told: true})
	}
	if again := f.due(s, duel.Instant{Up: 2 * settleWait}); len(again) > 0 || len(f.settled) != 1 || f.settled[0].Result.Reason != board.Resigned {
		t.Errorf("%d end again, and the settled are %+v", len(again), f.settled)
	}
}

func TestAPlayerWhoHasGoneKeepsTheirName(t *testing.T) {
	first, _ := underWay(t, match.Standard)
	var told verdict
	s, view := &seat{witnesses: map[peer.ID]*witness{}, tell: func(v verdict) { told = v }}, first.Snapshot().Table.View
	s.hear(view.Pact.Host, Watched{View: view, Names: [2]lobby.Name{"Ann", "Bob"}}, 0)
	s.hear(view.Pact.Host, Watched{View: view, Names: [2]lobby.Name{"Ann"}}, 0)
	if told.Names != [2]lobby.Name{"Ann", "Bob"} {
		t.Errorf("got %q", told.Names)
	}
}
