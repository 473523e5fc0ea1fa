package pairing

import (
	"cmp"
	"slices"
)

// A Rank is a player's place, with the figures that it rests on, in their order.
type Rank struct {
	Player Player `json:"player"`
	Place  int    `json:"place"` // from 1; equals share one
	Points int    `json:"points"`
	// PlayOff is 0 outside one. It is 1 for taking part, and 1 more for each of its rounds that the player came
	// through.
	PlayOff int `json:"play_off,omitempty"`
	// TieBreak is Buchholz in a Swiss, and Sonneborn–Berger in a round robin.
	TieBreak int `json:"tie_break"`
	// Direct is the duels won against those who are level so far. It is nil unless they have all met.
	Direct *int `json:"direct,omitempty"`
}

// Ranks returns the table of some players, after the rounds and then those of any play-off.
func (s System) Ranks(players []Player, rounds, playOff History) []Rank {
	points, ranks := rounds.Points(), make([]Rank, len(players))
	tieBreaks, lasted := s.tieBreaks(rounds, points), playOff.lasted()
	for i, p := range players {
		ranks[i] = Rank{Player: p, Points: points[p], PlayOff: lasted[p], TieBreak: tieBreaks[p]}
	}
	slices.SortStableFunc(ranks, compareRanks)
	for rest := ranks; len(rest) > 0; {
		level := 1
		for level < len(rest) && compareRanks(rest[0], rest[level]) == 0 {
			level++
		}
		rounds.meetDirectly(rest[:level])
		rest = rest[level:]
	}
	slices.SortStableFunc(ranks, compareRanks)
	for i := range ranks {
		if ranks[i].Place = i + 1; i > 0 && compareRanks(ranks[i-1], ranks[i]) == 0 {
			ranks[i].Place = ranks[i-1].Place
		}
	}
	return ranks
}

func compareRanks(a, b Rank) int {
	order := cmp.Or(b.Points-a.Points, b.PlayOff-a.PlayOff, b.TieBreak-a.TieBreak)
	if order == 0 && a.Direct != nil && b.Direct != nil {
		return *b.Direct - *a.Direct
	}
	return order
}

// tieBreaks adds up the opponents' points: in a Swiss once for each match, with a rest as a match against oneself,
// and in a round robin once for each duel won.
func (s System) tieBreaks(rounds History, points map[Player]int) map[Player]int {
	sums := map[Player]int{}
	for _, r := range rounds {
		if s == Swiss {
			sums[r.Rest] += points[r.Rest]
		}
		for _, m := range r.Matches {
			for side, p := range m.Players {
				times := 1
				if s == RoundRobin {
					times = m.Score[side]
				}
				sums[p] += times * points[m.Players[1-side]]
			}
		}
	}
	return sums
}

// meetDirectly sets the Direct of players who are level, if each has met every other.
func (h History) meetDirectly(level []Rank) {
	if len(level) < 2 || len(level) > len(h)+1 {
		return
	}
	won, matches := map[Player]int{}, 0
	isLevel := func(p Player) bool { return slices.ContainsFunc(level, func(r Rank) bool { return r.Player == p }) }
	for _, r := range h {
		for _, m := range r.Matches {
			if isLevel(m.Players[0]) && isLevel(m.Players[1]) {
				won[m.Players[0]] += m.Score[0]
				won[m.Players[1]] += m.Score[1]
				matches++
			}
		}
	}
	for i := 0; i < len(level) && matches == len(level)*(len(level)-1)/2; i++ {
		level[i].Direct = new(won[level[i].Player])
	}
}

// lasted returns the PlayOff of each player in one. Of a level match, both go on.
func (h History) lasted() map[Player]int {
	lasted := map[Player]int{}
	for i, r := range h {
		lasted[r.Rest] = i + 2
		for _, m := range r.Matches {
			for side, p := range m.Players {
				if lasted[p] = i + 2; m.Score[side] < m.Score[1-side] {
					lasted[p]--
				}
			}
		}
	}
	return lasted
}

// Contenders lists those of a table who are level for first on points, and not yet parted by a play-off.
func Contenders(table []Rank) (players []Player) {
	for _, r := range table {
		if r.Points > 0 && r.Points == table[0].Points && r.PlayOff == table[0].PlayOff {
			players = append(players, r.Player)
		}
	}
	return players
}

// PlayOff returns a round of a knock-out among contenders, given the best first. The best meets the worst, or of an
// odd number goes through.
func PlayOff(contenders []Player) (r Round) {
	if len(contenders) < 2 {
		return r
	}
	if len(contenders)%2 == 1 {
		r.Rest, contenders = contenders[0], contenders[1:]
	}
	for i := range len(contenders) / 2 {
		r.Matches = append(r.Matches, Match{Players: [2]Player{contenders[i], contenders[len(contenders)-1-i]}})
	}
	return r
}
