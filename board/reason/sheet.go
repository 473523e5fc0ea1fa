package reason

import (
	"slices"

	"bullpen/board"
)

// maxRows is how many of a game's rows are read, which bounds the work.
const maxRows = 64

// A sheet is what has been worked out from some rows, and how.
type sheet struct {
	board.Rules
	facts
	rows    []board.Row
	tallies [2][]tally // of each row, by totals
	groups  []tally
	// roots gives, for each question answered, the facts that were stated and make it so at a glance.
	roots [2][50]facts
	log   []entry
	// supposing is set within a case, where a step may clash.
	supposing bool
}

// A tally says how many of some questions have the answer yes.
type tally struct {
	of     mask
	count  int
	source int // a row, or the entry that found a group
}

// An entry is a step, as the search keeps it.
type entry struct {
	kind         Kind
	read         []int
	counts       [2]int
	about        mask
	apart        [2]mask
	twice        mask
	given, found facts
	needs        facts // the roots of what is given
	using, group *tally
	then         []entry
}

func (e entry) clash() bool { return e.found.none() && e.group == nil }

func newSheet(r board.Rules, rows []board.Row) *sheet {
	s := &sheet{Rules: r}
	s.no = [2]mask{^s.questions(copies), ^s.questions(cells)}
	for _, row := range rows {
		s.add(row)
	}
	return s
}

// questions picks those that the rules leave open.
func (s *sheet) questions(l layer) mask {
	if l == copies && !s.Repeats {
		return levels(1)
	}
	return levels(s.Digits)
}

func (s *sheet) open(l layer) mask { return ^(s.yes[l] | s.no[l]) }

func (s *sheet) add(row board.Row) {
	if len(s.rows) == maxRows {
		return
	}
	s.rows = append(s.rows, row)
	if s.Format == board.Positions {
		return
	}
	var of [2]mask
	for place := range s.Digits {
		d := row.Guess.At(place)
		of[copies] |= bit((of[copies] & (everyLevel << d)).size(), d)
		of[cells] |= bit(place, d)
	}
	for l, count := range [2]int{copies: row.Bulls + row.Cows, cells: row.Bulls} {
		s.tallies[l] = append(s.tallies[l], tally{of: of[l], count: count, source: len(s.rows) - 1})
	}
}

// take logs a step, and learns what it finds.
func (s *sheet) take(e entry) {
	e.needs = e.needs.with(s.rootsOf(e.given))
	// A cell is ruled out for a reason, such as that its digit is out, and a person would give that.
	ofCopies := factsOf(copies, e.given.yes[copies], e.given.no[copies]&s.questions(copies))
	ofCells := factsOf(cells, e.given.yes[cells], e.given.no[cells])
	e.given = ofCopies.with(s.rootsOf(ofCells))
	if e.group != nil {
		e.group.source = len(s.log)
		s.groups = append(s.groups, *e.group)
	}
	s.log = append(s.log, e)
	s.learn(e.found)
}

func (s *sheet) rootsOf(f facts) (roots facts) {
	for l := range s.roots {
		for one := range ((f.yes[l] | f.no[l]) & levels(board.MaxDigits)).each() {
			roots = roots.with(s.roots[l][one.index()])
		}
	}
	return roots
}

// learn states some facts, and adds what follows from them at a glance.
func (s *sheet) learn(f facts) {
	for l := range layer(2) {
		for one := range (f.yes[l] | f.no[l]).each() {
			fact := factsOf(l, f.yes[l]&one, f.no[l]&one)
			s.imply(l, fact, fact)
		}
	}
	for one := range s.yes[cells].each() {
		s.imply(cells, factsOf(cells, 0, one.level()), factsOf(cells, one, 0))
	}
	for d := range board.Digit(10) {
		column := everyLevel << d
		placed := factsOf(cells, s.yes[cells]&column, 0)
		n := placed.yes[cells].size()
		s.imply(copies, factsOf(copies, column&levels(n), 0), placed)
		for one := range (s.yes[copies] & column).each() {
			s.imply(copies, factsOf(copies, column&(one-1), 0), s.roots[copies][one.index()])
		}
		if none := s.no[copies] & column; none != 0 {
			why := s.roots[copies][none.index()]
			s.imply(copies, factsOf(copies, 0, column&^levels(none.index()/10)), why)
			if none.index()/10 <= n {
				s.imply(cells, factsOf(cells, 0, column), why.with(placed))
			}
		}
	}
}

// imply answers those of some questions that are open.
func (s *sheet) imply(l layer, f, roots facts) {
	open := s.open(l)
	for one := range ((f.yes[l] | f.no[l]) & open).each() {
		s.roots[l][one.index()] = roots
	}
	s.yes[l], s.no[l] = s.yes[l]|f.yes[l]&open, s.no[l]|f.no[l]&open
}

// chain returns the entries that some facts and entries rest on, those included, in order.
// It leaves out the rows without bulls, which the steps that rest on them mention.
func (s *sheet) chain(needs facts, entries ...int) (chain []int) {
	wanted := slices.Clone(entries)
	for i, e := range slices.Backward(s.log) {
		if !slices.Contains(wanted, i) && (e.kind == NoBulls || !e.found.meets(needs)) {
			continue
		}
		chain, needs = append(chain, i), needs.with(e.needs)
		for _, part := range append(slices.Clip(e.then), e) {
			if part.using != nil {
				wanted = append(wanted, part.using.source)
			}
		}
	}
	slices.Reverse(chain)
	return chain
}

func (s *sheet) steps(chain []int) (steps []Step) {
	for _, i := range chain {
		steps = append(steps, s.step(s.log[i]))
	}
	return steps
}

func (s *sheet) step(e entry) Step {
	step := Step{
		Kind: e.kind, Read: e.read, Counts: e.counts, Digits: e.about.digits(),
		Apart: [2][]board.Digit{e.apart[0].digits(), e.apart[1].digits()},
		Twice: e.twice.digits(),
		Given: e.given.list(), Using: e.using.asGroup(), Found: e.found.list(), Group: e.group.asGroup(),
	}
	if e.kind == Case {
		step.Suppose = e.found.opposite().list()[0]
	}
	for _, then := range e.then {
		step.Then = append(step.Then, s.step(then))
	}
	for _, bare := range s.log {
		if bare.kind == NoBulls && bare.found.meets(e.given) && e.kind != Case {
			step.Bare = append(step.Bare, bare.read[0])
		}
	}
	return step
}

func (t *tally) asGroup() *Group {
	if t == nil {
		return nil
	}
	return &Group{Digits: t.of.digits(), Count: t.count}
}
