// Package today is the page of the day's two games, the archive, and who here has solved the daily.
// Colleagues see this screen, so it shows no digit of any number.
package today

import (
	"cmp"
	"context"
	"strconv"
	"time"

	"fyne.io/fyne/v2"

	"bullpen/app/explain"
	"bullpen/app/play"
	"bullpen/app/progress"
	solos "bullpen/app/solo"
	"bullpen/app/store"
	"bullpen/app/text"
	"bullpen/app/ui/internal/shell"
	"bullpen/app/ui/internal/views"
	"bullpen/app/ui/kit"
	"bullpen/app/ui/look"
	"bullpen/board"
	"bullpen/board/puzzle"
	"bullpen/board/solo"
)

// Tables shows the games that the page offers.
type Tables interface {
	OpenDaily() // which may be yesterday's
	OpenTodaysPuzzle()
	OpenDay(solo.Day)
	OpenUnplayed(from solo.Day)
	OpenLink(text string)
}

// An Area is what the page is handed.
type Area struct {
	*shell.Shell
	Games   solos.Games
	Tables  Tables
	Now     *play.Snapshot
	Coach   *progress.Coach
	Lessons views.Lessons
	Review  func(store.Game)
	Connect func() error // goes on the network, which opening the page does not
	Toggles views.RoomToggles
}

type screen struct {
	*Area
	visit
	cursor solo.Day // of the calendar; its month is the one shown
}

// A visit is what the page reads anew each time that it is shown, and at midnight.
type visit struct {
	day           solo.Day
	daily, puzzle store.Game
	states        map[solo.Day]dayState
	streak        views.Slow[bool, int]
	standard      views.Standard
	adviser       views.Adviser
}

// Open shows the page. Its calendar is at a past date whose game has just been left, or is unfinished.
func (a *Area) Open() {
	s := &screen{Area: a}
	s.move(a.Games.Today())
	last, _ := a.Games.Profile.Game(a.Settings().Archive) // opening it reports what is wrong
	if a.Page() == shell.PageArchive || len(last.Guesses) > 0 && !last.Over() {
		s.move(a.Settings().Archive.Day())
	}
	a.Visit(shell.PageToday, s)
}

// Enter reads the day's games. One that cannot be read shows as new, and opening it says why.
func (s *screen) Enter() {
	s.visit = visit{day: s.Games.Today(), states: map[solo.Day]dayState{}}
	s.adviser = views.Adviser{Coach: s.Coach, Open: s.Lessons.OpenExample}
	s.daily, _ = s.Games.CurrentDaily()
	s.puzzle, _ = s.Games.Profile.Game(store.PuzzleID(puzzle.OfDay(s.day)))
}

// Key implements shell.Screen.
func (s *screen) Key(k kit.Key) {
	enter := k.Name == fyne.KeyReturn
	switch next := s.Settings().Course.Next(); {
	case s.day < 1:
	case (k.Name == fyne.KeyD || enter) && !s.daily.Over():
		s.Tables.OpenDaily()
	case k.Name == fyne.KeyR && s.daily.Over():
		s.Review(s.daily)
	case k.Name == fyne.KeyP, enter && !s.puzzle.Over():
		s.Tables.OpenTodaysPuzzle()
	case (k.Name == fyne.KeyL || enter) && next != "":
		s.Lessons.Open(next)
	}
}

// Paste implements shell.Screen.
func (s *screen) Paste(pasted string) { views.FollowLink(s.Shell, pasted, s.Tables.OpenLink) }

// View implements shell.Screen.
func (s *screen) View() kit.View {
	if s.day != s.Games.Today() {
		s.Enter()
		s.move(s.day)
	}
	title := kit.Head(s.T.T("rail.today"), s.Pick(kit.Title, kit.NarrowTitle))
	if s.day < 1 {
		return kit.Column(14, title, views.NothingYet(s.Shell, look.IconWarning, "error.no_daily"))
	}
	gap := s.Pick(12, 8)
	side := kit.Column(gap, s.lessonCard(), kit.Grow(s.solvedHere()))
	return kit.Column(s.Pick(12, 6),
		kit.Row(12, kit.Grow(title), s.countdown()),
		kit.Sized(0, s.Pick(156, 122), kit.Even(gap, s.dailyCard(), s.puzzleCard())),
		kit.Grow(kit.Even(gap, s.archive(), side)),
	)
}

// countdown looks each minute, since timers stand still while a laptop sleeps.
func (s *screen) countdown() kit.View {
	left := (s.day + 1).Start().Sub(s.Games.Now())
	minutes := int((left + time.Minute - 1) / time.Minute)
	span := s.T.T("today.hours", text.With{"Hours": s.T.Number(minutes / 60), "Minutes": s.T.Number(minutes % 60)})
	words := s.T.Date(s.day.Start()) + text.Dot + s.T.T("today.new_in", text.With{"Span": span})
	tick := kit.Canvas{Paint: func(p *kit.Painter, _ kit.Rect) { p.Wake(left%time.Minute + 1) }}
	return kit.Row(0, kit.Caption(words, s.Pick(kit.Detail, kit.Small)), tick)
}

