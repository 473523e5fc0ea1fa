package reason

import (
	"cmp"
	"iter"
	"slices"

	"bullpen/board"
	"bullpen/board/notepad"
	"bullpen/board/solver"
)

// Game returns, for each row, the steps that it made possible. The answers must be true ones.
// Steps that only rule out places are left until another needs them, unless the row gave nothing else.
func Game(r board.Rules, rows []board.Row) [][]Step {
	var (
		s     = newSheet(r, nil)
		steps = make([][]Step, len(rows))
		told  []int
	)
	for i, row := range rows[:min(len(rows), maxRows)] {
		if row.Cracked() {
			break
		}
		from := len(s.log)
		s.add(row)
		s.finish()
		worth := s.entries(from, entry.settles)
		if len(worth) == 0 {
			worth = s.entries(from, func(e entry) bool { return len(e.read) > 0 })
		}
		chain := slices.DeleteFunc(s.chain(facts{}, worth...), func(i int) bool { return slices.Contains(told, i) })
		steps[i], told = s.steps(chain), append(told, chain...)
	}
	return steps
}

func (e entry) settles() bool { return e.found.strong() > 0 || e.group != nil }

func (s *sheet) entries(from int, keep func(entry) bool) (list []int) {
	for i := from; i < len(s.log); i++ {
		if keep(s.log[i]) {
			list = append(list, i)
		}
	}
	return list
}

// Follow returns every step that someone who knows only some kinds would take from some rows, always by the
// earliest kind that helps. With Case among them, it ends on one case, if that puts a digit in or out.
func Follow(r board.Rules, rows []board.Row, kinds []Kind) []Step {
	s := newSheet(r, rows)
	s.workWith(slices.DeleteFunc(slices.Clone(kinds), func(k Kind) bool { return !slices.Contains(direct, k) }))
	if slices.Contains(kinds, Case) {
		lacking, _ := s.lacking(solver.Facts(r, s.rows))
		s.tryCase(slices.DeleteFunc(lacking, func(f facts) bool { return f.yes[copies]|f.no[copies] == 0 }))
	}
	return s.steps(s.entries(0, func(entry) bool { return true }))
}

// Solution returns the steps to the one number that fits some rows, and no step that it does not need.
func Solution(r board.Rules, rows []board.Row) []Step {
	s := newSheet(r, rows)
	s.finish()
	return s.solution()
}

// DirectSolution returns the steps to the one number that fits some rows, and reports false if they need a case.
// It is quick, since it tries none.
func DirectSolution(r board.Rules, rows []board.Row) ([]Step, bool) {
	s := newSheet(r, rows)
	if s.work() || s.yes[cells].size() < r.Digits {
		return nil, false
	}
	return s.solution(), true
}

func (s *sheet) solution() []Step { return s.steps(s.chain(factsOf(cells, s.yes[cells], 0))) }

// Hint returns the most useful step that some notes lack, after any that it rests on. It does not
// repeat the steps told, and builds on no note that the rows do not prove. It returns nothing if
// the notes lack nothing, or only ruled-out places when few numbers are left.
func Hint(r board.Rules, rows []board.Row, noted func(solver.Fact) bool, told []Step) []Step {
	s := newSheet(r, rows)
	truth := solver.Facts(r, s.rows)
	s.learn(known(r, truth, noted, told))
	s.work()
	fresh := func(e entry) bool {
		same := func(t Step) bool { return t.Group != nil && slices.Equal(t.Group.Digits, e.group.of.digits()) }
		return e.group != nil && !slices.ContainsFunc(told, same)
	}
	strong := func(e entry) bool { return e.found.strong() > 0 }
	choices := s.entries(0, strong)
	if len(choices) == 0 {
		choices = s.entries(0, fresh)
	}
	for len(choices) == 0 && s.force(truth) {
		choices = s.entries(0, strong)
	}
	if len(choices) == 0 && solver.Remaining(r, rows) == nil {
		choices = s.entries(0, func(e entry) bool { return e.found.no[cells] != 0 })
	}
	if len(choices) == 0 {
		return nil
	}
	// The most useful is the one that is quickest to see, and then the one that settles the most.
	best := slices.MinFunc(choices, func(a, b int) int {
		longer := len(s.chain(facts{}, a)) - len(s.chain(facts{}, b))
		weaker := s.log[b].found.strong() - s.log[a].found.strong()
		return cmp.Or(longer, weaker)
	})
	return s.steps(s.chain(facts{}, best))
}

// Refute returns the note that is the quickest to prove wrong, and the steps that do so.
// It returns no step if the rows refute none.
func Refute(r board.Rules, rows []board.Row, noted func(solver.Fact) bool) (wrong solver.Fact, steps []Step) {
	s := newSheet(r, rows)
	s.finish()
	var shortest []int
	for fact := range s.notable() {
		note, roots := fact.opposite().list()[0].Fact, s.rootsOf(fact)
		if !noted(note) {
			continue
		}
		chain := s.chain(facts{}, s.entries(0, func(e entry) bool { return e.found.meets(roots) })...)
		if shortest == nil || len(chain) < len(shortest) {
			wrong, shortest = note, chain
		}
	}
	return wrong, s.steps(shortest)
}

// notable yields each fact on the sheet of which notes can speak. Of a digit's copies, that is only the first.
func (s *sheet) notable() iter.Seq[facts] {
	return func(yield func(facts) bool) {
		for l := range layer(2) {
			for one := range (^s.open(l) & [2]mask{copies: everyDigit, cells: s.questions(cells)}[l]).each() {
				if !yield(factsOf(l, s.yes[l]&one, s.no[l]&one)) {
					return
				}
			}
		}
	}
}

// known returns the notes that are proven, and what the steps told have found.
func known(r board.Rules, truth []solver.Fact, noted func(solver.Fact) bool, told []Step) (f facts) {
	proven := newSheet(r, nil)
	for _, fact := range truth {
		proven.learn(parse(fact))
	}
	for fact := range proven.notable() {
		if noted(fact.list()[0].Fact) {
			f = f.with(fact)
		}
	}
	for _, step := range told {
		for _, fact := range step.Found {
			one := parse(fact.Fact)
			one.yes[copies], one.no[copies] = one.yes[copies]<<(10*fact.Copy), one.no[copies]<<(10*fact.Copy)
			f = f.with(one)
		}
	}
	return f
}

// Noted reports whether a pad has a fact.
func Noted(p notepad.Pad, f solver.Fact) bool {
	switch cell := p.Cells[f.Place][f.Digit]; f.Claim {
	case solver.In:
		return p.Digit(f.Digit) == notepad.In
	case solver.Out:
		return p.Digit(f.Digit) == notepad.Out
	case solver.At:
		return cell == notepad.Here
	default:
		return cell == notepad.NotHere
	}
}

// Note returns a pad with some facts noted. It has no note for those about a digit's further copies.
func Note(p notepad.Pad, facts ...Fact) notepad.Pad {
	for _, f := range facts {
		switch {
		case f.Claim == solver.At:
			p.Digits[f.Digit], p.Cells[f.Place][f.Digit] = notepad.In, notepad.Here
		case f.Claim == solver.NotAt:
			p.Cells[f.Place][f.Digit] = notepad.NotHere
		case f.Claim == solver.In:
			p.Digits[f.Digit] = notepad.In
		case f.Copy == 0:
			p.Digits[f.Digit] = notepad.Out
		}
	}
	return p
}
