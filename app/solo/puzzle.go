package solo

import (
	"errors"
	"fmt"
	"slices"

	"bullpen/app/store"
	"bullpen/board"
	"bullpen/board/puzzle"
	"bullpen/board/solo"
	"bullpen/board/solver"
	"bullpen/net/wan"
)

// FindLink returns the link in a text, an invitation's, a puzzle's or a challenge's, as it is properly written.
func FindLink(text string) (string, error) {
	if inv, err := wan.FindInvitation(text); err == nil {
		return inv.Link(), nil
	} else if !errors.Is(err, wan.ErrNoInvitation) {
		return "", err
	}
	if name, ok := puzzle.Find(text); ok {
		return name.Link(), nil
	}
	challenge, err := solo.FindChallenge(text)
	if err != nil {
		return "", err
	}
	return challenge.Link(), nil
}

// Puzzle returns a puzzle's one game, and makes it the one that the page returns to.
func (s Games) Puzzle(name puzzle.Name) (store.Game, error) {
	g, err := s.Profile.Game(store.PuzzleID(name))
	if errors.Is(err, store.ErrNoGame) {
		g, err = store.NewPuzzle(name), nil
	}
	return s.open(g, err)
}

// TodaysPuzzle returns the game of the puzzle of the day.
func (s Games) TodaysPuzzle() (store.Game, error) {
	if s.Today() < 1 {
		return store.Game{}, ErrNoDaily
	}
	return s.Puzzle(puzzle.OfDay(s.Today()))
}

// Waiting says which of today's two games are not over.
type Waiting struct{ Daily, Puzzle bool }

// Count returns how many are.
func (w Waiting) Count() (n int) {
	for _, waits := range []bool{w.Daily, w.Puzzle} {
		if waits {
			n++
		}
	}
	return n
}

// Waiting reads both. One that cannot be read waits, and opening it says why.
func (s Games) Waiting() Waiting {
	today := s.Today()
	if today < 1 {
		return Waiting{}
	}
	daily, _ := s.Profile.Glance(store.DayID(today))
	ofDay, _ := s.Profile.Glance(store.PuzzleID(puzzle.OfDay(today)))
	return Waiting{Daily: !daily.Over(), Puzzle: !ofDay.Over()}
}

// Retry starts practice from some rows of another game. The player knows that game's secret,
// so this one's is drawn from all that fit. There must be one.
func (s Games) Retry(rules board.Rules, rows []board.Row) store.Game {
	fitting := solver.Candidates(rules, rows)
	g := store.Game{
		ID:     s.practiceID(),
		Mode:   store.ModePractice,
		Rules:  rules,
		Secret: fitting[s.Random.IntN(len(fitting))],
		Clues:  slices.Clone(rows),
	}
	s.Resume(g)
	return g
}

func (s Games) practiceID() store.GameID {
	return store.GameID(fmt.Sprintf("practice-%016x", s.Random.Uint64()))
}
