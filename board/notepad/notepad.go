// Package notepad holds a player's notes, and the ones that the game can make itself.
package notepad

import "bullpen/board"

// A DigitNote is what is noted of a digit.
type DigitNote int

// The notes on a digit, in the order that pressing it gives.
const (
	Open DigitNote = iota
	Out
	In
)

// A CellNote is what is noted of a digit at one place.
type CellNote int

// The notes in a cell. Pressing it gives the first three in order.
const (
	Blank CellNote = iota
	Maybe
	NotHere
	Here
)

// A Pad has the digits across the top and the places down the side.
type Pad struct {
	Digits [10]DigitNote                 `json:"digits"`
	Cells  [board.MaxDigits][10]CellNote `json:"cells"`
}

// PressDigit returns the pad with a digit's next note. One that is cleared is no longer here anywhere.
func (p Pad) PressDigit(d board.Digit) Pad {
	p.Digits[d] = (p.Digit(d) + 1) % (In + 1)
	for place := range p.Cells {
		if p.Digits[d] == Open && p.Cells[place][d] == Here {
			p.Cells[place][d] = Blank
		}
	}
	return p
}

// PressCell returns the pad with a cell's next note.
func (p Pad) PressCell(place int, d board.Digit) Pad {
	p.Cells[place][d] = [...]CellNote{Blank: Maybe, Maybe: NotHere, NotHere: Blank, Here: Blank}[p.Cells[place][d]]
	return p
}

// Auto returns the notes that single answers make certain.
func Auto(rows []board.Row) (p Pad) {
	for _, row := range rows {
		var guessed [10]bool
		best := board.KeyMarks([]board.Row{row}) // a surplus copy is absent although its digit is in
		for place := range len(row.Guess) {
			d := row.Guess.At(place)
			guessed[d] = true
			switch mark := row.Marks.At(place); {
			case mark == board.Exact:
				p.Cells[place][d], p.Digits[d] = Here, In
			case best[d] > board.Absent:
				p.Cells[place][d], p.Digits[d] = NotHere, In
			case mark == board.Absent || row.Bulls+row.Cows == 0:
				p.Digits[d] = Out
			}
		}
		if row.Bulls+row.Cows == len(row.Guess) {
			for d, in := range guessed {
				p.Digits[d] = Out
				if in {
					p.Digits[d] = In
				}
			}
		}
	}
	return p
}

// Valid reports whether pressing could have made the pad.
func (p Pad) Valid() bool {
	for d, note := range p.Digits {
		if note < Open || note > In {
			return false
		}
		for _, row := range p.Cells {
			if row[d] < Blank || row[d] > Here {
				return false
			}
		}
	}
	return true
}
