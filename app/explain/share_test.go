package explain

import (
	"strings"
	"testing"

	"bullpen/app/store"
	"bullpen/app/text"
	"bullpen/board"
	"bullpen/board/solo"
	"bullpen/net/race"
)

func played(format board.Format, guesses string) store.Game {
	g := solo.Game{Rules: board.Rules{Digits: 4, Format: format}, Secret: "4271"}
	for guess := range strings.FieldsSeq(guesses) {
		g, _ = g.Guess(board.Code(guess))
	}
	return store.Game{Mode: store.ModePractice}.WithSolo(g)
}

func TestShareIsShortAndGivesAwayNoDigit(t *testing.T) {
	en, hinted := text.In(text.English), played(solo.Easy, "1234 4271")
	hinted.Hints = 1
	for got, want := range map[string]string{
		Share(en, played(solo.Normal, "1234 5689 4271"), false): "Bullpen · Practice · Normal · 3/25\n🐂🐄🐄⚪\n⚪⚪⚪⚪\n🐂🐂🐂🐂",
		Share(en, hinted, false):                                "Bullpen · Practice · Easy · 2 · 1 hint\n🟨🟩⬛🟨\n🟩🟩🟩🟩",
		Share(text.In("ru"), played(solo.Easy, "4271"), true):   "Bullpen · Тренировка · Лёгкая · 1\n🟦🟦🟦🟦",
		Share(en, played(solo.Normal, strings.Repeat("5689 ", 25)), false): "Bullpen · Practice · Normal · X/25" +
			strings.Repeat("\n⚪⚪⚪⚪", 6) + "\n⋮" + strings.Repeat("\n⚪⚪⚪⚪", 5),
	} {
		if lines := strings.Split(got, "\n"); strings.Join(lines[:len(lines)-2], "\n") != want {
			t.Errorf("got %q, want %q and two lines for the link", got, want)
		}
	}
}

func TestAShareLeadsToTheSameNumberUnlessThatIsADates(t *testing.T) {
	for _, language := range text.Languages {
		for mode, day := range map[store.Mode]solo.Day{store.ModePractice: 0, store.ModeFriend: 0, store.ModeDaily: 3, store.ModeArchive: 3} {
			g := played(solo.Easy, "1234 4271")
			g.Mode, g.Day = mode, day
			shared := Share(text.In(language), g, false)
			c, err := solo.FindChallenge(shared)
			if linked := err == nil && c.Secret == g.Secret && c.Rules == g.Rules; linked != (day == 0) || strings.Contains(shared, "4271") {
				t.Errorf("%s, %s: %q", language, mode, shared)
			}
			if lines := strings.Split(shared, "\n"); day == 0 && !strings.Contains(lines[len(lines)-2], "Bullpen") {
				t.Errorf("nothing says what opens %q", shared)
			}
		}
	}
}

func TestADuelAndARaceAreSharedWithNoDigitAndNoName(t *testing.T) {
	en, duel := text.In(text.English), played(solo.Normal, "1234 4271")
	duel.Mode, duel.Opponent.Name, duel.TheirGuesses = store.ModeDuel, "Ann", duel.Guesses[:1]
	line := race.Line{Name: "Bo", Score: race.Score{Rows: duel.Guesses, Used: 42000}}
	results := race.Results{
		Terms: race.Terms{Rules: board.Classic, Rounds: 2}, Finished: true, Me: "Bo", Players: 3,
		Rounds:    []race.Played{{Number: 1, Secret: "4271", Lines: []race.Line{line, {Name: "Ann"}}}, {Number: 2, Lines: []race.Line{{Name: "Bo"}}}},
		Standings: []race.Standing{{Name: "Ann", Place: 1, Points: 4}, {Name: "Bo", Place: 2, Points: 3}},
	}
	organised := results
	organised.Me = ""
	const rules = "4 digits · All different · Totals only · "
	for want, g := range map[string]store.Game{
		"Bullpen · Duel · " + rules + "Won\nMe: 2 guesses\n🐂🐄🐄⚪\n🐂🐂🐂🐂\nOpponent: 1 guess\n🐂🐄🐄⚪":                                           duel,
		"Bullpen · Race · " + rules + "Place 2 of 3 · 3 points\nRound 1 of 2: 🐂🐂🐂🐂 " + "2 guesses · 0:42" + "\nRound 2 of 2: Not cracked": {Mode: store.ModeRace, Rules: board.Classic, Race: &results},
		"Bullpen · Race · " + rules + "3 players\nRound 1 of 2: Cracked by 1 of 2\nRound 2 of 2: Cracked by 0 of 1":                       {Mode: store.ModeRace, Rules: board.Classic, Race: &organised},
	} {
		if got := Share(en, g, false); got != want || !Shareable(g) {
			t.Errorf("got %q, want %q", got, want)
		}
	}
	duel.Reason, duel.Confirmed = board.Forfeit, false
	if Shareable(duel) {
		t.Error("a pending result is shared as a win")
	}
}
