package solo

import (
	"fmt"
	"time"

	"bullpen/app/text"
	"bullpen/app/ui/internal/shell"
	"bullpen/app/ui/kit"
	"bullpen/app/ui/look"
	"bullpen/app/ui/parts"
	"bullpen/board"
	"bullpen/board/solo"
)

// dayWatch offers the way on from a daily whose date has passed, and wakes the
// window for that. Timers stand still while a laptop sleeps, so it looks each minute.
func (s *gameScreen) dayWatch() kit.View {
	var link kit.View
	if s.game.Day != s.Solo.Today() {
		link = kit.When(s.Page() == shell.PageDaily, s.toToday(kit.Link))
	}
	wake := func(p *kit.Painter, _ kit.Rect) { p.Wake(min(time.Minute, s.untilNextDay())) }
	return kit.Row(0, link, kit.Canvas{Paint: wake})
}

func (s *gameScreen) untilNextDay() time.Duration {
	return (s.Solo.Today() + 1).Start().Sub(s.Solo.Now())
}

func (s *gameScreen) toToday(style kit.Style) kit.Button {
	return kit.Button{ID: "today", Words: s.T.T("daily.play_today"), Style: style, Press: s.OpenToday}
}

// dailyFacts is the streak and the time to the next number, for the Daily page alone.
func (s *gameScreen) dailyFacts() kit.View {
	var streak kit.View
	switch {
	case s.game.Rules.Format == solo.Easy:
		streak = kit.Caption(s.T.T("daily.uncounted"), kit.Small).Centered()
	case s.game.Result == board.Win && s.streak > 0:
		streak = kit.Head(s.T.N("daily.streak", s.streak), s.Pick(kit.Large, kit.Subheading)).Centered()
	}
	if s.game.Day != s.Solo.Today() {
		news := kit.Head(s.T.T("daily.new"), kit.Detail).In(look.Link).Centered()
		return kit.Align(0, 0.5, kit.Wide(kit.Column(0, streak, news)))
	}
	left, at := s.untilNextDay(), s.T.TimeOfDay((s.Solo.Today() + 1).Start().In(s.Solo.Now().Location()))
	reading := fmt.Sprintf("%d:%02d:%02d", int(left.Hours()), int(left.Minutes())%60, int(left.Seconds())%60)
	tick := kit.Canvas{Paint: func(p *kit.Painter, _ kit.Rect) { p.Wake(left%time.Second + 1) }}
	next := kit.Caption(s.T.T("daily.next", text.With{"Time": at}), kit.Small)
	countdown := kit.Row(6, next, parts.Digits(reading, kit.Subheading, look.Text, reading), tick)
	return kit.Align(0, 0.5, kit.Wide(kit.Column(0, streak, kit.Align(0.5, 0, countdown))))
}
