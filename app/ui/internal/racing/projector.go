package racing

import (
	"slices"
	"strings"
	"time"

	"fyne.io/fyne/v2"

	"bullpen/app/racing"
	"bullpen/app/text"
	"bullpen/app/ui/internal/shell"
	"bullpen/app/ui/kit"
	"bullpen/app/ui/look"
	"bullpen/app/ui/parts"
	"bullpen/net/race"
)

// A wall is one drawing of the projector. Its measures are those of a screen of 1280 by 720, times u.
type wall struct {
	*Area
	o *racing.Organising
	u float32
}

func (a *Area) project() {
	a.show.turned = time.Now()
	a.Project(shell.Projection{Title: "projector.title", View: a.projection, Key: a.projectorKey})
}

// projectorKey takes the keys that a presenter's clicker sends, too.
func (a *Area) projectorKey(k kit.Key) {
	o := a.now.Organising
	if o == nil || o.Phase == race.Over {
		return
	}
	switch k.Name {
	case fyne.KeySpace, fyne.KeyRight, fyne.KeyDown, fyne.KeyPageDown:
		turnedSlide := a.turn(o, 1)
		strayClick := o.Phase == race.Running && k.Name != fyne.KeySpace // only the space bar pauses
		if !turnedSlide && !strayClick {
			a.mainOrder(o).Press()
		}
	case fyne.KeyLeft, fyne.KeyUp, fyne.KeyPageUp:
		a.turn(o, -1)
	case fyne.KeyPlus, fyne.KeyEqual:
		if add := a.addTime(o).Press; add != nil {
			add()
		}
	}
}

func (a *Area) projection(r kit.Rect) kit.View {
	o := a.now.Organising
	if o == nil {
		return kit.Canvas{}
	}
	w := wall{Area: a, o: o, u: min(r.W/1280, r.H/720)}
	var body kit.View
	switch o.Phase {
	case race.Gathering:
		body = w.gathering()
	case race.Over:
		body = w.podium()
	case race.Break:
		body = w.beside(w.slide())
	default:
		body = w.beside(w.round())
	}
	return kit.Pad(28*w.u, 6, kit.Column(6, kit.Canvas{H: 6 * w.u}, kit.Grow(body), kit.Sized(0, 32, w.foot())))
}

// foot has the organiser's controls, for a laptop whose one screen the projector fills.
func (w wall) foot() kit.View {
	var buttons []kit.View
	if w.o.Phase != race.Over {
		main, add, end := w.mainOrder(w.o), w.addTime(w.o), w.endRound(w.o)
		main.Style, main.Compact, add.Compact, end.Compact = kit.Outlined, true, true, true
		buttons = append(buttons,
			kit.Sized(190, 0, latched(&w.show.latch, w.o.Phase, main)),
			kit.When(add.Press != nil, add), kit.When(end.Press != nil && w.Covered(), end),
		)
	}
	if w.o.Phase == race.Break {
		buttons = append(buttons, w.slideButtons(w.o)...)
	}
	note := kit.Note(w.T.T("projector.keys"))
	note.OneLine, note.Foreign, note.Align = true, true, 1
	switch {
	case w.o.Trouble != nil:
		note.Words, note.Color = w.T.T("race.stands_still"), look.Danger
	case w.o.Phase == race.Over && w.now.Port != nil: // the podium shows no code
		note.Words, note.Align = w.T.T("phones.still_open"), 0 // away from Close, which is not the port's
	case w.o.Phase == race.Over:
		note.Words = ""
	}
	shut := kit.Button{
		ID: "close", Words: w.T.T("dialog.close"), Style: kit.Outlined, Compact: true, Press: w.StopProjecting,
	}
	return kit.Row(8, append(buttons, kit.Grow(note), shut)...)
}

func (w wall) head(title, facts string, aside kit.View) kit.View {
	name := kit.Text{Words: title, Font: 40 * w.u, Bold: true, OneLine: true, Foreign: true}
	return kit.Sized(0, 92*w.u, kit.Row(16*w.u, kit.Grow(kit.Column(0, name, w.caption(facts))), aside))
}

func (w wall) caption(words string) kit.Text {
	return kit.Text{Words: words, Font: 22 * w.u, Color: look.Muted, OneLine: true}
}

func (w wall) panel(child kit.View) kit.View {
	return kit.Box{Fill: look.Panel, Radius: 12, PadX: 14 * w.u, PadY: 14 * w.u, Child: child}
}

// entrance is the QR code and the address, or the word that the race is locked.
func (w wall) entrance(font float32) kit.View {
	if w.o.Locked {
		locked := kit.Text{Words: w.T.T("race.locked"), Font: font, Bold: true, Color: look.Muted}.Centered()
		open := kit.Text{Words: w.T.T("phones.still_open"), Font: font * 0.7, Color: look.Muted}.Centered()
		return w.panel(kit.Column(4*w.u, kit.Grow(locked), open))
	}
	return w.panel(kit.Column(4*w.u,
		kit.Grow(w.Entrance.QR()),
		kit.Text{Words: w.T.T("projector.join"), Font: font * 0.7, Color: look.Muted}.Centered(),
		w.Entrance.Address(font).Centered(),
	))
}

