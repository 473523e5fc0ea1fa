package race

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"pgregory.net/rapid"

	"bullpen/board"
	"bullpen/net/duel"
	"bullpen/net/seats"
)

func TestAnyOrderOfEventsKeepsTheRaceWhole(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		rules := rapid.SampledFrom(board.AllRules()).Draw(t, "rules")
		codes := rules.Codes()[:3]
		w := newWorld(t, Terms{Rules: rules, Clock: 20}, codes...)
		verbs := []string{"join", "join", "start", "start", "guess", "guess", "guess", "guess", "wait", "crash", "sleep", "leave", "pause", "resume", "add-time", "end-round", "rename", "mend", "made-up", "lock", "remove", "end",
			"restore", "scan", "vet", "count", "hold", "warm-up", "away", "hide-bottom", "aid", "reseat", "turn-away"}
		w.opening.Terms.Own = rapid.Bool().Draw(t, "own")
		w.race = w.replayed()
		for range rapid.IntRange(1, 60).Draw(t, "steps") {
			verb := rapid.SampledFrom(verbs).Draw(t, "verb")
			// A player's name is also a number of seconds, or a switch's position.
			who := rapid.SampledFrom([]string{"1", "7", "on"}).Draw(t, "who")
			switch knock, _ := w.race.hall.Knock(seats.Key(who)); verb {
			case "aid":
				_ = w.do("help", []string{who, string(rapid.SampledFrom(Aids(rules)).Draw(t, "aid"))})
			case "reseat":
				_ = w.do("admit", []string{who, string(knock.Name)})
			default:
				_ = w.do(verb, []string{who, string(rapid.SampledFrom(codes).Draw(t, "code"))})
			}
			w.audit()
		}
		results := w.race.Results("")
		for _, s := range results.Standings {
			for _, p := range results.Rounds {
				line, _ := p.Line(s.Name)
				s.Points -= line.Points
				if (line.Points > 0) != line.Rows.Cracked() {
					t.Fatalf("%+v", line)
				}
			}
			if s.Points != 0 {
				t.Fatalf("the points do not add up: %+v", results)
			}
		}
	})
}

func TestEachRoundOfEachRaceHasItsOwnDraw(t *testing.T) {
	fresh := seeded()
	for _, rules := range board.AllRules() {
		secrets, salts := map[board.Code]bool{}, map[duel.Hash]bool{}
		for range 2 {
			o, err := Open(Plan{Terms: Terms{Rules: rules, Rounds: MaxRounds, Clock: 60}}, fresh)
			if _, failure := Replay(o, nil); err != nil || failure != nil {
				t.Fatal(err, failure)
			}
			for _, d := range o.Draws {
				secrets[d.Secret], salts[d.Salt] = true, true
			}
		}
		if len(secrets) < 37 || len(salts) != 40 {
			t.Errorf("%+v: %d secrets and %d salts in 40 rounds", rules, len(secrets), len(salts))
		}
	}
	for _, terms := range []Terms{{Rules: board.Classic, Clock: 60}, {Rules: board.Classic, Rounds: 21, Clock: 60}, {Rules: board.Classic, Rounds: 5, Clock: 4}, {Rounds: 5, Clock: 60}} {
		if _, err := Open(Plan{Terms: terms}, fresh); err == nil {
			t.Errorf("%+v is taken", terms)
		}
	}
}

func TestTheSealIsTheProtocolsVector(t *testing.T) {
	fill := func(b byte) duel.Hash { return duel.Hash(slices.Repeat([]byte{b}, 32)) }
	if got := (Draw{"0417", fill(6)}).seal(fill(3), 1).String(); got != "799127ebc40c3a583a39d594657cf3b22df6666063c1ba47aef6bde5a5c4c6da" {
		t.Error(got)
	}
}

func TestProgressRisesAsTheNumbersFall(t *testing.T) {
	w := newWorld(t, Standard, "4271")
	_, _, _ = w.do("join", []string{"ann"}), w.do("join", []string{"bob"}), w.do("start", nil)
	var got []string
	for _, code := range []board.Code{"1234", "5689", "4270", "1742", "4271"} { // they leave 216, 72, 3, 1 and 1
		_ = w.guess("ann", code)
		got = append(got, fmt.Sprintf("%.2f", w.race.Overview().Runners[0].Progress))
	}
	if want := []string{"0.33", "0.45", "0.78", "0.90", "1.00"}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
	w.wait(1300 * time.Millisecond)
	if w.wake != 700*time.Millisecond {
		t.Errorf("the next tick is in %v", w.wake)
	}
}

func TestRunnersAreOrderedByGuessesThenTimeThenProgress(t *testing.T) {
	w := newWorld(t, Standard, "4271")
	for _, name := range []string{"idle", "near", "wordy", "late", "best"} {
		_ = w.do("join", []string{name})
	}
	_ = w.do("start", nil)
	_, _, _ = w.guess("near", "1234"), w.guess("wordy", "1234"), w.guess("wordy", "4271")
	w.wait(time.Second)
	_ = w.guess("best", "4271")
	w.wait(time.Second)
	_ = w.guess("late", "4271")
	var got []seats.Key
	for _, r := range slices.SortedStableFunc(slices.Values(w.race.Overview().Runners), Standard.Compare) {
		got = append(got, r.Key)
	}
	if want := []seats.Key{"best", "late", "wordy", "near", "idle"}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}
