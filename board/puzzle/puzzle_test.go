package puzzle

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"bullpen/board"
	"bullpen/board/reason"
	"bullpen/board/solo"
	"bullpen/board/solver"
)

func drawName(t *rapid.T) Name {
	return Name{
		rapid.SampledFrom(board.AllRules()).Draw(t, "rules"), rapid.SampledFrom(Levels).Draw(t, "level"),
		Seed(rapid.Uint64Max(uint64(Seeds-1)).Draw(t, "seed")),
	}
}

func fitting(r board.Rules, rows []board.Row) []board.Code {
	return slices.DeleteFunc(slices.Clone(r.Codes()), func(c board.Code) bool { return !board.Fits(c, rows) })
}

func TestOneNumberFitsNoRowIsIdleAndTheSolutionSpellsIt(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		n := drawName(t)
		p := n.Make()
		if got := fitting(n.Rules, p.Rows); !slices.Equal(got, []board.Code{p.Secret}) || board.Tried(p.Rows, p.Secret) {
			t.Fatalf("%v fit %+v", got, p)
		}
		for i := range p.Rows {
			if len(fitting(n.Rules, slices.Delete(slices.Clone(p.Rows), i, i+1))) == 1 {
				t.Fatalf("row %d of %+v is idle", i, p)
			}
		}
		solution, spelled := reason.Solution(n.Rules, p.Rows), make([]byte, n.Rules.Digits)
		for _, s := range solution {
			for _, f := range s.Found {
				if f.Claim == solver.At {
					spelled[f.Place] = '0' + byte(f.Digit)
				}
			}
		}
		if board.Code(spelled) != p.Secret {
			t.Fatalf("the solution of %+v spells %q", p, spelled)
		}
		needs := reason.Marks
		for _, s := range solution {
			if s.Kind.Harder(needs) {
				needs = s.Kind
			}
		}
		compares := needs.Harder(reason.NoPlace)
		if n.Rules.Format == board.Totals && ((needs == reason.Case) != (n.Level == Hard) || compares == (n.Level == Easy)) ||
			n.Rules.Format == board.Positions && needs.Harder(reason.Count) == (n.Level == Easy) {
			t.Fatalf("%+v needs %s", n, needs)
		}
	})
}

func spell(n Name) string {
	p := n.Make()
	words := n.Link() + " " + string(p.Secret)
	for _, row := range p.Rows {
		words += " " + string(row.Guess) + "=" + row.String()
	}
	return words
}

// Links that players have sent hold only a name. If this fails, they now open other puzzles.
func TestANameMakesTheSamePuzzleForGood(t *testing.T) {
	for want, sets := range map[string][]board.Rules{"61c2bea111e5baa8": board.DuelRules(), "0ceb8be961e21979": board.AllRules()[linkedRules:]} {
		sum := sha256.New()
		for _, r := range sets {
			for _, level := range Levels {
				for seed := range Seed(8) {
					_, _ = fmt.Fprintln(sum, spell(Name{r, level, seed}))
				}
			}
		}
		if got := fmt.Sprintf("%.8x", sum.Sum(nil)); got != want {
			t.Errorf("the puzzles' digest is %s, and not %s", got, want)
		}
	}
	if got := spell(OfDay(363)); got != "bullpen://C1G0-0001-DCJN-0ZZ3 7632 5860=0b1c 9204=0b1c 2478=0b2c 9158=0b0c 0728=0b2c" {
		t.Errorf("the puzzle of day 363 is %s", got)
	}
}

func TestALinkGivesItsNameBack(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		n := drawName(t)
		if got, ok := Find("Try «" + strings.ToLower(n.Link()) + "»!"); !ok || got != n {
			t.Fatalf("%s gives %+v", n.Link(), got)
		}
		if _, err := solo.FindChallenge(n.Link()); !errors.Is(err, solo.ErrNewerLink) {
			t.Fatalf("a reader of challenges says %v", err)
		}
	})
	challenge, _ := solo.NewChallenge(board.Classic, "1234", rand.New(rand.NewPCG(1, 1)))
	if n, ok := Find(challenge.Link()); ok {
		t.Errorf("a challenge is read as %+v", n)
	}
	if OfDay(363).Day() != 363 || (Name{board.Classic, Medium, 363}).Day() != 0 || (Name{board.Classic, Hard, OfDay(363).Seed}).Day() != 0 {
		t.Error("a day's puzzle is not told from others")
	}
}

func FuzzFind(f *testing.F) {
	f.Add(OfDay(1).Link())
	f.Fuzz(func(t *testing.T, text string) {
		if n, ok := Find(text); ok {
			if again, _ := Find(n.Link()); again != n || n.Rules.Validate() != nil {
				t.Errorf("%+v comes back as %+v", n, again)
			}
		}
	})
}

func TestTheRatingFollowsThePlayer(t *testing.T) {
	for limit, want := range map[int]Level{0: Easy, 1: Medium, 2: Hard} {
		r, suited, random := Start, map[Level]int{}, rand.New(rand.NewPCG(1, 1))
		for tried := range 200 { // a player who solves every puzzle below a level, and half of those at it
			n := Name{Rules: board.Classic, Level: r.Suits(board.Classic)}
			level := slices.Index(Levels, n.Level)
			r = r.After(n, level < limit || level == limit && random.IntN(2) == 0, tried)
			suited[n.Level]++
		}
		if suited[want] < 170 {
			t.Errorf("%s: the rating ends at %d, after %v", want, r, suited)
		}
	}
	easy, hard := Name{Rules: board.Classic, Level: Easy}, Name{Rules: board.Classic, Level: Hard}
	if up, down, floor := Rating(2500).After(easy, true, 99), Rating(400).After(hard, false, 99), Rating(100).After(easy, false, 0); up != 2501 || down != 399 || floor != 100 {
		t.Errorf("results that were sure give %d, %d and %d", up, down, floor)
	}
}

// BenchmarkMake reports the average and the slowest of 300 puzzles, a hundred at each level.
func BenchmarkMake(b *testing.B) {
	for _, r := range board.AllRules() {
		b.Run(strings.TrimSuffix(solver.BookName(r), ".book"), func(b *testing.B) {
			var all, slowest time.Duration
			for seed := range Seed(300) {
				start := time.Now()
				Name{r, Levels[seed%3], seed}.Make()
				all, slowest = all+time.Since(start), max(slowest, time.Since(start))
			}
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(all.Seconds()*1000/300, "ms")
			b.ReportMetric(slowest.Seconds()*1000, "ms-slowest")
			if slowest > 250*time.Millisecond {
				b.Errorf("the slowest took %v", slowest)
			}
		})
	}
}
