package solver

import (
	"math"
	"math/rand/v2"
	"testing"

	"bullpen/board"
)

type player func(Race, *rand.Rand) (board.Code, error)

// fewestGuesses is the expert's book, blind to the race.
func fewestGuesses(race Race, random *rand.Rand) (board.Code, error) {
	race.Theirs = nil
	return Expert.Guess(race, random)
}

// winRate plays seeded duels, and returns a's share of the wins and the margin of
// its 95% interval. The duels come in pairs, in which the two change seats: the
// start, the secret and the dice. The pairs are what is independent.
func winRate(tb testing.TB, a, b player, duels int) (rate, margin float64) {
	pairs := float64(duels / 2)
	var sum, squares float64
	for seed := range uint64(pairs) {
		score := (duel(tb, [2]player{a, b}, seed) + 1 - duel(tb, [2]player{b, a}, seed)) / 2
		sum, squares = sum+score, squares+score*score
	}
	rate = sum / pairs
	return rate, 1.96 * math.Sqrt((squares/pairs-rate*rate)/(pairs-1))
}

// duel returns 1 if the starter wins, and 0 if not.
func duel(tb testing.TB, seats [2]player, seed uint64) float64 {
	rows := playDuel(tb, board.Classic, seats, seed)
	return float64(len(rows[0]) - len(rows[1]))
}

// playDuel returns the starter's rows, and then the other's.
func playDuel(tb testing.TB, r board.Rules, seats [2]player, seed uint64) (rows [2][]board.Row) {
	dice := [2]*rand.Rand{rand.New(rand.NewPCG(seed, 0)), rand.New(rand.NewPCG(seed, 1))}
	secrets := [2]board.Code{r.Random(dice[0]), r.Random(dice[1])}
	for seat := 0; ; seat = 1 - seat {
		guess, err := seats[seat](Race{r, rows[seat], rows[1-seat]}, dice[seat])
		if err != nil {
			tb.Fatal(err)
		}
		rows[seat] = append(rows[seat], r.Score(secrets[seat], guess))
		if guess == secrets[seat] {
			return rows
		}
	}
}

var ladder = []struct {
	name           string
	stronger, than player
}{
	{"club-novice", Club.Guess, Novice.Guess},
	{"expert-club", Expert.Guess, Club.Guess},
	{"expert-fewest", Expert.Guess, fewestGuesses},
}

// The last step of the ladder is half a point, which takes BenchmarkLadder's 20,000 duels to show.
func TestEachLevelBeatsTheOneBelow(t *testing.T) {
	skipIfShort(t)
	for _, step := range ladder[:2] {
		if rate, margin := winRate(t, step.stronger, step.than, 2000); rate-margin <= 0.5 {
			t.Errorf("%s: %.1f%%", step.name, 100*rate)
		}
	}
}

// BenchmarkLadder reports win rates with 95% intervals.
func BenchmarkLadder(b *testing.B) {
	const duels = 20000
	for _, step := range ladder {
		b.Run(step.name, func(b *testing.B) {
			rate, margin := winRate(b, step.stronger, step.than, duels)
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(100*rate, "%-won")
			b.ReportMetric(100*margin, "±%")
			if rate-margin <= 0.5 {
				b.Errorf("%.2f%% ± %.2f is no clear win", 100*rate, 100*margin)
			}
		})
	}
}

func TestLevelsTakeTheirNumbersOfGuesses(t *testing.T) {
	skipIfShort(t)
	for level, want := range map[Level][2]float64{Novice: {7.7, 8.3}, Club: {5.35, 5.55}, Expert: {5.1, 5.3}} {
		random, guesses := rand.New(rand.NewPCG(1, 1)), 0
		const games = 2000
		for range games {
			secret, race := board.Classic.Random(random), Race{Rules: board.Classic}
			for guess := board.Code(""); guess != secret; guesses++ {
				guess, _ = level.Guess(race, random)
				if board.Tried(race.Mine, guess) || level == Club && !board.Fits(guess, race.Mine) {
					t.Fatalf("the %s guesses %s after %v", level, guess, race.Mine)
				}
				race.Mine = append(race.Mine, board.Classic.Score(secret, guess))
			}
		}
		if average := float64(guesses) / games; average < want[0] || average > want[1] {
			t.Errorf("the %s takes %.2f guesses", level, average)
		}
	}
}

func TestTheExpertGoesForTheWinWhenThereIsNoTime(t *testing.T) {
	r, random, probes := board.Classic, rand.New(rand.NewPCG(1, 1)), 0
	cornered := play(r, "4271", "1234", "5689", "4270", "1742")
	for probes < 10 {
		race := Race{Rules: r, Mine: play(r, r.Random(random), r.Random(random), r.Random(random), r.Random(random))}
		if calm, _ := Expert.Guess(race, random); board.Fits(calm, race.Mine) || count(r, race.Mine) > 50 {
			continue
		}
		probes++
		race.Theirs = cornered
		if guess, _ := Expert.Guess(race, random); !board.Fits(guess, race.Mine) {
			t.Errorf("after %v it probes with %s, though the opponent wins next turn", race.Mine, guess)
		}
	}
}
