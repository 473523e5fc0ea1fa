package views

import (
	"context"

	"bullpen/app/progress"
	"bullpen/app/text"
	"bullpen/app/ui/internal/shell"
	"bullpen/app/ui/kit"
	"bullpen/board/course"
)

// Lessons shows those of the course.
type Lessons interface {
	Open(course.Lesson)
	OpenExample(course.Lesson) // is a Teacher
}

// An Adviser shows what the coach makes of the player's recent games. Make a new one for each visit to a screen.
type Adviser struct {
	Coach  *progress.Coach
	Open   Teacher
	advice Slow[bool, progress.Advice]
}

// View names the step that the player misses most, and links to its lesson. It is as high whatever it says.
func (a *Adviser) View(s *shell.Shell) kit.View {
	coach := a.Coach // the adviser may be replaced while that works
	advice, known := a.advice.Get(s, true, func(ctx context.Context) progress.Advice {
		advice, _ := coach.Advise(ctx) // History reports a profile that cannot be read
		return advice
	})
	var words string
	var link kit.View
	switch {
	case !known:
	case advice.Games == 0:
		words = s.T.T("course.no_advice")
	case advice.Lesson == "":
		words = s.T.T("course.no_misses")
	case advice.Games == 1:
		words, link = s.T.T("course.missed_last"), a.Open.Link(s, "advice", advice.Lesson)
	default:
		words = s.T.N("course.missed", advice.Games, text.With{"Missed": s.T.Number(advice.Missed)})
		link = a.Open.Link(s, "advice", advice.Lesson)
	}
	return kit.Sized(0, 62, kit.Align(0, 0, kit.Wide(kit.Column(0, kit.Note(words), link))))
}
