package web

import (
	"net/http"

	"bullpen/app/text"
	"bullpen/board"
)

// The secret has one 1, and the guess two. They are cut to the length of the terms.
const surplusSecret, surplusGuess board.Code = "21345", "11678"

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

type exampleRow text.ExampleRow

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
	secret, rows := s.T.Example(s.State.Rules)
	e := example{document: s.document, Secret: secret}
	for _, row := range rows {
		e.Rows = append(e.Rows, exampleRow(row))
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
