package play

import (
	"testing"

	"bullpen/app/store"
	"bullpen/board/match"
	"bullpen/net/lobby"
)

// flush returns once all that two players' clerks had to send each other has been filed.
func flush(t *testing.T, a, b *Arena) {
	t.Helper()
	for range 3 { // a hello, a request and a hand
		for _, pair := range [][2]*Arena{{a, b}, {b, a}} {
			pair[0].clerk.wait()
			name := lobby.CleanName(freshHash().String())
			pair[0].update(func() { pair[0].room.Rename(name) })
			await(t, pair[1], func(s Snapshot) bool { p, _ := s.Player(pair[0].me); return p.Name == name })
		}
	}
}

func TestABlockedPlayerGetsNoCardUntilThatIsUndone(t *testing.T) {
	me, pest := newPlayer(t), newPlayer(t)
	botDuels(t, me, newPlayer(t), 1, func(store.Game) {})
	check(t, me.Block(store.Block{ID: pest.me}, true))
	link(t, pest, me)
	flush(t, me, pest)
	if results(t, pest) > 0 {
		t.Fatal("it has my card")
	}
	check(t, me.Block(store.Block{ID: pest.me}, false))
	await(t, pest, func(Snapshot) bool { return results(t, pest) == 1 })
}

func TestABlockedPlayerCannotWatchThroughMyOpponent(t *testing.T) {
	me, rival := underWay(t, match.Standard)
	pest, friend := newPlayer(t), newPlayer(t)
	check(t, me.Block(store.Block{ID: pest.me}, true))
	flush(t, me, rival)
	for _, w := range []*Arena{pest, friend} {
		link(t, w, rival)
		check(t, w.Watch(t.Context(), me.me, rival.me))
	}
	soon(t, "both ask", func() bool { return viewers(rival) == 2 })
	tradeGuesses(t, me, rival, 1)
	awaitWatched(t, friend, func(w Watched) bool { return rowsOf(w) == 2 })
	flush(t, rival, pest)
	if s := pest.Snapshot(); s.Watching.Duel != nil || s.Nearby[0].Pairing.With != "" || rival.Snapshot().Table.Watchers != 1 {
		t.Errorf("it knows %+v", s)
	}
}

func TestADuelByInvitationIsNotRatedWhenTheTwoShareANetworkLater(t *testing.T) {
	host, guest := newPlayer(t), newPlayer(t)
	check(t, guest.Accept(t.Context(), invitation(t, host)))
	first, second := pickAbroad(t, host, guest)
	first.Close()
	second.Close()
	// They finish it in one lobby, and play again.
	first, second = arenaOf(t, first.config.Profile), arenaOf(t, second.config.Profile)
	link(t, first, second)
	for range 2 {
		check(t, first.Resign())
		for _, a := range []*Arena{first, second} {
			if table := await(t, a, settled).Table; table.Watchable || table.Signing {
				t.Errorf("got %+v", table)
			}
		}
		first.Wish(lobby.Wants)
		second.Wish(lobby.Wants)
		await(t, first, mustPick)
		await(t, second, mustPick)
	}
	first.Close()
	first = arenaOf(t, first.config.Profile)
	link(t, first, second)
	flush(t, first, second)
	if results(t, first)+results(t, second) > 0 {
		t.Error("it has a card")
	}
}
