package reason

import (
	"math/rand/v2"

	"bullpen/board"
	"bullpen/board/solver"
)

// Lesson returns a game of the solver's that is worth showing to a room, with each row's steps as Game gives them.
// Of a few with different openings, it is the easiest to follow in which the number is worked out, and not hit on.
func Lesson(r board.Rules, secret board.Code, random *rand.Rand) (rows []board.Row, steps [][]Step) {
	tries := 24
	if r.Digits == board.MaxDigits {
		tries = 6
	}
	least := 0
	for range tries {
		game := solver.Solve(r, secret, board.Rules{Digits: r.Digits}.Random(random))
		told := Game(r, game)
		if e := effort(r, game, told); rows == nil || e < least {
			rows, steps, least = game, told, e
		}
	}
	return rows, steps
}

// effort is about how many sentences a game takes, and many more for whatever it leaves unexplained.
func effort(r board.Rules, rows []board.Row, told [][]Step) int {
	const unexplained = 12
	rivals := solver.Counts(r, rows)[len(rows)-1] - 1 // the other numbers that the last guess could have been
	sum := unexplained * rivals
	if rows[0].Bulls+rows[0].Cows >= r.Digits-1 { // such an opening looks as if it had peeked
		sum += unexplained
	}
	for _, row := range told {
		for _, step := range row {
			sum += 1 + len(step.Then)
			if step.Kind == Search {
				sum += unexplained
			}
		}
	}
	return sum
}
