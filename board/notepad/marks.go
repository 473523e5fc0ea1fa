package notepad

import (
	"slices"

	"bullpen/board"
)

// Digit returns what the pad says of a digit. One that is noted as here, in any place, is in.
func (p Pad) Digit(d board.Digit) DigitNote {
	if p.Digits[d] == Open && p.column(d, Here) {
		return In
	}
	return p.Digits[d]
}

// column reports whether any cell of a digit has a note.
func (p Pad) column(d board.Digit, note CellNote) bool {
	return slices.ContainsFunc(p.Cells[:], func(row [10]CellNote) bool { return row[d] == note })
}

// Mark returns the pencil mark that the pad puts on a digit which stands at a place
// of a guess: Exact for a bull, Present for a cow, and Absent for one that is out.
func (p Pad) Mark(place int, d board.Digit) board.Mark {
	switch digit, cell := p.Digit(d), p.Cells[place][d]; {
	case digit == Out:
		return board.Absent
	case cell == Here:
		return board.Exact
	case digit == In && cell == NotHere:
		return board.Present
	}
	return board.Unmarked
}

// withMark returns the pad with the notes that make a pencil mark.
func (p Pad) withMark(place int, d board.Digit, mark board.Mark) Pad {
	switch mark {
	case board.Absent:
		p.Digits[d] = Out
	case board.Present:
		p.Digits[d], p.Cells[place][d] = In, NotHere
	case board.Exact:
		p.Digits[d], p.Cells[place][d] = In, Here
	case board.Unmarked:
		p.Cells[place][d] = Blank
		if p.Digits[d] == Out || !p.column(d, NotHere) { // otherwise a cow elsewhere rests on it
			p.Digits[d] = Open
		}
	}
	return p
}

// Strike returns the pad with a digit struck out, or if it was, clear.
func (p Pad) Strike(d board.Digit) Pad {
	if p.Digits[d] == Out {
		p.Digits[d] = Open
	} else {
		p.Digits[d] = Out
	}
	return p
}

// Settle returns the pad with a cell's next sure note: not here, here, and none.
func (p Pad) Settle(place int, d board.Digit) Pad {
	p.Cells[place][d] = [...]CellNote{Blank: NotHere, Maybe: NotHere, NotHere: Here, Here: Blank}[p.Cells[place][d]]
	return p
}

// Taken reports whether another digit, which is not struck out, is noted as standing at a place.
func (p Pad) Taken(place int, d board.Digit) bool {
	for other, note := range p.Cells[place] {
		if note == Here && p.Digits[other] != Out && p.Cells[place][d] != Here {
			return true
		}
	}
	return false
}

// Conflicts returns those of the pad's notes that the game's own contradict.
func (p Pad) Conflicts(auto Pad, rules board.Rules) (wrong Pad) {
	for d := range board.Digit(10) {
		if mine, sure := p.Digits[d], auto.Digits[d]; sure != Open && mine != sure {
			wrong.Digits[d] = mine
		}
		for place := range rules.Digits {
			mine, sure := p.Cells[place][d], auto.Cells[place][d]
			elsewhere := !rules.Repeats && sure != Here && auto.column(d, Here)
			ruledOut := sure == NotHere || auto.Digits[d] == Out || auto.Taken(place, d) || elsewhere
			if mine == NotHere && sure == Here || mine != NotHere && ruledOut {
				wrong.Cells[place][d] = mine
			}
		}
	}
	return wrong
}
