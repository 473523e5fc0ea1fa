package reason

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"bullpen/board"
	"bullpen/board/notepad"
	"bullpen/board/solver"
)

func play(r board.Rules, secret board.Code, guesses ...board.Code) (rows []board.Row) {
	for _, guess := range guesses {
		rows = append(rows, r.Score(secret, guess))
	}
	return rows
}

// seeded plays a game at a level, and returns its rows but for the win.
func seeded(r board.Rules, level solver.Level, random *rand.Rand) (rows []board.Row) {
	for secret := r.Random(random); ; {
		guess, _ := level.Guess(solver.Race{Rules: r, Mine: rows}, random)
		if guess == secret {
			return rows
		}
		rows = append(rows, r.Score(secret, guess))
	}
}

func isTrue(f Fact, c board.Code) bool {
	in := strings.Count(string(c), fmt.Sprint(f.Digit)) > f.Copy
	switch f.Claim {
	case solver.In:
		return in
	case solver.Out:
		return !in
	}
	return (c.At(f.Place) == f.Digit) == (f.Claim == solver.At)
}

func allTrue(facts []Fact, g *Group, c board.Code) bool {
	if slices.ContainsFunc(facts, func(f Fact) bool { return !isTrue(f, c) }) {
		return false
	}
	return g == nil || g.Count == len(slices.DeleteFunc(slices.Clone(g.Digits), func(d board.Digit) bool { return !strings.Contains(string(c), fmt.Sprint(d)) }))
}

// A checker follows steps by brute force, as a reader who takes nothing on trust.
type checker struct {
	rapid.TB
	rules board.Rules
	rows  []board.Row
	seen  map[Kind]int
}

// follow checks that each step is given only what has been shown, and finds only what follows from that
// and the rows that it reads. left is the codes that all that has been shown so far allows.
func (k checker) follow(steps []Step, left []board.Code) []board.Code {
	for _, s := range steps {
		k.seen[s.Kind]++
		for _, i := range s.Bare {
			if k.rows[i].Bulls > 0 {
				k.Fatalf("%v: row %d has a bull: %+v", k.rows, i, s)
			}
			left = slices.DeleteFunc(left, func(c board.Code) bool { return k.rules.Score(c, k.rows[i].Guess).Bulls > 0 })
		}
		if i := slices.IndexFunc(left, func(c board.Code) bool { return !allTrue(s.Given, s.Using, c) }); i >= 0 {
			k.Fatalf("%v: nothing before has ruled out %s: %+v", k.rows, left[i], s)
		}
		if s.Kind == Case {
			k.follow(s.Then, slices.DeleteFunc(slices.Clone(left), func(c board.Code) bool { return !isTrue(s.Suppose, c) }))
			if !s.Then[len(s.Then)-1].Clash() || len(s.Found) != 1 || isTrue(s.Found[0], left[0]) == isTrue(s.Suppose, left[0]) {
				k.Fatalf("%v: the case proves nothing: %+v", k.rows, s)
			}
		} else {
			k.check(s)
		}
		left = slices.DeleteFunc(left, func(c board.Code) bool { return !allTrue(s.Found, s.Group, c) })
	}
	return left
}

func (k checker) check(s Step) {
	var read []board.Row
	for _, i := range s.Read {
		read = append(read, k.rows[i])
	}
	for _, c := range k.rules.Codes() {
		if board.Fits(c, read) && allTrue(s.Given, s.Using, c) && (s.Clash() || !allTrue(s.Found, s.Group, c)) {
			k.Fatalf("%v: %s is against %+v", k.rows, c, s)
		}
	}
	if want, ok := k.counts(s, read); ok && want != s.Counts {
		k.Fatalf("%v: the counts are %v: %+v", k.rows, want, s)
	}
}

// counts returns the figures that a step's words may quote from single rows.
func (k checker) counts(s Step, read []board.Row) (counts [2]int, quoted bool) {
	count, ok := map[Kind]func(board.Row) int{
		RowDigits: held, Compare: held, CompareGroup: held, RowBulls: bulls, CompareBulls: bulls, RowCows: func(r board.Row) int { return r.Cows },
	}[s.Kind]
	for i := 0; ok && i < len(read); i++ {
		counts[i] = count(read[i])
	}
	return counts, ok
}

