package parts

import (
	"time"

	"bullpen/app/text"
	"bullpen/app/ui/kit"
	"bullpen/board"
)

const (
	numberWidth = 20
	// leastPitch is as far as rows shrink before they scroll.
	leastPitch = 27
)

// Motion is what a board remembers between drawings: when its last row came.
type Motion struct {
	rows    int
	begun   bool
	arrived time.Time
}

// A Board shows one player's guesses. As they grow in number, its rows shrink, and then scroll.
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
	Full    bool       // no row is to come, so no empty one is drawn to match a longer board beside it
	Notes   *Notepad   // nil if it takes no pencil marks
}

// View returns the board. It fills the room that it is given.
func (b Board) View() kit.View {
	return kit.Canvas{Paint: func(p *kit.Painter, r kit.Rect) { drawLanes(p, r, lane{Board: b, width: r.W}) }}
}

// Beside returns the board with another on its right. Their rows are level, and scroll as one.
// If this one has more than half of the width, the other's tiles are the smaller.
func (b Board) Beside(other Board, share, gap float32) kit.View {
	return kit.Canvas{Paint: func(p *kit.Painter, r kit.Rect) {
		width := (r.W - gap) * share
		second := lane{Board: other, left: width + gap, width: r.W - gap - width, minor: share > 0.5}
		drawLanes(p, r, lane{Board: b, width: width}, second)
	}}
}

// FullPitch returns the distance between rows that have all the room they want, in a window of some height.
func FullPitch(window float32) float32 { return float32(int(max(38, min(window/14.5, 64)))) }

// Sent counts the guesses, answered or not.
func (b Board) Sent() int {
	if b.Pending != "" {
		return len(b.Rows) + 1
	}
	return len(b.Rows)
}

func (b Board) lines() int {
	if b.Draft != nil {
		return b.Sent() + 1
	}
	return b.Sent()
}

func drawLanes(p *kit.Painter, r kit.Rect, lanes ...lane) {
	lines, full := 1, FullPitch(p.Visible().H)
	for _, l := range lanes {
		lines = max(lines, l.lines())
	}
	pitch := float32(int(max(leastPitch, min(full, r.H/float32(lines)))))
	gap, shown := max(3, pitch/10), max(1, int(r.H/pitch)) // whole rows, so that none is cut in half
	widest := full * 1.1
	for i := range lanes {
		lanes[i].fit(widest, pitch, gap)
		widest = lanes[i].tile
	}
	boards := kit.Canvas{H: pitch*float32(lines) - gap, Paint: func(p *kit.Painter, r kit.Rect) {
		for _, l := range lanes {
			l.draw(p, r, lines)
		}
	}}
	scroll := kit.Scroll{ID: lanes[0].ID, Child: boards}
	scroll.Pin, scroll.To = follow(p, lanes, pitch, shown)
	r.H = pitch*float32(shown) - gap
	scroll.Draw(p, r)
}

// follow returns where boards scroll to: the row that the keyboard is on, else
// the first lit one until something is typed, else the newest.
func follow(p *kit.Painter, lanes []lane, pitch float32, shown int) (pin int, to float32) {
	for _, l := range lanes {
		typed := 0
		if l.Draft != nil {
			typed = len(l.Draft.Code)
		}
		switch {
		case l.markable() && p.State(RowsID).Focus:
			row := l.Notes.Cursor.rows.row
			return -1 - row, pitch * float32(row-shown/2)
		case len(l.Lit) > 0 && typed == 0:
			return -1 - l.Lit[0], pitch * float32(l.Lit[0])
		}
		pin += 1 + l.Sent()*8 + typed
	}
	return pin, kit.End
}
