package solver

import "math"

// fewEach is the most candidates, on both sides, for which a duel is searched to the end.
const fewEach = 16

// A showdown is the end of a duel in which both play to win. Each pair of secrets, one for
// each side, is as likely as any other, so a chance is a count of pairs.
type showdown struct {
	sides [2]*endgame
	wins  map[matchup]int
}

// A matchup is the candidates of the side that is to move, and those of the other.
type matchup struct {
	side         int
	mine, theirs subset
}

func (s *space) showdown(first, second []code) *showdown {
	return &showdown{sides: [2]*endgame{s.endgame(first), s.endgame(second)}, wins: map[matchup]int{}}
}

// won returns the pairs for which the side to move wins.
func (d *showdown) won(at matchup) int {
	mine, theirs := at.mine.size(), at.theirs.size()
	switch {
	case mine == 1:
		return theirs
	case theirs == 1:
		return 1
	case mine == 2:
		return 2*theirs - 1
	}
	won, ok := d.wins[at]
	if !ok {
		_, won = d.best(at)
		d.wins[at] = won
	}
	return won
}

// best returns a guess that wins the most pairs, and how many.
func (d *showdown) best(at matchup) (best code, won int) {
	e, mine, theirs := d.sides[at.side], at.mine.size(), at.theirs.size()
	if mine <= 2 || theirs == 1 {
		return e.set[at.mine.first()], d.won(at)
	}
	// They can always try their best candidate, and then one from whichever of its parts is left. That wins
	// one pair for each of my secrets that I miss now, and one for each part and each clash of my guess.
	parts, fewest := theirs-1-d.sides[1-at.side].fewestClashes(at.theirs), math.MaxInt
	for guess, handicap := range e.options(at.mine) {
		if mine+handicap*parts >= fewest {
			break
		}
		if lost := d.lost(at, guess, parts, fewest); lost < fewest {
			best, fewest = guess, lost
		}
	}
	return best, mine*theirs - fewest
}

// lost returns the pairs that a guess loses, or if that is limit or more, some number between the two.
func (d *showdown) lost(at matchup, guess code, theirParts, limit int) (lost int) {
	var room [fewEach]subset
	parts := d.sides[at.side].divide(room[:0], at.mine, guess)
	least := func(p subset) int { return p.size() + (p.size()-1)*theirParts }
	for _, p := range parts {
		lost += least(p)
	}
	for i := 0; i < len(parts) && lost < limit; i++ {
		lost += d.won(matchup{side: 1 - at.side, mine: at.theirs, theirs: parts[i]}) - least(parts[i])
	}
	return lost
}
