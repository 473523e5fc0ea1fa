package ui

import (
	"fmt"
	"time"

	"bullpen/app/explain"
	"bullpen/app/store"
	"bullpen/app/text"
	"bullpen/app/ui/kit"
	"bullpen/app/ui/look"
	"bullpen/app/ui/parts"
	"bullpen/board"
	"bullpen/board/solo"
)

// ending stands in place of the keypad.
func (s *soloScreen) ending() kit.View {
	g := s.game
	if !g.Over() {
		return nil
	}
	var more kit.View
	second := s.shareButton(g, kit.Plain)
	if g.Mode == store.ModeDaily {
		if more = s.dailyFacts(); g.Day == s.solo.Today() {
			second = kit.Button{ID: "statistics", Words: s.t.T("history.statistics"), Press: func() { s.visit(pageHistory, newHistoryScreen(s.window, tabStats)) }}
		}
	}
	review := kit.Button{ID: "review", Words: s.t.T("review.open"), Press: func() { s.review(g) }}
	return kit.Column(6, kit.Sized(0, 38, s.secret("solo.secret", g.Secret)), kit.Grow(s.verdict(g.Result, explain.Ending(s.t, g), more, s.onward(), second, review)))
}

// onward is what Enter does once the game is over.
func (s *soloScreen) onward() kit.Button {
	switch g := s.game; {
	case g.Mode == store.ModePractice:
		return kit.Button{ID: "new", Words: s.t.T("solo.new_game"), Style: kit.Primary, Press: func() { s.newPractice(g.Rules) }}
	case g.Mode == store.ModeFriend:
		return s.toLinks(kit.Primary)
	case s.current == pageArchive:
		return s.toCalendar(kit.Primary)
	case g.Day != s.solo.Today():
		return s.toToday(kit.Primary)
	}
	return s.shareButton(s.game, kit.Primary)
}

func (w *window) shareButton(g store.Game, style kit.Style) kit.Button {
	return kit.Button{ID: "share", Words: w.t.T("solo.share"), Style: style, Press: func() {
		w.copy(explain.Share(w.t, g, w.profile.Settings().Contrast), "solo.shared")
	}}
}

// copy puts text on the clipboard, and says so.
func (w *window) copy(content string, done text.ID) {
	w.app.Clipboard().SetContent(content)
	w.toast = news(w.t.T(done))
}

func (s *soloScreen) dailyFacts() kit.View {
	streak := kit.Text{Words: s.t.N("daily.streak", s.streak), Font: 14, Bold: true, OneLine: true}
	if s.game.Rules.Format == solo.Easy {
		streak = kit.Note(s.t.T("daily.uncounted"))
	}
	if s.game.Day != s.solo.Today() {
		return kit.Column(0, streak, kit.Text{Words: s.t.T("daily.new"), Font: 14, Bold: true, Color: look.Link, OneLine: true})
	}
	left, at := s.untilNextDay(), s.t.TimeOfDay((s.solo.Today() + 1).Start().In(s.solo.Now().Location()))
	reading := fmt.Sprintf("%d:%02d:%02d", int(left.Hours()), int(left.Minutes())%60, int(left.Seconds())%60)
	tick := kit.Canvas{Paint: func(p *kit.Painter, _ kit.Rect) { p.Wake(left%time.Second + 1) }}
	return kit.Column(0,
		kit.When(s.counts != nil && (s.game.Result == board.Win || s.game.Rules.Format == solo.Easy), streak),
		kit.Canvas{H: 4}, kit.Text{Words: s.t.T("daily.next", text.With{"Time": at}), Font: kit.Small, Color: look.Muted, OneLine: true},
		kit.Row(0, parts.Digits(reading, 20, look.Text, reading), tick),
	)
}

// lesson teaches a first game in two lines, and after that returns the screen's own.
func (w *window) lesson(rules board.Rules, rows []board.Row, otherwise kit.Text) kit.Text {
	var words string
	switch {
	case w.profile.Settings().Taught || len(rows) > 2:
		return otherwise
	case len(rows) == 0 && rules.Repeats:
		words = w.t.N("lesson.type_any", rules.Digits)
	case len(rows) == 0:
		words = w.t.N("lesson.type", rules.Digits)
	case rules.Format == board.Positions:
		words = w.t.T("lesson.marks")
	default:
		words = w.t.T("lesson.totals")
	}
	return kit.Text{Words: words, Color: look.Link}
}
