package solver

import (
	"context"
	"errors"
	"io/fs"
	"math/bits"
	"math/rand/v2"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"pgregory.net/rapid"

	"bullpen/assets"
	"bullpen/board"
)

func play(r board.Rules, secret board.Code, guesses ...board.Code) (rows []board.Row) {
	for _, guess := range guesses {
		rows = append(rows, r.Score(secret, guess))
	}
	return rows
}

func drawGame(t *rapid.T, rules []board.Rules, most int) (board.Rules, []board.Row) {
	r := rapid.SampledFrom(rules).Draw(t, "rules")
	// Rapid favours the ends of a range, and a game needs codes from all over it.
	random := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
	secret := r.Random(random)
	var rows []board.Row
	for range rapid.IntRange(1, most).Draw(t, "guesses") {
		rows = append(rows, r.Score(secret, r.Random(random)))
	}
	return r, rows
}

func fitting(r board.Rules, rows []board.Row) []board.Code {
	return slices.DeleteFunc(slices.Clone(r.Codes()), func(c board.Code) bool { return !board.Fits(c, rows) })
}

func count(r board.Rules, rows []board.Row) int { return Counts(r, rows)[len(rows)] }

func fourDigitRules() []board.Rules {
	return slices.DeleteFunc(board.AllRules(), func(r board.Rules) bool { return r.Digits != 4 })
}

func review(tb rapid.TB, r board.Rules, rows []board.Row) []Grade {
	grades, err := Review(context.Background(), r, rows, func(int) {})
	if err != nil {
		tb.Fatal(err)
	}
	return grades
}

func TestTheWorkedExampleLeavesItsCandidates(t *testing.T) {
	for format, want := range map[board.Format][]int{board.Totals: {5040, 216, 72, 3, 1, 1}, board.Positions: {5040, 18, 6, 1, 1, 1}} {
		r := board.Rules{Digits: 4, Format: format}
		rows := play(r, "4271", "1234", "5689", "4270", "1742", "4271")
		for i, g := range review(t, r, rows) {
			if g.Before != want[i] || g.After != want[i+1] || !slices.Equal(Counts(r, rows), want) {
				t.Errorf("%s, row %d: %+v", format, i, g)
			}
		}
	}
}

func TestEveryKernelAgreesWithTheRules(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		r, rows := drawGame(t, board.AllRules(), 3)
		s, guess := spaceOf(r), rows[0].Guess
		left, sizes := fitting(r, rows[1:]), map[class]int{}
		for _, c := range left {
			sizes[classOf(r.Score(c, guess).Answer)]++
		}
		set := s.list(s.fitting(rows[1:]))
		if !slices.EqualFunc(set, left, func(a code, b board.Code) bool { return a.unpack() == b }) {
			t.Fatalf("%d candidates, want %d", len(set), len(left))
		}
		// With a price of size squared for each part, and 7 for a win, one wrong count changes the sum.
		squares, want := make([]float32, 301), float32(0)
		for size := range squares {
			squares[size] = float32(size * size)
		}
		for _, p := range split(r, set, pack(guess)) {
			if len(p.set) != sizes[p.class] {
				t.Fatalf("class %d has %d, want %d", p.class, len(p.set), sizes[p.class])
			}
		}
		set = append(sample(set, 299), pack(guess))[rapid.IntRange(0, 299).Draw(t, "skip"):]
		set = slices.Compact(slices.SortedFunc(slices.Values(set), func(a, b code) int { return slices.Compare(a[:], b[:]) }))
		for _, p := range split(r, set, pack(guess)) {
			want += squares[len(p.set)]
		}
		if got := s.pricer(set, scale{squares, 7})(pack(guess)); got != want+6 {
			t.Fatalf("priced %v, want %v", got, want+6)
		}
	})
}

