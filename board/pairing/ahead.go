package pairing

import (
	"cmp"
	"iter"
	"slices"
)

const (
	// mostForeseen is the largest field for which a Swiss looks ahead. It has 945 pairings.
	mostForeseen = 10
	// foresight is how many pairings of later rounds are tried in all.
	foresight = 5000
)

// lookAhead returns the best matching, unless that would leave one of the later rounds with no pairing. It then
// returns the cheapest that would not. That arises only where there are more rounds than half the players.
func lookAhead(best []int, cost [][]int64, met [][]bool, later int) []int {
	if len(best) > mostForeseen {
		return best
	}
	f := &future{met: met, tries: foresight}
	later = min(later, f.fewestUnmet()-1)
	if later < 1 {
		return best
	}
	var all [][]int
	for mate := range f.matchings() {
		all = append(all, slices.Clone(mate))
	}
	total := func(mate []int) (sum int64) {
		for i, k := range mate {
			sum += cost[i][k]
		}
		return sum
	}
	slices.SortStableFunc(all, func(a, b []int) int { return cmp.Compare(total(a), total(b)) })
	if i := slices.IndexFunc(all, func(mate []int) bool { return f.allows(mate, later) }); i >= 0 {
		return all[i]
	}
	return best
}

// A future is who would have met, after some rounds that are being tried.
type future struct {
	met   [][]bool
	tries int
}

func (f *future) fewestUnmet() int {
	fewest := len(f.met)
	for i, row := range f.met {
		unmet := 0
		for k, met := range row {
			if k != i && !met {
				unmet++
			}
		}
		fewest = min(fewest, unmet)
	}
	return fewest
}

// allows reports whether so many whole rounds can follow a matching.
func (f *future) allows(mate []int, rounds int) bool {
	if rounds == 0 {
		return true
	}
	mark := func(met bool) {
		for i, k := range mate {
			f.met[i][k] = met
		}
	}
	mark(true)
	defer mark(false)
	for next := range f.matchings() {
		f.tries--
		if f.tries < 0 {
			break
		}
		if f.allows(next, rounds-1) {
			return true
		}
	}
	return false
}

// matchings yields each perfect one in which nobody meets again. The slice is used again for the next.
func (f *future) matchings() iter.Seq[[]int] {
	return func(yield func([]int) bool) {
		mate := slices.Repeat([]int{single}, len(f.met))
		var extend func() (more bool)
		extend = func() bool {
			i := slices.Index(mate, single)
			if i < 0 {
				return yield(mate)
			}
			for k := i + 1; k < len(mate); k++ {
				if mate[k] != single || f.met[i][k] {
					continue
				}
				mate[i], mate[k] = k, i
				if !extend() {
					return false
				}
				mate[i], mate[k] = single, single
			}
			return true
		}
		extend()
	}
}