// gameCard is green for a game that is won, and framed for the one to play next.
func (s *screen) gameCard(g store.Game, next bool, title string, aside, body, buttons kit.View) kit.View {
	card := kit.Box{Fill: look.Panel, Radius: 12, PadX: s.Pick(16, 12), PadY: s.Pick(12, 8)}
	if g.Result == board.Win {
		card.Fill = look.Won
	} else if next {
		card.Stroke = look.Accent
	}
	card.Child = kit.Column(2,
		kit.Row(8, kit.Grow(kit.Head(title, kit.Subheading)), aside),
		kit.Grow(kit.Align(0, 0.5, kit.Wide(body))), kit.Sized(0, s.Pick(38, 32), buttons),
	)
	return card
}

func (s *screen) dailyCard() kit.View {
	g, day := s.daily, s.day
	days, _ := s.streak.Get(s.Shell, true, func(context.Context) int {
		stats, _ := s.Games.Profile.Stats(day) // the statistics report a damaged profile
		return stats.Streak
	})
	streak := kit.When(days > 0, kit.Head(s.T.N("daily.streak", days), kit.Detail).In(look.Bull))
	title := s.T.T("mode.daily", text.With{"Day": strconv.Itoa(int(cmp.Or(g.Day, day)))})
	if !g.Over() {
		about := s.T.T("today.daily_about")
		open := kit.Button{ID: "daily", Words: s.T.T("today.play"), Style: kit.Primary, Key: fyne.KeyD}
		if open.Press = s.Tables.OpenDaily; len(g.Guesses) > 0 {
			about, open.Words = s.T.N("today.so_far", len(g.Guesses)), s.T.T("course.continue")
		}
		return s.gameCard(g, true, title, streak, s.about(about), open)
	}
	result := kit.Column(0,
		kit.Head(explain.Ending(s.T, g), s.Pick(kit.NarrowTitle, kit.Subheading)),
		kit.Caption(s.standard.Words(s.Shell, g), kit.Small),
	)
	review := views.ReviewButton(s.Shell, func() { s.Review(g) })
	return s.gameCard(g, false, title, streak, result, kit.Even(8, views.ShareButton(s.Shell, g, kit.Plain), review))
}

func (s *screen) about(words string) kit.View {
	return kit.Text{Words: words, Font: s.Pick(kit.Body, kit.Small), Color: look.Muted}
}

func (s *screen) puzzleCard() kit.View {
	g, next := s.puzzle, s.daily.Over() && !s.puzzle.Over()
	body := s.about(s.T.T("puzzle.subtitle"))
	open := kit.Button{ID: "day-puzzle", Words: s.T.T("puzzle.solve"), Key: fyne.KeyP, Press: s.Tables.OpenTodaysPuzzle}
	if next {
		open.Style = kit.Primary
	}
	if g.Over() {
		open.Words, body = s.T.T("puzzle.solution"), kit.Column(0,
			kit.Head(explain.Headline(s.T, g), s.Pick(kit.NarrowTitle, kit.Subheading)),
			kit.Caption(explain.Ending(s.T, g), kit.Small),
		)
	}
	level := kit.Caption(s.T.PuzzleLevel(puzzle.OfDay(s.day).Level), kit.Detail)
	return s.gameCard(g, next, s.T.T("puzzle.today"), level, body, open)
}

func (s *screen) lessonCard() kit.View {
	progress := s.Settings().Course
	next := kit.View(kit.Text{Words: s.T.T("course.all_learned"), Bold: true})
	if l := progress.Next(); l != "" {
		open := kit.Button{ID: "learn", Words: s.T.T("course.start"), Compact: true}
		open.Press = func() { s.Lessons.Open(l) }
		if progress.Right(l) > 0 {
			open.Words = s.T.T("course.continue")
		}
		if s.daily.Over() && s.puzzle.Over() {
			open.Style = kit.Primary
		}
		name := kit.Column(0, kit.Caption(s.T.T("course.your_next"), kit.Small), kit.Head(s.T.LessonName(l), kit.Body))
		next = kit.Row(8, kit.Grow(name), kit.Align(1, 0.5, open))
	}
	card := kit.Column(s.Pick(8, 2), next, s.adviser.View(s.Shell))
	return kit.Box{Fill: look.Panel, Radius: 12, PadX: s.Pick(16, 10), PadY: s.Pick(10, 6), Child: card}
}
