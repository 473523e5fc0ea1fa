package parts

import (
	"cmp"
	"fmt"
	"strconv"

	"fyne.io/fyne/v2"

	"bullpen/app/text"
	"bullpen/app/ui/kit"
	"bullpen/app/ui/look"
	"bullpen/board"
	"bullpen/board/notepad"
)

var (
	digitNotes = map[notepad.DigitNote]text.ID{
		notepad.Open: "notepad.open", notepad.Out: "notepad.out", notepad.In: "notepad.in",
	}
	cellNotes = map[notepad.CellNote]text.ID{
		notepad.Blank: "notepad.open", notepad.Maybe: "notepad.maybe",
		notepad.NotHere: "notepad.not_here", notepad.Here: "notepad.here",
	}
)

// View returns the notepad on its card. It grows with its width, and gives up height if it must.
func (n Notepad) View() kit.View {
	tool := func(id kit.ID, words text.ID, icon look.Icon, possible bool, press func()) kit.View {
		b := kit.Button{ID: id, Words: n.T.T(words), Style: kit.Link, Press: press, Idle: !possible}
		b.Icon, b.IconOnly = icon, icon != ""
		return kit.Sized(max(28, b.Size(100).Width), 0, b)
	}
	return kit.Card(10, kit.Column(4,
		kit.Pad(2, 0, kit.Row(4, kit.Grow(kit.Head(cmp.Or(n.Title, n.T.T("notepad.title")), kit.Body)),
			tool("undo", "notepad.undo", look.IconUndo, n.History.CanUndo(), n.undo),
			tool("redo", "notepad.redo", look.IconRedo, n.History.CanRedo(), n.redo),
			tool("clear", "notepad.clear", "", n.Mine != notepad.Pad{}, func() { n.edit(notepad.Pad{}) }),
		)),
		kit.Grow(grid{Notepad: n}), kit.Canvas{H: 18, Paint: n.drawLegend},
	))
}

// drawLegend says what pressing would do where the player points, and otherwise what the notes mean.
func (n Notepad) drawLegend(p *kit.Painter, r kit.Rect) {
	line := kit.Text{Words: n.T.T("legend.notes"), Font: kit.Fine, Color: look.Muted, OneLine: true}
	longer := line
	longer.Words += text.Dot + n.T.T("legend.grey")
	switch t, pointing := n.target(p); {
	case n.Wrong != notepad.Pad{}:
		line.Words, line.Color = n.T.T("legend.conflict"), look.Danger
	case pointing:
		line.Words = n.T.T(t.help)
	case n.Auto != notepad.Pad{} && longer.Size(2*r.W).Width <= r.W:
		line = longer
	}
	line.Centered().Draw(p, r)
}

// A grid is the digits across the top, and the places down the side.
type grid struct{ Notepad }

const gutter = 14

func (g grid) Size(width float32) fyne.Size {
	const leastHeight = 40 // where the cells are narrow, they are the taller
	return fyne.NewSize(width, max(leastHeight, (width-gutter)/10*1.3)*float32(1+g.Places))
}

func (g grid) Draw(p *kit.Painter, r kit.Rect) {
	width, height := float32(int((r.W-gutter)/10)), float32(int(r.H/float32(1+g.Places)))
	p.Check(height >= 20, "the notepad is squeezed")
	cell := func(at spot) kit.Rect {
		x, y := r.X+r.W-width*float32(10-at.column), r.Y+height*float32(at.row)
		return kit.Rect{X: x, Y: y, W: width, H: height}
	}
	at := &g.Cursor.pad
	at.row = min(at.row, g.Places)
	keys := g.control(NotepadID, *at)
	keys.Arrow = func(dx, dy int) { *at = at.moved(dx, dy, 10, g.Places+1) }
	focus := p.Control(cell(*at), keys).Focus
	for row := range g.Places + 1 {
		if row > 0 {
			number := kit.Rect{X: r.X, Y: cell(spot{row: row}).Y, W: gutter - 3, H: height}
			p.Glyphs(number, strconv.Itoa(row), kit.Tiny, false, look.Muted)
		}
		for d := range board.Digit(10) {
			here, help, draw := spot{column: int(d), row: row}, text.ID("legend.cell"), g.drawCell
			if row == 0 {
				help, draw = "legend.digit", g.drawDigit
			}
			control := g.control(kit.ID(fmt.Sprint("note.", row, ".", d)), here)
			hover := p.Control(cell(here), g.pointable(control, d, help)).Hover
			draw(p, cell(here).Inset(1.5, 1.5), here)
			if hover || focus && here == *at {
				p.Shape(cell(here), 5, look.Clear, look.Text)
			}
		}
	}
}

