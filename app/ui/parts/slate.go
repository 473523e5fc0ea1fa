package parts

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"

	"bullpen/app/explain"
	"bullpen/app/text"
	"bullpen/app/ui/kit"
	"bullpen/app/ui/look"
	"bullpen/board"
	"bullpen/board/course"
	"bullpen/board/notepad"
)

// A Slate is the table of a lesson: the secret's place, the rows, and any numbers that are left.
type Slate struct {
	T        *text.Catalog
	Question course.Question
	Frame    explain.Frame
	Turned   time.Time // when the frame came; its digits are crossed out one after another
	Zoom     float32   // enlarges its largest tiles and its small print, for a projector
	// Mark, if set, is called for a click on a digit that the question leaves open.
	Mark func(board.Digit)
	// Note, if set, is called for a right click on any digit, and for a click on one that cannot be marked.
	Note func(board.Digit)
}

const (
	strikeTime, strikeLag = 220 * time.Millisecond, 140 * time.Millisecond
)

// A slateLine is a line of the slate, and its height in tiles.
type slateLine struct {
	height float32
	draw   func(p *kit.Painter, r kit.Rect, tile float32)
}

func (s Slate) zoom() float32 { return cmp.Or(s.Zoom, 1) }

func (s Slate) gutter() float32 { return 20 * s.zoom() }

// View fills the room that it is given.
func (s Slate) View() kit.View {
	return kit.Canvas{Paint: func(p *kit.Painter, r kit.Rect) {
		lines, height := s.lines(), float32(0)
		for _, line := range lines {
			height += line.height
		}
		across := float32(s.Question.Rules.Digits)*10/9 + 1.9
		tile := float32(int(min(72*s.zoom(), r.H/height, (r.W-s.gutter())/across)))
		for _, line := range lines {
			line.draw(p, kit.Rect{X: r.X, Y: r.Y, W: s.gutter() + tile*across, H: line.height * tile}, tile)
			r.Y += line.height * tile
		}
	}}
}

func (s Slate) lines() (lines []slateLine) {
	const pitch = 1.14
	q := s.Question
	if len(q.Left) == 0 {
		lines = append(lines, slateLine{height: 1.6, draw: s.drawSecret})
	}
	for i := range q.Rows {
		lines = append(lines, slateLine{height: pitch, draw: func(p *kit.Painter, r kit.Rect, tile float32) {
			s.drawRow(p, r, tile, i)
		}})
	}
	if len(q.Left) > 0 {
		lines = append(lines, slateLine{height: 0.9, draw: s.drawHeading})
	}
	for _, number := range q.Left {
		lines = append(lines, slateLine{height: pitch, draw: func(p *kit.Painter, r kit.Rect, tile float32) {
			s.drawLeft(p, r, tile, number)
		}})
	}
	return lines
}

// cell returns the room of a line's tile. The one after the last is that of what stands beside them.
func (s Slate) cell(line kit.Rect, tile float32, place int) kit.Rect {
	cell := kit.Rect{X: line.X + s.gutter() + float32(place)*tile*10/9, Y: line.Y + tile*0.07, W: tile, H: tile}
	if place == s.Question.Rules.Digits {
		cell.X += 3
		cell.W = line.X + line.W - cell.X
	}
	return cell
}

// drawSecret shows the secret, a number that stands in for it, or the digits that have been placed.
func (s Slate) drawSecret(p *kit.Painter, r kit.Rect, tile float32) {
	f, q := s.Frame, s.Question
	label, spoken := s.T.T("solo.secret"), ""
	if f.Shown != "" && (!q.ShowsSecret() || f.Shown != q.Secret) && !board.Tried(q.Rows, f.Shown) {
		label = s.T.T("course.supposed")
	}
	for place := range s.Question.Rules.Digits {
		cell, digit := s.cell(r, tile, place), "?"
		style := tileStyle{fill: look.Clear, stroke: look.Line, ink: look.Muted}
		d := slices.Index(f.Fresh.Cells[place][:], notepad.Here)
		d = max(d, slices.Index(f.Known.Cells[place][:], notepad.Here))
		if f.Shown != "" {
			digit, style.stroke, style.ink = string(f.Shown[place]), look.Muted, look.Text
		} else if d >= 0 {
			digit, style = strconv.Itoa(d), tileStyle{fill: look.Pencil, stroke: look.Clear, ink: look.OnPencil}
		}
		if q.Ask.OfPlace() && place == q.Place && style.fill == look.Clear {
			style.fill, style.stroke = look.Active, look.Accent
		}
		style.draw(p, cell, digit)
		spoken += digit
		if barred := s.barred(place); barred != "" && digit == "?" {
			below := kit.Rect{X: cell.X - 2, Y: cell.Y + tile, W: tile + 4, H: tile * 0.45}
			words, font := "× "+barred, max(kit.Fine, tile/4)
			if s.Zoom > 0 { // a room has not met the notepad's sign
				words = s.T.T("projector.not", text.With{"Digits": barred})
				font = min(font, 1.9*tile/float32(utf8.RuneCountInString(words)))
			}
			p.Glyphs(below, words, font, true, look.Pencil)
		}
	}
	p.Describe(r, label+": "+spoken)
	beside := kit.Text{Words: label, Font: kit.Small * s.zoom(), Color: look.Muted}
	kit.Mute(beside).Draw(p, s.cell(r, tile, s.Question.Rules.Digits))
}

// barred lists the digits that are noted as not standing at a place.
func (s Slate) barred(place int) string {
	var digits []string
	for d := range 10 {
		if s.Frame.Known.Cells[place][d] == notepad.NotHere || s.Frame.Fresh.Cells[place][d] == notepad.NotHere {
			digits = append(digits, strconv.Itoa(d))
		}
	}
	return strings.Join(digits, " ")
}

