package solo

import (
	"fmt"

	"bullpen/app/store"
	"bullpen/board"
	"bullpen/board/hotseat"
	"bullpen/board/match"
)

// NewHotSeat returns a duel for two at this computer, with its starter drawn by lot.
func (s Games) NewHotSeat(terms match.Terms) store.Game {
	return s.hotSeat(terms, match.Sides[s.Random.IntN(len(match.Sides))])
}

// HotSeatRematch returns the next of a series. The other player starts it.
func (s Games) HotSeatRematch(last store.Game) store.Game {
	m := last.HotSeat().Match
	g := s.hotSeat(m.Terms, m.Starter.Other())
	g.HotSeatState.WinsBefore = HotSeatSeries(last)
	return g
}

func (s Games) hotSeat(terms match.Terms, starter match.Side) store.Game {
	g := store.Game{ID: store.GameID(fmt.Sprintf("hotseat-%016x", s.Random.Uint64())), Mode: store.ModeHotSeat}
	return g.WithHotSeat(hotseat.Game{Match: match.New(terms, starter)})
}

// HotSeatSeries returns each player's wins in a series, up to and with a game of it.
func HotSeatSeries(g store.Game) [2]int {
	wins := g.HotSeatState.WinsBefore
	switch g.Result {
	case board.Win:
		wins[match.Host]++
	case board.Loss:
		wins[match.Guest]++
	}
	return wins
}

// SaveHotSeat saves the next state of such a duel, as the one to return to, or returns the
// old state and an error. It stores nothing before the first secret is picked.
func (s Games) SaveHotSeat(old, next store.Game) (store.Game, error) {
	if next.MySecret == "" {
		return next, nil
	}
	g, err := s.save(old, next)
	if err != nil {
		return g, err
	}
	return g, s.Profile.Set(func(set *store.Settings) { set.ReturnTo(g) })
}
