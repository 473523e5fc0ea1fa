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
	guesses   int
}

var (
	daySolved   = dayState{words: "archive.solved", fill: look.Exact, ink: look.OnExact, icon: look.IconCheck}
	dayFailed   = dayState{words: "archive.failed", fill: look.Urgent, ink: look.Danger, icon: look.IconCross}
	dayBegun    = dayState{words: "archive.begun", fill: look.Present, ink: look.OnPresent, icon: look.IconDots}
	dayUnplayed = dayState{words: "archive.unplayed", fill: look.Raised, ink: look.Text}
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

func (s *archiveScreen) move(to solo.Day) { s.cursor = max(1, min(to, s.Solo.Today())) }

func (a *Area) stateOf(day solo.Day) dayState {
	g, _ := a.Solo.Profile.Game(store.DayID(day))
	state := dayUnplayed
	switch {
	case g.Result == board.Win:
		state = daySolved
	case g.Over():
		state = dayFailed
	case len(g.Guesses) > 0:
		state = dayBegun
	}
	state.guesses = len(g.Guesses)
	return state
}

func (s *archiveScreen) state(day solo.Day) dayState {
	if _, known := s.states[day]; !known {
		s.states[day] = s.stateOf(day)
	}
	return s.states[day]
}

// playDay opens a past date, or for today its own page.
func (a *Area) playDay(day solo.Day) {
	if day == a.Solo.Today() {
		a.OpenToday()
		return
	}
	a.playGame(shell.PageArchive)(a.Solo.Archive(day))
}

// nextUnplayed opens the first unplayed date from a day backwards. After the first daily it goes on from yesterday.
func (a *Area) nextUnplayed(from solo.Day, style kit.Style) kit.Button {
	return kit.Button{ID: "unplayed", Words: a.T.T("archive.next"), Style: style, Press: func() {
		past := a.Solo.Today() - 1
		for back := range past {
			if day := 1 + (min(from, past)-1-back+past)%past; a.stateOf(day) == dayUnplayed {
				a.playDay(day)
				return
			}
		}
		a.Announce(a.T.T("archive.all_played"))
	}}
}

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
	months := kit.Row(8,
		turn("month.back", look.IconBack, "archive.earlier", solo.DayOn(year, month-1, 1), first > 1),
		kit.Grow(kit.Head(s.T.Month(first.Start()), kit.Heading).Centered()),
		turn("month.next", look.IconNext, "archive.later", next, next <= s.Solo.Today()),
	)
	foot := kit.Row(8,
		kit.Grow(kit.Align(0, 0.5, kit.Flow(12, legend...))),
		kit.Align(0, 0.5, s.nextUnplayed(s.cursor, kit.Primary)),
	)
	calendar := kit.Column(10, months, kit.Even(0, weekdays...), kit.Grow(s.grid(first, next)), foot)
	card := kit.Align(0, 0, kit.Sized(760, 560, kit.Card(s.Pick(20, 14), calendar)))
	return views.Page(s.Shell, s.T.T("rail.archive"), views.Subhead(s.Shell, "archive.subtitle"), card)
}

func (s *archiveScreen) label(day solo.Day) string {
	state := s.state(day)
	label := s.T.Date(day.Start()) + ": " + s.T.T(state.words)
	if state.guesses > 0 {
		label += ", " + s.T.N("duel.guesses", state.guesses)
	}
	return label
}

// grid draws a month, Monday first. Arrows move through it, and on into the next.
func (s *archiveScreen) grid(first, next solo.Day) kit.View {
	lead := (int(first.Start().Weekday()) + 6) % 7
	return kit.Canvas{Paint: func(p *kit.Painter, r kit.Rect) {
		today := s.Solo.Today()
		w, h := r.W/7, r.H/float32((lead+int(next-first)+6)/7)
		cellOf := func(day solo.Day) kit.Rect {
			i := lead + int(day-first)
			return kit.Rect{X: r.X + w*float32(i%7), Y: r.Y + h*float32(i/7), W: w, H: h}
		}
		focus := today > 0 && p.Control(cellOf(s.cursor).Inset(3, 3), kit.Control{
			ID: "calendar", Label: s.label(s.cursor), Radius: 8, Press: func() { s.playDay(s.cursor) },
			Arrow: func(dx, dy int) { s.move(s.cursor + solo.Day(dx+7*dy)) },
		}).Focus
		for day := first; day < next; day++ {
			cell, number := cellOf(day), strconv.Itoa(int(day-first)+1)
			state, stroke := dayState{fill: look.Panel, ink: look.Muted}, look.Clear
			id := kit.ID("day." + strconv.Itoa(int(day)))
			control := kit.Control{ID: id, Label: s.T.Date(day.Start()), NoTab: true}
			if day <= today {
				state, control.Label, control.Press = s.state(day), s.label(day), func() { s.playDay(day) }
			}
			if day == today {
				stroke = look.Accent
			}
			if p.Control(cell, control).Hover || focus && day == s.cursor {
				stroke = look.Text
			}
			cell = cell.Inset(3, 3)
			p.Shape(cell, 9, state.fill, stroke)
			date := cell
			if state.guesses > 0 {
				date.H -= 14
				guesses := s.T.N("duel.guesses", state.guesses)
				count := kit.Text{Words: guesses, Font: kit.Tiny, Color: state.ink, OneLine: true}
				kit.Mute(count.Centered()).Draw(p, kit.Rect{X: cell.X, Y: cell.Y + cell.H/2 + 3, W: cell.W, H: 16})
			}
			p.Glyphs(date, number, kit.Subheading, day <= today, state.ink)
			if state.icon != "" {
				p.Icon(kit.Rect{X: cell.X + cell.W - 19, Y: cell.Y + 5, W: 14, H: 14}, state.icon, state.ink)
			}
		}
	}}
}
