package reason

import (
	"slices"

	"bullpen/board"
)

// largestGroup is the most digits of which a count is worth remembering.
const largestGroup = 3

// weigh finishes a step from its sum: the yeses in plus, less those in minus, come to count.
// It finds something if the open questions can reach that in only one way, and clashes if they cannot.
func (s *sheet) weigh(e entry, l layer, plus, minus mask, count int) (entry, bool) {
	plus, minus = plus&^minus, minus&^plus
	for range 2 {
		no, yes := plus&s.no[l], minus&s.yes[l]
		most := (plus &^ no).size() - yes.size()
		e.given = e.given.with(factsOf(l, yes, no))
		if most == count {
			e.found = factsOf(l, plus&s.open(l), minus&s.open(l))
		}
		if most < count || !e.found.none() {
			return e, true
		}
		e.given, plus, minus, count = e.given.without(factsOf(l, yes, no)), minus, plus, -count
	}
	return e, false
}

// group finishes a step whose sum says how many of a few open digits are in, unless that is known.
func (s *sheet) group(e entry, plus, minus mask, count int) (entry, bool) {
	plus, minus = plus&^minus, minus&^plus
	of := plus & s.open(copies)
	same := func(t tally) bool { return t.of&s.open(copies) == of }
	isSmallGroup := minus&s.open(copies) == 0 && of.size() >= 2 && of.size() <= largestGroup
	if s.supposing || s.Repeats || !isSmallGroup {
		return e, false
	}
	if slices.ContainsFunc(s.groups, same) || slices.ContainsFunc(s.tallies[copies], same) {
		return e, false
	}
	e.given = e.given.with(factsOf(copies, (plus|minus)&s.yes[copies], (plus|minus)&s.no[copies]))
	e.group = &tally{of: of, count: count - (plus & s.yes[copies]).size() + (minus & s.yes[copies]).size()}
	return e, true
}

func (s *sheet) readMarks() (entry, bool) {
	if s.Format != board.Positions || s.supposing {
		return entry{}, false
	}
	for i, row := range s.rows {
		var (
			found facts
			held  [10]int
		)
		for place := range s.Digits {
			if d := row.Guess.At(place); row.Marks.At(place) != board.Absent {
				found.yes[copies] |= bit(held[d], d)
				held[d]++
			}
		}
		for place := range s.Digits {
			d, mark := row.Guess.At(place), row.Marks.At(place)
			switch {
			case mark == board.Exact:
				found.yes[cells] |= bit(place, d)
				found.yes[copies] &^= bit(0, d)
			case held[d] > 0:
				found.no[cells] |= bit(place, d)
			}
			if mark == board.Absent {
				found.no[copies] |= bit(held[d], d)
			}
		}
		found = found.without(s.facts)
		if !found.none() {
			return entry{kind: Marks, read: []int{i}, found: found}, true
		}
	}
	return entry{}, false
}

func (s *sheet) readRow(kind Kind) (entry, bool) {
	l := cells
	if kind == RowDigits {
		l = copies
	}
	for _, t := range s.tallies[l] {
		if kind == NoBulls && t.count > 0 {
			continue
		}
		if e, ok := s.weigh(entry{kind: kind, counts: [2]int{t.count}}, l, t.of, 0, t.count); ok {
			e.read = []int{t.source}
			return e, true
		}
	}
	return entry{}, false
}

