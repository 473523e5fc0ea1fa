package solo

import (
	"strconv"
	"time"

	"bullpen/app/store"
	"bullpen/app/text"
	"bullpen/app/ui/internal/shell"
	"bullpen/app/ui/internal/views"
	"bullpen/app/ui/kit"
	"bullpen/app/ui/look"
	"bullpen/board"
	"bullpen/board/solo"
)

// A dayState is how a date shows in the calendar.
type dayState struct {
	words     text.ID
	fill, ink look.Role
	icon      look.Icon
}

var (
	daySolved   = dayState{"archive.solved", look.Exact, look.OnExact, look.IconCheck}
	dayFailed   = dayState{"archive.failed", look.Urgent, look.Danger, look.IconCross}
	dayBegun    = dayState{"archive.begun", look.Present, look.OnPresent, look.IconDots}
	dayUnplayed = dayState{"archive.unplayed", look.Raised, look.Text, ""}
)

// archiveScreen is a calendar of past dailies.
type archiveScreen struct {
	*Area
	shell.Keyless
	cursor solo.Day // its month is the one shown
	states map[solo.Day]dayState
}

func (a *Area) newArchiveScreen(day solo.Day) *archiveScreen {
	s := &archiveScreen{Area: a, states: map[solo.Day]dayState{}}
	s.move(day)
	return s
}

func (s *archiveScreen) move(to solo.Day) { s.cursor = max(1, min(to, s.Solo.Today()-1)) }

func (s *archiveScreen) state(day solo.Day) dayState {
	if _, known := s.states[day]; !known {
		switch g, _ := s.Solo.Profile.Game(store.DayID(day)); {
		case g.Result == board.Win:
			s.states[day] = daySolved
		case g.Over():
			s.states[day] = dayFailed
		case len(g.Guesses) > 0:
			s.states[day] = dayBegun
		default:
			s.states[day] = dayUnplayed
		}
	}
	return s.states[day]
}

func (s *archiveScreen) play(day solo.Day) { s.playGame(shell.PageArchive)(s.Solo.Archive(day)) }

func (s *archiveScreen) View() kit.View {
	year, month, _ := s.cursor.Start().Date()
	first, next := solo.DayOn(year, month, 1), solo.DayOn(year, month+1, 1)
	turn := func(id kit.ID, icon look.Icon, words text.ID, to solo.Day, possible bool) kit.View {
		b := kit.Button{ID: id, Words: s.T.T(words), Icon: icon, IconOnly: true}
		if possible {
			b.Press = func() { s.move(to) }
		}
		return b
	}
	var weekdays, legend []kit.View
	for i := range 7 {
		weekdays = append(weekdays, kit.Note(s.T.Weekday(time.Weekday((i+1)%7))).Centered())
	}
	for _, state := range []dayState{daySolved, dayFailed, dayBegun, dayUnplayed} {
		legend = append(legend, kit.Row(6, kit.Canvas{W: 18, Paint: func(p *kit.Painter, r kit.Rect) {
			p.Fill(r.Center(18, 18), 4, state.fill)
			if state.icon != "" {
				p.Icon(r.Center(12, 12), state.icon, state.ink)
			}
		}}, kit.Note(s.T.T(state.words))))
	}
	return views.Page(s.Shell, s.T.T("rail.archive"), views.Subhead(s.Shell, "archive.subtitle"), kit.Align(0, 0, kit.Sized(760, 560, kit.Card(s.Pick(20, 14), kit.Column(10,
		kit.Row(8,
			turn("month.back", look.IconBack, "archive.earlier", solo.DayOn(year, month-1, 1), first > 1),
			kit.Grow(kit.Head(s.T.Month(first.Start()), kit.Heading).Centered()),
			turn("month.next", look.IconNext, "archive.later", next, next < s.Solo.Today()),
		),
		kit.Even(0, weekdays...), kit.Grow(s.grid(first, next)), kit.Align(0.5, 0, kit.Row(18, legend...)),
	)))))
}

func (s *archiveScreen) label(day solo.Day) string {
	return s.T.Date(day.Start()) + ": " + s.T.T(s.state(day).words)
}

// grid draws a month, Monday first. Arrows move through it, and on into the next.
func (s *archiveScreen) grid(first, next solo.Day) kit.View {
	lead := (int(first.Start().Weekday()) + 6) % 7
	return kit.Canvas{Paint: func(p *kit.Painter, r kit.Rect) {
		today := s.Solo.Today()
		focus := today > 1 && p.Control(r, kit.Control{
			ID: "calendar", Label: s.label(s.cursor), Radius: 8, Press: func() { s.play(s.cursor) },
			Arrow: func(dx, dy int) { s.move(s.cursor + solo.Day(dx+7*dy)) },
		}).Focus
		w, h := r.W/7, r.H/float32((lead+int(next-first)+6)/7)
		for day := first; day < next; day++ {
			i, number := lead+int(day-first), strconv.Itoa(int(day-first)+1)
			cell := kit.Rect{X: r.X + w*float32(i%7), Y: r.Y + h*float32(i/7), W: w, H: h}
			state, stroke := dayState{fill: look.Panel, ink: look.Muted}, look.Clear
			control := kit.Control{ID: kit.ID("day." + strconv.Itoa(int(day))), Label: s.T.Date(day.Start()), NoTab: true}
			if day < today {
				state, control.Label, control.Press = s.state(day), s.label(day), func() { s.play(day) }
			} else if day == today {
				stroke, control.Press = look.Line, func() { s.GoTo(shell.PageDaily) }
			}
			if p.Control(cell, control).Hover || focus && day == s.cursor {
				stroke = look.Text
			}
			cell = cell.Inset(3, 3)
			p.Shape(cell, 9, state.fill, stroke)
			p.Glyphs(cell, number, kit.Subheading, day < today, state.ink)
			if state.icon != "" {
				p.Icon(kit.Rect{X: cell.X + cell.W - 19, Y: cell.Y + 5, W: 14, H: 14}, state.icon, state.ink)
			}
		}
	}}
}
