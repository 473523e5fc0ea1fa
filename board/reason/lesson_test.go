package reason

import (
	"math/rand/v2"
	"testing"

	"bullpen/board"
	"bullpen/board/solver"
)

func TestAModelGameWorksItsNumberOut(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for _, r := range board.AllRules() {
		for range map[int]int{3: 10, 4: 10, 5: 2}[r.Digits] {
			secret := r.Random(random)
			rows := Model(r, secret, random)
			left := solver.Counts(r, rows)[len(rows)-1]
			if rows[len(rows)-1].Guess != secret || !board.Fits(secret, rows) || left > 2 {
				t.Errorf("%+v, %s: %v, with %d left before the last", r, secret, rows, left)
			}
		}
	}
}