// readCows looks for a row whose cows are all known. Each of its other digits is then a bull, or is out.
func (s *sheet) readCows() (entry, bool) {
	for i, t := range s.tallies[cells] {
		var cows facts
		for one := range (t.of & s.no[cells]).each() {
			in := mask(1) << (one.index() % 10)
			isCow := s.yes[copies]&in != 0 && !s.Repeats
			if isCow && cows.no[cells].size() < s.rows[i].Cows {
				cows = cows.with(facts{yes: [2]mask{copies: in}, no: [2]mask{cells: one}})
			}
		}
		if cows.no[cells].size() < s.rows[i].Cows {
			continue
		}
		e := entry{kind: RowCows, counts: [2]int{s.rows[i].Cows}, about: cows.yes[copies], given: cows}
		for in := range (s.tallies[copies][i].of & everyDigit &^ cows.yes[copies]).each() {
			places := t.of & (everyLevel * in)
			left := places &^ s.no[cells]
			switch {
			case left == 0 && s.open(copies)&in != 0:
				e.given.no[cells] |= places
				e.found.no[copies] |= in
			case left.size() == 1 && s.open(cells)&left != 0 && s.yes[copies]&in != 0:
				e.given = e.given.with(facts{yes: [2]mask{copies: in}, no: [2]mask{cells: places &^ left}})
				e.found.yes[cells] |= left
			}
		}
		if !e.found.none() {
			e.read = []int{i}
			return e, true
		}
	}
	return entry{}, false
}

func (s *sheet) countAll() (entry, bool) {
	return s.weigh(entry{kind: Length, counts: [2]int{s.Digits}}, copies, s.questions(copies), 0, s.Digits)
}

// countRows adds up two or three rows that have no open digit in common. The rest of the number is in the other digits.
func (s *sheet) countRows() (found entry, ok bool) {
	var (
		open   = s.open(copies)
		read   []int
		extend func(from int, held, twice mask, count int)
	)
	extend = func(from int, held, twice mask, count int) {
		if len(read) >= 2 {
			given := factsOf(copies, twice&s.yes[copies], twice&s.no[copies])
			e := entry{kind: Count, counts: [2]int{count, s.Digits - count}, given: given, twice: given.yes[copies]}
			rest := s.questions(copies) &^ held
			if !s.Repeats {
				e.about = rest
			}
			step, some := s.weigh(e, copies, rest, 0, s.Digits-count)
			if !some && !ok {
				step, some = s.group(e, rest, 0, s.Digits-count)
			}
			// Facts are better than a group, and fewer rows than more.
			if some && (!ok || found.group != nil || len(read) < len(found.read)) {
				found, ok = step, true
				found.read = slices.Clone(read)
			}
		}
		for i := from; i < len(s.tallies[copies]) && len(read) < 3; i++ {
			if t := s.tallies[copies][i]; t.of&open != 0 && t.of&held&open == 0 {
				read = append(read, i)
				extend(i+1, held|t.of, twice|held&t.of, count+t.count-(held&t.of&s.yes[copies]).size())
				read = read[:len(read)-1]
			}
		}
	}
	extend(0, 0, 0, 0)
	return found, ok
}

// compare takes two rows that have something open in common. The difference of their counts lies in the rest.
func (s *sheet) compare(kind Kind) (found entry, ok bool) {
	l := copies
	if kind == CompareBulls {
		l = cells
	}
	for j, b := range s.tallies[l] {
		for _, a := range s.tallies[l][:j] {
			shared := a.of & b.of
			// The nearest rows are the easiest to compare.
			noNearer := ok && shared.size() <= found.about.size()
			if shared&s.open(l) == 0 || noNearer {
				continue
			}
			step := entry{kind: kind, counts: [2]int{a.count, b.count}, about: shared}
			step.apart = [2]mask{a.of &^ b.of, b.of &^ a.of}
			if e, some := s.weigh(step, l, a.of, b.of, a.count-b.count); some {
				found, ok = e, true
				found.read = []int{a.source, b.source}
			}
		}
	}
	return found, ok
}

func (s *sheet) compareGroups() (entry, bool) {
	for i := range s.groups {
		g := &s.groups[i]
		for _, t := range s.tallies[copies] {
			if t.of&g.of&s.open(copies) == 0 {
				continue
			}
			step := entry{kind: CompareGroup, counts: [2]int{t.count}, using: g}
			e, ok := s.weigh(step, copies, t.of, g.of, t.count-g.count)
			if !ok {
				e, ok = s.group(step, t.of, g.of, t.count-g.count)
			}
			if ok {
				e.read = []int{t.source}
				return e, true
			}
		}
	}
	return entry{}, false
}
