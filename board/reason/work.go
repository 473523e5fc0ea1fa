package reason

import (
	"slices"

	"bullpen/board/solver"
)

// direct lists the kinds that suppose nothing, the easiest first.
var direct = Kinds[:slices.Index(Kinds, Case)]

func (s *sheet) try(kind Kind) (entry, bool) {
	switch kind {
	case Marks:
		return s.readMarks()
	case NoBulls, RowDigits, RowBulls:
		return s.readRow(kind)
	case RowCows:
		return s.readCows()
	case Length:
		return s.countAll()
	case Count:
		return s.countRows()
	case LastPlace, OnlyPlace:
		return s.placeDigit(kind)
	case OnlyDigit:
		return s.fillPlace()
	case NoPlace:
		return s.shutOut()
	case CompareGroup:
		return s.compareGroups()
	}
	return s.compare(kind)
}

// work takes direct steps, always the easiest, until there is none or one clashes.
func (s *sheet) work() (clash bool) { return s.workWith(direct) }

// workWith is work with only some direct kinds, of which it prefers the earlier.
func (s *sheet) workWith(kinds []Kind) (clash bool) {
	for i := 0; i < len(kinds); i++ {
		if e, ok := s.try(kinds[i]); ok {
			s.take(e)
			if e.clash() {
				return true
			}
			i = -1
		}
	}
	return false
}

// longestCase is the most steps that a person is asked to follow from one supposition.
const longestCase = 6

// suppose tries the opposite of a fact, and returns the case if that soon clashes.
func (s *sheet) suppose(fact facts) (entry, bool) {
	trial := *s
	trial.supposing, trial.log = true, slices.Clip(s.log)
	trial.learn(fact.opposite())
	if !trial.work() {
		return entry{}, false
	}
	e := entry{kind: Case, found: fact}
	for _, i := range trial.chain(facts{}, len(trial.log)-1) {
		if i >= len(s.log) {
			e.then, e.needs = append(e.then, trial.log[i]), e.needs.with(trial.log[i].needs)
		}
	}
	e.needs = e.needs.without(e.needs.without(s.facts))
	return e, len(e.then) <= longestCase
}

// lacking lists those of the true facts that are not on the sheet, and reports whether any of them is strong.
func (s *sheet) lacking(truth []solver.Fact) (lacking []facts, strong bool) {
	for _, f := range truth {
		if fact := parse(f); !fact.meets(s.facts) {
			lacking, strong = append(lacking, fact), strong || fact.strong() > 0
		}
	}
	return lacking, strong
}

// tryCase takes the shortest case that proves a true fact, and a strong one if it can.
// It reports false if there is none.
func (s *sheet) tryCase(lacking []facts) bool {
	var best entry
	for _, fact := range lacking { // the strong ones come first
		if best.kind == Case && best.found.strong() > fact.strong() {
			break
		}
		if e, ok := s.suppose(fact); ok && (best.kind != Case || len(e.then) < len(best.then)) {
			best = e
		}
	}
	if best.kind == Case {
		s.take(best)
	}
	return best.kind == Case
}

// force takes a step where no direct one is left, and works on from it.
// It reports false once no strong fact is lacking.
func (s *sheet) force(truth []solver.Fact) bool {
	lacking, strong := s.lacking(truth)
	if !strong {
		return false
	}
	if !s.tryCase(lacking) {
		skip := func(f solver.Fact) bool { return parse(f).meets(s.facts) || f.Claim == solver.NotAt }
		d, _ := solver.Deduce(s.Rules, s.rows, skip)
		s.take(entry{kind: Search, read: d.Rows, found: parse(d.Fact)})
	}
	s.work()
	return true
}

// finish finds every strong fact that the rows prove.
func (s *sheet) finish() {
	s.work()
	for truth, more := solver.Facts(s.Rules, s.rows), true; more; {
		more = s.force(truth)
	}
}
