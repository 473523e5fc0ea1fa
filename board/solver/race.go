package solver

import (
	"math"
	"math/rand/v2"
	"slices"
)

// closeRace is the number of candidates, on both sides, under which the expert
// plays to win and not for the fewest guesses.
const closeRace = 120

func (s *space) expert(set []code, race Race, random *rand.Rand) code {
	others := s.fitting(race.Theirs)
	theirs := others.count()
	if theirs > 0 && max(len(set), theirs) <= fewEach {
		d := s.showdown(set, s.list(others))
		guess, _ := d.best(matchup{side: 0, mine: d.sides[0].all(), theirs: d.sides[1].all()})
		return guess
	}
	guess, _ := s.best(set, race.Mine, s.budget())
	if len(race.Mine) == 0 {
		// Renaming the digits costs nothing, and leaves no secret that is always hard for it.
		var names renaming
		for from, to := range random.Perm(len(names)) {
			names[from] = uint8(to)
		}
		return names.apply(guess, placeOrders(s.Digits)[0])
	}
	isClose := len(set) <= closeRace && theirs > 0 && theirs <= closeRace
	if len(set) <= 2 || !isClose {
		return guess
	}
	price := s.pricer(set, s.raceScale(len(set), theirs))
	best := cheapest(price, slices.Concat(set, s.guesses(set, triedIn(race.Mine))), 1, float32(math.Inf(-1)))[0]
	// The chances are estimates, so the book keeps the benefit of a small doubt.
	if best.price < price(guess)-0.01*float32(len(set)) {
		return best.guess
	}
	return guess
}

// raceScale prices a guess by the secrets for which I would then win the race, negated.
func (s *space) raceScale(mine, theirs int) scale {
	by := scale{part: make([]float32, mine+1), win: -1}
	for size := 1; size <= mine; size++ {
		by.part[size] = -float32(float64(size) * (1 - s.pace().chance(theirs, size)))
	}
	return by
}
