package store

import (
	"math"
	"slices"

	"bullpen/net/duel"
)

// progress orders the copies of one game, since a game never goes back.
func (g Game) progress() int64 {
	switch {
	case g.Race != nil && !g.Race.Finished:
		return int64(len(g.Race.Rounds))
	case g.Tournament != nil && !g.Tournament.Finished:
		return int64(g.Tournament.Progress())
	case g.Confirmed:
		return math.MaxInt64
	case g.Over():
		return math.MaxInt64 - 1
	}
	return int64(len(g.Guesses) + len(g.TheirGuesses))
}

func (d Duel) hasReceipt() bool { return d.Saved.Receipt.Version != 0 }

// supersedes reports whether a copy of a game is to take the place of the stored one.
func (d Duel) supersedes(old Duel) bool {
	g, was := d.Game, old.Game
	switch {
	case g.Mode.Dueled() || was.Mode.Dueled():
		return g.Opponent.ID == was.Opponent.ID && d.hasReceipt() && slices.Compare(d.extent(), old.extent()) > 0
	case g.Over() && g.Mode.CountsForStreak() && !was.Mode.CountsForStreak():
		return true // the streak comes along
	}
	return g.progress() > was.progress()
}

// extent orders the copies of a duel: by its ending, then its events, and then whether it can go on here.
func (d Duel) extent() []int64 {
	extent := []int64{0, int64(len(d.Saved.Receipt.Events)), 0}
	if d.Game.Over() { // until then its rows are in its events alone
		extent[0] = d.Game.progress()
	}
	if d.Saved.Private.Lot != (duel.Hash{}) {
		extent[2] = 1
	}
	return extent
}
