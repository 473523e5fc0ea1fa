package racing

import (
	"slices"
	"strings"

	"fyne.io/fyne/v2"

	"bullpen/app/text"
	"bullpen/app/ui/internal/views"
	"bullpen/app/ui/kit"
	"bullpen/app/ui/look"
	"bullpen/app/ui/parts"
	"bullpen/net/race"
	"bullpen/net/seats"
)

// gathering shows the way in, beside those who have come.
func (w wall) gathering() kit.View {
	absent := func(s seats.Listed) bool { return s.Gone || w.o.Moved && w.o.Away[s.Key] }
	here := slices.DeleteFunc(slices.Clone(w.o.Seats), absent)
	crowd := w.Crowd(here)
	title, facts := w.T.N("race.players", len(here)), strings.Join(w.T.Race(w.o.Terms), text.Dot)
	if w.o.Class.Name != "" {
		title = w.T.Player(w.o.Class.Name) + text.Dot + title
	}
	switch {
	case w.o.Moved && len(here) == w.o.Seated():
		title = w.T.T("projector.all_back")
	case w.o.Moved:
		title = w.T.T("projector.scan_again")
		facts = w.T.T("projector.back", text.With{"Done": w.T.Number(len(here)), "All": w.T.Number(w.o.Seated())})
		moved := kit.Text{Words: w.T.T("race.moved"), Font: 26 * w.U}
		crowd = kit.Column(12*w.U, moved, kit.When(len(here) > 0, kit.Grow(crowd)))
	case len(here) == 0:
		title = w.T.T("race.gathering")
	}
	return w.Gathering(w.Head(title, facts, nil), crowd)
}

func (w wall) round() kit.View {
	title := w.T.Stage(w.o.Round, w.o.Phase, w.o.Terms)
	facts := append(w.T.Rules(w.o.Terms.Rules), w.cracked(w.o.Overview))
	switch {
	case w.o.Phase == race.Paused:
		title = w.T.T("race.paused")
	case w.o.Closing > 0:
		facts = []string{w.closing(w.o)}
	}
	head := w.Head(title, strings.Join(facts, text.Dot), w.clock(w.o.Phase, w.o.Left.Duration(), 72*w.U))
	return kit.Column(6*w.U, head, kit.Grow(w.runners()))
}

// runners lists the round's players, the furthest first. Where the bottom is hidden, it only counts them.
func (w wall) runners() kit.View {
	if w.o.HidesBottom {
		done, all := crackedOf(w.o.Overview)
		count := kit.Text{Words: w.cracked(w.o.Overview), Font: 72 * w.U, Bold: true, OneLine: true}.Centered()
		bar := parts.Bar(float32(done)/float32(max(1, all)), 48*w.U, look.Bull)
		return w.Panel(kit.Align(0.5, 0.5, kit.Wide(kit.Pad(40*w.U, 0, kit.Column(24*w.U, count, bar)))))
	}
	runners := slices.DeleteFunc(slices.Clone(w.o.Runners), func(r race.Runner) bool {
		return (r.Gone || r.Missed) && !r.Rows.Cracked()
	})
	slices.SortStableFunc(runners, w.o.Terms.Compare)
	return w.Grid(len(runners), func(i int, cell kit.Rect) kit.View { return w.runner(runners[i], cell) })
}

// runner shows a bar beside the name if the cell has room, and otherwise along its foot.
func (w wall) runner(r race.Runner, cell kit.Rect) kit.View {
	font, fill, cracked := w.Font(cell), look.Panel, r.Rows.Cracked()
	name, tick := w.named(w.Label(r.Shown), font), kit.When(cracked, kit.Icon(look.IconCheck, look.Bull, font))
	note := kit.Text{Words: w.progress(w.o, r), Color: look.Muted, Align: 1, OneLine: true}
	note.Font = min(font*0.85, 22*w.U)
	if cracked {
		fill, note.Color, note.Bold = look.Won, look.Bull, true
	}
	if w.Whole(cell) {
		face := views.Face(r.Shown, min(cell.H*0.7, 64*w.U))
		bar := parts.Bar(float32(r.Progress), font*0.55, barColor(r))
		return w.Cell(fill, cell, face, kit.Sized(cell.W*0.36, 0, name), kit.Grow(bar), kit.Sized(cell.W*0.24, 0, note))
	}
	note.Words, note.Font = w.T.Number(len(r.Rows)), font
	line := w.Cell(fill, cell, kit.Grow(name), tick, note)
	return kit.Layers(line, kit.Canvas{Paint: func(p *kit.Painter, at kit.Rect) {
		thick := at.H / 9
		x, y := at.X+at.H/4, at.Y+at.H-thick/2
		if r.Progress > 0 && !cracked {
			p.Line(fyne.NewPos(x, y), fyne.NewPos(x+(at.W-at.H/2)*float32(r.Progress), y), thick, look.Accent)
		}
	}})
}
