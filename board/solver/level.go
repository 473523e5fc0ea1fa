package solver

import (
	"math/rand/v2"
	"slices"

	"bullpen/board"
)

// A Level is a strength of computer player.
type Level string

// The levels.
const (
	Novice Level = "novice" // forgets earlier rows
	Club   Level = "club"   // guesses a random number that still fits
	Expert Level = "expert" // plays the book, and the race when it is close
)

// Levels lists the levels, weakest first.
var Levels = []Level{Novice, Club, Expert}

// A Race is all that a computer player is shown of a duel: the two boards.
type Race struct {
	Rules        board.Rules
	Mine, Theirs []board.Row
}

// recall is the chance that the novice thinks of a row other than its last.
const recall = 0.38

// Guess returns the level's next guess. Its only error is a *Contradiction.
func (l Level) Guess(race Race, random *rand.Rand) (board.Code, error) {
	s, rows := spaceOf(race.Rules), race.Mine
	fits := s.fitting(rows)
	if fits.count() == 0 {
		return "", s.contradiction(rows)
	}
	switch l {
	case Expert:
		return s.expert(s.list(fits), race, random).unpack(), nil
	case Novice:
		fits = s.fitting(slices.DeleteFunc(slices.Clone(rows), func(row board.Row) bool {
			return row != rows[len(rows)-1] && random.Float64() > recall
		}))
	}
	for set := s.list(fits); ; {
		if guess := set[random.IntN(len(set))].unpack(); !board.Tried(rows, guess) || board.Fits(guess, rows) {
			return guess, nil
		}
	}
}
