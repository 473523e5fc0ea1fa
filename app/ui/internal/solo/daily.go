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
	if s.game.Day != s.Solo.Today() && !s.game.Over() {
		link = s.toToday(kit.Link)
		if s.Page() == shell.PageArchive {
			link = s.toCalendar(kit.Link)
		}
	}
	return kit.Row(0, link, kit.Canvas{Paint: func(p *kit.Painter, _ kit.Rect) { p.Wake(min(time.Minute, s.untilNextDay())) }})
}

func (s *gameScreen) untilNextDay() time.Duration {
	return (s.Solo.Today() + 1).Start().Sub(s.Solo.Now())
}

func (s *gameScreen) toToday(style kit.Style) kit.Button {
	return kit.Button{ID: "today", Words: s.T.T("daily.play_today"), Style: style, Press: s.OpenToday}
}

func (s *gameScreen) dailyFacts() kit.View {
	streak := kit.Text{Words: s.T.N("daily.streak", s.streak), Font: kit.Detail, Bold: true, OneLine: true}
	if s.game.Rules.Format == solo.Easy {
		streak = kit.Note(s.T.T("daily.uncounted"))
	}
	if s.game.Day != s.Solo.Today() {
		return kit.Column(0, streak, kit.Text{Words: s.T.T("daily.new"), Font: kit.Detail, Bold: true, Color: look.Link, OneLine: true})
	}
	left, at := s.untilNextDay(), s.T.TimeOfDay((s.Solo.Today() + 1).Start().In(s.Solo.Now().Location()))
	reading := fmt.Sprintf("%d:%02d:%02d", int(left.Hours()), int(left.Minutes())%60, int(left.Seconds())%60)
	tick := kit.Canvas{Paint: func(p *kit.Painter, _ kit.Rect) { p.Wake(left%time.Second + 1) }}
	return kit.Column(0,
		kit.When(s.counts != nil && (s.game.Result == board.Win || s.game.Rules.Format == solo.Easy), streak),
		kit.Canvas{H: 4}, kit.Text{Words: s.T.T("daily.next", text.With{"Time": at}), Font: kit.Small, Color: look.Muted, OneLine: true},
		kit.Row(0, parts.Digits(reading, kit.Large, look.Text, reading), tick),
	)
}
