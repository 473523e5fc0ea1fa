package reason

import (
	"iter"
	"math/bits"

	"bullpen/board"
	"bullpen/board/solver"
)

// A layer is a grid of questions, with the digits across.
type layer int

const (
	copies layer = iota // does the digit occur more than 0 times, more than once, and so on
	cells               // does it stand first, second, and so on
)

// A mask picks questions of a layer, ten bits to a level.
type mask uint64

const (
	everyDigit mask = 1<<10 - 1
	everyLevel mask = 1 | 1<<10 | 1<<20 | 1<<30 | 1<<40
)

func bit(level int, d board.Digit) mask { return 1 << (10*level + int(d)) }

// levels picks the first n levels.
func levels(n int) mask { return 1<<(10*n) - 1 }

func (m mask) size() int { return bits.OnesCount64(uint64(m)) }

func (m mask) index() int { return bits.TrailingZeros64(uint64(m)) }

// level picks every question on the level of one: among the cells, all the digits of its place.
func (m mask) level() mask { return everyDigit << (m.index() / 10 * 10) }

// each yields the questions one at a time.
func (m mask) each() iter.Seq[mask] {
	return func(yield func(mask) bool) {
		for rest := m; rest != 0; rest &= rest - 1 {
			if !yield(rest & -rest) {
				return
			}
		}
	}
}

func (m mask) digits() (list []board.Digit) {
	for d := range board.Digit(10) {
		for range (m & (everyLevel << d)).each() {
			list = append(list, d)
		}
	}
	return list
}

// facts answer some questions.
type facts struct{ yes, no [2]mask }

func factsOf(l layer, yes, no mask) (f facts) {
	f.yes[l], f.no[l] = yes, no
	return f
}

func (f facts) with(g facts) facts {
	return facts{
		yes: [2]mask{f.yes[0] | g.yes[0], f.yes[1] | g.yes[1]},
		no:  [2]mask{f.no[0] | g.no[0], f.no[1] | g.no[1]},
	}
}

func (f facts) without(g facts) facts {
	return facts{
		yes: [2]mask{f.yes[0] &^ g.yes[0], f.yes[1] &^ g.yes[1]},
		no:  [2]mask{f.no[0] &^ g.no[0], f.no[1] &^ g.no[1]},
	}
}

func (f facts) meets(g facts) bool { return f.without(g) != f }

func (f facts) none() bool { return f == facts{} }

func (f facts) opposite() facts { return facts{yes: f.no, no: f.yes} }

// strong counts the facts that settle something: that a digit is in, is out, or has a place.
func (f facts) strong() int {
	return ((f.yes[copies] | f.no[copies]) & everyDigit).size() + f.yes[cells].size()
}

func parse(f solver.Fact) facts {
	switch f.Claim {
	case solver.At:
		return factsOf(cells, bit(f.Place, f.Digit), 0)
	case solver.In:
		return factsOf(copies, bit(0, f.Digit), 0)
	case solver.Out:
		return factsOf(copies, 0, bit(0, f.Digit))
	}
	return factsOf(cells, 0, bit(f.Place, f.Digit))
}

// list spells the facts out, but for those about copies that others of them imply.
func (f facts) list() (list []Fact) {
	add := func(claim solver.Claim, m mask) {
		for one := range m.each() {
			fact, level := Fact{Fact: solver.Fact{Claim: claim, Digit: board.Digit(one.index() % 10)}}, one.index()/10
			if claim == solver.At || claim == solver.NotAt {
				fact.Place = level
			} else {
				fact.Copy = level
			}
			list = append(list, fact)
		}
	}
	add(solver.Out, f.no[copies]&^(f.no[copies]<<10))
	add(solver.In, f.yes[copies]&^(f.yes[copies]>>10))
	add(solver.At, f.yes[cells])
	add(solver.NotAt, f.no[cells])
	return list
}
