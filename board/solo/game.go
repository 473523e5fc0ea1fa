// Package solo holds the game alone: its rules, the daily number, links to a
// friend's number, and statistics.
package solo

import (
	"errors"
	"slices"

	"bullpen/board"
	"bullpen/board/match"
)

// A difficulty is a format: Easy colours the tiles, and Normal does not.
const (
	Easy   = board.Positions
	Normal = board.Totals
)

// NormalGuesses is how many guesses Normal allows. Easy has no limit.
const NormalGuesses = 25

// ErrBegun refuses a change of difficulty after the first guess.
var ErrBegun = errors.New("the difficulty is fixed after the first guess")

// A Game is a value: a move gives the next one, or an error.
type Game struct {
	Rules  board.Rules
	Secret board.Code
	Rows   []board.Row
	GaveUp bool
}

// Ending returns how the game ended. Both are empty while it goes on.
func (g Game) Ending() (board.Outcome, board.Reason) {
	switch n := len(g.Rows); {
	case n > 0 && g.Rows[n-1].Cracked():
		return board.Win, board.Cracked
	case n >= NormalGuesses && g.Rules.Format == Normal:
		return board.Loss, board.OutOfGuesses
	case g.GaveUp:
		return board.Loss, board.Resigned
	}
	return "", ""
}

func (g Game) over() bool {
	outcome, _ := g.Ending()
	return outcome != ""
}

// Guess tries a code.
func (g Game) Guess(code board.Code) (Game, error) {
	if g.over() {
		return g, match.ErrOver
	}
	if err := g.Rules.Check(code); err != nil {
		return g, err
	}
	g.Rows = append(slices.Clip(g.Rows), g.Rules.Score(g.Secret, code))
	return g, nil
}

// GiveUp loses the game.
func (g Game) GiveUp() (Game, error) {
	if g.over() {
		return g, match.ErrOver
	}
	g.GaveUp = true
	return g, nil
}

// Choose sets the difficulty, before the first guess.
func (g Game) Choose(difficulty board.Format) (Game, error) {
	if len(g.Rows) > 0 || g.over() {
		return g, ErrBegun
	}
	g.Rules.Format = difficulty
	return g, nil
}
