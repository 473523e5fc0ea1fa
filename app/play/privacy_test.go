package play

import (
	"testing"

	"bullpen/app/store"
	"bullpen/app/watching"
	"bullpen/board/match"
	"bullpen/net/lobby"
)

// flush returns once all that two players' clerks had to send each other has been filed.
func flush(t *testing.T, a, b *Player) {
	t.Helper()
	for range 3 { // a hello, a request and a hand
		for _, pair := range [][2]*Player{{a, b}, {b, a}} {
			pair[0].Ladder.Flush()
			heard(t, pair[0], pair[1])
		}
	}
}

func TestABlockedPlayerGetsNoCardUntilThatIsUndone(t *testing.T) {
	me, pest := newPlayer(t), newPlayer(t)
	botDuels(t, me, newPlayer(t), 1, func(store.Game) {})
	check(t, me.Block(store.Block{ID: pest.Hub.Me()}, true))
	link(t, pest, me)
	flush(t, me, pest)
	if results(t, pest) > 0 {
		t.Fatal("it has my card")
	}
	check(t, me.Block(store.Block{ID: pest.Hub.Me()}, false))
	await(t, pest, func(Snapshot) bool { return results(t, pest) == 1 })
}

func TestABlockedPlayerCannotWatchThroughMyOpponent(t *testing.T) {
	me, rival := underWay(t, match.Standard)
	pest, friend := newPlayer(t), newPlayer(t)
	check(t, me.Block(store.Block{ID: pest.Hub.Me()}, true))
	flush(t, me, rival)
	for _, w := range []*Player{pest, friend} {
		link(t, w, rival)
		check(t, w.Watching.Watch(t.Context(), me.Hub.Me(), rival.Hub.Me()))
	}
	heard(t, pest, rival)
	heard(t, friend, rival)
	tradeGuesses(t, me, rival, 1)
	awaitWatched(t, friend, func(w watching.Watched) bool { return rowsOf(w) == 2 })
	flush(t, rival, pest)
	if s := pest.Snapshot(); s.Watch.Watching.Duel != nil || s.Nearby[0].Pairing.With != "" || rival.Snapshot().Watch.Watchers != 1 {
		t.Errorf("it knows %+v", s)
	}
}

func TestADuelByInvitationIsNotRatedWhenTheTwoShareANetworkLater(t *testing.T) {
	host, guest := newPlayer(t), newPlayer(t)
	check(t, guest.Inviting.Accept(t.Context(), invitation(t, host), nil))
	first, second := pickAbroad(t, host, guest)
	first.Close()
	second.Close()
	// They finish it in one lobby, and play again.
	first, second = playerOf(t, first.Profile), playerOf(t, second.Profile)
	link(t, first, second)
	for range 2 {
		check(t, first.Duels.Resign())
		for _, a := range []*Player{first, second} {
			if s := await(t, a, settled); s.Table.Watchable || s.Ladder.Signing {
				t.Errorf("got %+v", s.Table)
			}
		}
		first.Hub.Wish(lobby.Wants)
		second.Hub.Wish(lobby.Wants)
		await(t, first, mustPick)
		await(t, second, mustPick)
	}
	first.Close()
	first = playerOf(t, first.Profile)
	link(t, first, second)
	flush(t, first, second)
	if results(t, first)+results(t, second) > 0 {
		t.Error("it has a card")
	}
}
