package match

import (
	"errors"
	"reflect"
	"testing"
	"time"

	"pgregory.net/rapid"

	"bullpen/board"
)

func must(m Match, err error) Match {
	if err != nil {
		panic(err)
	}
	return m
}

func started(terms Terms, starter Side) Match {
	return must(must(New(terms, starter).Ready(Host, 0)).Ready(Guest, 0))
}

func TestBothClocksRunWhilePickingAndReadyIsFinal(t *testing.T) {
	m := New(Standard, Host)
	if !m.Running(Host) || !m.Running(Guest) {
		t.Fatal("a clock stands still while picking")
	}
	m = must(m.Ready(Host, 10*time.Second))
	if m.Running(Host) || !m.Running(Guest) || m.Players[Host].Left != 290*time.Second {
		t.Fatalf("after Ready: %+v", m)
	}
	if _, err := m.Ready(Host, 0); !errors.Is(err, ErrReady) {
		t.Errorf("second Ready: %v", err)
	}
	if _, err := m.Guess(Host, "1234", 0); !errors.Is(err, ErrPicking) {
		t.Errorf("early guess: %v", err)
	}
}

func TestTurnsAlternateAndRefusalsCostNothing(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		terms := Standard
		terms.Rules = rapid.SampledFrom(board.DuelRules()).Draw(t, "rules")
		terms.Increment = Seconds(rapid.IntRange(0, 5).Draw(t, "increment"))
		turn := rapid.SampledFrom(Sides[:]).Draw(t, "starter")
		m := started(terms, turn)
		for range rapid.IntRange(1, 200).Draw(t, "moves") {
			guess := rapid.SampledFrom(terms.Codes()).Draw(t, "guess")
			if !m.Running(turn) || m.Running(turn.Other()) {
				t.Fatal("the wrong clock runs")
			}
			if same, err := m.Guess(turn.Other(), guess, time.Second); !errors.Is(err, ErrTurn) || !reflect.DeepEqual(same, m) {
				t.Fatalf("out of turn: %v", err)
			}
			if same, err := m.Guess(turn, guess[1:], time.Second); !errors.Is(err, board.ErrLength) || !reflect.DeepEqual(same, m) {
				t.Fatalf("short guess: %v", err)
			}
			next := must(must(m.Guess(turn, guess, time.Second)).Answer(turn.Other(), board.Answer{}))
			before, after := m.Players[turn], next.Players[turn]
			if after.Left != before.Left-time.Second+terms.Increment.Duration() || after.Guesses() != before.Guesses()+1 {
				t.Fatalf("from %+v to %+v", before, after)
			}
			m, turn = next, turn.Other()
		}
	})
}

func TestNoEqualisingTurn(t *testing.T) {
	m := must(must(started(Standard, Host).Guess(Host, "4271", 0)).Answer(Guest, board.Answer{Bulls: 4}))
	if _, err := m.Guess(Guest, "1234", 0); !errors.Is(err, ErrOver) || m.Running(Guest) {
		t.Errorf("a guess after the crack: %v", err)
	}
}

func TestAMoveMustFitTheClock(t *testing.T) {
	for _, used := range []time.Duration{-1, 5 * time.Minute} {
		if _, err := started(Standard, Host).Guess(Host, "1234", used); !errors.Is(err, errTime) {
			t.Errorf("%v used: %v", used, err)
		}
	}
}

func TestTheFirstLineThatAppliesDecides(t *testing.T) {
	for name, c := range map[string]struct {
		host, guest Conduct
		outcome     board.Outcome // the host's, who started
		reason      board.Reason
	}{
		"a cheat's crack":       {Conduct{Cheated: true, Cracked: true}, Conduct{}, board.Loss, board.Cheated},
		"two cheats":            {Conduct{Cheated: true}, Conduct{Cheated: true}, board.Void, board.Cheated},
		"a crack, then resigns": {Conduct{Cracked: true, Resigned: true}, Conduct{}, board.Win, board.Cracked},
		"a flag":                {Conduct{Ready: true, Resigned: true}, Conduct{Flagged: true}, board.Win, board.OutOfTime},
		"nobody picks":          {Conduct{Flagged: true}, Conduct{Flagged: true}, board.Void, board.NoSecret},
		"a resignation":         {Conduct{Absent: true}, Conduct{Resigned: true}, board.Win, board.Resigned},
		"two resignations":      {Conduct{Resigned: true}, Conduct{Resigned: true}, board.Loss, board.Resigned},
		"one absent":            {Conduct{Absent: true}, Conduct{}, board.Loss, board.Forfeit},
		"both absent":           {Conduct{Absent: true}, Conduct{Absent: true}, board.Void, board.ConnectionLost},
		"the router died":       {Conduct{}, Conduct{}, board.Void, board.ConnectionLost},
	} {
		if got := Decide([2]Conduct{c.host, c.guest}, Host); got.For(Host) != c.outcome || got.Reason != c.reason {
			t.Errorf("%s: got %s, %s", name, got.For(Host), got.Reason)
		}
	}
}

func TestTermsOutOfBoundsAreRefused(t *testing.T) {
	if Standard.Clock != 300 || Standard.Increment != 0 || Standard.Grace != 60 {
		t.Errorf("defaults: %+v", Standard)
	}
	for _, c := range []struct {
		clock, increment, grace Seconds
		want                    error
	}{
		{5, 0, 5, nil}, {3600, 60, 600, nil}, {4, 0, 60, ErrClock}, {3601, 0, 60, ErrClock},
		{SecondsOf(5500 * time.Millisecond), 0, 60, ErrClock},
		{60, -1, 60, ErrIncrement}, {60, 61, 60, ErrIncrement}, {60, 0, 4, ErrGrace}, {60, 0, 601, ErrGrace},
	} {
		if got := (Terms{board.Classic, c.clock, c.increment, c.grace}).Validate(); !errors.Is(got, c.want) {
			t.Errorf("%+v: got %v", c, got)
		}
	}
}
