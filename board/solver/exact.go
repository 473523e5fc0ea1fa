package solver

import (
	"cmp"
	"math"
	"slices"

	"bullpen/board"
)

// small is the most candidates for which a position is searched to the end.
func (s *space) small() int {
	if s.Digits < board.MaxDigits {
		return 48
	}
	return 16
}

// A bound is what is known of the fewest guesses that a subset's secrets take in all.
type bound struct {
	least int
	exact bool
}

// fewest returns an optimal guess, which is a candidate if one is optimal, and the guesses that all secrets then take.
func (e *endgame) fewest(sub subset) (guess code, total int) {
	total = e.solve(sub, math.MaxInt32)
	for rest := sub; rest != 0; rest &= rest - 1 {
		if c := e.set[rest.first()]; e.after(sub, c, total+1) == total {
			return c, total
		}
	}
	for guess = range e.options(sub) {
		if e.after(sub, guess, total+1) == total {
			break
		}
	}
	return guess, total
}

// total returns the guesses that all secrets take with this one first, and the best play after it.
func (e *endgame) total(sub subset, guess code) int { return e.after(sub, guess, math.MaxInt32) }

// solve returns the fewest guesses for a subset, or if that is limit or more, some number between the two.
func (e *endgame) solve(sub subset, limit int) int {
	b := e.floor(sub)
	if b.exact || b.least >= limit {
		return b.least
	}
	best := limit
	for guess, handicap := range e.options(sub) {
		if best == b.least || 2*sub.size()+handicap >= best {
			break
		}
		best = min(best, e.after(sub, guess, best))
	}
	e.totals[sub] = bound{least: best, exact: best < limit}
	return best
}

// floor bounds a subset by its best handicap: each secret takes two guesses, one takes
// one less if the guess is a candidate, and each clash takes one more at least.
func (e *endgame) floor(sub subset) bound {
	n := sub.size()
	if n <= 2 {
		return bound{least: 2*n - 1, exact: true}
	}
	b, ok := e.totals[sub]
	if ok {
		return b
	}
	clashes := e.fewestClashes(sub)
	b = bound{least: 2*n - 1 + clashes, exact: clashes <= 1} // one clash is a pair, and no probe does better than that
	if !b.exact {
		probes := e.clashes(sub)
		fewest := probes.least()
		e.release(probes)
		b = bound{least: min(b.least, 2*n+fewest), exact: fewest == 0 || fewest == 1 && clashes > 1}
	}
	e.totals[sub] = b
	return b
}

// after returns the fewest guesses in all that a subset takes after a given first one. It tightens the parts' bounds
// the cheap way first, and stops once they reach the limit.
func (e *endgame) after(sub subset, guess code, limit int) int {
	var (
		room  [64]subset
		least [64]int
	)
	parts, total := e.divide(room[:0], sub, guess), sub.size()
	for _, p := range parts {
		total += 2*p.size() - 1
	}
	parts = slices.DeleteFunc(parts, func(p subset) bool { return p.size() <= 2 })
	slices.SortFunc(parts, func(a, b subset) int { return cmp.Compare(b.size(), a.size()) })
	for i, p := range parts {
		least[i] = max(2*p.size()-1, e.totals[p].least)
		total += least[i] - (2*p.size() - 1)
	}
	for i := 0; i < len(parts) && total < limit; i++ {
		floor := e.floor(parts[i]).least
		total, least[i] = total+floor-least[i], floor
	}
	for i := 0; i < len(parts) && total < limit; i++ {
		total += e.solve(parts[i], limit-total+least[i]) - least[i]
	}
	return total
}
