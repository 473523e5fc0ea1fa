// Package solver finds what is still possible and what to guess next.
package solver

import (
	"context"
	"errors"
	"math/rand/v2"

	"bullpen/board"
)

// A Level is a strength of computer player.
type Level string

// Club guesses a random number that still fits.
const Club Level = "club"

// Levels lists the levels, weakest first.
var Levels = []Level{Club}

// A Race is all that a computer player is shown of a duel.
type Race struct {
	Rules        board.Rules
	Mine, Theirs []board.Row
}

// ErrContradiction says that no code fits the answers.
var ErrContradiction = errors.New("no code fits the answers")

// Guess returns the level's next guess.
func (Level) Guess(_ context.Context, race Race, random *rand.Rand) (board.Code, error) {
	var left []board.Code
	for _, code := range race.Rules.Codes() {
		if board.Fits(code, race.Mine) {
			left = append(left, code)
		}
	}
	if len(left) == 0 {
		return "", ErrContradiction
	}
	return left[random.IntN(len(left))], nil
}
