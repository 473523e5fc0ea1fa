package rating

import (
	"math/rand/v2"
	"slices"
	"testing"

	"pgregory.net/rapid"
)

// The players from prankster on share one machine, and those from invented on have never been met.
const prankster, invented = 6, 100

func officeMachines(rename func(int) int) map[int]int {
	machines := map[int]int{}
	for player := range invented {
		machines[player] = rename(min(player, prankster))
	}
	return machines
}

func TestGamesThatOneMachineInventsChangeNoRung(t *testing.T) {
	machines := officeMachines(func(m int) int { return m })
	rapid.Check(t, func(t *rapid.T) {
		played := anyResults.Draw(t, "played") // two of its keys have real duels
		made := rapid.SliceOf(rapid.Custom(func(t *rapid.T) Result[int] {
			starter := rapid.IntRange(prankster, 2*invented).Draw(t, "starter")
			return Result[int]{starter, starter + rapid.IntRange(1, invented).Draw(t, "gap"), rapid.Bool().Draw(t, "won")}
		})).Draw(t, "made up")
		want := Ladder(Counted(played, machines))
		// Another player knows the machines by other names.
		if got := Ladder(Counted(append(played, made...), officeMachines(func(m int) int { return -m }))); !slices.Equal(got, want) {
			t.Fatalf("from %v to %v", want, got)
		}
	})
}

func TestOneMachineHasFewRowsAndNoneAtTheTopForLosing(t *testing.T) {
	random, results := rand.New(rand.NewPCG(1, 1)), games(2, Result[int]{0, 1, true})
	for key := prankster; key < invented; key++ {
		results = append(results, Result[int]{key, random.IntN(prankster), false})
	}
	rungs := Ladder(Counted(results, officeMachines(func(m int) int { return m })))
	theirs := slices.DeleteFunc(slices.Clone(rungs), func(r Rung[int]) bool { return r.Player < prankster })
	if len(theirs) != PerMachine || theirs[0].Rating >= centre {
		t.Errorf("got %v", rungs)
	}
}