// strength replays every secret through the strategy, by the rules' own scorer.
func strength(tb testing.TB, r board.Rules) (total, longest int) {
	tree, err := Strategy(r, nil)
	if err != nil {
		tb.Fatal(err)
	}
	for _, secret := range r.Codes() {
		guesses := 1
		for t := tree; t.Guess != secret; guesses++ {
			t = t.Next[r.Score(secret, t.Guess).String()]
		}
		total, longest = total+guesses, max(longest, guesses)
	}
	return total, longest
}

// targets are the most total guesses allowed, in the order of board.AllRules: those of docs/figures.md.
var targets = []int{26274, 55818, 172405, 609286, 19290, 41545, 117280, 412699, 3575, 5242, 2904, 4342}

func TestThreeAndFourDigitStrategiesReachTheirTargets(t *testing.T) {
	for i, r := range board.AllRules() {
		if r.Digits == board.MaxDigits {
			continue
		}
		if total, longest := strength(t, r); total > targets[i] || r == board.Classic && (total != 26274 || longest != 7) {
			t.Errorf("%v: %d guesses in all, and %d at most", r, total, longest)
		}
	}
}

func TestTheBooksFitInAMegabyte(t *testing.T) {
	files, _ := fs.ReadDir(assets.Books, "books")
	var size int64
	for _, f := range files {
		info, _ := f.Info()
		size += info.Size()
	}
	if len(files) != len(board.AllRules()) || size > 1e6 {
		t.Errorf("%d books of %d bytes", len(files), size)
	}
}

func TestASearchWritesTheBookThatItCounts(t *testing.T) {
	skipIfShort(t)
	content, total := Search(board.Classic, Plan{Widths: []int{1}, MaxGuesses: 9}, func(int) {})
	got := 0
	for _, secret := range board.Classic.Codes() {
		set, b := spaceOf(board.Classic).codes, book(content)
		for guess := (code{}); guess != pack(secret); got++ {
			guess = set[0]
			if len(set) > 2 {
				guess = b.guess(4)
			}
			answer, parts := classOf(board.Classic.Score(secret, guess.unpack()).Answer), split(board.Classic, set, guess)
			set = parts[slices.IndexFunc(parts, func(p part) bool { return p.class == answer })].set
			if len(set) > 2 {
				b = b.after(answer)
			}
		}
	}
	if got != total || total < 26274 || total > 26500 {
		t.Errorf("the search says %d and its book gives %d", total, got)
	}
}

func TestTheBookIsFollowedFromAnyEquivalentStart(t *testing.T) {
	total := 0
	for _, secret := range board.Classic.Codes() {
		rows := play(board.Classic, secret, "7295")
		for !rows[len(rows)-1].Cracked() {
			advice, err := Advise(board.Classic, rows)
			if err != nil || !advice.Optimal {
				t.Fatalf("%v: %+v, %v", rows, advice, err)
			}
			rows = append(rows, board.Classic.Score(secret, advice.Guess))
		}
		total += len(rows)
	}
	if total != 26274 {
		t.Errorf("%d guesses in all", total)
	}
}

func isTrue(f Fact, c board.Code) bool {
	in := strings.Contains(string(c), string(board.Code("").With(f.Digit)))
	return map[Claim]bool{In: in, Out: !in, At: c.At(f.Place) == f.Digit, NotAt: c.At(f.Place) != f.Digit}[f.Claim]
}

// smallestProof checks by brute force that some rows rule out every doubt, and that no fewer of all do.
func smallestProof(r board.Rules, all []board.Row, proof []int, doubt func(board.Code) bool) bool {
	ruledOutBy := map[uint]bool{}
	for _, c := range r.Codes() {
		var mask uint
		for i, row := range all {
			if !row.Admits(c) {
				mask |= 1 << i
			}
		}
		ruledOutBy[mask] = ruledOutBy[mask] || doubt(c)
	}
	proves := func(subset uint) bool {
		for mask, isDoubt := range ruledOutBy {
			if isDoubt && mask&subset == 0 {
				return false
			}
		}
		return true
	}
	var given uint
	for _, i := range proof {
		given |= 1 << i
	}
	for subset := range uint(1) << len(all) {
		if bits.OnesCount(subset) < len(proof) && proves(subset) {
			return false
		}
	}
	return proves(given)
}

