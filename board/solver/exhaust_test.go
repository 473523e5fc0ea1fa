package solver

import (
	"math"
	"math/rand/v2"
	"testing"

	"bullpen/board"
)

func shortRules() []board.Rules { return board.AllRules()[len(board.DuelRules()):] }

// The endgame's search shares no bound and no symmetry with Exhaust.
func TestTheTwoExactSearchesAgree(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for _, r := range shortRules() {
		x := newExhaustion(r)
		for range 25 {
			var rows []board.Row
			set := x.codes
			for secret := r.Random(random); len(set) > 30; set = x.list(x.fitting(rows)) {
				rows = append(rows, r.Score(secret, r.Random(random)))
			}
			e := x.endgame(set)
			_, want := e.fewest(e.all())
			if got := x.solve(x.setOf(set), triedIn(rows), math.MaxInt32); got != want {
				t.Errorf("%v after %v: %d guesses, and not %d", r, rows, got, want)
			}
		}
	}
}

func proveOptimal(t testing.TB, r board.Rules) {
	_, fewest := Exhaust(r)
	if total, _ := strength(t, r); total != fewest {
		t.Errorf("%v: the strategy takes %d guesses, and the best one %d", r, total, fewest)
	}
}

// The searches by totals take half a minute, so BenchmarkExhaust makes those.
func TestShortStrategiesByPositionAreOptimal(t *testing.T) {
	for _, r := range shortRules() {
		if r.Format == board.Positions {
			proveOptimal(t, r)
		}
	}
}

func BenchmarkExhaust(b *testing.B) {
	for _, r := range shortRules() {
		b.Run(name(r), func(b *testing.B) { proveOptimal(b, r) })
	}
}
