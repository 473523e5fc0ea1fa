package tournament

import (
	"cmp"
	"slices"

	"github.com/libp2p/go-libp2p/core/peer"

	"bullpen/board/pairing"
	"bullpen/net/lobby"
	"bullpen/net/seats"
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

// A SeasonLine is what one player has done over the tournaments of one name.
type SeasonLine struct {
	Name   lobby.Name // the last that they had
	Place  int
	Points int
	Played int
	Won    int
}

// Season adds up some finished tournaments, given the oldest first. A player is known by their key, or else by their
// name, since a phone may come with a new key. More points go first, and then more tournaments won.
func Season(all []Results) (lines []SeasonLine) {
	byKey, byName := map[peer.ID]int{}, map[string]int{}
	for _, r := range all {
		counted, keyless := map[int]bool{}, []Standing{}
		add := func(i int, s Standing) {
			line := &lines[i]
			line.Name, line.Points, line.Played = s.Name, line.Points+s.Points, line.Played+1
			if s.Leads() {
				line.Won++
			}
			counted[i], byKey[r.Player(s.Player).ID], byName[spelling(s.Name)] = true, i, i
		}
		for _, s := range r.Standings {
			if i, known := byKey[r.Player(s.Player).ID]; known && !counted[i] {
				add(i, s)
			} else {
				keyless = append(keyless, s)
			}
		}
		for _, s := range keyless {
			i, known := byName[spelling(s.Name)]
			if !known || counted[i] {
				i, lines = len(lines), append(lines, SeasonLine{})
			}
			add(i, s)
		}
	}
	ahead := func(a, b SeasonLine) int { return cmp.Or(b.Points-a.Points, b.Won-a.Won) }
	slices.SortStableFunc(lines, ahead)
	for i := range lines {
		if lines[i].Place = i + 1; i > 0 && ahead(lines[i-1], lines[i]) == 0 {
			lines[i].Place = lines[i-1].Place
		}
	}
	return lines
}

// spelling is the same for a name however its capitals are typed.
func spelling(name lobby.Name) string { return seats.LooksOf(name)[0] }

// SameSeason reports whether two titles are one.
func SameSeason(a, b lobby.Name) bool { return seats.LooksOf(a).Like(seats.LooksOf(b)) }
