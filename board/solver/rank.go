package solver

import (
	"cmp"
	"encoding/binary"
	"math"
	"math/bits"
	"slices"

	"bullpen/board"
)

// branching says, for each of board.AllRules, by what factor a good guess divides
// the candidates. It is fitted so that efforts matches the books' totals, and with three digits the exact totals
// of positions just past the small ones, since few are larger.
var branching = [...]float64{8.2, 7.9, 9.6, 10.3, 25, 22, 44, 45, 8, 7, 14, 14}

func branchingOf(r board.Rules) float64 { return branching[slices.Index(board.AllRules(), r)] }

// efforts estimates, for each size of set, the total guesses that its secrets take.
// It is exact for sizes 1 and 2, and above the least possible for any other.
func efforts(r board.Rules) []float32 {
	effort, scale := make([]float32, len(r.Codes())+1), 1/math.Log(branchingOf(r))
	effort[1], effort[2] = 1, 3
	for size := 3; size < len(effort); size++ {
		n := float64(size)
		effort[size] = float32(max(2*n-1+0.1*(n-2), n*(1.15+math.Log(n)*scale)))
	}
	return effort
}

// A scale prices a guess by its parts: so much for a part of each size, and a
// price of its own for the part that is the guess itself. Less is better.
type scale struct {
	part []float32
	win  float32
}

// A pricer prices guesses against one set. It is not for use by two goroutines.
type pricer func(guess code) float32

func (s *space) pricer(set []code, by scale) pricer {
	win := winning(s.Rules)
	if s.Format == board.Positions {
		return (&lanes{set: set, scale: by, win: win}).price
	}
	sliced := slice(set)
	var t tally
	return func(guess code) float32 {
		sliced.totals(guess, &t)
		price := float32(t[win]) * (by.win - by.part[1])
		for bulls := range 6 {
			for _, size := range t[7*bulls : 6*bulls+6] {
				price += by.part[size]
			}
		}
		return price
	}
}

// lanes score by position, where 243 classes are too many for planes. A lane holds
// one digit's share of each candidate's class, a byte each, so one addition of
// words scores a digit against eight candidates.
type lanes struct {
	set   []code
	scale scale
	win   class
	lanes [none][32][]uint64 // [digit][its places in the guess], made when needed
	sums  []byte
}

func (l *lanes) lane(d int, places uint8) []uint64 {
	if l.lanes[d][places] == nil {
		lane, table := make([]uint64, (len(l.set)+7)/8), &positionShares()[places]
		for i, c := range l.set {
			lane[i/8] |= uint64(table[c.places()[d]]) << (i % 8 * 8)
		}
		l.lanes[d][places] = lane
	}
	return l.lanes[d][places]
}

func (l *lanes) price(guess code) (price float32) {
	places, used := guess.places(), 0
	var picked [board.MaxDigits][]uint64
	for rest := guess.digits(); rest != 0; rest &= rest - 1 {
		d := bits.TrailingZeros(rest)
		picked[used] = l.lane(d, places[d])
		used++
	}
	l.sums = l.sums[:0]
	for i, word := range picked[0] {
		for _, lane := range picked[1:used] {
			word += lane[i]
		}
		l.sums = binary.LittleEndian.AppendUint64(l.sums, word)
	}
	var sizes [256]int32
	classes := l.sums[:len(l.set)]
	for _, c := range classes {
		sizes[c]++
	}
	price = float32(sizes[l.win]) * (l.scale.win - l.scale.part[1])
	if len(classes) > len(sizes) {
		for _, size := range sizes {
			price += l.scale.part[size]
		}
		return price
	}
	for _, c := range classes {
		price += l.scale.part[sizes[c]]
		sizes[c] = 0
	}
	return price
}

// A priced guess has its estimate of the guesses that will follow it.
type priced struct {
	guess code
	price float32
}

// cheapest returns up to keep of the guesses, cheapest first, and the earlier of
// two that tie. It stops at a price of enough or less.
func cheapest(price pricer, guesses []code, keep int, enough float32) []priced {
	best, bar := make([]priced, 0, min(len(guesses), 2*keep)), float32(math.Inf(1))
	trim := func() {
		slices.SortStableFunc(best, func(a, b priced) int { return cmp.Compare(a.price, b.price) })
		best = best[:min(len(best), keep)]
	}
	for _, guess := range guesses {
		p := price(guess)
		if p <= enough {
			return []priced{{guess: guess, price: p}}
		}
		if p < bar {
			best = append(best, priced{guess: guess, price: p})
			if len(best) == 2*keep {
				trim()
				bar = best[keep-1].price
			}
		}
	}
	trim()
	return best
}

// rank returns up to keep of the best guesses for a set, by the estimate of effort.
// A single guess priced at the set's size or less is proven the best there is.
//
// It scores about budget pairs at most: past that, a sample of the set picks the
// guesses that are then scored in full.
func (s *space) rank(set []code, tried uint, keep, budget int) []priced {
	n, by := len(set), scale{part: s.effort}
	price := s.pricer(set, by)
	if n <= 243 {
		// A candidate that tells all the others apart, or all but a pair, cannot be beaten.
		if best := cheapest(price, set, 1, float32(n-1)); best[0].price <= float32(n) {
			return best
		}
	}
	guesses := s.guesses(set, tried)
	if s.Format == board.Totals {
		budget *= 3 // planes are that much quicker than lanes
	}
	if size := max(64, budget/2/len(guesses)); len(guesses)*n > budget && size < n {
		short := cheapest(s.pricer(sample(set, size), by), guesses, max(keep, budget/2/n), -1)
		guesses = guesses[:len(short)]
		for i, p := range short {
			guesses[i] = p.guess
		}
	}
	return cheapest(price, guesses, keep, float32(n))
}

// sample takes codes from all over a set. Steps of the golden ratio fall in with
// no pattern of the digits.
func sample(set []code, size int) []code {
	picked := make([]code, size)
	for i := range picked {
		_, at := math.Modf(float64(i) * math.Phi)
		picked[i] = set[int(at*float64(len(set)))]
	}
	return picked
}
