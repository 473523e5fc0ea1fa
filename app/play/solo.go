package play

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

// Solo plays games alone. A game is a value: each move saves the next one and
// returns it, or returns the same one and an error. A game that nothing has been
// done in is not stored.
type Solo struct {
	Profile *store.Profile
	Now     func() time.Time
	Random  *rand.Rand
}

// Today returns the present day.
func (s Solo) Today() solo.Day { return solo.DayAt(s.Now()) }

// Daily returns the daily to show: yesterday's if the player is still at it and
// it still counts, and otherwise today's.
func (s Solo) Daily() (store.Game, error) {
	today := s.Today()
	g, err := s.Profile.Game(store.DayID(today - 1))
	if err == nil && g.Mode == store.ModeDaily && !g.Over() && len(g.Guesses) > 0 && s.Profile.Settings().Daily != store.DayID(today) {
		return g, nil
	}
	return s.TodaysDaily()
}

// TodaysDaily returns today's daily.
func (s Solo) TodaysDaily() (store.Game, error) {
	today := s.Today()
	if today < 1 {
		return store.Game{}, ErrNoDaily
	}
	g, err := s.dated(today, store.ModeDaily, solo.Normal)
	if err != nil {
		return g, err
	}
	return g, s.Resume(g)
}

// Archive returns the game of a past date.
func (s Solo) Archive(day solo.Day) (store.Game, error) {
	if day < 1 || day >= s.Today() {
		return store.Game{}, ErrNotPast
	}
	g, err := s.dated(day, store.ModeArchive, s.Profile.Settings().Solo.Format)
	if err != nil {
		return g, err
	}
	return g, s.Profile.Set(func(set *store.Settings) { set.Archive = g.ID })
}

// dated returns a date's one game. Until its first guess, that takes the mode and difficulty given.
func (s Solo) dated(day solo.Day, mode store.Mode, difficulty board.Format) (store.Game, error) {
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
func (s Solo) Practice() (store.Game, error) {
	set := s.Profile.Settings()
	g, err := s.Profile.Game(set.Practice)
	if errors.Is(err, store.ErrNoGame) {
		return s.NewPractice(set.Solo)
	}
	return g, err
}

// NewPractice starts a game with a random secret of some kind.
func (s Solo) NewPractice(kind board.Rules) (store.Game, error) {
	kind.Format = s.Profile.Settings().Solo.Format
	g := store.Game{ID: s.practiceID(), Mode: store.ModePractice, Rules: kind, Secret: kind.Random(s.Random)}
	return g, s.Profile.Set(func(set *store.Settings) { set.Solo, set.Practice = kind, g.ID })
}

// Challenge opens the link in a text, a friend's or a puzzle's. The same link always leads to the same game.
func (s Solo) Challenge(text string) (store.Game, error) {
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
		g = store.Game{ID: id, Mode: store.ModeFriend, Rules: c.Rules, Secret: c.Secret, Link: link}
		g, err = s.save(g, g)
	}
	if err != nil {
		return g, err
	}
	return g, s.Resume(g)
}

// Resume makes a game the one that its mode returns to.
func (s Solo) Resume(g store.Game) error {
	return s.Profile.Set(func(set *store.Settings) {
		if g.Mode == store.ModePuzzle {
			set.Puzzle = g.PuzzleName().Link()
			return
		}
		*map[store.Mode]*store.GameID{
			store.ModeDaily: &set.Daily, store.ModeArchive: &set.Archive, store.ModePractice: &set.Practice, store.ModeFriend: &set.Friend,
			store.ModeHotSeat: &set.HotSeat,
		}[g.Mode] = g.ID
	})
}

// Guess tries a code.
func (s Solo) Guess(g store.Game, code board.Code) (store.Game, error) {
	return s.move(g, func(game solo.Game) (solo.Game, error) { return game.Guess(code) })
}

// GiveUp loses the game.
func (s Solo) GiveUp(g store.Game) (store.Game, error) { return s.move(g, solo.Game.GiveUp) }

func (s Solo) move(g store.Game, move func(solo.Game) (solo.Game, error)) (store.Game, error) {
	position, err := move(g.Solo())
	if err != nil {
		return g, err
	}
	next := g.WithSolo(position)
	if today := s.Today(); g.Mode == store.ModeDaily {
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
func (s Solo) Choose(g store.Game, difficulty board.Format) (store.Game, error) {
	position, err := g.Solo().Choose(difficulty)
	switch {
	case err != nil:
		return g, err
	case len(g.Clues) > 0:
		return g, solo.ErrBegun
	case g.Mode == store.ModeDaily:
		return g.WithSolo(position), nil
	}
	if err := s.Profile.Set(func(set *store.Settings) { set.Solo.Format = difficulty }); err != nil || g.Started.IsZero() {
		return g.WithSolo(position), err
	}
	return s.save(g, g.WithSolo(position))
}

// Note replaces the player's notes.
func (s Solo) Note(g store.Game, notes notepad.Pad) (store.Game, error) {
	next := g
	next.Notes = notes
	return s.save(g, next)
}

func (s Solo) save(old, next store.Game) (store.Game, error) {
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
func (s Solo) Hinted(g store.Game) (store.Game, error) {
	if !g.Mode.Hinted() {
		return g, ErrNoHints
	}
	next := g
	next.Hints++
	return s.save(g, next)
}
