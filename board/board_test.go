package board

import (
	"errors"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func TestCodesHaveFourOrFiveDigitsAndMayStartWithZero(t *testing.T) {
	if err := (Rules{5, true, Totals}).Check("00417"); err != nil {
		t.Errorf("00417 refused: %v", err)
	}
	for digits, want := range map[int]error{2: ErrDigits, 3: nil, 4: nil, 5: nil, 6: ErrDigits} {
		if got := (Rules{digits, false, Totals}).Validate(); !errors.Is(got, want) {
			t.Errorf("%d digits: got %v, want %v", digits, got, want)
		}
	}
	if got := (Rules{4, false, "colours"}).Validate(); !errors.Is(got, ErrFormat) {
		t.Errorf("unknown format: got %v", got)
	}
}

func TestCodeCounts(t *testing.T) {
	for i, r := range AllRules() {
		codes, want := r.Codes(), []int{5040, 10000, 30240, 100000, 5040, 10000, 30240, 100000, 720, 1000, 720, 1000}[i]
		if len(slices.Compact(slices.Clone(codes))) != want || !slices.IsSorted(codes) {
			t.Errorf("%v: %d codes, want %d different ones in order", r, len(codes), want)
		}
		for _, c := range codes {
			if err := r.Check(c); err != nil {
				t.Fatalf("%v lists %s: %v", r, c, err)
			}
		}
	}
}

func TestObviousSecretsAreLegal(t *testing.T) {
	if err := errors.Join(Classic.Check("0123"), Rules{4, true, Totals}.Check("1111")); err != nil {
		t.Error(err)
	}
}

func TestWorkedExamples(t *testing.T) {
	for _, c := range []struct {
		secret, guess Code
		want          Answer
	}{
		{"11234", "43211", Answer{1, 4, "PPEPP"}},
		{"11234", "51111", Answer{1, 1, "AEPAA"}},
		{"21345", "11678", Answer{1, 0, "AEAAA"}},
		{"4271", "1234", Answer{1, 2, "PEAP"}},
		{"4271", "5689", Answer{0, 0, "AAAA"}},
		{"4271", "4270", Answer{3, 0, "EEEA"}},
		{"4271", "1742", Answer{0, 4, "PPPP"}},
		{"4271", "4271", Answer{4, 0, "EEEE"}},
	} {
		if got := (Rules{len(c.secret), true, Positions}).Score(c.secret, c.guess); got.Answer != c.want {
			t.Errorf("%s against %s: got %+v, want %+v", c.guess, c.secret, got.Answer, c.want)
		}
	}
}

// naive marks a guess by crossing digits out, as on paper.
func naive(secret, guess Code) (marks [MaxDigits]byte, bulls, cows int) {
	var left [MaxDigits]byte
	copy(left[:], secret)
	for i := range len(guess) {
		marks[i] = 'A'
		if left[i] == guess[i] {
			left[i], marks[i] = 'x', 'E'
			bulls++
		}
	}
	for i := range len(guess) {
		for j := 0; j < len(guess) && marks[i] == 'A'; j++ {
			if left[j] == guess[i] {
				left[j], marks[i] = 'x', 'P'
				cows++
			}
		}
	}
	return marks, bulls, cows
}

func agree(t *testing.T, secret, guess Code) {
	marks, bulls, cows := mark(secret, guess)
	if m, b, c := naive(secret, guess); m != marks || b != bulls || c != cows {
		t.Fatalf("%s against %s: got %s %d %d, want %s %d %d", guess, secret, marks, bulls, cows, m, b, c)
	}
	if bulls == len(guess)-1 && cows == 1 {
		t.Fatalf("%s against %s is one bull short with a cow", guess, secret)
	}
}

func TestAgreesWithNaiveScorerOnEveryFourDigitPair(t *testing.T) {
	t.Parallel()
	codes := Rules{4, true, Totals}.Codes()
	for _, secret := range codes {
		for _, guess := range codes {
			agree(t, secret, guess)
		}
	}
}

func TestAgreesWithNaiveScorerOnFiveDigitSample(t *testing.T) {
	t.Parallel()
	r, random := Rules{5, true, Totals}, rand.New(rand.NewPCG(1, 2))
	for range 2_000_000 {
		agree(t, r.Random(random), r.Random(random))
	}
}

func TestAnswersCarryMarksOnlyByPosition(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		r := rapid.SampledFrom(AllRules()).Draw(t, "rules")
		code := rapid.SampledFrom(r.Codes())
		secret := code.Draw(t, "secret")
		row := r.Score(secret, code.Draw(t, "guess"))
		if (row.Marks != "") != (r.Format == Positions) || !row.Admits(secret) {
			t.Fatalf("row %+v", row)
		}
		if got, err := r.ParseAnswer(strings.ToLower(row.String())); err != nil || got != row.Answer {
			t.Fatalf("%v parsed as %v, %v", row.Answer, got, err)
		}
	})
}

func TestMalformedAnswersAreRefused(t *testing.T) {
	for format, texts := range map[Format][]string{
		Totals:    {"", "PEAP", "3b2c", "1b", "-b1c", "1c2b", "1b2c "},
		Positions: {"", "1b2c", "PEA", "PEAPP", "PXAP"},
	} {
		for _, text := range texts {
			if _, err := (Rules{4, false, format}).ParseAnswer(text); !errors.Is(err, errAnswer) {
				t.Errorf("%q by %s: got %v", text, format, err)
			}
		}
	}
}

func TestKeysShowTheBestMark(t *testing.T) {
	r := Rules{4, false, Positions}
	got := KeyMarks([]Row{r.Score("4271", "1234"), r.Score("4271", "2561")})
	if want := [10]Mark{1: Exact, 2: Exact, 3: Absent, 4: Present, 5: Absent, 6: Absent}; got != want {
		t.Errorf("got %v, want %v", got, want)
	}
	if got := KeyMarks([]Row{Classic.Score("4271", "5689")}); got != [10]Mark{} {
		t.Errorf("totals coloured the keys: %v", got)
	}
}

func TestMalformedGuessesNameTheReason(t *testing.T) {
	for code, want := range map[Code]error{
		"": ErrLength, "123": ErrLength, "12345": ErrLength, "1231": ErrRepeat, "12a4": ErrNotDigit, "12 4": ErrNotDigit, "１２３４": ErrNotDigit,
	} {
		if got := Classic.Check(code); !errors.Is(got, want) {
			t.Errorf("%q: got %v, want %v", code, got, want)
		}
	}
	rows := []Row{Classic.Score("4271", "1234")}
	if !Tried(rows, "1234") || Tried(rows, "1243") {
		t.Error("Tried does not tell an old guess from a new one")
	}
}