func TestEachExplanationIsTrueAndSmallest(t *testing.T) {
	skipIfShort(t)
	checked := 0
	rapid.Check(t, func(t *rapid.T) {
		r, rows := drawGame(t, append(fourDigitRules(), board.Rules{Digits: 5, Format: board.Totals}), 7)
		verify := func(rows []board.Row, d Deduction) {
			checked++
			if !smallestProof(r, rows, d.Rows, func(c board.Code) bool { return !isTrue(d.Fact, c) }) {
				t.Fatalf("%+v from %v", d, rows)
			}
		}
		for i, g := range review(t, r, rows) {
			for _, d := range g.Deductions {
				verify(rows[:i+1], d)
			}
		}
		if d, ok := Deduce(r, rows, func(f Fact) bool { return f.Claim == Out }); ok {
			verify(rows, d)
		}
	})
	if checked < 100 {
		t.Errorf("only %d explanations were checked", checked)
	}
}

func TestAContradictionNamesASmallestSetOfRows(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		r, rows := drawGame(t, fourDigitRules(), 6)
		rows[0] = r.Score(rapid.SampledFrom(r.Codes()).Draw(t, "another secret"), rows[0].Guess)
		_, err := Advise(r, rows)
		c, contradicts := errors.AsType[*Contradiction](err)
		if contradicts != (len(fitting(r, rows)) == 0) || contradicts && !smallestProof(r, rows, c.Rows, func(board.Code) bool { return true }) {
			t.Fatalf("%v: %v", rows, err)
		}
	})
	impossible := board.Row{Guess: "1123", Answer: board.Answer{Cows: 1, Marks: "APAA"}}
	if n := count(board.Rules{Digits: 4, Repeats: true, Format: board.Positions}, []board.Row{impossible}); n != 0 {
		t.Errorf("%d codes fit marks in an order that the rules never give", n)
	}
}

func TestGradesOfAGameWithAWastedGuess(t *testing.T) {
	g := review(t, board.Classic, play(board.Classic, "4271", "1234", "1234", "5689", "4270", "4271"))
	for what, ok := range map[string]bool{
		"any first guess is optimal":           g[0].Skill == 100 && g[0].Best.Optimal && !g[0].Better() && g[0].RuledOutBy == -1,
		"216 of 5,040 is a kind answer":        g[0].Luck > 85,
		"a repeated guess has no skill":        g[1].Skill == 0 && g[1].Luck == 50 && g[1].Better() && g[1].RuledOutBy == 0,
		"nothing rules its digits out":         slices.ContainsFunc(g[2].Deductions, func(d Deduction) bool { return d.Fact == Fact{Claim: Out, Digit: 5} }),
		"the last few numbers are listed":      len(g[2].Remaining) == 0 && len(g[3].Remaining) == 3 && slices.Contains(g[3].Remaining, "4271"),
		"finding one of three is a lucky find": g[4].Luck == 83,
	} {
		if !ok {
			t.Errorf("%s: %+v", what, g)
		}
	}
}

func TestAReviewStopsWhenItIsCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	var calls atomic.Int32
	_, err := Review(ctx, board.Classic, play(board.Classic, "4271", "1234", "5678", "9012", "3456", "4270"), func(int) { calls.Add(1); cancel() })
	if !errors.Is(err, context.Canceled) || calls.Load() > 2 {
		t.Errorf("%v after %d rows", err, calls.Load())
	}
}

// skipIfShort keeps a long calculation out of make race, which slows it tenfold.
func skipIfShort(t *testing.T) {
	t.Helper()
	if testing.Short() {
		t.Skip("a long calculation")
	}
}
