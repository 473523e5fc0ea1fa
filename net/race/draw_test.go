package race

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"bullpen/board"
	"bullpen/net/duel"
	"bullpen/net/seats"
)

func seeded() func() duel.Hash {
	source := rand.NewChaCha8([32]byte{})
	return func() (h duel.Hash) {
		_, _ = source.Read(h[:])
		return h
	}
}

// pattern gives, for each place, the first that has the same digit.
func pattern(code board.Code) (first []int) {
	for _, digit := range code {
		first = append(first, strings.IndexRune(string(code), digit))
	}
	return first
}

func TestEachPlayerHasTheirOwnNumberOfOnePatternUnderTheirOwnSeal(t *testing.T) {
	const players = 90 // as many as the smallest pattern has numbers
	fresh := seeded()
	for _, rules := range board.AllRules() {
		opening, err := Open(Plan{Terms: Terms{Rules: rules, Rounds: 2, Clock: 60, Own: true}}, fresh)
		if err != nil {
			t.Fatal(err)
		}
		w := &world{TB: t, opening: opening, entries: map[seats.Key]Entry{}}
		w.race = w.replayed()
		w.classComes(browser, players)
		for round := range 2 {
			_, _ = w.do("start", nil), w.do("end-round", nil)
			secrets, salts := map[board.Code]bool{}, map[duel.Hash]bool{opening.Draws[round].Salt: true}
			for key, entry := range w.entries {
				mine := entry.Round()
				line, _ := w.race.Results("").Rounds[round].Line(entry.Name)
				if !slices.Equal(pattern(mine.Secret), pattern(opening.Draws[round].Secret)) || line.Secret != mine.Secret {
					t.Fatalf("%v: %s has %s, and the results %s", rules, key, mine.Secret, line.Secret)
				}
				secrets[mine.Secret], salts[mine.Salt] = true, true
			}
			if len(secrets) != players || len(salts) != players+1 || w.race.Overview().Secret != "" {
				t.Errorf("%v: %d numbers and %d salts", rules, len(secrets), len(salts))
			}
		}
		w.audit()
	}
}

func TestNoRoundOfOwnNumbersHasOneDigitAlone(t *testing.T) {
	fresh, terms := seeded(), Terms{Rules: board.Rules{Digits: 3, Repeats: true}, Own: true}
	for range 1000 {
		if secret := newDraw(terms, fresh).Secret; slices.Max(pattern(secret)) == 0 {
			t.Fatal(secret)
		}
	}
}

func TestTheOrganiserSetsNumbersOnlyWhereAllHaveTheSame(t *testing.T) {
	same := Terms{Rules: board.Classic, Rounds: 2, Clock: 60}
	o, err := Open(Plan{Terms: same, Secrets: SecretsIn(" 0417 ")}, seeded())
	if err != nil || o.Draws[0].Secret != "0417" || same.Check(o.Draws[1].Secret) != nil {
		t.Errorf("%+v, %v", o.Draws, err)
	}
	for want, plan := range map[error]Plan{
		ErrOwnSecrets:   {Terms: Standard, Secrets: SecretsIn("0417")},
		ErrManySecrets:  {Terms: same, Secrets: SecretsIn("0417, 1234;5678")},
		board.ErrRepeat: {Terms: same, Secrets: SecretsIn("0417 1123")},
	} {
		if got := plan.Validate(); fmt.Sprint(got) != want.Error() {
			t.Errorf("%+v gives %v", plan, got)
		}
	}
}

func TestAgainKeepsTheSeatsTheNamesAndTheSwitches(t *testing.T) {
	w := newWorld(t, Standard, "4271")
	for _, line := range []string{
		"vet on", "hide-bottom on", "join a Ann", "join b Rude", "join c Cid", "join d Dan", "join e Eve", "pass a Ann",
		"help a hints", "remove c", "start", "guess d 1234", "leave d", "end",
	} {
		words := strings.Fields(line)
		if err := w.do(words[0], words[1:]); err != nil {
			t.Fatal(line, err)
		}
	}
	var err error
	w.opening, w.journal, err = w.race.Again(Class{}, func(key seats.Key) bool { return key != "e" }, seeded())
	w.race = w.replayed()
	var got []string
	o := w.race.Overview()
	for _, r := range o.Runners {
		got = append(got, fmt.Sprint(r.Name, "/", r.Shown, "/", r.Helped, "/", r.Total))
	}
	if err != nil || fmt.Sprint(got) != "[Ann/Ann/hints/0 Rude/Yak (2)//0]" || !o.HidesBottom || o.After != (duel.Hash{1}) {
		t.Errorf("%v, %+v, %v", got, o, err)
	}
	if err := w.do("join", []string{"c"}); fmt.Sprint(err) != "removed" {
		t.Errorf("the removed player gets %v", err)
	}
}
