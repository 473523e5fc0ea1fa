package solver

import (
	"iter"
	"math/bits"
	"slices"
)

// A subset picks some of an endgame's candidates, a bit each.
type subset uint64

func (s subset) size() int { return bits.OnesCount64(uint64(s)) }

func (s subset) first() int { return bits.TrailingZeros64(uint64(s)) }

// An endgame is a position of up to 64 candidates, laid out for a search to the end.
// It is not for use by two goroutines.
//
// A guess's clashes are the candidates that give the same answer as an earlier one. Each costs a
// guess more, so the fewer clashes a guess has, the better it can turn out.
type endgame struct {
	*space
	set    []code
	places [][none + 1]uint8 // of each candidate
	totals map[subset]bound

	// Candidates alone settle many positions, so these are made when first needed.
	probes []code  // one guess of each kind
	alike  []plane // for each pair of candidates, the probes that do not tell them apart
	spare  []*counter
	swaps  []swap
}

func (s *space) endgame(set []code) *endgame {
	e := &endgame{space: s, set: set, totals: map[subset]bound{}}
	for _, c := range set {
		e.places = append(e.places, c.places())
	}
	return e
}

func (e *endgame) all() subset { return 1<<len(e.set) - 1 }

// pick returns the subset that some of the candidates make.
func (e *endgame) pick(set []code) (sub subset) {
	for _, c := range set {
		sub |= 1 << slices.Index(e.set, c)
	}
	return sub
}

// divide appends to parts those that a guess leaves of a subset. The guess itself is in none.
func (e *endgame) divide(parts []subset, sub subset, guess code) []subset {
	var (
		table, mine, win = shares(e.Format), guess.places(), winning(e.Rules)
		digits           = guess.digits()
		which            [256]uint8 // from 1
	)
	for ; sub != 0; sub &= sub - 1 {
		var c class
		theirs := &e.places[sub.first()]
		for rest := digits; rest != 0; rest &= rest - 1 {
			d := bits.TrailingZeros(rest)
			c += table[mine[d]&31][theirs[d]&31]
		}
		if c == win {
			continue
		}
		if which[c] == 0 {
			parts = append(parts, 0)
			which[c] = uint8(len(parts))
		}
		parts[which[c]-1] |= sub & -sub
	}
	return parts
}

// candidateClashes returns the clashes of candidate i as a guess against a subset that holds it.
func (e *endgame) candidateClashes(sub subset, i int) int {
	var room [64]subset
	return sub.size() - 1 - len(e.divide(room[:0], sub, e.set[i]))
}

// fewestClashes returns those of a subset's best candidate.
func (e *endgame) fewestClashes(sub subset) int {
	fewest := sub.size()
	for rest := sub; rest != 0 && fewest > 0; rest &= rest - 1 {
		fewest = min(fewest, e.candidateClashes(sub, rest.first()))
	}
	return fewest
}

// options yields one of each kind of guess that tells a subset anything, by rising handicap:
// its clashes, less one if it is a candidate. At each handicap the candidates come first.
func (e *endgame) options(sub subset) iter.Seq2[code, int] {
	return func(yield func(code, int) bool) {
		var handicaps [64]int
		kin := e.symmetry(sub)
		for rest := sub; rest != 0; rest &= rest - 1 {
			handicaps[rest.first()] = sub.size()
			if kin.leads(e.set[rest.first()]) {
				handicaps[rest.first()] = e.candidateClashes(sub, rest.first()) - 1
			}
		}
		var clashes *counter
		defer func() { e.release(clashes) }()
		for handicap := -1; handicap < sub.size()-1; handicap++ {
			for rest := sub; rest != 0; rest &= rest - 1 {
				if handicaps[rest.first()] == handicap && !yield(e.set[rest.first()], handicap) {
					return
				}
			}
			if handicap < 0 {
				continue
			}
			if clashes == nil {
				clashes = e.clashes(sub)
			}
			for i := range clashes.bits[0] {
				for word := clashes.equal(i, handicap); word != 0; word &= word - 1 {
					at := i*64 + bits.TrailingZeros64(word)
					if at < len(e.probes) && kin.leads(e.probes[at]) && !yield(e.probes[at], handicap) {
						return
					}
				}
			}
		}
	}
}
