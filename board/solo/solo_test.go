package solo

import (
	"errors"
	"math/rand/v2"
	"strings"
	"testing"
	"time"
	_ "time/tzdata"

	"pgregory.net/rapid"

	"bullpen/board"
	"bullpen/board/internal/link"
	"bullpen/board/match"
)

func missed(t *testing.T, g Game, times int) Game {
	t.Helper()
	for range times {
		var err error
		if g, err = g.Guess("1234"); err != nil {
			t.Fatal(err)
		}
	}
	return g
}

func TestNormalAllowsTwentyFiveGuesses(t *testing.T) {
	g := missed(t, Game{Rules: board.Classic, Secret: "4271"}, 24)
	won, _ := g.Guess("4271")
	if outcome, _ := won.Ending(); outcome != board.Win || g.Rows[0].Marks != "" {
		t.Errorf("a right 25th: %q", outcome)
	}
	lost := missed(t, g, 1)
	if outcome, reason := lost.Ending(); outcome != board.Loss || reason != board.OutOfGuesses {
		t.Errorf("a wrong 25th: %q, %q", outcome, reason)
	}
	if _, err := lost.Guess("4271"); !errors.Is(err, match.ErrOver) {
		t.Errorf("a 26th: %v", err)
	}
}

func TestEasyHasColoursAndNoLimitAndIsChosenFirst(t *testing.T) {
	g, _ := Game{Rules: board.Classic, Secret: "4271"}.Choose(Easy)
	if same, err := g.Guess("1123"); !errors.Is(err, board.ErrRepeat) || len(same.Rows) > 0 {
		t.Errorf("a repeating guess: %v", err)
	}
	g = missed(t, g, 100)
	if g.over() || g.Rows[0].Answer != (board.Answer{Bulls: 1, Cows: 2, Marks: "PEAP"}) {
		t.Errorf("got %+v", g.Rows[0])
	}
	if _, err := g.Choose(Normal); !errors.Is(err, ErrBegun) {
		t.Errorf("a late choice: %v", err)
	}
}

func TestTheDailyNumber(t *testing.T) {
	for day, want := range map[Day]board.Code{1: "2796", 2: "4827", 3: "2039"} {
		if got := day.Secret(); got != want {
			t.Errorf("day %d: got %s, want %s", day, got, want)
		}
	}
	if Day(5041).Secret() == Day(1).Secret() {
		t.Error("the second cycle repeats the first")
	}
}

func TestTheDayChangesAt21UTCInEveryZone(t *testing.T) {
	for _, c := range []struct {
		zone, midnight string // the local time of 21:00 UTC
		day            Day    // that then begins
	}{
		{"UTC", "2025-12-31 21:00", 1}, {"UTC", "2025-12-30 21:00", 0}, {"UTC", "2025-12-29 21:00", -1},
		{"Europe/Moscow", "2026-01-02 00:00", 2},
		{"America/New_York", "2026-03-07 16:00", 67}, {"America/New_York", "2026-03-08 17:00", 68},
		{"America/New_York", "2026-11-01 16:00", 306},
		{"Europe/Madrid", "2026-03-29 23:00", 89}, {"Europe/Madrid", "2026-10-25 22:00", 299},
		{"Australia/Lord_Howe", "2026-04-05 07:30", 95}, {"Australia/Lord_Howe", "2026-10-04 08:00", 277},
		{"Asia/Kathmandu", "2028-02-29 02:45", 790},
	} {
		zone, _ := time.LoadLocation(c.zone)
		at, _ := time.ParseInLocation("2006-01-02 15:04", c.midnight, zone)
		if DayAt(at) != c.day || DayAt(at.Add(-time.Second)) != c.day-1 || !c.day.Start().Equal(at) || DayOn(c.day.Start().Date()) != c.day {
			t.Errorf("%s in %s: day %d, a second after day %d", c.midnight, c.zone, DayAt(at), DayAt(at.Add(-time.Second)))
		}
	}
}

func TestStreaks(t *testing.T) {
	kinds := map[rune]Daily{
		'W': {Outcome: board.Win, Guesses: 6}, 'L': {Outcome: board.Loss, Guesses: 25}, 'G': {Outcome: board.Loss},
		'E': {Easy: true, Outcome: board.Win, Guesses: 40}, 'e': {Easy: true, Guesses: 1}, 'b': {Guesses: 2}, 'n': {},
	}
	// A letter a day, and the last is today. A dot is a day not played.
	for days, want := range map[string][4]int{ // played, won, streak, best
		".": {}, "W": {1, 1, 1, 1}, "WWW": {3, 3, 3, 3}, "WW.": {2, 2, 2, 2}, "WWb": {2, 2, 2, 2},
		"WW..": {2, 2, 0, 2}, "WW.W": {3, 3, 1, 2}, "WWL": {3, 2, 0, 2}, "WWG": {3, 2, 0, 2}, "WLWWW": {5, 4, 3, 3},
		"WWE": {2, 2, 0, 2}, "WWe": {2, 2, 0, 2}, "WEW": {2, 2, 1, 1},
		"WWb.": {2, 2, 2, 2}, "WWb..": {2, 2, 0, 2}, "WWn.": {2, 2, 0, 2}, "WWe.": {2, 2, 0, 2},
	} {
		dailies := map[Day]Daily{}
		for i, letter := range days {
			if d, ok := kinds[letter]; ok {
				dailies[Day(i+1)] = d
			}
		}
		s := Tally(dailies, Day(len(days)))
		if got := [4]int{s.Played, s.Won, s.Streak, s.Best}; got != want || s.WinsIn[6] != s.Won || s.Won > 0 && s.Average() != 6 {
			t.Errorf("%s: got %+v, want %v", days, s, want)
		}
	}
}

