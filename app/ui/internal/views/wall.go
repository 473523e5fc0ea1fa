package views

import (
	"slices"
	"time"

	"bullpen/app/text"
	"bullpen/app/ui/internal/shell"
	"bullpen/app/ui/kit"
	"bullpen/app/ui/look"
	"bullpen/net/lobby"
	"bullpen/net/seats"
)

// A Wall is one drawing of the projector, for a race or a tournament.
type Wall struct {
	U float32 // its measures are those of a screen of 1280 by 720, times this
	// Ticking says that it is drawn each second anyway, so that a change of page needs no drawing of its own.
	Ticking bool

	shell    *shell.Shell
	entrance *Entrance
	hall     Hall
}

// NewWall returns one that fills a screen.
func NewWall(e *Entrance, h Hall, screen kit.Rect) Wall {
	return Wall{U: min(screen.W/1280, screen.H/720), shell: e.Shell, entrance: e, hall: h}
}

// Frame sets a body over the organiser's controls, which are for a laptop whose one screen the projector fills.
func (w Wall) Frame(body kit.View, buttons []kit.View, note kit.Text) kit.View {
	note.OneLine, note.Foreign = true, true
	shut := kit.Button{
		ID: "close", Words: w.shell.T.T("dialog.close"), Style: kit.Outlined, Compact: true,
		Press: w.shell.StopProjecting,
	}
	foot := kit.Row(8, append(buttons, kit.Grow(note), shut)...)
	return kit.Pad(28*w.U, 6, kit.Column(6, kit.Canvas{H: 6 * w.U}, kit.Grow(body), kit.Sized(0, 32, foot)))
}

// Head is a title over some facts.
func (w Wall) Head(title, facts string, aside kit.View) kit.View {
	name := kit.Text{Words: title, Font: 40 * w.U, Bold: true}.Clipped()
	return kit.Sized(0, 92*w.U, kit.Row(16*w.U, kit.Grow(kit.Column(0, name, w.Caption(facts))), aside))
}

// Caption is a muted line.
func (w Wall) Caption(words string) kit.Text { return kit.Caption(words, 22*w.U) }

// Panel is a card.
func (w Wall) Panel(child kit.View) kit.View {
	return kit.Box{Fill: look.Panel, Radius: 12, PadX: 14 * w.U, PadY: 14 * w.U, Child: child}
}

// WayIn is the QR code and the address. A locked door shows them too, for a player who needs their seat back.
func (w Wall) WayIn(words text.ID, font float32) kit.View {
	if w.hall.Locked {
		words = "race.locked"
	}
	return w.Panel(kit.Column(4*w.U,
		kit.Grow(w.entrance.QR()),
		kit.Text{Words: w.shell.T.T(words), Font: font * 0.7, Color: look.Muted}.Centered(),
		w.entrance.Address(font).Centered(),
	))
}

// Label returns a name that the room sees, with a mark if it is a bot's.
func (w Wall) Label(shown lobby.Name) lobby.Name {
	i := slices.IndexFunc(w.hall.Seats, func(s seats.Listed) bool { return s.Shown == shown })
	if i >= 0 && w.hall.Bots[w.hall.Seats[i].Key] {
		return shown.With(" (" + w.shell.T.T("room.bot") + ")")
	}
	return shown
}

// Crowd lists those who have come, the last first: a newcomer looks for their own. Until one has, it says how.
func (w Wall) Crowd(here []seats.Listed) kit.View {
	if len(here) == 0 {
		return kit.Align(0, 0, kit.Text{Words: w.shell.T.T("race.how_to_join"), Font: 28 * w.U})
	}
	return w.Grid(len(here), func(i int, cell kit.Rect) kit.View {
		s := here[len(here)-1-i]
		face := kit.When(cell.W > 250*w.U, Face(s.Shown, min(cell.H*0.7, 72*w.U)))
		return w.Cell(look.Panel, cell, face, kit.Grow(Named(w.shell, w.Label(s.Shown), w.Font(cell))))
	})
}

// Gathering sets a large way in beside a head and a body.
func (w Wall) Gathering(head, body kit.View) kit.View {
	entrance := kit.Sized(480*w.U, 0, w.WayIn("projector.join", 36*w.U))
	return kit.Row(24*w.U, entrance, kit.Grow(kit.Column(6*w.U, head, kit.Grow(body))))
}

// Font fills a cell's height, unless a name would not fit its width then.
func (w Wall) Font(cell kit.Rect) float32 {
	if w.Whole(cell) {
		return min(cell.H*0.56, 38*w.U)
	}
	return min(cell.H*0.56, cell.W/11, 32*w.U)
}

// Cell has square corners in a crowd: a rounded one is three shapes, each of which costs memory where
// there is no graphics card.
func (w Wall) Cell(fill look.Role, cell kit.Rect, items ...kit.View) kit.View {
	unit := min(cell.H, 64*w.U)
	box := kit.Box{Fill: fill, PadX: unit / 4, Child: kit.Row(unit/5, items...)}
	if w.Whole(cell) {
		box.Radius = 8
	}
	return box
}

// Whole reports whether a cell has its grid's whole width.
func (w Wall) Whole(cell kit.Rect) bool { return cell.W > 600*w.U }

// The most that a grid shows at once, with its text still about 3% of the screen's height.
const mostRows, mostColumns, pageFor = 14, 3, 6 * time.Second

// Grid fills its room with cells, down as few columns as hold them. Too large a crowd is shown a page at a time.
func (w Wall) Grid(count int, build func(i int, cell kit.Rect) kit.View) kit.View {
	const fewestRows, roomyRows = 5, 12
	return kit.Canvas{Paint: func(p *kit.Painter, r kit.Rect) {
		first, shown := 0, min(count, mostRows*mostColumns)
		columns := min(mostColumns, max(1, (shown+roomyRows-1)/roomyRows))
		rows := max(fewestRows, (shown+columns-1)/columns)
		if count > shown {
			pages, now := (count+shown-1)/shown, time.Duration(p.Now.UnixNano())
			first = shown * (int(now/pageFor) % pages)
			if !w.Ticking {
				p.Wake(pageFor - now%pageFor)
			}
		}
		gap := 4 * w.U
		width, pitch := (r.W+2*gap)/float32(columns), (r.H+gap)/float32(rows)
		for i := range min(shown, count-first) {
			column, row := float32(i/rows), float32(i%rows)
			cell := kit.Rect{X: r.X + width*column, Y: r.Y + pitch*row, W: width - 2*gap, H: pitch - gap}
			build(first+i, cell).Draw(p, cell)
		}
	}}
}

// ProjectorButton opens the projector, or closes it.
func ProjectorButton(s *shell.Shell, p shell.Projection) kit.Button {
	b := kit.Button{
		ID: "projector", Words: s.T.T("projector.open"), Icon: look.IconScreen, Style: kit.Outlined,
		Press: func() { s.Project(p) },
	}
	if s.Projects(p.Title) {
		b.Style, b.Press, b.Words = kit.Plain, s.StopProjecting, s.T.T("projector.close")
	}
	return b
}
