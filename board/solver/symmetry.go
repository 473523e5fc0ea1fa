package solver

import (
	"math/bits"
	"slices"
)

// A swap exchanges two digits and two places. Either pair may be one and the same.
type swap struct {
	low, high   uint8
	left, right int
	images      []subset // what each candidate of an endgame becomes, or 0 if no candidate
}

func (s *swap) of(c code) code {
	c[s.left], c[s.right] = c[s.right], c[s.left]
	for place, d := range c {
		switch d {
		case s.low:
			c[place] = s.high
		case s.high:
			c[place] = s.low
		}
	}
	return c
}

func (s *swap) keeps(sub subset) bool {
	for rest := sub; rest != 0; rest &= rest - 1 {
		if s.images[rest.first()]&sub == 0 {
			return false
		}
	}
	return true
}

// listSwaps lists those that turn some candidate into a candidate, the lower digits first.
func (e *endgame) listSwaps() {
	index := make(map[code]subset, len(e.set))
	for i, c := range e.set {
		index[c] = 1 << i
	}
	add := func(s swap) {
		s.images = make([]subset, len(e.set))
		for i, c := range e.set {
			s.images[i] = index[s.of(c)]
		}
		if slices.Max(s.images) != 0 {
			e.swaps = append(e.swaps, s)
		}
	}
	for right := range e.Digits {
		for left := range max(1, right) {
			add(swap{left: left, right: right})
			for high := range uint8(none) {
				for low := range high {
					add(swap{low: low, high: high, left: left, right: right})
				}
			}
		}
	}
}

// A symmetry is the swaps that leave a subset as it was. Of guesses that they turn into each other, one need be tried.
type symmetry struct {
	elder  [none + 1]uint // for each digit, the next lower one that is like it, as a bit
	idle   uint           // digits that no guess needs
	places []*swap
}

func (e *endgame) symmetry(sub subset) (y symmetry) {
	if e.swaps == nil {
		e.listSwaps()
	}
	for i := range e.swaps {
		s := &e.swaps[i]
		switch {
		case !s.keeps(sub):
		case s.left == s.right && s.low != s.high:
			y.elder[s.high] = 1 << s.low
		case s.left != s.right && (s.low == s.high || y.elder[s.high] == 0 && y.elder[s.low] == 0):
			y.places = append(y.places, s)
		}
	}
	dead := uint(1<<none - 1)
	for rest := sub; rest != 0; rest &= rest - 1 {
		dead &^= e.set[rest.first()].digits()
	}
	if e.Repeats { // one dead digit can fill any number of places
		y.idle = dead &^ (1 << bits.TrailingZeros(dead))
	}
	return y
}

// leads reports whether a guess is to be tried: no swap makes a lower number of it.
func (y *symmetry) leads(guess code) bool {
	var seen uint
	for _, d := range guess {
		if y.elder[d]&^seen != 0 {
			return false
		}
		seen |= 1 << d
	}
	return seen&y.idle == 0 && !slices.ContainsFunc(y.places, func(s *swap) bool {
		image := y.lowest(s.of(guess))
		return slices.Compare(image[:], guess[:]) < 0
	})
}

// lowest renames digits that are alike, so that they first appear in rising order.
func (y *symmetry) lowest(c code) code {
	var seen uint
	for place := range c {
		for y.elder[c[place]]&^seen != 0 {
			c = (&swap{low: uint8(bits.TrailingZeros(y.elder[c[place]])), high: c[place]}).of(c)
		}
		seen |= 1 << c[place]
	}
	return c
}
