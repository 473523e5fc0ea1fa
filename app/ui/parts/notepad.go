package parts

import (
	"fmt"
	"strconv"

	"fyne.io/fyne/v2"

	"bullpen/app/text"
	"bullpen/app/ui/kit"
	"bullpen/app/ui/look"
	"bullpen/board"
	"bullpen/board/notepad"
)

// NotepadID is the control that takes the keyboard for the notepad.
const NotepadID kit.ID = "notepad"

// A Cursor is where the keyboard is on the notepad. Row 0 is the digits.
type Cursor struct{ column, row int }

// A Notepad shows my notes in the accent colour, over the game's own in grey.
type Notepad struct {
	T          *text.Catalog
	Places     int
	Mine, Auto notepad.Pad
	Cursor     *Cursor
	Change     func(notepad.Pad)
}

var (
	digitNotes = map[notepad.DigitNote]text.ID{notepad.Open: "notepad.open", notepad.Out: "notepad.out", notepad.In: "notepad.in"}
	cellNotes  = map[notepad.CellNote]text.ID{
		notepad.Blank: "notepad.open", notepad.Maybe: "notepad.maybe", notepad.NotHere: "notepad.not_here", notepad.Here: "notepad.here",
	}
)

// View returns the notepad on its card.
func (n Notepad) View() kit.View {
	const rowHeight, gutter = 25, 13
	grid := kit.Canvas{H: rowHeight * float32(1+n.Places), Paint: func(p *kit.Painter, r kit.Rect) {
		at := n.Cursor
		focus := p.Control(r, kit.Control{
			ID: NotepadID, Label: n.label(*at), Radius: 6, Press: func() { n.press(*at) },
			Arrow: func(dx, dy int) {
				*at = Cursor{(at.column + dx + 10) % 10, (at.row + dy + n.Places + 1) % (n.Places + 1)}
			},
		}).Focus
		width := (r.W - gutter) / 10
		for row := range n.Places + 1 {
			y := r.Y + rowHeight*float32(row)
			if row > 0 {
				p.Glyphs(kit.Rect{X: r.X, Y: y, W: gutter - 3, H: rowHeight}, strconv.Itoa(row), kit.Tiny, false, look.Muted)
			}
			for column := range 10 {
				here := Cursor{column, row}
				n.drawCell(p, kit.Rect{X: r.X + gutter + width*float32(column), Y: y, W: width, H: rowHeight}, here, focus && here == *at)
			}
		}
	}}
	return kit.Card(10, kit.Column(4, kit.Pad(2, 0, kit.Head(n.T.T("notepad.title"), kit.Body)), grid))
}

func (n Notepad) press(at Cursor) {
	if at.row == 0 {
		n.Change(n.Mine.PressDigit(board.Digit(at.column)))
	} else {
		n.Change(n.Mine.PressCell(at.row-1, board.Digit(at.column)))
	}
}

// shown returns my note if there is one, and otherwise the game's, each with its colour.
func shown[N ~int](mine, auto N) (N, look.Role) {
	if mine != 0 {
		return mine, look.Link
	}
	return auto, look.Muted
}

func (n Notepad) label(at Cursor) string {
	digit := strconv.Itoa(at.column)
	if at.row == 0 {
		note, _ := shown(n.Mine.Digits[at.column], n.Auto.Digits[at.column])
		return digit + ": " + n.T.T(digitNotes[note])
	}
	note, _ := shown(n.Mine.Cells[at.row-1][at.column], n.Auto.Cells[at.row-1][at.column])
	return digit + ", " + n.T.Place(at.row-1) + ": " + n.T.T(cellNotes[note])
}

func (n Notepad) drawCell(p *kit.Painter, r kit.Rect, at Cursor, current bool) {
	id := kit.ID(fmt.Sprint("note.", at.row, ".", at.column))
	fill, stroke := look.Well, look.Clear
	if p.Control(r, kit.Control{ID: id, Label: n.label(at), NoTab: true, Press: func() { n.press(at) }}).Hover {
		fill = look.Raised
	}
	if current {
		stroke = look.Accent
	}
	r = r.Inset(1, 1)
	if at.row == 0 {
		n.drawDigit(p, r, at.column, fill == look.Raised, stroke)
		return
	}
	p.Shape(r, 0, fill, stroke) // square corners: fifty rounded ones are slow to draw without a graphics card
	note, role := shown(n.Mine.Cells[at.row-1][at.column], n.Auto.Cells[at.row-1][at.column])
	switch note {
	case notepad.Maybe:
		p.Glyphs(r, "?", kit.Detail, true, role)
	case notepad.NotHere:
		p.Glyphs(r, "×", kit.Body, role == look.Link, role)
	case notepad.Here:
		p.Fill(r.Center(8, 8), 4, look.Bull)
	case notepad.Blank:
	}
}

// drawDigit strikes a digit out, or boxes it in. My marks are solid, and the game's thin.
func (n Notepad) drawDigit(p *kit.Painter, r kit.Rect, d int, hover bool, cursor look.Role) {
	note, role := shown(n.Mine.Digits[d], n.Auto.Digits[d])
	ink, fill, stroke := look.Text, look.Clear, look.Clear
	switch {
	case note == notepad.In && role == look.Link:
		ink, fill = look.OnAccent, look.Accent
	case note == notepad.In:
		stroke = look.Muted
	case hover:
		fill = look.Raised
	}
	if note == notepad.Out {
		ink = role
	}
	if cursor != look.Clear {
		stroke = look.Text
	}
	p.Shape(r, 5, fill, stroke)
	p.Glyphs(r, strconv.Itoa(d), kit.Detail, note != notepad.Out, ink)
	if middle := r.Y + r.H/2; note == notepad.Out && role == look.Link {
		p.Line(fyne.NewPos(r.X+1, middle+7), fyne.NewPos(r.X+r.W-1, middle-7), 2, role)
	} else if note == notepad.Out {
		p.Fill(r.Center(r.W-2, 1.5), 0, role)
	}
}
