package race

import (
	"cmp"
	"encoding/json"
	"fmt"
	"os"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"bullpen/board"
	"bullpen/board/match"
	"bullpen/net/duel"
	"bullpen/net/lobby"
	"bullpen/net/seats"
)

// A world is a race, its journal, and the entry of each player.
type world struct {
	rapid.TB
	opening Opening
	race    *Race
	journal []Event
	now     time.Duration
	wake    time.Duration
	entries map[seats.Key]Entry
}

func newWorld(t rapid.TB, terms Terms, secrets ...board.Code) *world {
	terms.Rounds, terms.Own = len(secrets), false
	w := &world{TB: t, opening: Opening{ID: duel.Hash{1}, Terms: terms}, entries: map[seats.Key]Entry{}}
	for i, secret := range secrets {
		w.opening.Draws = append(w.opening.Draws, Draw{secret, duel.Hash{2, byte(i)}})
	}
	w.opening.WarmUp = Draw{board.Code("01234")[:terms.Digits], duel.Hash{3}}
	w.race = w.replayed()
	return w
}

// carried returns a value as it comes out of a frame or a record.
func carried[T Sight | []Event | Results](t rapid.TB, value T) (again T) {
	text, err := json.Marshal(value)
	if err := cmp.Or(err, json.Unmarshal(text, &again)); err != nil {
		t.Fatal(err)
	}
	return again
}

func (w *world) replayed() *Race {
	r, err := Replay(w.opening, carried(w, w.journal))
	if err != nil {
		w.Fatal(err)
	}
	return r
}

func (w *world) step(e Event) error {
	out, refusal := w.race.Step(w.now, e)
	w.journal, w.wake = append(w.journal, out.Save...), out.Wake
	if entry, ok := w.entries[e.Key]; ok && e.Kind == Guesses {
		entry.Pending = e.Guess
		w.entries[e.Key] = entry
	}
	if out.TellAll {
		out.Tell = append(out.Tell, w.race.hall.Keys()...)
	}
	for _, key := range out.Tell {
		w.tell(key)
	}
	return refusal
}

func (w *world) tell(key seats.Key) {
	sight, err := w.race.Sight(key)
	if err != nil {
		delete(w.entries, key)
		return
	}
	entry, ok := w.entries[key]
	if !ok {
		notice, _ := w.race.Notice()
		entry = Enter(notice)
	}
	w.entries[key], err = entry.See(carried(w, sight))
	if err != nil || w.entries[key].Round().Broken {
		w.Fatalf("%s does not take %+v: %v", key, sight, err)
	}
}

func (w *world) wait(span time.Duration) {
	end := w.now + span
	for w.wake > 0 && w.now+w.wake <= end {
		w.now += w.wake
		_ = w.step(Event{Kind: Tick})
	}
	w.now = end
	_ = w.step(Event{Kind: Tick})
}

func (w *world) guess(key seats.Key, code board.Code) error {
	sight, _ := w.race.Sight(key)
	return w.step(Event{Kind: Guesses, Key: key, Guess: Guess{sight.Round.Number, len(sight.Round.Rows) + 1, code}})
}

// audit checks what must always hold.
func (w *world) audit() {
	again, o := w.replayed(), w.race.Overview()
	o.Knocks, o.Countdown, o.ToWarmUp, o.Closing = nil, 0, false, 0 // no journal has these
	if !reflect.DeepEqual(again.Overview(), o) || !reflect.DeepEqual(again.Results(""), w.race.Results("")) {
		w.Fatalf("the journal gives\n%+v\nand not\n%+v", again.Overview(), o)
	}
	if err := carried(w, w.race.Results("")).Validate(); err != nil {
		w.Fatal(err)
	}
	if o.Phase.InRound() && o.Secret != "" || len(w.race.Results("").Rounds) != w.race.ended() {
		w.Fatalf("the organiser sees a secret early: %+v", o)
	}
	for _, key := range w.race.hall.Keys() {
		sight, _ := w.race.Sight(key)
		if (sight.Round.Draw != Draw{}) != (sight.Round.Begun() && !o.Phase.InRound()) || w.race.Round(key, o.Round+1).Secret != "" {
			w.Fatalf("in %s, %s sees %+v", o.Phase, key, sight)
		}
		held := w.entries[key]
		if held.Phase != sight.Phase || held.Name != sight.Name || !slices.Equal(held.Round().Rows, sight.Round.Rows) || held.Results().Validate() != nil {
			w.Fatalf("%s has not been told %+v, and holds %+v", key, sight, held)
		}
	}
}

