package parts

import (
	"math"
	"slices"
	"strconv"
	"time"

	"bullpen/app/text"
	"bullpen/app/ui/kit"
	"bullpen/app/ui/look"
	"bullpen/board"
)

const (
	flipTime, flipLag = 220 * time.Millisecond, 60 * time.Millisecond
	numberWidth       = 20
)

// Motion is what a board remembers between drawings: when its last row came.
type Motion struct {
	rows    int
	begun   bool
	arrived time.Time
}

// A Board shows one player's guesses, and scrolls when there are many.
type Board struct {
	T       *text.Catalog
	ID      kit.ID
	Motion  *Motion // nil for a board that is only looked back on
	Digits  int
	Rows    []board.Row
	Totals  bool       // show bulls and cows beside each row
	Pending board.Code // a guess that awaits its answer
	Draft   *Draft     // nil if nobody types here
	Live    bool       // the draft can be sent now
	Lit     []int      // rows to highlight, from 0
	Full    bool       // no row is to come, so no empty ones are drawn
}

// View returns the board. It fills the room that it is given.
func (b Board) View() kit.View {
	return kit.Fit(func(r kit.Rect) kit.View {
		tile := b.tileSize(r)
		height := max(tile, 36) // narrow tiles stay tall, so that their digits can be read
		pitch, used := height+tile/9, len(b.Rows)
		if b.Pending != "" {
			used++
		}
		lines, typed := used, 0
		if b.Draft != nil {
			lines, typed = lines+1, len(b.Draft.Code)
		}
		shown := int((r.H + tile/9) / pitch) // whole rows, so that none is cut in half
		if !b.Full {
			lines = max(lines, shown)
		}
		// The board follows the newest row, or the first lit one until something is typed.
		scroll := kit.Scroll{ID: b.ID, Pin: 1 + used*8 + typed, To: kit.End}
		if len(b.Lit) > 0 && typed == 0 {
			scroll.Pin, scroll.To = -1-b.Lit[0], pitch*float32(b.Lit[0])
		}
		scroll.Child = kit.Canvas{H: pitch*float32(lines) - tile/9, Paint: func(p *kit.Painter, r kit.Rect) {
			b.notice(p.Now)
			tiles := (tile+tile/9)*float32(b.Digits) - tile/9
			width := numberWidth + tiles + 8
			if b.Totals {
				width += totalsWidth(tile)
			}
			x := r.X + min((r.W-tiles)/2-numberWidth, r.W-width) // the tiles go in the middle if the totals leave room
			for i := range lines {
				if line := (kit.Rect{X: x, Y: r.Y + pitch*float32(i), W: width, H: height}); p.Shows(line) {
					b.drawLine(p, line, tile, i, used)
				}
			}
		}}
		return kit.Column(0, kit.Sized(0, pitch*float32(shown)-tile/9, scroll))
	})
}

// tileSize fits the width, and six rows or so to the height.
func (b Board) tileSize(r kit.Rect) float32 {
	across := float32(b.Digits) * 10 / 9
	tile := (r.W - 2*numberWidth) / across
	if b.Totals {
		room := r.W - numberWidth - 4
		tile = min((room-totalsWidth(0))/across, room/(across+1.75))
	}
	return float32(int(max(16, min(tile, 84, max(42, r.H/6.6)))))
}

func (b Board) notice(now time.Time) {
	if m := b.Motion; m != nil {
		if m.begun && len(b.Rows) > m.rows {
			m.arrived = now
		}
		m.rows, m.begun = len(b.Rows), true
	}
}

func (b Board) drawLine(p *kit.Painter, line kit.Rect, tile float32, i, used int) {
	cell := func(place int) kit.Rect {
		return kit.Rect{X: line.X + numberWidth + float32(place)*(tile+tile/9), Y: line.Y, W: tile, H: line.H}
	}
	if slices.Contains(b.Lit, i) {
		p.Shape(line.Inset(-2, -tile/18), tile/5, look.Active, look.Accent)
	}
	if i < used {
		p.Glyphs(kit.Rect{X: line.X, Y: line.Y, W: numberWidth - 3, H: line.H}, strconv.Itoa(i+1), kit.Tiny, false, look.Muted)
	}
	switch {
	case i < len(b.Rows):
		turned := true
		for place := range b.Digits {
			turned = b.drawTile(p, cell(place), i, place)
		}
		if after := cell(b.Digits); b.Totals && turned {
			Totals(b.T, b.Rows[i].Answer, tile).Draw(p, kit.Rect{X: after.X + 4, Y: after.Y, W: totalsWidth(tile), H: line.H})
		}
	case i < used:
		for place := range b.Digits {
			tileStyle{fill: look.Clear, stroke: look.Muted, ink: look.Muted}.draw(p, cell(place), string(b.Pending[place:place+1]))
		}
		p.Describe(line, b.T.T("board.pending", text.With{"Code": string(b.Pending)}))
	case i == used && b.Draft != nil:
		Slots{T: b.T, Draft: b.Draft, Digits: b.Digits, Tile: tile, Height: line.H, Live: b.Live}.Draw(p, cell(0))
	default:
		for place := range b.Digits {
			emptyStyle.draw(p, cell(place), "")
		}
	}
}

// drawTile draws an answered tile, and reports whether its mark shows yet. The
// newest row turns over, and a winning one then hops.
func (b Board) drawTile(p *kit.Painter, r kit.Rect, i, place int) bool {
	row := b.Rows[i]
	digit, f := string(row.Guess[place:place+1]), markStyles[row.Marks.At(place)]
	p.Describe(r, markLabel(b.T, digit, f.mark))
	if b.Motion == nil || i < len(b.Rows)-1 {
		f.draw(p, r, digit)
		return true
	}
	start := b.Motion.arrived.Add(flipLag * time.Duration(place))
	if row.Cracked() {
		r.Y -= r.H / 5 * float32(math.Sin(math.Pi*float64(p.Progress(start.Add(2*flipTime), 300*time.Millisecond))))
	}
	turn := p.Progress(start, flipTime)
	if turn < 0.5 {
		f = tileStyle{fill: look.Clear, stroke: look.Muted, ink: look.Text}
	}
	if height := float32(math.Abs(math.Cos(math.Pi * float64(turn)))); height < 0.8 {
		p.Shape(r.Center(r.W, max(4, r.H*height)), r.W/6, f.fill, f.stroke)
	} else {
		f.draw(p, r, digit)
	}
	return turn >= 0.5
}
