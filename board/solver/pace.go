package solver

import (
	"cmp"
	"math"
	"slices"
)

// horizon is more guesses than any book needs.
const horizon = 10

// A finish says what share of a set's secrets good play finds with its first guess, its second, and so on.
type finish [horizon]float64

// within returns the share that is found in k guesses.
func (f *finish) within(k int) (share float64) {
	for _, s := range f[:k] {
		share += s
	}
	return share
}

// A stride is the average of a book's positions of about one size.
type stride struct {
	size float64 // as its logarithm
	finish
}

// A pace is a book's strides, by rising size.
type pace []stride

// measurePace averages the book's positions in steps of a quarter of a doubling, weighted by their secrets.
func (s *space) measurePace() (p pace) {
	var (
		sums = make(pace, int(4*math.Log2(float64(len(s.codes))))+1)
		walk func(b book, set []code) finish
	)
	walk = func(b book, set []code) (found finish) {
		guess := set[0]
		if len(set) > 2 {
			guess = b.guess(s.Digits)
		}
		for _, part := range split(s.Rules, set, guess) {
			if part.class == winning(s.Rules) {
				found[0]++
				continue
			}
			var next book
			if len(part.set) > 2 {
				next = b.after(part.class)
			}
			later := walk(next, part.set)
			for k := range horizon - 1 {
				found[k+1] += later[k]
			}
		}
		size := math.Log2(float64(len(set)))
		sum := &sums[int(4*size)]
		sum.size += size * float64(len(set))
		for k, n := range found {
			sum.finish[k] += n
		}
		return found
	}
	walk(bookOf(s.Rules), s.codes)
	for _, sum := range sums {
		if secrets := sum.within(horizon); secrets > 0 {
			p = append(p, stride{size: sum.size / secrets, finish: blend(&sum.finish, 1/secrets, &sum.finish, 0)})
		}
	}
	return p
}

// of returns the finish to expect of so many candidates.
func (p pace) of(candidates int) finish {
	size := math.Log2(float64(candidates))
	i, _ := slices.BinarySearchFunc(p, size, func(s stride, size float64) int { return cmp.Compare(s.size, size) })
	i = min(max(i, 1), len(p)-1)
	share := (size - p[i-1].size) / (p[i].size - p[i-1].size)
	return blend(&p[i-1].finish, 1-share, &p[i].finish, share)
}

func blend(a *finish, x float64, b *finish, y float64) (f finish) {
	for k := range f {
		f[k] = x*a[k] + y*b[k]
	}
	return f
}

// chance estimates that of the player who is to move, who wins by needing no more guesses than the other.
func (p pace) chance(mover, other int) (chance float64) {
	mine, theirs := p.of(mover), p.of(other)
	for k, share := range mine {
		chance += share * (1 - theirs.within(k))
	}
	return min(1, max(0, chance))
}
