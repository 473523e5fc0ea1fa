package today

import (
	"strconv"
	"time"

	"bullpen/app/store"
	"bullpen/app/text"
	"bullpen/app/ui/kit"
	"bullpen/app/ui/look"
	"bullpen/board"
	"bullpen/board/solo"
)

// A dayState is how a date shows in the calendar.
type dayState struct {
	words     text.ID
	fill, ink look.Role
	icon      look.Icon // in place of the count of guesses
	guesses   int
}

var (
	daySolved   = dayState{words: "archive.solved", fill: look.Won, ink: look.Bull}
	dayFailed   = dayState{words: "archive.failed", fill: look.Urgent, ink: look.Danger, icon: look.IconCross}
	dayBegun    = dayState{words: "archive.begun", fill: look.Active, ink: look.Link, icon: look.IconDots}
	dayUnplayed = dayState{words: "archive.unplayed", fill: look.Raised, ink: look.Text}
)

func (s *screen) move(to solo.Day) { s.cursor = max(1, min(to, s.Games.Today())) }

func (s *screen) state(day solo.Day) dayState {
	state, known := s.states[day]
	if known {
		return state
	}
	g, _ := s.Games.Profile.Game(store.DayID(day)) // opening it reports what is wrong
	switch {
	case g.Result == board.Win:
		state = daySolved
	case g.Over():
		state = dayFailed
	case len(g.Guesses) > 0:
		state = dayBegun
	default:
		state = dayUnplayed
	}
	state.guesses = len(g.Guesses)
	s.states[day] = state
	return state
}

// archive is a calendar of the dailies.
func (s *screen) archive() kit.View {
	year, month, _ := s.cursor.Start().Date()
	first, next := solo.DayOn(year, month, 1), solo.DayOn(year, month+1, 1)
	turn := func(id kit.ID, icon look.Icon, words text.ID, to solo.Day, possible bool) kit.View {
		b := kit.Button{ID: id, Words: s.T.T(words), Icon: icon, IconOnly: true, Style: kit.Link}
		if possible {
			b.Press = func() { s.move(to) }
		}
		return kit.Sized(26, 0, b)
	}
	var weekdays []kit.View
	for i := range 7 {
		weekdays = append(weekdays, kit.Caption(s.T.Weekday(time.Weekday((i+1)%7)), kit.Fine).Centered())
	}
	head := kit.Row(0,
		kit.When(!s.Narrow, kit.Sized(28, 0, kit.Align(0, 0.5, kit.Icon(look.IconArchive, look.Muted, 20)))),
		kit.Grow(kit.Head(s.T.T("rail.archive"), kit.Subheading)),
		turn("month.back", look.IconBack, "archive.earlier", solo.DayOn(year, month-1, 1), first > 1),
		kit.Sized(132, 0, kit.Caption(s.T.Month(first.Start()), kit.Detail).Centered()),
		turn("month.next", look.IconNext, "archive.later", next, next <= s.Games.Today()),
	)
	unplayed := kit.Button{ID: "unplayed", Words: s.T.T("archive.next"), Style: kit.Link}
	unplayed.Press = func() { s.Tables.OpenUnplayed(s.cursor) }
	about := kit.Text{Words: s.T.T("archive.subtitle"), Font: kit.Fine, Color: look.Muted}
	foot := kit.Row(10, kit.Grow(about), unplayed)
	return kit.Card(s.Pick(16, 10), kit.Column(4, head, kit.Even(0, weekdays...), kit.Grow(s.grid(first, next)), foot))
}

func (s *screen) label(day solo.Day) string {
	state := s.state(day)
	label := s.T.Date(day.Start()) + ": " + s.T.T(state.words)
	if state.guesses > 0 {
		label += ", " + s.T.N("duel.guesses", state.guesses)
	}
	return label
}

// grid draws a month, Monday first. Arrows move through it, and on into the next.
func (s *screen) grid(first, next solo.Day) kit.View {
	lead := (int(first.Start().Weekday()) + 6) % 7
	return kit.Canvas{Paint: func(p *kit.Painter, r kit.Rect) {
		today := s.Games.Today()
		w, h := r.W/7, min(r.W/7, r.H/float32((lead+int(next-first)+6)/7))
		cellOf := func(day solo.Day) kit.Rect {
			i := lead + int(day-first)
			return kit.Rect{X: r.X + w*float32(i%7), Y: r.Y + h*float32(i/7), W: w, H: h}
		}
		focus := p.Control(cellOf(s.cursor).Inset(3, 3), kit.Control{
			ID: "calendar", Label: s.label(s.cursor), Radius: 6, Press: func() { s.Tables.OpenDay(s.cursor) },
			Arrow: func(dx, dy int) { s.move(s.cursor + solo.Day(dx+7*dy)) },
		}).Focus
		for day := first; day < next; day++ {
			state, stroke := dayState{fill: look.Clear, ink: look.Muted}, look.Clear
			id := kit.ID("day." + strconv.Itoa(int(day)))
			control := kit.Control{ID: id, Label: s.T.Date(day.Start()), NoTab: true}
			if day <= today {
				state, control.Label, control.Press = s.state(day), s.label(day), func() { s.Tables.OpenDay(day) }
			}
			if day == today {
				stroke = look.Accent
			}
			if p.Control(cellOf(day), control).Hover || focus && day == s.cursor {
				stroke = look.Text
			}
			state.draw(p, cellOf(day).Inset(2, 2), int(day-first)+1, stroke)
		}
	}}
}

// draw puts a date over its count of guesses, or its icon.
func (state dayState) draw(p *kit.Painter, cell kit.Rect, date int, stroke look.Role) {
	p.Shape(cell, 7, state.fill, stroke)
	if state.guesses == 0 && state.icon == "" {
		p.Glyphs(cell, strconv.Itoa(date), kit.Small, false, state.ink)
		return
	}
	line := min(18, cell.H/2-1)
	above := kit.Rect{X: cell.X, Y: cell.Y + cell.H/2 - line, W: cell.W, H: line}
	below := kit.Rect{X: cell.X, Y: cell.Y + cell.H/2, W: cell.W, H: line}
	p.Glyphs(above, strconv.Itoa(date), kit.Fine, false, look.Text)
	if state.icon != "" {
		p.Icon(below.Center(13, 13), state.icon, state.ink)
	} else {
		p.Glyphs(below, strconv.Itoa(state.guesses), kit.Small, true, state.ink)
	}
}
