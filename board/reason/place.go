package reason

import "bullpen/board"

// placeDigit looks for a digit that is in, and has no more places left than it needs.
// For LastPlace, its other places must all be taken.
func (s *sheet) placeDigit(kind Kind) (entry, bool) {
	var taken mask
	for one := range s.yes[cells].each() {
		taken |= one.level()
	}
	for d := range board.Digit(10) {
		places, in := everyLevel<<d&s.questions(cells), everyLevel<<d&s.yes[copies]
		barred, left := places&s.no[cells], places&^s.no[cells]
		spare := left.size() > in.size()
		placed := left.size() == in.size() && left&s.open(cells) == 0
		barredOtherwise := barred&^taken != 0
		if spare || placed || kind == LastPlace && barredOtherwise {
			continue
		}
		e := entry{kind: kind, about: bit(0, d), given: facts{yes: [2]mask{copies: in}, no: [2]mask{cells: barred}}}
		if left.size() == in.size() {
			e.found.yes[cells] = left & s.open(cells)
		}
		for one := range (barred & taken).each() { // that a place is taken is the plainest reason
			e.given.no[cells] &^= one
			e.given.yes[cells] |= s.yes[cells] & one.level()
		}
		return e, true
	}
	return entry{}, false
}

// fillPlace looks for a place with one digit left, or none.
func (s *sheet) fillPlace() (entry, bool) {
	for place := range s.Digits {
		if e, ok := s.weigh(entry{kind: OnlyDigit, counts: [2]int{place}}, cells, everyDigit<<(10*place), 0, 1); ok {
			return e, true
		}
	}
	return entry{}, false
}

// shutOut looks for a digit that has no place left for another copy.
func (s *sheet) shutOut() (entry, bool) {
	for d := range board.Digit(10) {
		barred := everyLevel << d & s.questions(cells) & s.no[cells]
		if tooMany := bit(s.Digits-barred.size(), d) & s.open(copies); tooMany != 0 {
			given, found := factsOf(cells, 0, barred), factsOf(copies, 0, tooMany)
			return entry{kind: NoPlace, about: bit(0, d), given: given, found: found}, true
		}
	}
	return entry{}, false
}
