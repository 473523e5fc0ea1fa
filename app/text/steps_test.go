package text

import (
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"bullpen/board"
	"bullpen/board/reason"
)

func told(l Language, secret board.Code, guesses ...board.Code) string {
	var (
		rows  []board.Row
		words []string
	)
	for _, guess := range guesses {
		rows = append(rows, board.Classic.Score(secret, guess))
	}
	for _, r := range In(l).Steps(slices.Concat(reason.Game(board.Classic, rows)...)) {
		words = append(words, r.Words)
	}
	return strings.Join(words, "\n")
}

func TestLikeFactsAreJoinedAndACountIsExplained(t *testing.T) {
	for l, want := range map[Language][2]string{
		English: {"5, 6, 7 and 8 are not in the secret", "outside them are 0 and 9. So exactly one of 0 and 9 is in the secret"},
		"ru":    {"цифр 5, 6, 7 и 8 нет", "из цифр 0 и 9 в тайном числе есть ровно одна"},
		"es":    {"5, 6, 7 y 8 no están", "exactamente uno de los dígitos 0 y 9 está"},
	} {
		if got := told(l, "1239", "5678"); !strings.Contains(got, want[0]) {
			t.Errorf("%s: %s", l, got)
		}
		if got := told(l, "1259", "1234", "5678"); !strings.Contains(got, want[1]) {
			t.Errorf("%s: %s", l, got)
		}
	}
}

func TestEveryKindOfStepMakesWholeSentencesThatNameWhatItFinds(t *testing.T) {
	var (
		broken = regexp.MustCompile(`^\P{L}*$|^\p{Ll}|[^.?]$|<no value>|{{|  | [,.]|[,:]\.|\.\.`)
		random = rand.New(rand.NewPCG(1, 1))
		seen   = map[reason.Kind]bool{}
	)
	catalogs := map[Language]*Catalog{}
	for _, l := range Languages {
		catalogs[l] = In(l)
	}
	for game := range 400 {
		r := board.AllRules()[game%8]
		secret, rows := r.Random(random), []board.Row(nil)
		for range 6 {
			rows = append(rows, r.Score(secret, r.Random(random)))
		}
		for _, s := range slices.Concat(reason.Game(r, rows)...) {
			seen[s.Kind] = true
			for l, c := range catalogs {
				remarks := c.Step(s)
				for _, remark := range append(remarks, c.Look([]reason.Step{s})) {
					if broken.MatchString(remark.Words) {
						t.Fatalf("%s, %s: %q", l, s.Kind, remark.Words)
					}
				}
				last := remarks[len(remarks)-1]
				unsaid := func(f reason.Fact) bool { return !strings.Contains(last.Words, string(rune('0'+f.Digit))) }
				if slices.ContainsFunc(s.Found, unsaid) || !slices.Equal(last.Rows, s.Rows()) {
					t.Fatalf("%s: %+v is told as %+v", l, s, last)
				}
			}
		}
	}
	for _, kind := range reason.Kinds {
		if !seen[kind] {
			t.Errorf("no game has a step of the kind %s", kind)
		}
	}
}

func TestAnObjectionStartsFromWhatTheRowSays(t *testing.T) {
	byPosition := board.Rules{Digits: 4, Format: board.Positions}
	for _, c := range []struct {
		rules  board.Rules
		number board.Code
		want   string
	}{
		{board.Classic, "5689", "Row 1 holds three of the secret’s digits. But 5689 has none of that row’s digits."},
		{board.Classic, "1239", "Row 1 has one digit in the right place. But 1239 has three digits in the same place as that row."},
		{board.Classic, "2149", "Row 1 has one digit in the right place. But 2149 has no digit in the same place as that row."},
		{byPosition, "4213", "Row 1 marks its third digit, 3, as absent. 4213 does not agree with that."},
	} {
		if got := In(English).Objection([]board.Row{c.rules.Score("4271", "1234")}, 0, c.number); got != c.want {
			t.Errorf("got %q, want %q", got, c.want)
		}
	}
}