func TestOneSecretHasManyLinksAndNoneShowsIt(t *testing.T) {
	random, links := rand.New(rand.NewPCG(1, 1)), map[string]bool{}
	for range 200 {
		c, _ := NewChallenge(board.Classic, "4271", random)
		links[c.Link()] = true
		if strings.Contains(c.Link(), "4271") {
			t.Error(c.Link())
		}
	}
	if len(links) != 200 {
		t.Errorf("%d different links", len(links))
	}
}

func drawChallenge(t *rapid.T) Challenge {
	rules := rapid.SampledFrom(board.DuelRules()).Draw(t, "rules")
	return Challenge{rules, rapid.SampledFrom(rules.Codes()).Draw(t, "secret"), rapid.Uint32Max(1<<nonceBits-1).Draw(t, "nonce")}
}

func TestALinkIsFoundHoweverItIsPassedOn(t *testing.T) {
	cyrillic := strings.NewReplacer("A", "А", "B", "В", "C", "С", "E", "Е", "H", "Н", "K", "К", "M", "М", "P", "Р", "T", "Т", "X", "Х", "Y", "У", "0", "О", "3", "З")
	rapid.Check(t, func(t *rapid.T) {
		want := drawChallenge(t)
		link := want.Link()
		code := strings.TrimPrefix(link, Scheme)
		for _, text := range []string{
			link, link + "/", code, strings.ToLower(link), strings.ToUpper(link), strings.ReplaceAll(code, "-", ""),
			"Hi! Try «" + link + "». Good luck", "(" + link + ")", "[12:01] Ann: <" + link + ">.", "'" + code + "',",
			link[:17] + "\r\n> " + link[17:], link[:17] + "%0A" + link[17:], link[:17] + "\u200b\u00ad" + link[17:],
			strings.ReplaceAll(code, "-", " – "), strings.NewReplacer("0", "O", "1", "l").Replace(code),
			cyrillic.Replace(code), "угадай" + strings.ToLower(cyrillic.Replace(code)),
		} {
			if got, err := FindChallenge(text); err != nil || got != want {
				t.Fatalf("%q: got %+v, %v", text, got, err)
			}
		}
	})
}

func TestADamagedLinkSaysSoAndNeverOpensAnotherNumber(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		want := drawChallenge(t)
		code := strings.TrimPrefix(want.Link(), Scheme)
		for i := range len(code) - 1 {
			damaged := []string{code[:i] + code[i+1:], code[:i] + code[i+1:i+2] + code[i:i+1] + code[i+2:], code[:i] + code[i:i+1] + code[i:]}
			for _, r := range link.Alphabet {
				damaged = append(damaged, code[:i]+string(r)+code[i+1:])
			}
			for _, text := range append(damaged, code[:i]) {
				if got, err := FindChallenge(Scheme + text); got != want && !errors.Is(err, ErrDamagedLink) {
					t.Fatalf("%s: got %+v, %v", text, got, err)
				}
			}
		}
	})
	for text, want := range map[string]error{
		"": ErrNoLink, "see you at 12:30": ErrNoLink, "hots": ErrNoLink, "B7QK-22X9-AAAA-AAA": ErrDamagedLink, "B7QK22X9AAAAAAAA": ErrDamagedLink,
		"bullpen://B00J-EB6J-8PD8-H4V4": ErrDamagedLink, // with the scheme's N, it has a good checksum
	} {
		if _, err := FindChallenge(text); !errors.Is(err, want) {
			t.Errorf("%q: got %v", text, err)
		}
	}
	if _, err := FindChallenge(link.Write(link.Puzzle+1, 0)); !errors.Is(err, ErrNewerLink) {
		t.Errorf("a later version: %v", err)
	}
}

func FuzzLink(f *testing.F) {
	f.Add(Challenge{board.Classic, "4271", 5}.Link())
	f.Add("bullpen://\xff====%%0A")
	f.Fuzz(func(t *testing.T, text string) {
		if c, err := FindChallenge(text); err == nil && c.Rules.Check(c.Secret) != nil {
			t.Errorf("got %+v", c)
		}
	})
}
