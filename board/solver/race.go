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
	guess, _ := s.best(set, race.Mine, s.budget())
	if len(race.Mine) == 0 {
		// Renaming the digits costs nothing, and leaves no secret that is always hard for it.
		var names renaming
		for from, to := range random.Perm(len(names)) {
			names[from] = uint8(to)
		}
		return names.apply(guess, placeOrders(s.Digits)[0])
	}
	theirs := s.fitting(race.Theirs).count()
	if len(set) <= 2 || len(set) > closeRace || theirs > closeRace || theirs == 0 {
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

// raceScale prices a guess by the secrets for which I would then win the race,
// negated. I win with my k-th guess after this one if they have not won in k.
func (s *space) raceScale(mine, theirs int) scale {
	by := scale{part: make([]float32, mine+1), win: -1}
	for size := 1; size <= mine; size++ {
		for k := 1; k <= 5; k++ {
			stillOpen := 1 - s.solvedWithin(k, theirs)/float64(theirs)
			by.part[size] -= float32(stillOpen * (s.solvedWithin(k, size) - s.solvedWithin(k-1, size)))
		}
	}
	return by
}

// solvedWithin estimates how many of a set's secrets good play finds in k guesses.
func (s *space) solvedWithin(k, size int) float64 {
	if k <= 1 || size <= k {
		return float64(min(k, size))
	}
	// It rises with the set, towards what k guesses can tell apart.
	most := 1.5 * math.Pow(branchingOf(s.Rules), float64(k-1))
	return 1 + most*math.Tanh(float64(size-1)/most)
}
