package parts

import (
	"math"
	"strconv"
	"strings"

	"fyne.io/fyne/v2"

	"bullpen/app/text"
	"bullpen/app/ui/kit"
	"bullpen/app/ui/look"
	"bullpen/board"
)

// Bar shows a share, from 0 to 1, of its width.
func Bar(share, height float32, role look.Role) kit.View {
	return kit.Canvas{H: height, Paint: func(p *kit.Painter, r kit.Rect) {
		r = r.Center(r.W, height)
		p.Fill(r, 4, look.Well)
		if share > 0 {
			r.W = max(height, r.W*share)
			p.Fill(r, 4, role)
		}
	}}
}

// Removal shows what share of its candidates a guess removed, or that it has won.
func Removal(t *text.Catalog, row board.Row, before, after int, font float32) kit.View {
	if row.Cracked() {
		return kit.Column(2, kit.Head(t.T("review.cracked"), font).In(look.Bull), Bar(1, 7, look.Exact))
	}
	removed := t.T("review.removed", text.With{"N": t.Number(before - after)})
	return kit.Column(2,
		kit.Row(6,
			kit.Grow(kit.Caption(removed, font)),
			kit.Text{Words: t.N("review.left", after), Font: font, OneLine: true},
		),
		Bar(float32(before-after)/float32(max(1, before)), 7, look.Accent),
	)
}

// A Series is one player's candidates: at the start, and after each guess.
type Series struct {
	Name   string
	Counts []int
}

var seriesColors = []look.Role{look.Link, look.Cow}

// Fall charts the candidates falling, on a scale of powers of ten. A second
// series has hollow points.
func Fall(t *text.Catalog, series ...Series) kit.View {
	steps, top := 1, math.Log10(float64(series[0].Counts[0]))
	var legend []kit.View
	for i, s := range series {
		steps = max(steps, len(s.Counts)-1)
		key := kit.Canvas{W: 10, Paint: func(p *kit.Painter, r kit.Rect) { point(p, r.Center(10, 10), i) }}
		name := kit.Text{Words: s.Name, Font: kit.Small}.Clipped()
		legend = append(legend, kit.When(len(series) > 1, kit.Row(5, key, name)))
	}
	plot := kit.Canvas{H: 124, Paint: func(p *kit.Painter, r kit.Rect) {
		if !p.Shows(r) {
			return
		}
		area := kit.Rect{X: r.X + 54, Y: r.Y + 7, W: r.W - 62, H: r.H - 30}
		place := func(step, count int) fyne.Position {
			fallen := float32(1 - math.Log10(float64(max(1, count)))/top)
			return fyne.NewPos(area.X+area.W*float32(step)/float32(steps), area.Y+area.H*fallen)
		}
		for count := 1; count <= series[0].Counts[0]; count *= 10 {
			y := place(0, count).Y
			p.Fill(kit.Rect{X: area.X, Y: y, W: area.W, H: 1}, 0, look.Line)
			scaleLabel(t.Number(count), 1).Draw(p, kit.Rect{X: r.X, Y: y - 8, W: 46, H: 16})
		}
		for step := 0; step <= steps; step += 1 + steps/13 {
			below := kit.Rect{X: place(step, 1).X, Y: r.Y + r.H - 14, H: 14}
			p.Glyphs(below, strconv.Itoa(step), kit.Tiny, false, look.Muted)
		}
		for i := len(series) - 1; i >= 0; i-- {
			var spoken []string
			for step, count := range series[i].Counts[1:] {
				p.Line(place(step, series[i].Counts[step]), place(step+1, count), 2, seriesColors[i])
				spoken = append(spoken, t.Number(count))
			}
			for step, count := range series[i].Counts {
				if at := place(step, count); steps <= 30 {
					point(p, kit.Rect{X: at.X, Y: at.Y}.Center(8+3*float32(i), 8+3*float32(i)), i)
				}
			}
			p.Describe(r, series[i].Name+": "+strings.Join(spoken, "; "))
		}
	}}
	return kit.Column(6, kit.Flow(14, append([]kit.View{kit.Head(t.T("review.chart"), kit.Body)}, legend...)...), plot)
}

// scaleLabel is a figure on a chart's scale. It is left out of the outline.
func scaleLabel(figure string, align float32) kit.View {
	label := kit.Caption(figure, kit.Tiny)
	label.Align = align
	return kit.Mute(label)
}

func point(p *kit.Painter, r kit.Rect, series int) {
	if series == 0 {
		p.Fill(r, r.W, seriesColors[0])
	} else {
		p.Shape(r, r.W, look.Panel, seriesColors[1])
	}
}
