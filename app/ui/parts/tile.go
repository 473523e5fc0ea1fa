// Package parts draws the pieces of the game. One board, one keypad and one
// clock serve every mode.
package parts

import (
	"fyne.io/fyne/v2"

	"bullpen/app/text"
	"bullpen/app/ui/kit"
	"bullpen/app/ui/look"
	"bullpen/board"
)

// A tileStyle is how a tile or key looks.
type tileStyle struct {
	fill, stroke, ink look.Role
	mark              board.Mark // the answer's
	pencil            pencil
}

// A pencil is a note as it shows on a tile.
type pencil struct {
	mark board.Mark // Exact is a ring, Present a line below and Absent a slash
	role look.Role  // Pencil if it is the player's, Muted if the game's, and Danger in a conflict
}

var (
	markStyles = map[board.Mark]tileStyle{
		board.Unmarked: {fill: look.Raised, stroke: look.Clear, ink: look.Text},
		board.Absent:   {fill: look.Absent, stroke: look.Clear, ink: look.OnAbsent, mark: board.Absent},
		board.Present:  {fill: look.Present, stroke: look.Clear, ink: look.OnPresent, mark: board.Present},
		board.Exact:    {fill: look.Exact, stroke: look.Clear, ink: look.OnExact, mark: board.Exact},
	}
	markWords = map[board.Mark]text.ID{
		board.Absent: "mark.absent", board.Present: "mark.present", board.Exact: "mark.exact",
	}
	pencilWords = map[board.Mark]text.ID{
		board.Absent: "notepad.out", board.Present: "notepad.cow", board.Exact: "notepad.bull",
	}
)

// with returns the style under a note. A struck digit fades, but never loses an answer's green or yellow.
func (f tileStyle) with(note pencil) tileStyle {
	f.pencil = note
	if note.mark == board.Absent && f.mark <= board.Absent {
		f.fill, f.ink = look.Faint, look.Faded
	}
	return f
}

func radiusOf(tile kit.Rect) float32 { return min(tile.W, tile.H) / 6 }

// draw draws a tile. Marks differ by shape too: a dot is exact, a ring present
// and a dash absent.
func (f tileStyle) draw(p *kit.Painter, r kit.Rect, digit string) {
	side := min(r.W, r.H)
	p.Shape(r, radiusOf(r), f.fill, f.stroke)
	if digit != "" {
		p.Glyphs(r, digit, min(r.H*0.68, r.H*0.4+8, r.W*0.8), true, f.ink)
	}
	size := max(6, side/6)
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
	f.pencil.draw(p, r, f.mark != board.Unmarked && f.ink != look.Faded)
}

// draw draws the note over a tile. On an answer's colour it needs an edge to be seen.
func (n pencil) draw(p *kit.Painter, r kit.Rect, edged bool) {
	edge := look.Clear
	if edged {
		edge = look.Ground
	}
	switch n.mark {
	case board.Exact:
		ring := r.Center(min(r.W, r.H), min(r.W*1.25, r.H)).Inset(r.H/24, r.H/24)
		p.Shape(ring.Inset(1, 1), ring.W, look.Clear, edge)
		p.Shape(ring, ring.W, look.Clear, n.role)
	case board.Present:
		line := kit.Rect{X: r.X + r.W*0.18, Y: r.Y + r.H - 2 - r.H/12, W: r.W * 0.64, H: 3}
		p.Fill(line.Inset(-1, -1), 0, edge)
		p.Fill(line, 0, n.role)
	case board.Absent:
		reach := min(r.H*0.3, r.W*0.36)
		box := r.Center(2*reach, 2*reach)
		from, to := fyne.NewPos(box.X, box.Y+box.H), fyne.NewPos(box.X+box.W, box.Y)
		if edged {
			p.Line(from, to, 4, edge)
		}
		p.Line(from, to, max(min(2, r.H/17), r.H/24), n.role)
	case board.Unmarked:
	}
}

// label reads a tile out, with its answer and the player's note.
func (f tileStyle) label(t *text.Catalog, digit string) string {
	if f.mark != board.Unmarked {
		digit += ", " + t.T(markWords[f.mark])
	}
	if f.pencil.mark != board.Unmarked && f.pencil.role != look.Muted {
		digit += ", " + t.T(pencilWords[f.pencil.mark]) + conflictLabel(t, f.pencil.role)
	}
	return digit
}

func conflictLabel(t *text.Catalog, role look.Role) string {
	if role != look.Danger {
		return ""
	}
	return ", " + t.T("notepad.conflict")
}

// Tiles shows a code as a row of tiles of one size, with any marks.
func Tiles(t *text.Catalog, code board.Code, marks board.Marks, size float32) kit.View {
	var tiles []kit.View
	for i := range len(code) {
		tiles = append(tiles, kit.Canvas{W: size, H: size, Paint: func(p *kit.Painter, r kit.Rect) {
			digit := string(code[i : i+1])
			markStyles[marks.At(i)].draw(p, r.Center(size, size), digit)
			p.Describe(r, markStyles[marks.At(i)].label(t, digit))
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
			kit.Text{Words: t.Totals(a), Font: max(kit.Detail, tile*0.36), Color: look.Muted, OneLine: true}.Draw(p, r)
			return
		}
		p.Describe(r, t.Totals(a))
		half := r.W / 2
		for i, count := range []int{a.Bulls, a.Cows} {
			role := []look.Role{look.Bull, look.Cow}[i]
			ink := role
			if count == 0 {
				role, ink = look.Faded, look.Muted
			}
			x, icon := r.X+half*float32(i), min(half*0.52, r.H*0.86)
			beast := Beast([]look.Icon{look.IconBull, look.IconCow}[i], role, icon)
			beast.Draw(p, kit.Rect{X: x, Y: r.Y, W: icon, H: r.H})
			p.Glyphs(kit.Rect{X: x + icon, Y: r.Y, W: half * 0.36, H: r.H}, t.Number(count), half*0.48, count > 0, ink)
		}
	}}
}

// Beast is a bull or a cow. A cow in its own colour is filled too, since a yellow line cannot be seen on white.
func Beast(icon look.Icon, role look.Role, size float32) kit.View {
	fur := kit.When(role == look.Cow, kit.Icon(look.IconFur, look.CowFur, size))
	return kit.Sized(size, size, kit.Layers(fur, kit.Icon(icon, role, size)))
}

// Swatch is a tile with a mark and no digit.
func Swatch(mark board.Mark, size float32) kit.View {
	paint := func(p *kit.Painter, r kit.Rect) { markStyles[mark].draw(p, r.Center(size, size), "") }
	return kit.Canvas{W: size, H: size, Paint: paint}
}