func (g grid) control(id kit.ID, at spot) kit.Control {
	d, place, c := board.Digit(at.column), at.row-1, kit.Control{ID: id, Label: strconv.Itoa(at.column)}
	if at.row == 0 {
		c.Label += ": " + g.T.T(digitNotes[cmp.Or(g.Mine.Digit(d), g.Auto.Digits[d])])
		if g.Wrong.Digits[d] != notepad.Open {
			c.Label += conflictLabel(g.T, look.Danger) + ": " + g.T.T(digitNotes[g.Auto.Digits[d]])
		}
		c.Press, c.Second = func() { g.edit(g.Mine.PressDigit(d)) }, func() { g.edit(g.Mine.Strike(d)) }
		return c
	}
	mine := g.Mine.Cells[place][d]
	c.Label += ", " + g.T.Place(place) + ": " + g.T.T(cellNotes[cmp.Or(mine, g.Auto.Cells[place][d])])
	if g.Wrong.Cells[place][d] != notepad.Blank {
		c.Label += conflictLabel(g.T, look.Danger) + ": " + g.T.T(cellNotes[g.verdict(place, d)])
	}
	c.Press, c.Second = func() { g.edit(g.Mine.PressCell(place, d)) }, func() { g.edit(g.Mine.Settle(place, d)) }
	return c
}

// verdict returns the game's note for a cell. Where mine is wrong, it always has one.
func (g grid) verdict(place int, d board.Digit) notepad.CellNote {
	if sure := g.Auto.Cells[place][d]; sure != notepad.Blank || g.Wrong.Cells[place][d] == notepad.Blank {
		return sure
	}
	return notepad.NotHere
}

// drawCell fades a cell whose digit is out, or whose place is taken. Where the game and I
// differ, its note has the middle and mine the corner.
func (g grid) drawCell(p *kit.Painter, r kit.Rect, at spot) {
	d, place := board.Digit(at.column), at.row-1
	mine, sure, wrong := g.Mine.Cells[place][d], g.verdict(place, d), g.Wrong.Cells[place][d] != notepad.Blank
	fill, stroke, ink := look.Raised, look.Clear, inkOf(wrong)
	switch {
	case wrong:
		fill, stroke = look.Urgent, look.Danger
	case g.struck(d, board.Unmarked).mark == board.Absent || g.Mine.Taken(place, d) || g.Auto.Taken(place, d):
		fill, ink = look.Ground, look.Faded
	case g.lit(p, d):
		fill = look.Hover
	}
	p.Shape(r, 0, fill, stroke) // square corners: fifty rounded ones are slow to draw without a graphics card
	if sure != notepad.Blank && sure != mine {
		drawNote(p, r, sure, look.Muted)
		r = kit.Rect{X: r.X + r.W*0.46, Y: r.Y + 1, W: r.W * 0.54, H: r.H * 0.45}
	}
	drawNote(p, r, mine, ink)
}

func drawNote(p *kit.Painter, r kit.Rect, note notepad.CellNote, ink look.Role) {
	side := min(r.W, r.H)
	switch note {
	case notepad.Maybe:
		p.Glyphs(r, "?", max(kit.Tiny, side*0.66), true, ink)
	case notepad.NotHere:
		p.Glyphs(r, "×", max(kit.Tiny, side*0.76), ink != look.Muted, ink)
	case notepad.Here:
		p.Fill(r.Center(side*0.44, side*0.44), side, ink)
	case notepad.Blank:
	}
}

// drawDigit strikes a digit out, or boxes it in. My box is solid, and the game's an outline.
// In a conflict both notes show, mine in red.
func (g grid) drawDigit(p *kit.Painter, r kit.Rect, at spot) {
	d := board.Digit(at.column)
	mine, sure := g.Mine.Digit(d), g.Auto.Digits[d]
	f := tileStyle{fill: look.Clear, stroke: look.Clear, ink: look.Text, pencil: g.struck(d, board.Unmarked)}
	if sure == notepad.In {
		f.stroke = look.Muted
	}
	switch {
	case mine == notepad.In && sure == notepad.Out:
		f.fill, f.stroke, f.ink = look.Urgent, look.Danger, look.Danger
	case mine == notepad.Out && sure == notepad.In:
		f.fill = look.Urgent
	case mine == notepad.In:
		f.fill, f.stroke, f.ink = look.Pencil, look.Clear, look.OnPencil
	case f.pencil.mark == board.Absent:
		f.ink = look.Faded
	}
	f.draw(p, r, strconv.Itoa(at.column))
	if g.lit(p, d) {
		drawLight(p, r)
	}
}

// drawLight rings a copy of the digit that is pointed at.
func drawLight(p *kit.Painter, tile kit.Rect) {
	p.Shape(tile.Inset(-2, -2), radiusOf(tile)+2, look.Clear, look.Text)
}