func held(r board.Row) int  { return r.Bulls + r.Cows }
func bulls(r board.Row) int { return r.Bulls }

func drawGame(t *rapid.T) (board.Rules, []board.Row) {
	random := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
	r := board.Rules{Digits: 4, Repeats: random.IntN(3) == 0, Format: board.Totals}
	if random.IntN(4) == 0 {
		r.Format = board.Positions
	}
	if random.IntN(16) == 0 {
		r.Digits = 5
	}
	return r, seeded(r, solver.Levels[random.IntN(2)], random)
}

func TestEveryStepOfAGameFollowsAndNoneIsMissing(t *testing.T) {
	seen := map[Kind]int{}
	rapid.Check(t, func(t *rapid.T) {
		r, rows := drawGame(t)
		left := slices.Clone(r.Codes())
		for i, steps := range Game(r, rows) {
			left = checker{t, r, rows[:i+1], seen}.follow(steps, left)
			for _, f := range solver.Facts(r, rows[:i+1]) {
				if f.Claim != solver.NotAt && slices.ContainsFunc(left, func(c board.Code) bool { return !isTrue(Fact{Fact: f}, c) }) {
					t.Fatalf("%v: no step shows %+v", rows[:i+1], f)
				}
			}
		}
	})
	if len(seen) < len(Kinds)-2 {
		t.Errorf("only these kinds were checked: %v", seen)
	}
}

func TestHintsFollowFromTheNotesAndComeToAnEnd(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		r, rows := drawGame(t)
		rows = rows[:rapid.IntRange(0, len(rows)).Draw(t, "rows")]
		// Notes of guesswork: some are proven, and the rest must not be built on.
		guesswork := r.Codes()[rapid.IntRange(0, 5039).Draw(t, "notes")]
		noted := func(f solver.Fact) bool { return f.Digit%2 == 0 && isTrue(Fact{Fact: f}, guesswork) }
		fitting := slices.DeleteFunc(slices.Clone(r.Codes()), func(c board.Code) bool { return !board.Fits(c, rows) })
		left := slices.Clone(r.Codes())
		for _, f := range (facts{[2]mask{everyDigit, levels(r.Digits)}, [2]mask{everyDigit, levels(r.Digits)}}).list() {
			if noted(f.Fact) && !slices.ContainsFunc(fitting, func(c board.Code) bool { return !isTrue(f, c) }) {
				left = slices.DeleteFunc(left, func(c board.Code) bool { return !isTrue(f, c) })
			}
		}
		var told []Step
		for steps := Hint(r, rows, noted, nil); steps != nil; steps = Hint(r, rows, noted, told) {
			left, told = checker{t, r, rows, map[Kind]int{}}.follow(steps, left), append(told, steps...)
			if len(told) > 100 {
				t.Fatalf("%v: the hints go round: %+v", rows, steps)
			}
		}
		if len(fitting) == 1 && len(left) != 1 {
			t.Fatalf("%v: the hints leave %d numbers", rows, len(left))
		}
	})
}

func TestANoteIsRefutedOnlyIfNoNumberFitsItAndAlwaysIfItDeniesADigit(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		r, rows := drawGame(t)
		note := solver.Fact{Claim: rapid.SampledFrom([]solver.Claim{solver.In, solver.Out, solver.At, solver.NotAt}).Draw(t, "claim")}
		note.Digit = board.Digit(rapid.IntRange(0, 9).Draw(t, "digit"))
		if note.Claim == solver.At || note.Claim == solver.NotAt {
			note.Place = rapid.IntRange(0, r.Digits-1).Draw(t, "place")
		}
		holds := func(c board.Code) bool { return isTrue(Fact{Fact: note}, c) }
		possible := slices.ContainsFunc(r.Codes(), func(c board.Code) bool { return holds(c) && board.Fits(c, rows) })
		wrong, steps := Refute(r, rows, func(f solver.Fact) bool { return f == note })
		if steps == nil {
			if !possible && note.Claim != solver.At { // that a digit is not at a place may take more than a step can show
				t.Fatalf("%+v stands against %v", note, rows)
			}
			return
		}
		if left := (checker{t, r, rows, map[Kind]int{}}).follow(steps, slices.Clone(r.Codes())); wrong != note || slices.ContainsFunc(left, holds) {
			t.Fatalf("%v: %+v does not refute %+v", rows, steps, note)
		}
	})
}

