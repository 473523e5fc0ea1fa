package solver

import (
	"cmp"
	"math"
	"slices"

	"bullpen/board"
)

// Exhaust finds an optimal strategy, and returns its book and its total guesses over all secrets. In every position
// it tries each guess that a lower bound does not rule out, which only three digits allow.
func Exhaust(r board.Rules) (content []byte, total int) {
	x := newExhaustion(r)
	total = x.solve(x.setOf(x.codes), 0, math.MaxInt32)
	return x.record(nil, 0, x.codes, func(set []code) code { return x.known[x.setOf(set)].guess }), total
}

func newExhaustion(r board.Rules) *exhaustion {
	x := &exhaustion{space: spaceOf(r), index: map[code]int{}, known: map[codeSet]*finding{}}
	for i, c := range x.codes {
		x.index[c] = i
	}
	for _, guess := range x.codes {
		answers := make([]class, len(x.codes))
		for _, p := range split(r, x.codes, guess) {
			for _, c := range p.set {
				answers[x.index[c]] = p.class
			}
		}
		x.answers = append(x.answers, answers)
	}
	return x
}

// An exhaustion is the state of Exhaust.
type exhaustion struct {
	*space
	index   map[code]int
	answers [][]class // by the indexes of a guess and a secret
	known   map[codeSet]*finding
}

// A codeSet picks some codes of three digits, a bit for each index.
type codeSet [16]uint64

// A finding is a lower bound on a set's total. If that is exact, the guess reaches it.
type finding struct {
	bound
	guess code
}

// An attempt is a guess, and a lower bound on the total with it.
type attempt struct {
	guess code
	least int
}

// attempts lists one of each kind of guess that tells a set anything, by rising bound. No guess splits a part of
// the set in more ways than the best one splits the whole, and the bounds take every later guess to do as well.
func (x *exhaustion) attempts(set []code, tried uint) (list []attempt) {
	var (
		win     = winning(x.Rules)
		secrets = make([]int, len(set))
		sizes   [][]int
		widest  = 1
	)
	for i, c := range set {
		secrets[i] = x.index[c]
	}
	for _, guess := range x.guesses(set, tried) {
		var counts [27]int // three marks in base 3
		answers := x.answers[x.index[guess]]
		for _, secret := range secrets {
			counts[answers[secret]]++
		}
		if slices.Contains(counts[:], len(set)) {
			continue
		}
		counts[win] = 0
		parts := slices.Clone(slices.DeleteFunc(counts[:], func(n int) bool { return n == 0 }))
		list, sizes, widest = append(list, attempt{guess: guess}), append(sizes, parts), max(widest, len(parts))
	}
	floor := floorsOf(len(set), widest)
	for i, parts := range sizes {
		list[i].least = len(set)
		for _, size := range parts {
			list[i].least += floor[size]
		}
	}
	slices.SortStableFunc(list, func(a, b attempt) int { return cmp.Compare(a.least, b.least) })
	return list
}

func (x *exhaustion) setOf(codes []code) (set codeSet) {
	for _, c := range codes {
		set[x.index[c]/64] |= 1 << (x.index[c] % 64)
	}
	return set
}

// find returns what is known of a set.
func (x *exhaustion) find(set codeSet, tried uint) *finding {
	v := x.known[set]
	if v == nil {
		codes := x.list(set[:])
		v = &finding{bound: bound{least: 2*len(codes) - 1, exact: true}, guess: codes[0]}
		if len(codes) > 2 {
			v.bound = bound{least: x.attempts(codes, tried)[0].least}
		}
		x.known[set] = v
	}
	return v
}

// solve returns the fewest guesses for a set, or if that is limit or more, some number between the two.
func (x *exhaustion) solve(set codeSet, tried uint, limit int) int {
	v := x.find(set, tried)
	if v.exact || v.least >= limit {
		return v.least
	}
	codes, best := x.list(set[:]), limit
	for _, a := range x.attempts(codes, tried) {
		if a.least >= best || best == v.least {
			break
		}
		if total := x.after(codes, a.guess, tried, best); total < best {
			best, v.guess = total, a.guess
		}
	}
	v.bound = bound{least: best, exact: best < limit}
	return best
}

// after returns the fewest guesses in all after a given first one, and stops once the bounds reach the limit.
func (x *exhaustion) after(codes []code, guess code, tried uint, limit int) int {
	var parts []codeSet
	total, tried := len(codes), tried|guess.digits()
	for _, p := range split(x.Rules, codes, guess) {
		if p.class != winning(x.Rules) {
			parts = append(parts, x.setOf(p.set))
			total += x.find(parts[len(parts)-1], tried).least
		}
	}
	for i := 0; i < len(parts) && total < limit; i++ {
		total -= x.known[parts[i]].least
		total += x.solve(parts[i], tried, limit-total)
	}
	return total
}
