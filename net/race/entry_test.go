package race

import (
	"encoding/json"
	"errors"
	"slices"
	"testing"

	"bullpen/board"
	"bullpen/net/duel"
	"bullpen/net/seats"
)

// honestRound returns the sights of a round of two guesses: before it, at its start, and after each guess.
func honestRound(t testing.TB) (Notice, []Sight) {
	w := newWorld(t, Standard, "4271", "0586")
	var sights []Sight
	for _, line := range [][]string{{"join", "ann"}, {"start"}, {"guess", "ann", "1234"}, {"guess", "ann", "4271"}} {
		_ = w.do(line[0], line[1:])
		sight, _ := w.race.Sight("ann")
		sights = append(sights, carried(t, sight))
	}
	return w.race.Overview().Notice, sights
}

func follow(n Notice, sights []Sight) (e Entry, err error) {
	e = Enter(n)
	for i, sight := range sights {
		if i >= 2 {
			e, _ = e.Guess([]board.Code{"1234", "4271"}[i-2])
		}
		if e, err = e.See(sight); err != nil {
			break
		}
	}
	return e, err
}

func TestAPlayerCatchesEachCheatOfAnOrganiser(t *testing.T) {
	lie := board.Row{Guess: "1234", Answer: board.Answer{Cows: 1}}
	for name, cheat := range map[string]func(s []Sight){
		"none":                        nil,
		"a seal changed at the start": func(s []Sight) { s[0].Next[0]++ },
		"a seal changed in the round": func(s []Sight) { s[2].Round.Seal[0]++ },
		"another salt":                func(s []Sight) { s[3].Round.Salt[0]++ },
		"a false answer":              func(s []Sight) { s[2].Round.Rows[0], s[3].Round.Rows[0] = lie, lie },
		"a false answer, mended":      func(s []Sight) { s[2].Round.Rows[0] = lie },
		"a guess that was not mine": func(s []Sight) {
			s[2].Round.Rows[0] = board.Classic.Score("4271", "5689")
			s[3].Round.Rows[0] = s[2].Round.Rows[0]
		},
		"a row dropped": func(s []Sight) { s[3].Round.Rows = s[3].Round.Rows[1:] },
		"another secret, sealed anew": func(s []Sight) {
			s[3].Round.Rows, s[3].Round.Secret = s[2].Round.Rows, "4210"
			s[3].Round.Seal = s[3].Round.seal(duel.Hash{1}, 1)
		},
	} {
		notice, sights := honestRound(t)
		if cheat != nil {
			cheat(sights)
		}
		e, err := follow(notice, sights)
		if results := e.Results(); err != nil || results.Rounds[0].Broken != (cheat != nil) || results.Validate() != nil {
			t.Errorf("%s: %+v, %v", name, results, err)
		}
	}
}

func TestASightThatNoRaceHasIsRefused(t *testing.T) {
	for name, spoil := range map[string]func(s *Sight){
		"phase":        func(s *Sight) { s.Phase = "later" },
		"round":        func(s *Sight) { s.Round.Number = 3 },
		"round before": func(s *Sight) { s.Round, s.Phase = Round{}, Gathering },
		"clock":        func(s *Sight) { s.Left = -1 },
		"secret":       func(s *Sight) { s.Round.Secret = "12" },
		"row":          func(s *Sight) { s.Round.Rows[0].Guess = "12345" },
		"marks":        func(s *Sight) { s.Round.Rows[0].Marks = "PEAP" },
		"standings":    func(s *Sight) { s.Standings[0].Place = 2 },
	} {
		notice, sights := honestRound(t)
		spoil(&sights[3])
		if _, err := follow(notice, sights); !errors.Is(err, errMalformed) {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestOneGuessAtATimeAwaitsItsAnswer(t *testing.T) {
	notice, sights := honestRound(t)
	waiting, _ := follow(notice, sights[:1])
	running, _ := follow(notice, sights[:2])
	paused := running
	paused.Phase = Paused
	pending, _ := running.Guess("1234")
	pending, _ = pending.See(sights[1])
	for want, e := range map[error]Entry{seats.ErrNotNow: waiting, ErrPaused: paused, ErrPending: pending, board.ErrRepeat: running} {
		if _, err := e.Guess("1123"); !errors.Is(err, want) {
			t.Errorf("got %v, want %v", err, want)
		}
	}
}

func FuzzSight(f *testing.F) {
	notice, sights := honestRound(f)
	for _, sight := range sights {
		text, _ := json.Marshal(sight)
		f.Add(text)
	}
	f.Add([]byte(`{"phase":"running","round":{"number":1,"rows":"43211=PPEPP 1234=9b9c"}}`))
	f.Fuzz(func(t *testing.T, text []byte) {
		var sight Sight
		if json.Unmarshal(text, &sight) != nil {
			return
		}
		if !slices.Equal(carried(t, sight).Round.Rows, sight.Round.Rows) {
			t.Error("the rows are not written as they were read")
		}
		if e, err := follow(notice, append(sights[:3:3], sight)); err == nil && carried(t, e.Results()).Validate() != nil {
			t.Errorf("it would keep %+v", e.Results())
		}
	})
}