func (w *world) expect(got string, want []string) {
	if got != strings.Join(want, " ") {
		w.Fatalf("got %q, want %q", got, strings.Join(want, " "))
	}
}

func number(word string) int {
	n, _ := strconv.Atoi(word)
	return n
}

func (w *world) do(verb string, words []string) (err error) {
	first := append(words, "")[0]
	key, typed, span := seats.Key(first), lobby.Name(strings.Join(words[min(1, len(words)):], " ")), time.Duration(number(first))*time.Second
	switch o := w.race.Overview(); verb {
	case "join", "scan":
		return w.step(Event{Kind: seats.Joins, Key: key, Name: cmp.Or(typed, lobby.Name(key)), Alias: "Yak", Anew: verb == "join"})
	case "away":
		away := map[seats.Key]bool{}
		for _, word := range words {
			away[seats.Key(word)] = true
		}
		w.race.hall.Attend(away)
	case "marks":
		var names []string
		for _, s := range w.race.Results("").Standings {
			names = append(names, string(s.Name))
		}
		w.expect(strings.Join(names, ", "), words)
	case "help":
		return w.step(Event{Kind: Help, Key: key, Aid: Aid(typed)})
	case "guess":
		for _, code := range words[1:] {
			err = cmp.Or(err, w.guess(key, board.Code(code)))
		}
	case "send":
		return w.step(Event{Kind: Guesses, Key: key, Guess: Guess{number(words[1]), number(words[2]), board.Code(words[3])}})
	case "wait":
		w.wait(span)
	case "crash":
		w.race = w.replayed()
		fallthrough
	case "sleep":
		w.now += span
		return w.step(Event{Kind: Tick})
	case "?":
		w.expect(fmt.Sprint(o.Phase, " ", o.Round, " ", o.Left/second), words)
	case "rows":
		text, _ := w.entries[key].Round().Rows.MarshalText()
		w.expect(string(text), words[1:])
	case "standings":
		var lines []string
		for _, s := range o.Standings {
			lines = append(lines, fmt.Sprintf("%d:%s:%d", s.Place, s.Name, s.Points))
		}
		w.expect(strings.Join(lines, ", "), words)
	default:
		return w.step(Event{Kind: seats.Kind(verb), Key: key, Name: typed, On: first == "on"})
	}
	return err
}

func parseWorld(t *testing.T, words []string) *world {
	terms := Terms{Rules: board.Classic, Clock: match.Seconds(number(words[0]))}
	var (
		secrets []board.Code
		class   Class
	)
	for _, word := range words[1:] {
		switch word {
		case "repeats":
			terms.Repeats = true
		case "untimed":
			terms.Untimed = true
		case "class":
			class.Pupils = []lobby.Name{"Ann", "Bob"}
		case "positions":
			terms.Format = board.Positions
		default:
			secrets, terms.Digits = append(secrets, board.Code(word)), len(word)
		}
	}
	w := newWorld(t, terms, secrets...)
	w.opening.Class = class
	w.race = w.replayed()
	return w
}

// TestTranscripts plays every race in testdata/races.txt. testdata/README.md describes the lines.
func TestTranscripts(t *testing.T) {
	text, err := os.ReadFile("testdata/races.txt")
	if err != nil {
		t.Fatal(err)
	}
	for _, race := range strings.Split("\n"+string(text), "\n== ")[1:] {
		lines := strings.Split(strings.TrimSpace(race), "\n")
		t.Run(lines[0], func(t *testing.T) {
			w := parseWorld(t, strings.Fields(lines[1]))
			for _, line := range lines[2:] {
				t.Log(line)
				command, refusal, _ := strings.Cut(line, " ! ")
				words := strings.Fields(command)
				if err := w.do(words[0], words[1:]); fmt.Sprint(err) != cmp.Or(refusal, "<nil>") {
					t.Fatalf("got %v", err)
				}
				w.audit()
			}
		})
	}
}
