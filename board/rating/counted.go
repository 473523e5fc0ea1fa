package rating

import (
	"cmp"
	"maps"
	"slices"
)

// PerMachine is how many of one machine's players are rated.
const PerMachine = 8

// Counted keeps the results that no one machine can have made up: those between known players of two
// machines. Of a machine's players it keeps those with the most such results. It sees only which
// players share a machine, so all who know that much agree.
func Counted[P cmp.Ordered, M comparable](results []Result[P], machines map[P]M) []Result[P] {
	results = slices.DeleteFunc(slices.Clone(results), func(r Result[P]) bool {
		one, known := machines[r.Starter]
		other, alsoKnown := machines[r.Other]
		return !known || !alsoKnown || one == other
	})
	duels := map[P]int{}
	for _, r := range results {
		duels[r.Starter]++
		duels[r.Other]++
	}
	places, surplus := map[M]int{}, map[P]bool{}
	busiestFirst := func(a, b P) int { return cmp.Or(duels[b]-duels[a], cmp.Compare(a, b)) }
	for _, player := range slices.SortedFunc(maps.Keys(duels), busiestFirst) {
		places[machines[player]]++
		if places[machines[player]] > PerMachine {
			surplus[player] = true
		}
	}
	return slices.DeleteFunc(results, func(r Result[P]) bool { return surplus[r.Starter] || surplus[r.Other] })
}
