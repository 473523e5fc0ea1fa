// Package solo is the games that need no peer: the daily, the archive, practice, puzzles, a friend's
// link, and a duel of two at one computer.
package solo

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"math/rand/v2"
	"time"

	"bullpen/app/store"
	"bullpen/board"
	"bullpen/board/notepad"
	"bullpen/board/puzzle"
	"bullpen/board/solo"
)

// The reasons for which a date cannot be played.
var (
	ErrNoDaily = errors.New("the clock is set before the first daily")
	ErrNewDay  = errors.New("the date changed before the first guess")
	ErrNotPast = errors.New("the archive has past dates only")
)

// Games plays them. A game is a value: each move saves the next one and
// returns it, or returns the same one and an error. A game that nothing has been
// done in is not stored.
type Games struct {
	Profile *store.Profile
	// Remember changes the settings, and sees to their saving. Opening a game writes nothing else.
	Remember func(func(*store.Settings))
	Now      func() time.Time
	Random   *rand.Rand
}

// Today returns the present day.
func (s Games) Today() solo.Day { return solo.DayAt(s.Now()) }

// Daily opens the CurrentDaily.
func (s Games) Daily() (store.Game, error) { return s.open(s.CurrentDaily()) }

// CurrentDaily returns the daily to show: yesterday's if the player is still at it and
// it still counts, and otherwise today's.
func (s Games) CurrentDaily() (store.Game, error) {
	today := s.Today()
	g, err := s.Profile.Game(store.DayID(today - 1))
	begun := err == nil && g.Mode.CountsForStreak() && !g.Over() && len(g.Guesses) > 0
	movedOn := s.Profile.Settings().Daily == store.DayID(today)
	if begun && !movedOn {
		return g, nil
	}
	return s.todays()
}

// TodaysDaily opens today's daily.
func (s Games) TodaysDaily() (store.Game, error) { return s.open(s.todays()) }

func (s Games) todays() (store.Game, error) {
	today := s.Today()
	if today < 1 {
		return store.Game{}, ErrNoDaily
	}
	return s.dated(today, store.ModeDaily, solo.Normal)
}

// Archive returns the game of a past date.
func (s Games) Archive(day solo.Day) (store.Game, error) {
	if day < 1 || day >= s.Today() {
		return store.Game{}, ErrNotPast
	}
	g, err := s.dated(day, store.ModeArchive, s.Profile.Settings().Solo.Format)
	if err == nil {
		s.Remember(func(set *store.Settings) { set.Archive = g.ID }) // it may have been played as a daily
	}
	return g, err
}

// dated returns a date's one game. Until its first guess, that takes the mode and difficulty given.
func (s Games) dated(day solo.Day, mode store.Mode, difficulty board.Format) (store.Game, error) {
	g, err := s.Profile.Game(store.DayID(day))
	if errors.Is(err, store.ErrNoGame) {
		g, err = store.Game{ID: store.DayID(day), Day: day, Rules: board.Classic, Secret: day.Secret()}, nil
	}
	if len(g.Guesses) == 0 && !g.Over() {
		g.Mode, g.Rules.Format = mode, difficulty
	}
	return g, err
}

// Practice returns the practice game last played, or a new one.
func (s Games) Practice() (store.Game, error) {
	set := s.Profile.Settings()
	g, err := s.Profile.Game(set.Practice)
	if errors.Is(err, store.ErrNoGame) {
		return s.NewPractice(set.Solo), nil
	}
	return g, err
}

// NewPractice starts a game with a random secret of some kind.
func (s Games) NewPractice(kind board.Rules) store.Game {
	kind.Format = s.Profile.Settings().Solo.Format
	g := store.Game{ID: s.practiceID(), Mode: store.ModePractice, Rules: kind, Secret: kind.Random(s.Random)}
	s.Remember(func(set *store.Settings) { set.Solo, set.Practice = kind, g.ID })
	return g
}

