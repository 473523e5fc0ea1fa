package rating

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"pgregory.net/rapid"
)

func ratingOf(rungs []Rung[int], player int) int {
	return rungs[slices.IndexFunc(rungs, func(r Rung[int]) bool { return r.Player == player })].Rating
}

func games(n int, r Result[int]) []Result[int] { return slices.Repeat([]Result[int]{r}, n) }

var anyResults = rapid.SliceOf(rapid.Custom(func(t *rapid.T) Result[int] {
	starter := rapid.IntRange(0, 7).Draw(t, "starter")
	return Result[int]{starter, (starter + rapid.IntRange(1, 7).Draw(t, "gap")) % 8, rapid.Bool().Draw(t, "won")}
}))

func TestTheLadderDependsOnTheSetAlone(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		results := anyResults.Draw(t, "results")
		want := Ladder(results)
		if got := Ladder(rapid.Permutation(results).Draw(t, "order")); !slices.Equal(got, want) {
			t.Fatalf("got %v, want %v", got, want)
		}
		var duels, wins, lead int
		for _, r := range want {
			duels, wins, lead = duels+r.Duels, wins+r.Wins, lead+r.Rating-centre
		}
		if duels != 2*len(results) || wins != len(results) || max(lead, -lead) > len(want) {
			t.Fatalf("the sums are %d duels, %d wins and %d points: %v", duels, wins, lead, want)
		}
	})
}

func TestTurningALossIntoAWinNeverLowersARating(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		results := anyResults.Draw(t, "results")
		lost, won := Ladder(append(results, Result[int]{0, 1, false})), Ladder(append(results, Result[int]{0, 1, true}))
		if ratingOf(won, 0) < ratingOf(lost, 0) || ratingOf(won, 1) > ratingOf(lost, 1) {
			t.Fatalf("from %v to %v", lost, won)
		}
	})
}

func TestWinningSixtyFivePercentAsStarterIsLevel(t *testing.T) {
	rungs := Ladder(append(games(13, Result[int]{0, 1, true}), games(7, Result[int]{0, 1, false})...))
	if rungs[0] != (Rung[int]{Player: 0, Rating: 1500, Duels: 20, Wins: 13}) || rungs[1].Rating != 1500 {
		t.Errorf("got %v", rungs)
	}
	first, second := Ladder(games(1, Result[int]{0, 1, true})), Ladder(games(1, Result[int]{1, 0, false}))
	if ratingOf(first, 0) <= centre || ratingOf(second, 0) <= ratingOf(first, 0) || !first[0].Provisional {
		t.Errorf("a win as starter gives %v, and as second %v", first, second)
	}
}

func TestAChainOfWinsKeepsItsOrderWhoeverStarted(t *testing.T) {
	for _, first := range []Result[int]{{0, 1, true}, {1, 0, false}} {
		for _, second := range []Result[int]{{1, 2, true}, {2, 1, false}} {
			if r := Ladder([]Result[int]{first, second}); ratingOf(r, 0) <= ratingOf(r, 1) || ratingOf(r, 1) <= ratingOf(r, 2) {
				t.Errorf("%v and %v give %v", first, second, r)
			}
		}
	}
}

func TestOnePairsManyGamesCountForLess(t *testing.T) {
	var spread []Result[int]
	for opponent := 1; opponent <= 40; opponent++ {
		spread = append(spread, Result[int]{0, opponent, true})
	}
	hundreds, thousands := Ladder(games(500, Result[int]{0, 1, true})), Ladder(games(50000, Result[int]{0, 1, true}))
	if ratingOf(thousands, 0) >= ratingOf(Ladder(spread), 0) || ratingOf(thousands, 0)-ratingOf(hundreds, 0) > 5 {
		t.Errorf("50,000 wins over one player give %v, and 500 give %v", thousands, hundreds)
	}
}

// recovered plays rounds of random pairs among 30 players, and returns the rank correlation of the ladder with the truth.
func recovered(seed uint64, rounds int) float64 {
	const players = 30
	random, truth := rand.New(rand.NewPCG(seed, 0)), make([]float64, players)
	for i := range truth {
		truth[i] = 200 * random.NormFloat64()
	}
	slices.SortFunc(truth, func(a, b float64) int { return cmp.Compare(b, a) })
	labels := random.Perm(players) // so that the ladder's way of breaking ties knows nothing
	var results []Result[int]
	for range rounds {
		for pair := range slices.Chunk(random.Perm(players), 2) {
			odds := 0.65 / 0.35 * math.Pow(10, (truth[pair[0]]-truth[pair[1]])/400)
			results = append(results, Result[int]{labels[pair[0]], labels[pair[1]], random.Float64() < odds/(1+odds)})
		}
	}
	var squares float64
	machines := map[int]int{}
	for player := range players {
		machines[player] = player
	}
	for place, r := range Ladder(Counted(results, machines)) {
		off := float64(place - slices.Index(labels, r.Player))
		squares += off * off
	}
	return 1 - 6*squares/(players*(players*players-1))
}

func TestTwentyDuelsEachRecoverTheOrder(t *testing.T) {
	const seeds = 200
	var mean float64
	for seed := range uint64(seeds) {
		mean += recovered(seed, 20) / seeds
	}
	t.Logf("the mean rank correlation is %.3f", mean)
	if mean < 0.8 {
		t.Fail()
	}
}
