package text

import (
	"strings"

	"bullpen/board"
)

// The codes of the example. Each is cut to the length of the rules, and makes its point at any from three up.
const (
	exampleSecret board.Code = "42719"
	someRight     board.Code = "72135"
	noneRight     board.Code = "56803"
	noneInPlace   board.Code = "27491"
)

// An ExampleRow is a guess, and why it has its answer.
type ExampleRow struct {
	board.Row

	Why string
}

// Example returns a short game that shows how guesses are answered.
func (c *Catalog) Example(r board.Rules) (secret board.Code, rows []ExampleRow) {
	secret = exampleSecret[:r.Digits]
	for _, guess := range []board.Code{someRight, noneRight, noneInPlace, exampleSecret} {
		row := r.Score(secret, guess[:r.Digits])
		rows = append(rows, ExampleRow{Row: row, Why: c.earned(secret, row)})
	}
	return secret, rows
}

// Aim says what is to be found.
func (c *Catalog) Aim(r board.Rules) string {
	if r.Repeats {
		return c.N("page.type_any", r.Digits)
	}
	return c.N("page.type", r.Digits)
}

// earned says which digits of a guess earned its answer.
func (c *Catalog) earned(secret board.Code, row board.Row) string {
	switch {
	case row.Cracked():
		return c.T("help.totals_5")
	case row.Bulls+row.Cows == 0:
		return c.T("page.none_right")
	}
	marks := board.Compare(secret, row.Guess).Marks
	var sentences []string
	name := func(mark board.Mark, sentence ID) {
		var digits []board.Digit
		for place := range len(row.Guess) {
			if marks.At(place) == mark {
				digits = append(digits, row.Guess.At(place))
			}
		}
		if len(digits) > 0 {
			list := With{"Digits": c.Digits(digits)}
			sentences = append(sentences, c.N(sentence, len(digits), list))
		}
	}
	name(board.Exact, "page.in_place")
	name(board.Present, "page.elsewhere")
	return strings.Join(sentences, " ")
}
