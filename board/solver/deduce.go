package solver

import (
	"slices"

	"bullpen/board"
)

// A Claim is a kind of thing that can be known of a digit.
type Claim string

// The claims, the strongest first.
const (
	At    Claim = "at"
	In    Claim = "in"
	Out   Claim = "out"
	NotAt Claim = "not-at"
)

// A Fact is a claim about a digit.
type Fact struct {
	Claim Claim
	Digit board.Digit
	Place int // from 0, for At and NotAt
}

// A Deduction is a fact with a smallest set of rows that proves it.
type Deduction struct {
	Fact
	Rows []int // from 0, ascending
}

// maxProofRows is how many of a game's rows a proof may draw on, which bounds the search.
const maxProofRows = 64

// against returns word i of the plane of codes for which a fact is false.
func (s *space) against(f Fact, i int) uint64 {
	switch f.Claim {
	case At:
		return ^s.sliced.at[f.Place][f.Digit][i]
	case In:
		return ^s.sliced.has[f.Digit][0][i]
	case Out:
		return s.sliced.has[f.Digit][0][i]
	}
	return s.sliced.at[f.Place][f.Digit][i]
}

func (s *space) holds(f Fact, fits plane) bool {
	for i, word := range fits {
		if word&s.against(f, i) != 0 {
			return false
		}
	}
	return true
}

// facts lists what is true of every code in a plane, the strongest first, and
// leaves out what follows at a glance from a stronger one.
func (s *space) facts(fits plane) (facts []Fact) {
	var placed, gone [10]bool
	var filled [board.MaxDigits]bool
	add := func(f Fact) bool {
		holds := s.holds(f, fits)
		if holds {
			facts = append(facts, f)
		}
		return holds
	}
	for place := range s.Digits {
		for d := range board.Digit(10) {
			if add(Fact{Claim: At, Digit: d, Place: place}) {
				placed[d], filled[place] = true, true
			}
		}
	}
	for _, claim := range []Claim{In, Out} {
		for d := range board.Digit(10) {
			gone[d] = !placed[d] && add(Fact{Claim: claim, Digit: d}) && claim == Out
		}
	}
	for d := range board.Digit(10) {
		for place := range s.Digits {
			if !gone[d] && !filled[place] && (s.Repeats || !placed[d]) {
				add(Fact{Claim: NotAt, Digit: d, Place: place})
			}
		}
	}
	return facts
}

// Facts lists what is true of every code that fits some rows, the strongest first.
// It leaves out what follows at a glance from a stronger fact.
func Facts(r board.Rules, rows []board.Row) []Fact {
	s := spaceOf(r)
	return s.facts(s.fitting(rows))
}

// Deduce returns something that the rows prove and that known does not have yet,
// or false if there is nothing.
func Deduce(r board.Rules, rows []board.Row, known func(Fact) bool) (Deduction, bool) {
	s := spaceOf(r)
	rows = rows[:min(len(rows), maxProofRows)]
	facts := slices.DeleteFunc(s.facts(s.fitting(rows)), known)
	if len(facts) == 0 {
		return Deduction{}, false
	}
	// A hint should teach, so of the strongest few it gives the one that is quickest to see.
	p := s.prover(rows)
	best := p.prove(facts[0])
	for _, f := range facts[1:min(len(facts), 6)] {
		if d := p.prove(f); len(d.Rows) < len(best.Rows) {
			best = d
		}
	}
	return best, true
}

// A prover finds smallest proofs from some rows.
type prover struct {
	*space
	admitted []plane // by each row
}

func (s *space) prover(rows []board.Row) prover {
	p := prover{space: s}
	for _, row := range rows {
		p.admitted = append(p.admitted, s.admitted(row))
	}
	return p
}

func (p prover) prove(f Fact) Deduction {
	doubts := p.everything()
	for i := range doubts {
		doubts[i] &= p.against(f, i)
	}
	return Deduction{Fact: f, Rows: p.refute(doubts)}
}

func (s *space) contradiction(rows []board.Row) error {
	return &Contradiction{s.prover(rows).refute(s.everything())}
}

// refute returns a smallest set of rows that between them rule out every code of a
// plane. All the rows together must. It tries sets of one row, then of two, and so on.
func (p prover) refute(doubts plane) []int {
	search := refutation{prover: p, barred: make([]bool, len(p.admitted))}
	for size := 0; !search.within(doubts, size); size++ {
		search.scratch = append(search.scratch, make(plane, len(doubts)))
	}
	slices.Sort(search.rows)
	return search.rows
}

type refutation struct {
	prover
	barred  []bool  // rows that have been tried in this branch already
	scratch []plane // one for each depth
	rows    []int
}

// within reports whether size more rows can rule out all the doubts.
func (r *refutation) within(doubts plane, size int) bool {
	if size == 0 {
		return !slices.ContainsFunc(doubts, func(word uint64) bool { return word != 0 })
	}
	choices, some := r.hardest(doubts)
	if !some {
		return true
	}
	found, rest := false, r.scratch[size-1]
	for _, row := range choices {
		copy(rest, doubts)
		rest.and(r.admitted[row])
		r.barred[row] = true
		found = r.within(rest, size-1)
		if found {
			r.rows = append(r.rows, row)
			break
		}
	}
	for _, row := range choices {
		r.barred[row] = false
	}
	return found
}

// hardest finds a doubt that few rows rule out, and returns those rows: a proof
// must have one of them. It reports false if there is no doubt left.
func (r *refutation) hardest(doubts plane) (rows []int, some bool) {
	var against []int
	for i, word := range doubts {
		if word == 0 {
			continue
		}
		// Narrowing the word to the doubts that each row admits, while there are any, leaves a hard one.
		against = against[:0]
		for row := 0; row < len(r.admitted) && (!some || len(against) < len(rows)); row++ {
			switch kept := word & r.admitted[row][i]; {
			case r.barred[row]:
			case kept != 0:
				word = kept
			default:
				against = append(against, row)
			}
		}
		if !some || len(against) < len(rows) {
			rows, some = append(rows[:0], against...), true
		}
	}
	return rows, some
}