// Challenge opens the link in a text, a friend's or a puzzle's. The same link always leads to the same game.
func (s Games) Challenge(text string) (store.Game, error) {
	if name, ok := puzzle.Find(text); ok {
		return s.Puzzle(name)
	}
	c, err := solo.FindChallenge(text)
	if err != nil {
		return store.Game{}, err
	}
	link := c.Link()
	id := store.GameID(fmt.Sprintf("friend-%.8x", sha256.Sum256([]byte(link))))
	g, err := s.Profile.Game(id)
	if errors.Is(err, store.ErrNoGame) {
		if c.Rules.Format != solo.Easy { // a link may suggest Easy; otherwise the last choice holds
			c.Rules.Format = s.Profile.Settings().Solo.Format
		}
		g, err = store.Game{ID: id, Mode: store.ModeFriend, Rules: c.Rules, Secret: c.Secret, Link: link}, nil
	}
	return s.open(g, err)
}

// Resume makes a game the one that its mode returns to.
func (s Games) Resume(g store.Game) {
	s.Remember(func(set *store.Settings) { set.ReturnTo(g) })
}

// open resumes a game that has been found or made.
func (s Games) open(g store.Game, err error) (store.Game, error) {
	if err == nil {
		s.Resume(g)
	}
	return g, err
}

// Unkept reports whether a game that has just been opened must be stored before any move, since its
// page could not make it again: that of a friend's link, or one that is tried again from some rows.
func Unkept(g store.Game) bool {
	return g.Started.IsZero() && (g.Link != "" || len(g.Clues) > 0) && !g.Mode.Deduced()
}

// Keep stores a game as it is.
func (s Games) Keep(g store.Game) (store.Game, error) { return s.save(g, g) }

// Guess tries a code.
func (s Games) Guess(g store.Game, code board.Code) (store.Game, error) {
	return s.move(g, func(game solo.Game) (solo.Game, error) { return game.Guess(code) })
}

// GiveUp loses the game.
func (s Games) GiveUp(g store.Game) (store.Game, error) { return s.move(g, solo.Game.GiveUp) }

func (s Games) move(g store.Game, move func(solo.Game) (solo.Game, error)) (store.Game, error) {
	position, err := move(g.Solo())
	if err != nil {
		return g, err
	}
	next := g.WithSolo(position)
	if today := s.Today(); g.Mode.CountsForStreak() {
		if len(g.Guesses) == 0 && g.Day != today {
			return g, ErrNewDay
		}
		if !g.Day.OpenOn(today) {
			next.Mode = store.ModeArchive
		}
	}
	return s.save(g, next)
}

// Choose sets the difficulty. Every mode but the daily remembers it.
func (s Games) Choose(g store.Game, difficulty board.Format) (store.Game, error) {
	position, err := g.Solo().Choose(difficulty)
	switch {
	case err != nil:
		return g, err
	case len(g.Clues) > 0:
		return g, solo.ErrBegun
	case g.Mode.CountsForStreak():
		return g.WithSolo(position), nil
	}
	err = s.Profile.Set(func(set *store.Settings) { set.Solo.Format = difficulty })
	if err != nil || g.Started.IsZero() {
		return g.WithSolo(position), err
	}
	return s.save(g, g.WithSolo(position))
}

// Note replaces the player's notes.
func (s Games) Note(g store.Game, notes notepad.Pad) (store.Game, error) {
	next := g
	next.Notes = notes
	return s.save(g, next)
}

func (s Games) save(old, next store.Game) (store.Game, error) {
	if next.Started.IsZero() {
		next.Started = s.Now().UTC()
	}
	if err := s.Profile.SaveGame(next); err != nil {
		return old, err
	}
	return next, nil
}

// ErrNoHints refuses a hint outside practice and puzzles.
var ErrNoHints = errors.New("hints are for practice and puzzles only")

// Hinted notes that the player has taken a hint.
func (s Games) Hinted(g store.Game) (store.Game, error) {
	if !g.Mode.Hinted() {
		return g, ErrNoHints
	}
	next := g
	next.Hints++
	return s.save(g, next)
}
