// Package train is the page of the course, practice, puzzles and the computer.
package train

import (
	"context"
	"strconv"
	"strings"

	"fyne.io/fyne/v2"

	"bullpen/app/explain"
	"bullpen/app/progress"
	"bullpen/app/store"
	"bullpen/app/text"
	"bullpen/app/ui/internal/shell"
	"bullpen/app/ui/internal/views"
	"bullpen/app/ui/kit"
	"bullpen/app/ui/look"
	"bullpen/board"
	"bullpen/board/course"
	"bullpen/board/puzzle"
	"bullpen/board/solver"
)

// Tables shows practice and puzzles.
type Tables interface {
	UnderWay(store.Page, store.GameID) (store.Game, bool)
	OpenPractice()
	NewPractice(board.Rules)
	AskKind(board.Rules)

	Rate() (progress.Puzzles, error)
	OpenPuzzle()
	NextPuzzle()
	AskPuzzle(puzzle.Rating)

	OpenLink(text string)
}

// Computer starts a duel, at once or after asking for its terms.
type Computer interface {
	Play()
	Ask()
}

// Records is the part of a profile that the page reads.
type Records interface {
	progress.Records
	Rivals() ([]store.Rival, error)
	Glance(store.GameID) (store.Game, error)
}

// An Area is what the page is handed.
type Area struct {
	*shell.Shell
	Records  Records
	Tables   Tables
	Computer Computer
	Coach    *progress.Coach
	Lessons  views.Lessons
}

type screen struct {
	*Area
	adviser views.Adviser
	figures views.Slow[bool, figures]
	known   figures
}

// figures head the three cards.
type figures struct {
	guesses float64 // in practice, lately
	rating  puzzle.Rating
	scores  map[solver.Level]store.Score
}

// Open shows the page.
func (a *Area) Open() {
	a.Visit(shell.PageTrain, &screen{Area: a, adviser: views.Adviser{Coach: a.Coach, Open: a.Lessons.OpenExample}})
}

// read is slow on years of games. It leaves out what cannot be read, which History reports.
func (s *screen) read(kind board.Rules) figures {
	rated, _ := s.Tables.Rate()
	f := figures{rating: rated.Rating, scores: map[solver.Level]store.Score{}}
	f.guesses, _ = progress.Lately(s.Records, kind)
	rivals, _ := s.Records.Rivals()
	for _, r := range rivals {
		if level := solver.Level(r.Last.Opponent.Name); r.Last.Mode.AgainstComputer() {
			f.scores[level] = f.scores[level].Plus(r.Score)
		}
	}
	return f
}

// Key implements shell.Screen.
func (s *screen) Key(k kit.Key) {
	switch next := s.Settings().Course.Next(); {
	case k.Name == kit.KeyDigit && k.Digit >= 1 && int(k.Digit) <= len(course.Lessons):
		s.Lessons.Open(course.Lessons[k.Digit-1])
	case (k.Name == fyne.KeyReturn || k.Name == fyne.KeyL) && next != "":
		s.Lessons.Open(next)
	}
	for _, c := range s.cards() {
		if k.Name == c.play.Key {
			c.play.Press()
		}
	}
}

// Paste implements shell.Screen.
func (s *screen) Paste(pasted string) { views.FollowLink(s.Shell, pasted, s.Tables.OpenLink) }

// View implements shell.Screen.
func (s *screen) View() kit.View {
	kind, gap := s.Settings().Solo, s.Pick(12, 8)
	s.known, _ = s.figures.Get(s.Shell, true, func(context.Context) figures { return s.read(kind) })
	var cards []kit.View
	for _, c := range s.cards() {
		cards = append(cards, kit.Grow(s.cardView(c)))
	}
	body := kit.Row(gap, kit.Grow(s.course()), kit.Sized(s.Pick(340, 256), 0, kit.Column(gap, cards...)))
	return views.Page(s.Shell, s.T.T("rail.train"), nil, kit.Align(0, 0, kit.Wide(kit.Sized(0, 640, body))))
}

// A card offers one way to play.
type card struct {
	title         text.ID
	figure, about string
	play          kit.Button
	change        func()
}

func (s *screen) cards() []card { return []card{s.practice(), s.puzzles(), s.computer()} }

func (s *screen) practice() card {
	set := s.Settings()
	c := card{
		title: "rail.practice", change: func() { s.Tables.AskKind(set.Solo) },
		about: strings.Join(append(s.T.Kind(set.Solo), s.T.Difficulty(set.Solo.Format)), text.Dot),
		play:  kit.Button{ID: "practice", Words: s.T.T("train.new_number"), Key: fyne.KeyN},
	}
	c.play.Press = func() { s.Tables.NewPractice(set.Solo) }
	if g, ok := s.Tables.UnderWay(shell.PagePractice, set.Practice); ok {
		if len(g.Guesses) > 0 {
			c.about = strings.Join(append(explain.Facts(s.T, g), s.T.N("today.so_far", len(g.Guesses))), text.Dot)
		}
		c.play.Words, c.play.Press = s.T.T("course.continue"), s.Tables.OpenPractice
	}
	if s.known.guesses > 0 {
		c.figure = s.T.T("train.lately", text.With{"Guesses": s.T.Decimal(s.known.guesses)})
	}
	return c
}

func (s *screen) puzzles() card {
	c := card{
		title: "rail.puzzles", about: s.T.T("puzzle.subtitle"), change: func() { s.Tables.AskPuzzle(s.known.rating) },
		play: kit.Button{ID: "puzzle", Words: s.T.T("puzzle.next"), Key: fyne.KeyP, Press: s.Tables.NextPuzzle},
	}
	if name, ok := puzzle.Find(s.Settings().Puzzle); ok && name.Day() == 0 {
		if g, _ := s.Records.Glance(store.PuzzleID(name)); !g.Over() { // one that is only looked at is not stored
			c.play.Words, c.play.Press = s.T.T("course.continue"), s.Tables.OpenPuzzle
		}
	}
	if s.known.rating > 0 {
		c.figure = s.T.T("ladder.rating", text.With{"Rating": strconv.Itoa(int(s.known.rating))})
	}
	return c
}

func (s *screen) computer() card {
	set := s.Settings()
	c := card{
		title: "history.computer", change: s.Computer.Ask,
		about: strings.Join(append([]string{s.T.Level(set.Level)}, s.T.LocalTerms(set.ComputerTerms())...), text.Dot),
		play:  kit.Button{ID: "computer", Words: s.T.T("today.play"), Key: fyne.KeyC, Press: s.Computer.Play},
	}
	if score := s.known.scores[set.Level]; score.Duels > 0 {
		c.figure = explain.Score(s.T, score)
	}
	return c
}

func (s *screen) cardView(c card) kit.View {
	about := kit.Text{Words: c.about, Font: s.Pick(kit.Detail, kit.Small), Color: look.Muted}
	if strings.Contains(c.about, text.Dot) {
		about.Between = text.Dot
	}
	figure := kit.Align(1, 0.5, kit.Caption(c.figure, kit.Small))
	change := kit.Button{ID: c.play.ID + "-terms", Words: s.T.T("solo.change"), Style: kit.Link, Press: c.change}
	return kit.Card(s.Pick(16, 10), kit.Column(4,
		kit.Row(8, kit.Head(s.T.T(c.title), kit.Subheading), kit.Grow(figure)),
		kit.Grow(kit.Align(0, 0, about)), kit.Sized(0, s.Pick(40, 34), kit.Row(12, kit.Grow(c.play), change)),
	))
}
