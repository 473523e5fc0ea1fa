package racing

import (
	"slices"
	"strings"
	"time"

	"fyne.io/fyne/v2"

	"bullpen/app/text"
	"bullpen/app/ui/kit"
	"bullpen/app/ui/look"
	"bullpen/app/ui/parts"
	"bullpen/net/lobby"
	"bullpen/net/race"
)

// label returns the name by which the room knows a player, with a mark if that is a bot.
func (w wall) label(r race.Runner) lobby.Name {
	if w.o.Bots[r.Key] {
		return r.Shown.With(" (" + w.T.T("room.bot") + ")")
	}
	return r.Shown
}

// gathering shows the way in, beside those who have come.
func (w wall) gathering() kit.View {
	here := slices.DeleteFunc(slices.Clone(w.o.Runners), func(r race.Runner) bool {
		return r.Gone || w.o.Moved && w.o.Away[r.Key]
	})
	slices.Reverse(here) // a newcomer looks for their own
	crowd := w.grid(len(here), func(i int, cell kit.Rect) kit.View {
		face := kit.When(cell.W > 250*w.u, avatar(here[i].Shown, min(cell.H*0.7, 72*w.u)))
		return w.cell(look.Panel, cell, face, kit.Grow(w.named(w.label(here[i]), w.font(cell))))
	})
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
		crowd = kit.Column(12*w.u, kit.Text{Words: w.T.T("race.moved"), Font: 26 * w.u}, kit.Grow(crowd))
	case len(here) == 0:
		title = w.T.T("race.gathering")
		crowd = kit.Align(0, 0, kit.Text{Words: w.T.T("race.how_to_join"), Font: 28 * w.u})
	}
	entrance := kit.Sized(480*w.u, 0, w.entrance(36*w.u))
	return kit.Row(24*w.u, entrance, kit.Grow(kit.Column(6*w.u, w.head(title, facts, nil), kit.Grow(crowd))))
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
	head := w.head(title, strings.Join(facts, text.Dot), w.clock(w.o.Phase, w.o.Left.Duration(), 72*w.u))
	return kit.Column(6*w.u, head, kit.Grow(w.runners()))
}

// runners lists the round's players, the furthest first. Where the bottom is hidden, it only counts them.
func (w wall) runners() kit.View {
	if w.o.HidesBottom {
		done, all := crackedOf(w.o.Overview)
		count := kit.Text{Words: w.cracked(w.o.Overview), Font: 72 * w.u, Bold: true, OneLine: true}.Centered()
		bar := parts.Bar(float32(done)/float32(max(1, all)), 48*w.u, look.Bull)
		return w.panel(kit.Align(0.5, 0.5, kit.Wide(kit.Pad(40*w.u, 0, kit.Column(24*w.u, count, bar)))))
	}
	runners := slices.DeleteFunc(slices.Clone(w.o.Runners), func(r race.Runner) bool {
		return (r.Gone || r.Missed) && !r.Rows.Cracked()
	})
	slices.SortStableFunc(runners, w.o.Terms.Compare)
	return w.grid(len(runners), func(i int, cell kit.Rect) kit.View { return w.runner(runners[i], cell) })
}

// runner shows a bar beside the name if the cell has room, and otherwise along its foot.
func (w wall) runner(r race.Runner, cell kit.Rect) kit.View {
	font, fill, cracked := w.font(cell), look.Panel, r.Rows.Cracked()
	name, tick := w.named(w.label(r), font), kit.When(cracked, kit.Icon(look.IconCheck, look.Bull, font))
	note := kit.Text{Words: w.progress(w.o, r), Color: look.Muted, Align: 1, OneLine: true}
	note.Font = min(font*0.85, 22*w.u)
	if cracked {
		fill, note.Color, note.Bold = look.Won, look.Bull, true
	}
	if w.whole(cell) {
		face, bar := avatar(r.Shown, min(cell.H*0.7, 64*w.u)), parts.Bar(float32(r.Progress), font*0.55, barColor(r))
		return w.cell(fill, cell, face, kit.Sized(cell.W*0.36, 0, name), kit.Grow(bar), kit.Sized(cell.W*0.24, 0, note))
	}
	note.Words, note.Font = w.T.Number(len(r.Rows)), font
	line := w.cell(fill, cell, kit.Grow(name), tick, note)
	return kit.Layers(line, kit.Canvas{Paint: func(p *kit.Painter, at kit.Rect) {
		thick := at.H / 9
		x, y := at.X+at.H/4, at.Y+at.H-thick/2
		if r.Progress > 0 && !cracked {
			p.Line(fyne.NewPos(x, y), fyne.NewPos(x+(at.W-at.H/2)*float32(r.Progress), y), thick, look.Accent)
		}
	}})
}

// font fills a cell's height, unless a name would not fit its width then.
func (w wall) font(cell kit.Rect) float32 {
	if w.whole(cell) {
		return min(cell.H*0.56, 38*w.u)
	}
	return min(cell.H*0.56, cell.W/11, 32*w.u)
}

// cell has square corners in a crowd: a rounded one is three shapes, each of which costs memory where
// there is no graphics card.
func (w wall) cell(fill look.Role, cell kit.Rect, items ...kit.View) kit.View {
	unit := min(cell.H, 64*w.u)
	box := kit.Box{Fill: fill, PadX: unit / 4, Child: kit.Row(unit/5, items...)}
	if w.whole(cell) {
		box.Radius = 8
	}
	return box
}

// whole reports whether a cell has its grid's whole width.
func (w wall) whole(cell kit.Rect) bool { return cell.W > 600*w.u }

// The most that a grid shows at once, with its text still about 3% of the screen's height.
const mostRows, mostColumns, pageFor = 14, 3, 6 * time.Second

// grid fills its room with cells, down as few columns as hold them. Too large a crowd is shown a page at a time.
func (w wall) grid(count int, build func(i int, cell kit.Rect) kit.View) kit.View {
	const fewestRows, roomyRows = 5, 12
	return kit.Canvas{Paint: func(p *kit.Painter, r kit.Rect) {
		first, shown := 0, min(count, mostRows*mostColumns)
		columns := min(mostColumns, max(1, (shown+roomyRows-1)/roomyRows))
		rows := max(fewestRows, (shown+columns-1)/columns)
		if count > shown {
			pages, now := (count+shown-1)/shown, time.Duration(p.Now.UnixNano())
			first = shown * (int(now/pageFor) % pages)
			if w.o.Phase != race.Running { // which draws each second anyway
				p.Wake(pageFor - now%pageFor)
			}
		}
		gap := 4 * w.u
		width, pitch := (r.W+2*gap)/float32(columns), (r.H+gap)/float32(rows)
		for i := range min(shown, count-first) {
			column, row := float32(i/rows), float32(i%rows)
			cell := kit.Rect{X: r.X + width*column, Y: r.Y + pitch*row, W: width - 2*gap, H: pitch - gap}
			build(first+i, cell).Draw(p, cell)
		}
	}}
}
