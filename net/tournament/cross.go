package tournament

import (
	"bullpen/board/pairing"
)

// A Cell is what one player did in a round, or against one opponent. The zero one is nothing.
type Cell struct {
	Round, Match int // from 1; Match is 0 for a rest
	Opponent     int // the line of the standings, from 1, or 0 for one who was removed
	Score        [2]int
	Open         bool // the match is not over
	Corrected    bool
	Forfeited    bool
}

// Cells returns a player's for each round.
func (r Results) Cells(p pairing.Player) []Cell {
	cells := make([]Cell, len(r.Rounds))
	for n, round := range r.Rounds {
		if round.Rest == p {
			cells[n] = Cell{Round: n + 1, Score: [2]int{round.RestPoints()}}
		}
		i := round.Of(p)
		if i < 0 {
			continue
		}
		m := round.Matches[i]
		side, _ := m.SideOf(p)
		cells[n] = Cell{
			Round: n + 1, Match: i + 1, Score: [2]int{m.Score()[side], m.Score()[side.Other()]},
			Opponent: 1 + r.line(m.Players[side.Other()]),
			Open:     !m.Over(), Corrected: m.Corrected(), Forfeited: m.Forfeited(),
		}
	}
	return cells
}

// Against returns a player's cell for each line of the standings, as a round robin is set out. Their own line has
// their rest, if they had one.
func (r Results) Against(p pairing.Player) []Cell {
	cells := make([]Cell, len(r.Standings))
	own := r.line(p)
	for _, c := range r.Cells(p) {
		switch {
		case c.Round == 0 || r.Rounds[c.Round-1].PlayOff:
		case c.Match == 0:
			cells[own] = c
		case c.Opponent > 0:
			cells[c.Opponent-1] = c
		}
	}
	return cells
}