func TestTheStepsThatAPersonTakes(t *testing.T) {
	for _, c := range []struct {
		secret  board.Code
		guesses []board.Code
		want    string
	}{
		{"1259", []board.Code{"1234", "5678"}, "count [0 1] [] &{[0 9] 1}"},
		{"1290", []board.Code{"5678"}, "row-digits [0] [{{out 5 0} 0} {{out 6 0} 0} {{out 7 0} 0} {{out 8 0} 0}] <nil>"},
		{"5190", []board.Code{"1234", "1235"}, "compare [0 1] [{{out 4 0} 0} {{in 5 0} 0}] <nil>"},
	} {
		steps := Hint(board.Classic, play(board.Classic, c.secret, c.guesses...), func(solver.Fact) bool { return false }, nil)
		if s := steps[0]; len(steps) != 1 || fmt.Sprint(s.Kind, " ", s.Rows(), s.Found, s.Group) != c.want {
			t.Errorf("%v: %+v", c.guesses, steps)
		}
	}
}

func TestWithFewNumbersLeftAHintDoesNotRuleOutPlaces(t *testing.T) {
	rows := play(board.Classic, "4271", "1234", "5689", "4270")
	if steps := Hint(board.Classic, rows, func(f solver.Fact) bool { return f.Claim != solver.NotAt }, nil); steps != nil {
		t.Errorf("%+v", steps)
	}
}

// BenchmarkReasons plays seeded games at the club level, and asks for a hint after each row, with notes of
// all that the rows before it proved and all that the game notes itself. It reports the shares of those positions
// whose hint tries no case, tries one, and can only cite rows; the rest have nothing new. It also times the steps of long games.
func BenchmarkReasons(b *testing.B) {
	for _, r := range board.AllRules() {
		b.Run(strings.TrimSuffix(solver.BookName(r), ".book"), func(b *testing.B) {
			var (
				random        = rand.New(rand.NewPCG(1, 1))
				hardest       = map[Kind]float64{}
				all           float64
				slowest, hint time.Duration
			)
			for range 1000 {
				rows := seeded(r, solver.Club, random)
				for n := 1; n <= len(rows); n++ {
					before, auto := solver.Facts(r, rows[:n-1]), notepad.Auto(rows[:n])
					all++
					if steps := Hint(r, rows[:n], func(f solver.Fact) bool { return slices.Contains(before, f) || Noted(auto, f) }, nil); steps != nil {
						hardest[slices.MaxFunc(steps, func(a, b Step) int { return slices.Index(Kinds, a.Kind) - slices.Index(Kinds, b.Kind) }).Kind]++
						hardest[""]++
					}
				}
			}
			for range 100 {
				rows, start := seeded(r, solver.Novice, random), time.Now()
				Game(r, rows)
				slowest = max(slowest, time.Since(start))
				for n := range len(rows) + 1 {
					start, none := time.Now(), func(solver.Fact) bool { return false }
					Refute(r, rows[:n], none)
					Hint(r, rows[:n], none, nil)
					hint = max(hint, time.Since(start))
				}
			}
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(100*(hardest[""]-hardest[Case]-hardest[Search])/all, "%-direct")
			b.ReportMetric(100*hardest[Case]/all, "%-case")
			b.ReportMetric(100*hardest[Search]/all, "%-cited")
			b.ReportMetric(slowest.Seconds()*1000, "ms-game")
			b.ReportMetric(hint.Seconds()*1000, "ms-hint")
			if limit := map[int]time.Duration{3: 100 * time.Millisecond, 4: 100 * time.Millisecond, 5: time.Second}[r.Digits]; max(slowest, hint) > limit {
				b.Errorf("a game took %v and a hint %v, over the target of %v", slowest, hint, limit)
			}
		})
	}
}