func (w wall) gathering() kit.View {
	names := slices.Clone(w.o.Runners)
	slices.Reverse(names) // a newcomer looks for their own
	crowd := w.grid(len(names), 2, func(i int, cell kit.Rect) kit.View {
		name := names[i].Name
		face := kit.When(cell.W > 250*w.u, avatar(name, cell.H*0.7))
		return w.cell(look.Panel, cell, face, kit.Grow(w.named(name, w.font(cell))))
	})
	title := w.T.N("race.players", len(names))
	if len(names) == 0 {
		title = w.T.T("race.gathering")
		crowd = kit.Align(0, 0, kit.Text{Words: w.T.T("race.how_to_join"), Font: 28 * w.u})
	}
	head := w.head(title, strings.Join(w.T.Race(w.o.Terms), text.Dot), nil)
	entrance := kit.Sized(480*w.u, 0, w.entrance(36*w.u))
	return kit.Row(24*w.u, entrance, kit.Grow(kit.Column(6*w.u, head, kit.Grow(crowd))))
}

// beside sets a view beside the way in, and the leaders so far.
func (w wall) beside(main kit.View) kit.View {
	var leaders kit.View
	ended := len(w.o.Record.Race.Rounds)
	if ended > 0 && ended < w.o.Terms.Rounds { // the final standings are the podium's to show
		title := w.T.T("projector.after", text.With{"Round": w.T.Number(ended)})
		lines := []kit.View{kit.Head(title, 19*w.u).In(look.Muted)}
		for _, s := range w.o.Standings[:min(len(w.o.Standings), 5)] {
			lines = append(lines, w.standing(s, 21*w.u, false))
		}
		leaders = w.panel(kit.Column(12*w.u, lines...))
	}
	side := kit.Column(14*w.u, kit.Sized(0, 320*w.u, w.entrance(20*w.u)), leaders)
	return kit.Row(24*w.u, kit.Grow(main), kit.Sized(292*w.u, 0, side))
}

func (w wall) round() kit.View {
	runners := slices.DeleteFunc(slices.Clone(w.o.Runners), func(r race.Runner) bool { return r.Gone && !r.Cracked })
	slices.SortStableFunc(runners, race.Runner.Compare)
	title := w.T.Round(w.o.Round, w.o.Terms)
	if w.o.Phase == race.Paused {
		title = w.T.T("race.paused")
	}
	facts := append(w.T.Rules(w.o.Terms.Rules), w.cracked(w.o.Overview))
	head := w.head(title, strings.Join(facts, text.Dot), w.clock(w.o.Phase, w.o.Left.Duration(), 72*w.u))
	grid := w.grid(len(runners), 1, func(i int, cell kit.Rect) kit.View { return w.runner(runners[i], cell) })
	return kit.Column(6*w.u, head, kit.Grow(grid))
}

// runner shows a bar beside the name if the cell has room, and otherwise along its foot.
func (w wall) runner(r race.Runner, cell kit.Rect) kit.View {
	font, fill := w.font(cell), look.Panel
	note := kit.Text{Words: w.progress(r), Font: font * 0.85, Color: look.Muted, Align: 1, OneLine: true}
	if r.Cracked {
		fill, note.Color, note.Bold = look.Won, look.Bull, true
	}
	if w.whole(cell) {
		bar := parts.Bar(float32(r.Progress), cell.H*0.3, barColor(r))
		name := kit.Sized(cell.W*0.3, 0, w.named(r.Name, font))
		return w.cell(fill, cell, avatar(r.Name, cell.H*0.7), name, kit.Grow(bar), kit.Sized(cell.W*0.24, 0, note))
	}
	note.Words, note.Font = w.T.Number(r.Guesses), font
	tick := kit.When(r.Cracked, kit.Icon(look.IconCheck, look.Bull, font))
	line := w.cell(fill, cell, kit.Grow(w.named(r.Name, font)), tick, note)
	return kit.Layers(line, kit.Canvas{Paint: func(p *kit.Painter, at kit.Rect) {
		thick := at.H / 9
		x, y := at.X+at.H/4, at.Y+at.H-thick/2
		if r.Progress > 0 && !r.Cracked {
			p.Line(fyne.NewPos(x, y), fyne.NewPos(x+(at.W-at.H/2)*float32(r.Progress), y), thick, look.Accent)
		}
	}})
}

// font fills a cell's height, unless the screen is too narrow for that.
func (w wall) font(cell kit.Rect) float32 { return min(cell.H*0.56, 26*w.u) }

// cell has square corners in a crowd: a rounded one is three shapes, each of which costs memory where
// there is no graphics card.
func (w wall) cell(fill look.Role, cell kit.Rect, items ...kit.View) kit.View {
	box := kit.Box{Fill: fill, PadX: cell.H / 4, Child: kit.Row(cell.H/5, items...)}
	if w.whole(cell) {
		box.Radius = 8
	}
	return box
}

// whole reports whether a cell has its grid's whole width.
func (w wall) whole(cell kit.Rect) bool {
	return cell.W > 600*w.u
}

// The most that a grid shows at once, with its text still about 3% of the screen's height.
const mostRows, mostColumns, pageFor = 14, 3, 6 * time.Second

// grid lays out cells down as few columns as hold them. A crowd that is too large is shown a page at a time.
func (w wall) grid(count, fewestColumns int, build func(i int, cell kit.Rect) kit.View) kit.View {
	const roomyRows = 12
	return kit.Canvas{Paint: func(p *kit.Painter, r kit.Rect) {
		first, shown := 0, min(count, mostRows*mostColumns)
		columns := min(mostColumns, max(fewestColumns, (shown+roomyRows-1)/roomyRows))
		rows := max(roomyRows, (shown+columns-1)/columns)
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