func light(p *kit.Painter, line kit.Rect) { p.Shape(line, line.H/5, look.Active, look.Accent) }

func (s Slate) drawRow(p *kit.Painter, r kit.Rect, tile float32, i int) {
	row, f := s.Question.Rows[i], s.Frame
	if slices.Contains(f.Rows, i) {
		light(p, r)
	}
	p.Glyphs(kit.Rect{X: r.X, Y: r.Y, W: s.gutter(), H: r.H}, strconv.Itoa(i+1), kit.Small*s.zoom(), false, look.Muted)
	var marks board.Marks
	if f.Reveal != board.Unmarked {
		marks = board.Compare(f.Shown, row.Guess).Marks
	}
	p.Describe(r, s.T.Rows([]int{i})+": "+string(row.Guess))
	for place := range len(row.Guess) {
		d, style := row.Guess.At(place), markStyles[board.Unmarked]
		switch mark := marks.At(place); {
		case row.Cracked():
			style = markStyles[board.Exact]
		case row.Marks != "":
			style = markStyles[row.Marks.At(place)]
		case marks == "":
			style = s.noted(p, d)
		case mark == board.Absent && mark >= f.Reveal:
			style = style.with(pencil{mark: board.Absent, role: look.Muted})
		case mark >= f.Reveal:
			style = markStyles[mark]
		}
		s.drawDigit(p, s.cell(r, tile, place), kit.ID(fmt.Sprint("tile.", i+1, ".", place+1)), d, style)
	}
	Totals(s.T, row.Answer, tile).Draw(p, s.cell(r, tile, len(row.Guess)))
}

// noted returns the style of a digit under the frame's notes.
func (s Slate) noted(p *kit.Painter, d board.Digit) tileStyle {
	style, f := markStyles[board.Unmarked], s.Frame
	fresh := f.Fresh.Digits[d]
	if fresh != notepad.Open {
		due := s.Turned
		for _, earlier := range f.Fresh.Digits[:d] {
			if earlier != notepad.Open {
				due = due.Add(strikeLag)
			}
		}
		if p.Progress(due, strikeTime) < 1 {
			fresh = notepad.Open
		}
	}
	switch known := f.Known.Digits[d]; {
	case fresh == notepad.Out:
		return style.with(pencil{mark: board.Absent, role: look.Pencil})
	case fresh == notepad.In:
		return tileStyle{fill: look.Pencil, stroke: look.Clear, ink: look.OnPencil}
	case known == notepad.Out:
		return style.with(pencil{mark: board.Absent, role: look.Muted})
	case known == notepad.In:
		style.stroke = look.Muted
	}
	return style
}

// drawDigit draws a tile, which is a control if its digit may be marked.
func (s Slate) drawDigit(p *kit.Painter, r kit.Rect, id kit.ID, d board.Digit, style tileStyle) {
	digit, f := strconv.Itoa(int(d)), s.Frame
	control := kit.Control{ID: id, Label: digit, NoTab: true}
	if note := cmp.Or(f.Fresh.Digits[d], f.Known.Digits[d]); note != notepad.Open {
		control.Label += ": " + s.T.T(digitNotes[note])
	}
	if s.Note != nil {
		control.Press = func() { s.Note(d) }
		control.Second = control.Press
	}
	if s.Mark != nil && slices.Contains(s.Question.Open, d) {
		control.Press = func() { s.Mark(d) }
	}
	if p.Control(r, control).Hover {
		style.stroke = look.Text
	}
	style.draw(p, r, digit)
}

func (s Slate) drawHeading(p *kit.Painter, r kit.Rect, _ float32) {
	words := s.T.T("course.still_fit")
	if s.Frame.Trial != "" {
		words = s.T.T("course.answers_to", text.With{"Guess": string(s.Frame.Trial)})
	}
	r.X, r.W = r.X+s.gutter(), r.W-s.gutter()
	kit.Align(0, 1, kit.Head(words, kit.Detail).In(look.Link)).Draw(p, r)
}

// drawLeft draws a number that still fits, with its answer to the guess on trial.
func (s Slate) drawLeft(p *kit.Painter, r kit.Rect, tile float32, number board.Code) {
	f := s.Frame
	if slices.Contains(f.Ringed, number) || f.Found == number {
		light(p, r)
	}
	style := tileStyle{fill: look.Clear, stroke: look.Line, ink: look.Text}
	if f.Found != "" && f.Found != number {
		style = style.with(pencil{mark: board.Absent, role: look.Pencil})
	}
	p.Describe(r, string(number))
	for place := range len(number) {
		style.draw(p, s.cell(r, tile, place), string(number[place]))
	}
	if f.Trial != "" {
		Totals(s.T, s.Question.Rules.Score(number, f.Trial).Answer, tile).Draw(p, s.cell(r, tile, len(number)))
	}
}

// Strip shows the ten digits with their notes. While some may be marked, the others fade.
func (s Slate) Strip() kit.View {
	var keys []kit.View
	for d := range board.Digit(10) {
		keys = append(keys, kit.Canvas{Paint: func(p *kit.Painter, r kit.Rect) {
			style := s.noted(p, d)
			if s.Mark != nil && !slices.Contains(s.Question.Open, d) && s.Frame.Known.Digits[d] == notepad.Open {
				style.fill, style.ink = look.Faint, look.Faded
			}
			s.drawDigit(p, r, kit.ID(fmt.Sprint("key.", d)), d, style)
		}})
	}
	return kit.Even(6, keys...)
}
