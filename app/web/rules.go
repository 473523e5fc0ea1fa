package web

import (
	"net/http"
	"strings"

	"bullpen/app/text"
	"bullpen/board"
)

// The codes of the examples. Each is cut to the length of the terms, and makes its point at any from three up.
const (
	exampleSecret board.Code = "42719"
	someRight     board.Code = "12345"
	noneRight     board.Code = "56803"
	noneInPlace   board.Code = "27491"

	// The secret has one 1, and the guess two.
	surplusSecret board.Code = "21345"
	surplusGuess  board.Code = "11678"
)

// A rulesSheet is the rules for the terms of one State.
type rulesSheet struct {
	document
	State State
}

// An example is a secret, and guesses at it.
type example struct {
	document
	Secret board.Code
	Rows   []exampleRow
}

// An exampleRow is a guess, and why it has its answer.
type exampleRow struct {
	board.Row
	Why string
}

// A tile is a digit, with the letter of its mark if it has one.
type tile struct {
	Digit, Mark string
}

func (v *visit) renderRules(s State) {
	render(v, http.StatusOK, "rules.html", rulesSheet{document: document{T: v.t}, State: s})
}

// IsDuel reports whether the game is won as a duel is, and not as a race.
func (s rulesSheet) IsDuel() bool { return s.State.Kind == KindDuel }

// ByPosition reports whether each digit gets a mark.
func (s rulesSheet) ByPosition() bool { return s.State.Rules.Format == board.Positions }

func (s rulesSheet) cut(code board.Code) board.Code { return code[:s.State.Rules.Digits] }

// Example returns a short game.
func (s rulesSheet) Example() example {
	e := example{document: s.document, Secret: s.cut(exampleSecret)}
	for _, guess := range []board.Code{someRight, noneRight, noneInPlace, exampleSecret} {
		row := s.State.Rules.Score(e.Secret, s.cut(guess))
		e.Rows = append(e.Rows, exampleRow{Row: row, Why: s.explain(e.Secret, row)})
	}
	return e
}

// Surplus returns a guess with one copy too many of a digit.
func (s rulesSheet) Surplus() example {
	secret, why := s.cut(surplusSecret), text.ID("page.surplus_example")
	if s.ByPosition() {
		why = "help.repeats_3"
	}
	row := exampleRow{Row: s.State.Rules.Score(secret, s.cut(surplusGuess)), Why: s.T.T(why)}
	return example{document: s.document, Secret: secret, Rows: []exampleRow{row}}
}

// explain says which digits of a guess earned its answer.
func (s rulesSheet) explain(secret board.Code, row board.Row) string {
	switch {
	case row.Cracked():
		return s.T.T("help.totals_5")
	case row.Bulls+row.Cows == 0:
		return s.T.T("page.none_right")
	}
	marks := board.Compare(secret, row.Guess).Marks
	var sentences []string
	name := func(mark board.Mark, sentence text.ID) {
		var digits []string
		for place, digit := range row.Guess {
			if marks.At(place) == mark {
				digits = append(digits, string(digit))
			}
		}
		if len(digits) > 0 {
			list := text.With{"Digits": strings.Join(digits, ",\u00a0")}
			sentences = append(sentences, s.T.N(sentence, len(digits), list))
		}
	}
	name(board.Exact, "page.in_place")
	name(board.Present, "page.elsewhere")
	return strings.Join(sentences, " ")
}

// SecretTiles returns the secret's digits.
func (e example) SecretTiles() []tile { return exampleRow{Row: board.Row{Guess: e.Secret}}.Tiles() }

// Tiles returns the guess's digits.
func (r exampleRow) Tiles() []tile {
	tiles := make([]tile, len(r.Guess))
	for place, digit := range r.Guess {
		tiles[place].Digit = string(digit)
	}
	for place, letter := range r.Marks {
		tiles[place].Mark = string(letter)
	}
	return tiles
}
