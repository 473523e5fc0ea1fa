package parts

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"time"

	"bullpen/app/text"
	"bullpen/app/ui/kit"
	"bullpen/app/ui/look"
	"bullpen/board"
)

const flipTime, flipLag = 220 * time.Millisecond, 60 * time.Millisecond

// A lane is a board with its place and its measures.
type lane struct {
	Board
	left, width float32
	minor       bool // it is the smaller of two, and shares the other's row numbers

	numbers, tile, totals float32 // widths
	pitch, gap            float32
}

// fit sizes the tiles. Their width does not depend on the count of rows, so no column moves.
func (l *lane) fit(widest, pitch, gap float32) {
	l.numbers, l.pitch, l.gap = numberWidth, pitch, gap
	if l.minor {
		l.numbers, widest = 0, widest*0.72
	}
	across, room := float32(l.Digits)*10/9, l.width-l.numbers
	tile := room / across
	if l.Totals {
		tile = min((room-totalsWidth(0))/across, room/(across+1.75))
	}
	l.tile = float32(int(max(14, min(tile, widest))))
	if l.Totals {
		l.totals = totalsWidth(min(l.tile, widest*0.85))
	}
}

func (l lane) markable() bool { return l.Notes != nil && l.Notes.Change != nil && len(l.Rows) > 0 }

func (l lane) tiles() float32 { return l.tile * 10 / 9 * float32(l.Digits) }

// line returns the room of a row, in the middle of the lane.
func (l lane) line(boards kit.Rect, row int) kit.Rect {
	width := l.numbers + l.tiles() + l.totals
	x, y := boards.X+l.left+(l.width-width)/2, boards.Y+l.pitch*float32(row)
	return kit.Rect{X: x, Y: y, W: width, H: l.pitch - l.gap}
}

func (l lane) cell(line kit.Rect, place int) kit.Rect {
	return kit.Rect{X: line.X + l.numbers + float32(place)*l.tile*10/9, Y: line.Y, W: l.tile, H: line.H}
}

func (l lane) draw(p *kit.Painter, boards kit.Rect, lines int) {
	if m := l.Motion; m != nil {
		if m.begun && len(l.Rows) > m.rows {
			m.arrived = p.Now
		}
		m.rows, m.begun = len(l.Rows), true
	}
	if l.markable() {
		l.takeKeys(p, boards)
	}
	if l.Full {
		lines = l.lines()
	}
	for i := range lines {
		if line := l.line(boards, i); p.Shows(line.Inset(0, 2)) {
			l.drawLine(p, line, i)
		}
	}
}

// takeKeys puts the keyboard's one control for all the rows under the tile that it is on.
func (l lane) takeKeys(p *kit.Painter, boards kit.Rect) {
	at, rows := &l.Notes.Cursor.rows, len(l.Rows)
	if !p.State(RowsID).Focus || at.row >= rows {
		*at = spot{column: 0, row: rows - 1}
	}
	f, d := l.style(at.row, at.column)
	label := l.T.Rows([]int{at.row}) + ", " + l.T.Place(at.column) + ": " + f.label(l.T, fmt.Sprint(d))
	keys := l.Notes.tileControl(RowsID, label, at.column, d)
	keys.Arrow = func(dx, dy int) { *at = at.moved(dx, dy, l.Digits, rows) }
	cell := l.cell(l.line(boards, at.row), at.column)
	keys.Radius = radiusOf(cell)
	p.Control(cell.Inset(1, 1), keys)
}

func (l lane) drawLine(p *kit.Painter, line kit.Rect, i int) {
	if slices.Contains(l.Lit, i) {
		frame := line.Inset(-3, -l.gap/2)
		if i == 0 { // there is no room above it
			frame.Y, frame.H = line.Y, frame.H-l.gap/2
		}
		p.Fill(frame, line.H/5, look.Active)
		defer p.Shape(frame, line.H/5, look.Clear, look.Accent) // over the tiles
	}
	if i < l.Sent() && !l.minor {
		number := kit.Rect{X: line.X, Y: line.Y, W: numberWidth - 3, H: line.H}
		p.Glyphs(number, strconv.Itoa(i+1), kit.Tiny, false, look.Muted)
	}
	switch {
	case i < len(l.Rows):
		turned := true
		for place := range l.Digits {
			turned = l.drawTile(p, l.cell(line, place), i, place)
		}
		if l.Totals && turned {
			beside := kit.Rect{X: l.cell(line, l.Digits).X + 3, Y: line.Y, W: l.totals, H: line.H}
			Totals(l.T, l.Rows[i].Answer, 0).Draw(p, beside)
		}
	case i < l.Sent():
		unanswered := tileStyle{fill: look.Clear, stroke: look.Muted, ink: look.Muted}
		for place := range l.Digits {
			unanswered.draw(p, l.cell(line, place), string(l.Pending[place:place+1]))
		}
		p.Describe(line, l.T.T("board.pending", text.With{"Code": string(l.Pending)}))
	case i == l.Sent() && l.Draft != nil:
		slots := Slots{T: l.T, Draft: l.Draft, Digits: l.Digits, Tile: l.tile, Height: line.H}
		slots.Live, slots.Notes = l.Live, l.Notes
		slots.Draw(p, l.cell(line, 0))
	default:
		for place := range l.Digits {
			p.Fill(l.cell(line, place), radiusOf(l.cell(line, place)), look.Faint)
		}
	}
}

// style returns an answered tile's, and its digit. A winning row is lit in either format.
func (l lane) style(i, place int) (tileStyle, board.Digit) {
	row := l.Rows[i]
	d, mark := row.Guess.At(place), row.Marks.At(place)
	if row.Cracked() {
		return markStyles[board.Exact], d
	}
	return markStyles[mark].with(l.Notes.mark(place, d, mark)), d
}

// drawTile draws an answered tile, and reports whether its mark shows yet. The
// newest row turns over, and a winning one then hops.
func (l lane) drawTile(p *kit.Painter, r kit.Rect, i, place int) bool {
	f, d := l.style(i, place)
	digit := strconv.Itoa(int(d))
	if l.markable() {
		tile := l.Notes.tileControl(kit.ID(fmt.Sprint("tile.", i+1, ".", place+1)), f.label(l.T, digit), place, d)
		p.Control(r, l.Notes.pointable(tile, d, "legend.tile"))
	} else {
		p.Describe(r, f.label(l.T, digit))
	}
	if l.Notes.lit(p, d) {
		drawLight(p, r)
	}
	if l.markable() && p.State(RowsID).Focus && l.Notes.Cursor.rows == (spot{column: place, row: i}) {
		p.Shape(r.Inset(-4, -4), radiusOf(r)+4, look.Clear, look.Text) // a second ring tells it from its copies
	}
	if l.Motion == nil || i < len(l.Rows)-1 {
		f.draw(p, r, digit)
		return true
	}
	start := l.Motion.arrived.Add(flipLag * time.Duration(place))
	if l.Rows[i].Cracked() {
		r.Y -= r.H / 5 * float32(math.Sin(math.Pi*float64(p.Progress(start.Add(2*flipTime), 300*time.Millisecond))))
	}
	turn := p.Progress(start, flipTime)
	if turn < 0.5 {
		f = tileStyle{fill: look.Clear, stroke: look.Muted, ink: look.Text}
	}
	if height := float32(math.Abs(math.Cos(math.Pi * float64(turn)))); height < 0.8 {
		p.Shape(r.Center(r.W, max(4, r.H*height)), radiusOf(r), f.fill, f.stroke)
	} else {
		f.draw(p, r, digit)
	}
	return turn >= 0.5
}
