package course

import (
	"slices"
	"strings"

	"bullpen/board"
)

// A shape says whether a row suits a question, after the rows before it.
type shape func(row board.Row, before []board.Row) bool

func holds(row board.Row) int { return row.Bulls + row.Cows }

func none(row board.Row, _ []board.Row) bool   { return holds(row) == 0 }
func some(row board.Row, _ []board.Row) bool   { return holds(row) > 0 && holds(row) < Rules.Digits }
func all(row board.Row, _ []board.Row) bool    { return holds(row) == Rules.Digits && !row.Cracked() }
func oneOff(row board.Row, _ []board.Row) bool { return row.Bulls == Rules.Digits-1 }
func almost(row board.Row, _ []board.Row) bool {
	return oneOff(row, nil) || row.Bulls == 2 && row.Cows > 0
}
func allCows(row board.Row, _ []board.Row) bool   { return row.Cows == Rules.Digits }
func cowsOnly(row board.Row, _ []board.Row) bool  { return row.Bulls == 0 && row.Cows > 0 }
func bullsOnly(row board.Row, _ []board.Row) bool { return row.Cows == 0 && some(row, nil) }
func mixed(row board.Row, _ []board.Row) bool     { return row.Bulls > 0 && row.Cows > 0 && some(row, nil) }

func two(row board.Row, _ []board.Row) bool     { return holds(row) == 2 }
func oneBull(row board.Row, _ []board.Row) bool { return row.Answer == board.Answer{Bulls: 1} }

// touching holds two digits, and shares one with the row before.
func touching(row board.Row, before []board.Row) bool {
	return two(row, nil) && holds(Rules.Score(before[len(before)-1].Guess, row.Guess)) == 1
}

// crowded holds one digit or three, and leaves three untried. Such rows most often have a short case.
func crowded(row board.Row, before []board.Row) bool {
	return holds(row)%2 == 1 && len(slices.Compact(digitsOf(row.Guess+before[0].Guess+before[1].Guess))) == 7
}

// apart shares no digit with the row before.
func apart(row board.Row, before []board.Row) bool {
	return some(row, nil) && !strings.ContainsAny(string(row.Guess), string(before[len(before)-1].Guess))
}

// oneChanged is the first row with one digit changed, and twoChanged with two.
func oneChanged(row board.Row, before []board.Row) bool { return differs(row, before[0], 1) }
func twoChanged(row board.Row, before []board.Row) bool { return differs(row, before[0], 2) }

func differs(row, from board.Row, by int) bool {
	kept := board.Row{Guess: from.Guess, Answer: board.Answer{Bulls: Rules.Digits - by}}
	return some(row, nil) && holds(row) != holds(from) && kept.Admits(row.Guess)
}

// draw returns a random number that a test accepts, or "" if it finds none soon.
func (m maker) draw(accepts func(board.Code) bool) board.Code {
	const patience = 2000
	for range patience {
		if code := Rules.Random(m.random); accepts(code) {
			return code
		}
	}
	return ""
}

// drawRows adds a row of each shape to some rows, and reports whether it has found them all.
func (m maker) drawRows(secret board.Code, rows []board.Row, shapes []shape) ([]board.Row, bool) {
	for _, suits := range shapes {
		guess := m.draw(func(c board.Code) bool { return suits(Rules.Score(secret, c), rows) && !board.Tried(rows, c) })
		if guess == "" {
			return nil, false
		}
		rows = append(slices.Clip(rows), Rules.Score(secret, guess))
	}
	return rows, true
}

// digitsOf lists a number's, in order.
func digitsOf(number board.Code) (digits []board.Digit) {
	for place := range len(number) {
		digits = append(digits, number.At(place))
	}
	slices.Sort(digits)
	return digits
}

// rowsWith counts those of some rows that have a digit.
func rowsWith(rows []board.Row, d board.Digit) (n int) {
	for _, row := range rows {
		if slices.Contains(digitsOf(row.Guess), d) {
			n++
		}
	}
	return n
}
