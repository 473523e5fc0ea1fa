package solver

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"bullpen/board"
)

// A brute tries every guess, with the rules' own scorer and nothing of the solver's.
type brute struct {
	set    []board.Code
	splits [][]uint64 // each way in which a guess divides the set; a candidate that wins is in no part
	totals map[uint64]int
	rules  board.Rules
}

func newBrute(r board.Rules, set []board.Code) *brute {
	b, seen := &brute{set: set, totals: map[uint64]int{0: 0}, rules: r}, map[string]bool{}
	for _, guess := range slices.Concat(set, r.Codes()) {
		parts := b.split(guess)
		if key := fmt.Sprint(parts); !seen[key] {
			seen[key], b.splits = true, append(b.splits, parts)
		}
	}
	return b
}

func (b *brute) split(guess board.Code) (parts []uint64) {
	var answers []board.Answer
	for i, secret := range b.set {
		answer := b.rules.Score(secret, guess).Answer
		if secret == guess {
			continue
		}
		if !slices.Contains(answers, answer) {
			answers, parts = append(answers, answer), append(parts, 0)
		}
		parts[slices.Index(answers, answer)] |= 1 << i
	}
	return parts
}

func (b *brute) all() uint64 { return 1<<len(b.set) - 1 }

func size(set uint64) int { return subset(set).size() }

// fewest returns the least total of guesses. It skips only a guess that would be no better if each of its parts took the least conceivable.
func (b *brute) fewest(set uint64) int {
	best, ok := b.totals[set]
	if ok {
		return best
	}
	best = math.MaxInt
	for _, parts := range b.splits {
		floor := size(set)
		for _, p := range parts {
			floor += max(0, 2*size(p&set)-1)
		}
		if floor < best && !slices.ContainsFunc(parts, func(p uint64) bool { return p&set == set }) {
			best = min(best, b.after(set, parts))
		}
		if best == 2*size(set)-1 {
			break
		}
	}
	b.totals[set] = best
	return best
}

func (b *brute) after(set uint64, parts []uint64) int {
	total := size(set)
	for _, p := range parts {
		total += b.fewest(p & set)
	}
	return total
}

func (b *brute) total(guess board.Code) int { return b.after(b.all(), b.split(guess)) }

// position plays until there are between least and most candidates. Some games follow the advice, and so stay in the book.
func position(r board.Rules, least, most int, random *rand.Rand) (secret board.Code, rows []board.Row) {
	for {
		secret, rows = r.Random(random), nil
		advised := random.IntN(4) == 0
		for count(r, rows) > most {
			guess := r.Random(random)
			if advised {
				advice, _ := Advise(r, rows)
				guess = advice.Guess
			}
			rows = append(rows, r.Score(secret, guess))
		}
		if count(r, rows) >= least {
			return secret, rows
		}
	}
}

func checkGrades(tb rapid.TB, r board.Rules, least, most int, random *rand.Rand) {
	secret, rows := position(r, least, most, random)
	b := newBrute(r, fitting(r, rows))
	n, fewest := float64(len(b.set)), b.fewest(b.all())
	advice, _ := Advise(r, rows)
	if !advice.Optimal || b.total(advice.Guess) != fewest {
		tb.Fatalf("%v, %v: %+v takes %d, and the least is %d", r, rows, advice, b.total(advice.Guess), fewest)
	}
	s := spaceOf(r)
	game := reviewer{prover: s.prover(nil), grades: make([]Grade, len(rows)+1)}
	for _, guess := range []board.Code{advice.Guess, b.set[0], b.set[len(b.set)/2], r.Random(random), r.Random(random), rows[0].Guess} {
		// Only the last row is graded, which spares the searches of the opening.
		game.rows = append(slices.Clip(rows), r.Score(secret, guess))
		game.prover, game.fits = s.prover(game.rows), nil
		for i := range len(game.rows) + 1 {
			game.fits = append(game.fits, s.fitting(game.rows[:i]))
		}
		game.gradeAll([]int{len(rows)})
		g, total := game.grades[len(rows)], b.total(guess)
		if !g.Exact || (g.Skill == 100) != (total == fewest) || g.Outlook.Guesses != float64(total)/n || b.total(g.Best.Guess) != fewest ||
			math.Abs(float64(g.Skill)-100*(1-float64(total-fewest)/n)) > 1 {
			tb.Fatalf("%v, %v: %s takes %d, and the least is %d: %+v", r, rows, guess, total, fewest, g)
		}
	}
}

func TestSmallPositionsAreGradedExactly(t *testing.T) {
	skipIfShort(t)
	rapid.Check(t, func(t *rapid.T) {
		random := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
		r := fourDigitRules()[random.IntN(4)]
		if random.IntN(8) == 0 {
			r.Digits = 5
		}
		checkGrades(t, r, 2, 16, random)
	})
}

func TestTheLargestExactPositionsOfEveryRuleSet(t *testing.T) {
	skipIfShort(t)
	for _, r := range board.AllRules() {
		most := map[int]int{3: 48, 4: 48, 5: 16}[r.Digits]
		checkGrades(t, r, most*7/8, most, rand.New(rand.NewPCG(1, 1)))
	}
}

