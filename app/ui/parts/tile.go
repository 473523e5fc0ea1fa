// Package parts draws the pieces of the game. One board, one keypad and one
// clock serve every mode.
package parts

import (
	"bullpen/app/text"
	"bullpen/app/ui/kit"
	"bullpen/app/ui/look"
	"bullpen/board"
)

// A tileStyle is how a tile or key looks.
type tileStyle struct {
	fill, stroke, ink look.Role
	mark              board.Mark
}

var (
	markStyles = map[board.Mark]tileStyle{
		board.Unmarked: {look.Raised, look.Clear, look.Text, board.Unmarked},
		board.Absent:   {look.Absent, look.Clear, look.OnAbsent, board.Absent},
		board.Present:  {look.Present, look.Clear, look.OnPresent, board.Present},
		board.Exact:    {look.Exact, look.Clear, look.OnExact, board.Exact},
	}
	markWords  = map[board.Mark]text.ID{board.Absent: "mark.absent", board.Present: "mark.present", board.Exact: "mark.exact"}
	emptyStyle = tileStyle{fill: look.Clear, stroke: look.Line, ink: look.Text}
)

// draw draws a tile. Marks differ by shape too: a dot is exact, a ring present
// and a dash absent.
func (f tileStyle) draw(p *kit.Painter, r kit.Rect, digit string) {
	side := min(r.W, r.H)
	p.Shape(r, side/6, f.fill, f.stroke)
	if digit != "" {
		p.Glyphs(r, digit, min(r.H*0.52, r.W*0.8), true, f.ink)
	}
	size := max(7, side/6)
	corner := kit.Rect{X: r.X + r.W - size - side/14, Y: r.Y + side/14, W: size, H: size}
	switch f.mark {
	case board.Exact:
		p.Fill(corner, size, f.ink)
	case board.Present:
		p.Shape(corner, size, look.Clear, f.ink)
	case board.Absent:
		p.Fill(corner.Center(size, 2), 0, f.ink)
	case board.Unmarked:
	}
}

func markLabel(t *text.Catalog, digit string, mark board.Mark) string {
	if mark == board.Unmarked {
		return digit
	}
	return digit + ", " + t.T(markWords[mark])
}

// Tiles shows a code as a row of tiles of one size, with any marks.
func Tiles(t *text.Catalog, code board.Code, marks board.Marks, size float32) kit.View {
	var tiles []kit.View
	for i := range len(code) {
		tiles = append(tiles, kit.Canvas{W: size, H: size, Paint: func(p *kit.Painter, r kit.Rect) {
			digit := string(code[i : i+1])
			markStyles[marks.At(i)].draw(p, r.Center(size, size), digit)
			p.Describe(r, markLabel(t, digit, marks.At(i)))
		}})
	}
	return kit.Row(size/9, tiles...)
}

// totalsWidth is the room that Totals takes beside tiles of a size.
func totalsWidth(tile float32) float32 { return max(60, tile*1.75) }

// Totals shows an answer as a bull and a cow with their numbers, or as "nothing".
func Totals(t *text.Catalog, a board.Answer, tile float32) kit.View {
	return kit.Canvas{W: totalsWidth(tile), H: tile, Paint: func(p *kit.Painter, r kit.Rect) {
		if a.Bulls+a.Cows == 0 {
			kit.Text{Words: t.Totals(a), Font: kit.Detail, Color: look.Muted, OneLine: true}.Draw(p, r)
			return
		}
		p.Describe(r, t.Totals(a))
		half := r.W / 2
		for i, count := range []int{a.Bulls, a.Cows} {
			role := []look.Role{look.Bull, look.Cow}[i]
			if count == 0 {
				role = look.Muted
			}
			x, icon := r.X+half*float32(i), half*0.56
			p.Icon(kit.Rect{X: x, Y: r.Y + (r.H-icon)/2, W: icon, H: icon}, []look.Icon{look.IconBull, look.IconCow}[i], role)
			p.Glyphs(kit.Rect{X: x + icon, Y: r.Y, W: half * 0.36, H: r.H}, t.Number(count), half*0.48, count > 0, role)
		}
	}}
}
