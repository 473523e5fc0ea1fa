package ui

import (
	"fmt"
	"time"

	"bullpen/app/text"
	"bullpen/app/ui/kit"
	"bullpen/app/ui/look"
	"bullpen/app/ui/parts"
	"bullpen/board"
	"bullpen/board/solo"
)

// dayWatch offers the way on from a daily whose date has passed, and wakes the
// window for that. Timers stand still while a laptop sleeps, so it looks each minute.
func (s *soloScreen) dayWatch() kit.View {
	var link kit.View
	if s.game.Day != s.solo.Today() && !s.game.Over() {
		link = s.toToday(kit.Link)
		if s.current == pageArchive {
			link = s.toCalendar(kit.Link)
		}
	}
	return kit.Row(0, link, kit.Canvas{Paint: func(p *kit.Painter, _ kit.Rect) { p.Wake(min(time.Minute, s.untilNextDay())) }})
}

func (s *soloScreen) untilNextDay() time.Duration {
	return (s.solo.Today() + 1).Start().Sub(s.solo.Now())
}

func (s *soloScreen) toToday(style kit.Style) kit.Button {
	return kit.Button{ID: "today", Words: s.t.T("daily.play_today"), Style: style, Press: func() { s.playGame(pageDaily)(s.solo.TodaysDaily()) }}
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
