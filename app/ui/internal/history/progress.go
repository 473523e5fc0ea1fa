package history

import (
	"context"
	"errors"
	"strconv"
	"strings"

	"bullpen/app/progress"
	"bullpen/app/text"
	"bullpen/app/ui/internal/views"
	"bullpen/app/ui/kit"
	"bullpen/app/ui/look"
	"bullpen/app/ui/parts"
	"bullpen/board/course"
)

// trendPoints is the most that a trend has. Past that, each is the average of several games.
const trendPoints = 24

// follow has the games of the part that is shown summed up, off the UI thread, for as long as it is shown.
func (s *screen) follow() {
	s.stopGrading()
	s.report = nil
	if s.tab != Statistics || s.part == Dailies {
		return
	}
	ctx, stop := context.WithCancel(s.Visiting())
	s.stopGrading = stop
	tell := func(r progress.Report) {
		s.Later(func() {
			if ctx.Err() == nil {
				s.report = &r
			}
		})
	}
	part := s.part
	s.grading.Go(func() {
		if err := s.sumUp(ctx, part, tell); err != nil && !errors.Is(err, context.Canceled) {
			s.Later(func() { s.Report(err) })
		}
	})
}

// topics has the parts whose games are graded.
var topics = map[Part]progress.Topic{Duels: progress.Duels, Computer: progress.Computer, Practice: progress.Practice}

func (a *Area) sumUp(ctx context.Context, part Part, tell func(progress.Report)) error {
	if part != Puzzles {
		return progress.Grade(ctx, a.Records, topics[part], tell)
	}
	attempts, err := a.Records.Attempts()
	tell(progress.Rate(attempts).Report)
	return err
}

// Wait returns once grading has stopped, and kept what it has done. Leave the page first.
func (a *Area) Wait() { a.grading.Wait() }

// progress shows a part's report under its own figures.
func (s *screen) progress(figures kit.View, icon look.Icon, none, scope text.ID) kit.View {
	r := s.report
	switch {
	case r == nil:
		return kit.Column(12, figures, kit.Note(s.T.T("stats.reading")))
	case r.Played+r.Ungraded == 0:
		return views.NothingYet(s.Shell, icon, none)
	}
	var skill, guesses kit.View
	if s.part == Puzzles {
		skill = s.trend("puzzle.rating", "", r.Skill, 50, s.ratingChange)
		guesses = s.trend("stats.guesses", "", r.Guesses, 1, s.averageChange(s.T.Decimal))
	} else {
		skill = s.trend("review.skill", "", r.Skill, 10, s.averageChange(whole))
		rules := strings.Join(s.T.Rules(r.Rules), ", ")
		guesses = s.trend("stats.guesses", rules, r.Guesses, 1, s.averageChange(s.T.Decimal))
	}
	scoped := s.T.T(scope)
	if r.Ungraded > 0 {
		scoped = s.T.N("stats.grading", r.Ungraded)
	}
	return kit.Column(s.Pick(12, 8), figures, kit.Even(s.Pick(12, 8), skill, guesses), s.mistake(*r), kit.Note(scoped))
}

// trendWords say how a trend has changed.
type trendWords func(progress.Trend) string

func (s *screen) trend(title text.ID, of string, t progress.Trend, step float64, change trendWords) kit.View {
	caption := kit.Text{Words: of, Font: kit.Tiny, Color: look.Muted, OneLine: true, Foreign: true}
	head := kit.Column(0, kit.Head(s.T.T(title), kit.Heading), kit.Sized(0, 18, caption))
	if len(t) < 2 {
		return kit.Card(14, kit.Column(4, head, kit.Note(s.T.T("stats.too_few"))))
	}
	var values []float64
	for _, p := range t.Smooth(trendPoints) {
		values = append(values, p.Value)
	}
	chart := parts.Trend(s.T, values, step, s.T.Date(t[0].At.Local()), s.T.Date(t[len(t)-1].At.Local()))
	return kit.Card(14, kit.Column(4, head, chart, kit.Text{Words: change(t), Font: kit.Small}))
}

func whole(x float64) string { return strconv.Itoa(int(x + 0.5)) }

// averageChange sets a trend's first games beside its latest.
func (s *screen) averageChange(spell func(float64) string) trendWords {
	return func(t progress.Trend) string {
		first, latest, games := t.Ends()
		with := text.With{"First": spell(first), "Latest": spell(latest)}
		if games > 1 {
			return s.T.N("stats.change", games, with)
		}
		return s.T.T("stats.change_one", with)
	}
}

// ratingChange takes no average, since a rating is one of the past already.
func (s *screen) ratingChange(t progress.Trend) string {
	return s.T.T("stats.change_rating", text.With{"First": whole(t[0].Value), "Latest": whole(t[len(t)-1].Value)})
}

// mistakes has the name of each, what to do about it, and the lesson that teaches that.
var mistakes = map[progress.Mistake]struct {
	name, cure text.ID
	lesson     course.Lesson
}{
	progress.Repeated:   {name: "mistake.repeated", cure: "mistake.repeated_cure", lesson: course.Read},
	progress.Missed:     {name: "mistake.missed", cure: "mistake.missed_cure", lesson: course.Read},
	progress.Ignored:    {name: "mistake.ignored", cure: "mistake.ignored_cure", lesson: course.Read},
	progress.NoProbe:    {name: "mistake.no_probe", cure: "mistake.no_probe_cure", lesson: course.Probe},
	progress.Weak:       {name: "mistake.weak", cure: "mistake.weak_cure", lesson: course.Split},
	progress.WrongDigit: {name: "mistake.digit", cure: "mistake.digit_cure", lesson: course.Read},
	progress.WrongOrder: {name: "mistake.order", cure: "mistake.order_cure", lesson: course.Place},
	progress.Stuck:      {name: "mistake.stuck", cure: "mistake.stuck_cure", lesson: course.Nothing},
}

func (s *screen) mistake(r progress.Report) kit.View {
	m, times := r.Commonest()
	switch {
	case len(r.Skill) == 0:
		return nil
	case times == 0:
		return kit.Card(14, kit.Head(s.T.T("mistake.none"), kit.Body).In(look.Bull))
	}
	return kit.Card(14, kit.Column(2,
		kit.Note(s.T.N("mistake.title", times)),
		kit.Text{Words: s.T.T(mistakes[m].name), Bold: true},
		kit.Text{Words: s.T.T(mistakes[m].cure), Font: kit.Detail},
		s.Teacher.Link(s.Shell, "lesson", mistakes[m].lesson),
	))
}