func TestOptimalGuessesThatAnEstimateMarksDown(t *testing.T) {
	for secret, guesses := range map[board.Code][]board.Code{"1564": {"0123", "1456", "7815"}, "1062": {"0123", "1435", "6270"}, "0789": {"0123", "0456", "4728"}} {
		if g := review(t, board.Classic, play(board.Classic, secret, guesses...))[2]; g.Skill != 100 || g.Better() {
			t.Errorf("%s: %+v", secret, g)
		}
	}
	rows := play(board.Classic, "1263", "2345", "6531", "3157")
	advice, _ := Advise(board.Classic, rows)
	if total := newBrute(board.Classic, fitting(board.Classic, rows)).total(advice.Guess); total != 33 {
		t.Errorf("%s takes %d", advice.Guess, total)
	}
}

func TestAnEndingIsGradedAlikeAloneAndWithinItsGame(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		r, rows := drawGame(t, fourDigitRules(), 7)
		for i, g := range review(t, r, rows) {
			if g.Exact != (g.Before <= 48) {
				t.Fatalf("%+v", g)
			}
			if g.Exact && g.Before <= 10 {
				b := newBrute(r, fitting(r, rows[:i]))
				if n := float64(g.Before); g.Outlook.Guesses != float64(b.total(g.Guess))/n || g.BestOutlook.Guesses != float64(b.fewest(b.all()))/n {
					t.Fatalf("row %d of %v: %+v", i, rows, g)
				}
			}
		}
	})
}

func TestAnOutlookCountsWhatIsLeft(t *testing.T) {
	g := review(t, board.Classic, play(board.Classic, "4271", "1234"))[0]
	// The first guess's parts, but for the win.
	var squares float64
	for _, n := range []float64{360, 1440, 1260, 264, 9, 480, 720, 216, 8, 180, 72, 6, 24} {
		squares += n * n
	}
	if g.Outlook.Worst != 1440 || math.Abs(g.Outlook.Average-squares/5040) > 1e-9 || g.Exact {
		t.Errorf("%+v", g)
	}
}

func TestAVerdictNamesTheGuessThatMatteredMost(t *testing.T) {
	judge := func(secret board.Code, guesses ...board.Code) Verdict {
		return Judge(board.Classic, review(t, board.Classic, play(board.Classic, secret, guesses...)))
	}
	if v := judge("4271", "1234", "1234", "4271", "5678"); v.Turn != Slip || v.Row != 1 || v.Skill != 66 {
		t.Errorf("a repeated guess, and one after the win: %+v", v)
	}
	if v := judge("1564", "0123", "1456", "1564"); v.Turn != Lucky || v.Row != 1 || v.Luck < 60 {
		t.Errorf("four cows: %+v", v)
	}
	if v := judge("4271", "0156"); v.Turn != Unlucky || v.Skill != 100 {
		t.Errorf("one cow: %+v", v)
	}
}

func TestTheSolversOwnGameOpensAsThePlayerDid(t *testing.T) {
	total := 0
	for _, secret := range board.Classic.Codes() {
		rows := Solve(board.Classic, secret, "7295")
		if rows[0].Guess != "7295" || rows[len(rows)-1].Guess != secret {
			t.Fatalf("%s: %v", secret, rows)
		}
		total += len(rows)
	}
	repeats := board.Rules{Digits: 4, Repeats: true, Format: board.Totals}
	if rows := Solve(repeats, "4271", "1111"); total != 26274 || rows[0].Guess == "1111" {
		t.Errorf("%d guesses in all, and %v", total, rows)
	}
}

// BenchmarkEstimate measures the estimate against the exact search, just past the size where that ends:
// by how many guesses it wrongs an optimal guess at most, and any guess at the 99th percentile.
func BenchmarkEstimate(b *testing.B) {
	for _, r := range board.AllRules() {
		b.Run(name(r), func(b *testing.B) {
			s, random := spaceOf(r), rand.New(rand.NewPCG(1, 1))
			var (
				wronged float64
				errors  []float64
			)
			for range 40 {
				_, rows := position(r, s.small()+1, 64, random)
				set := s.list(s.fitting(rows))
				e, price, n := s.endgame(set), s.pricer(set, scale{part: s.effort}), float64(len(set))
				optimal, fewest := e.fewest(e.all())
				best, _ := s.best(set, rows, s.budget())
				guesses := append(slices.Clone(set), optimal)
				for _, p := range s.rank(set, triedIn(rows), 30, math.MaxInt32) {
					guesses = append(guesses, p.guess, pack(r.Random(random)))
				}
				for _, guess := range guesses {
					lost, estimate := float64(e.total(e.all(), guess)-fewest)/n, float64(price(guess)-price(best))/n
					errors = append(errors, estimate-lost)
					if lost == 0 {
						wronged = max(wronged, estimate)
					}
				}
			}
			slices.Sort(errors)
			target(b, wronged, float64(s.doubt()), "guesses-optimal")
			target(b, errors[len(errors)*99/100], float64(s.doubt()), "guesses-p99")
		})
	}
}
