package reason

import (
	"math/rand/v2"

	"bullpen/board"
	"bullpen/board/solver"
)

// Model returns a game of the solver's that is worth showing to a room.
// Of a few with different openings, it is the easiest to follow in which the number is worked out, and not hit on.
func Model(r board.Rules, secret board.Code, random *rand.Rand) (rows []board.Row) {
	tries := 24
	if r.Digits == board.MaxDigits {
		tries = 6
	}
	least := 0
	for range tries {
		game := solver.Solve(r, secret, board.Rules{Digits: r.Digits}.Random(random))
		if e := Effort(r, game); rows == nil || e < least {
			rows, least = game, e
		}
	}
	return rows
}

// Effort is about how many sentences a won game takes, and many more for whatever it leaves unexplained.
func Effort(r board.Rules, rows []board.Row) int {
	const unexplained, supposed = 12, 3               // a sentence within a case is harder to follow
	rivals := solver.Counts(r, rows)[len(rows)-1] - 1 // the other numbers that the last guess could have been
	sum := unexplained * rivals
	if rows[0].Bulls+rows[0].Cows >= r.Digits-1 { // such an opening looks as if it had peeked
		sum += unexplained
	}
	for _, row := range Game(r, rows) {
		for _, step := range row {
			sum += 1 + supposed*len(step.Then)
			if step.Kind == Search {
				sum += unexplained
			}
		}
	}
	return sum
}
