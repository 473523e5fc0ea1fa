package solo

import (
	"errors"
	"math/rand/v2"
	"testing"
	"time"

	"bullpen/app/store"
	"bullpen/app/store/storetest"
	"bullpen/board"
	"bullpen/board/notepad"
	"bullpen/board/solo"
)

var check = storetest.Check

// A diary is a solo player with a clock that the test sets.
type diary struct {
	Games
	t   *testing.T
	now time.Time
}

func newDiary(t *testing.T) *diary {
	d := &diary{t: t}
	profile := storetest.Profile(t)
	d.Games = Games{Profile: profile, Now: func() time.Time { return d.now }, Random: rand.New(rand.NewPCG(1, 1))}
	d.Remember = func(change func(*store.Settings)) { check(t, profile.Set(change)) }
	return d.at("2026-01-01 12:00:00")
}

func (d *diary) at(utc string) *diary {
	var err error
	d.now, err = time.Parse(time.DateTime, utc)
	check(d.t, err)
	return d
}

func (d *diary) ok(g store.Game, err error) store.Game {
	d.t.Helper()
	check(d.t, err)
	return g
}

func (d *diary) win(g store.Game) { d.ok(d.Guess(g, g.Secret)) }

func (d *diary) expect(played, streak int) {
	d.t.Helper()
	if s, err := d.Profile.Stats(d.Today()); err != nil || s.Played != played || s.Streak != streak {
		d.t.Errorf("at %v: %d played and a streak of %d, want %d and %d (%v)", d.now, s.Played, s.Streak, played, streak, err)
	}
}

func TestTheDailyIsNewAt21UTC(t *testing.T) {
	d := newDiary(t)
	old := d.ok(d.at("2026-01-01 20:59:59").Daily())
	if next := d.ok(d.at("2026-01-01 21:00:00").Daily()); old.Secret != "2796" || next.Secret != "4827" {
		t.Errorf("%s, then %s", old.Secret, next.Secret)
	}
	if _, err := d.Guess(old, "2796"); !errors.Is(err, ErrNewDay) {
		t.Errorf("a first guess after midnight: %v", err)
	}
	if _, err := d.at("2025-12-31 20:59:59").Daily(); !errors.Is(err, ErrNoDaily) {
		t.Errorf("before day 1: %v", err)
	}
	d.expect(0, 0)
}

func TestAGameAcrossMidnightCountsUntilTheNext(t *testing.T) {
	for finished, want := range map[string]int{"2026-01-01 21:00:00": 1, "2026-01-02 20:59:59": 1, "2026-01-02 21:00:00": 0} {
		d := newDiary(t).at("2026-01-01 20:59:59")
		g := d.ok(d.Guess(d.ok(d.Daily()), "0123"))
		if shown := d.ok(d.at(finished).Daily()); (shown.ID == g.ID) != (want == 1) {
			t.Errorf("at %s the daily is %s", finished, shown.ID)
		}
		d.win(g)
		d.expect(want, want)
		d.win(d.ok(d.Daily()))
		d.expect(want+1, want+1)
	}
}

func TestNoDateCountsTwiceWhenTheClockIsSetBack(t *testing.T) {
	d := newDiary(t)
	d.win(d.ok(d.Daily()))
	d.ok(d.GiveUp(d.ok(d.at("2026-01-02 12:00:00").Daily())))
	d.win(d.ok(d.at("2026-01-04 12:00:00").Archive(3)))
	for _, back := range []string{"2026-01-01 12:00:00", "2026-01-02 12:00:00", "2026-01-03 12:00:00"} {
		if g := d.ok(d.at(back).Daily()); !g.Over() {
			t.Errorf("%s can be played again", back)
		}
	}
	d.expect(2, 0)
}

func TestOnlyTheDailyOnNormalCountsAndItIgnoresTheLastChoice(t *testing.T) {
	d := newDiary(t).at("2026-01-05 12:00:00")
	challenge, _ := solo.NewChallenge(board.Classic, "4271", d.Random)
	d.win(d.ok(d.Choose(d.ok(d.Daily()), solo.Easy)))
	practice := d.ok(d.Practice())
	if practice.Rules.Format != solo.Normal {
		t.Error("the daily changed the last choice")
	}
	d.win(practice)
	d.win(d.ok(d.Archive(4)))
	d.ok(d.Choose(d.ok(d.Archive(3)), solo.Easy))
	for _, g := range []store.Game{d.ok(d.Challenge(challenge.Link())), d.NewPractice(board.Classic), d.ok(d.Archive(2))} {
		d.win(g)
		if g.Rules.Format != solo.Easy {
			t.Errorf("%s forgot the last choice", g.Mode)
		}
	}
	d.expect(0, 0)
	if g := d.ok(d.at("2026-01-06 12:00:00").Daily()); g.Rules.Format != solo.Normal {
		t.Error("the daily opens on Easy")
	}
}

func TestTheArchiveHasPastDatesOnly(t *testing.T) {
	d := newDiary(t).at("2026-01-03 12:00:00")
	for day, want := range map[solo.Day]error{0: ErrNotPast, 1: nil, 2: nil, 3: ErrNotPast, 4: ErrNotPast} {
		if _, err := d.Archive(day); !errors.Is(err, want) {
			t.Errorf("day %d: %v", day, err)
		}
	}
}

func TestGamesComeBackAsTheyWere(t *testing.T) {
	d := newDiary(t)
	kind := board.Rules{Digits: 5, Repeats: true, Format: solo.Normal}
	notes := notepad.Pad{}.PressDigit(3)
	first := d.ok(d.Note(d.ok(d.Guess(d.NewPractice(kind), "00417")), notes))
	if g := d.ok(d.Practice()); g.ID != first.ID || g.Notes != notes || len(g.Guesses) != 1 {
		t.Errorf("practice came back as %+v", g)
	}
	if g := d.NewPractice(kind); g.ID == first.ID || g.Secret == first.Secret {
		t.Errorf("the new game is %+v", g)
	}
	challenge, _ := solo.NewChallenge(kind, "11234", d.Random)
	d.ok(d.Guess(d.ok(d.Challenge(challenge.Link())), "43211"))
	if g := d.ok(d.Challenge("again: " + challenge.Link())); len(g.Guesses) != 1 || g.Guesses[0].Cows != 4 {
		t.Errorf("the challenge came back as %+v", g)
	}
	if ids, _ := d.Profile.History(); len(ids) != 2 {
		t.Errorf("the history is %v", ids)
	}
}
