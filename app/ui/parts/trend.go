package parts

import (
	"math"
	"slices"
	"strings"

	"fyne.io/fyne/v2"

	"bullpen/app/text"
	"bullpen/app/ui/kit"
	"bullpen/app/ui/look"
)

// Trend charts two or more values, evenly spaced, between the names of the first and the last.
// Its scale goes in whole steps.
func Trend(t *text.Catalog, values []float64, step float64, first, last string) kit.View {
	low, high := step*math.Floor(slices.Min(values)/step), step*math.Ceil(slices.Max(values)/step)
	if low == high {
		low -= step
	}
	plot := kit.Canvas{H: 96, Paint: func(p *kit.Painter, r kit.Rect) {
		area := kit.Rect{X: r.X + 42, Y: r.Y + 7, W: r.W - 48, H: r.H - 14}
		place := func(i int, value float64) fyne.Position {
			fromTop := float32((high - value) / (high - low))
			return fyne.NewPos(area.X+area.W*float32(i)/float32(len(values)-1), area.Y+area.H*fromTop)
		}
		for _, level := range []float64{low, high} {
			y := place(0, level).Y
			p.Fill(kit.Rect{X: area.X, Y: y, W: area.W, H: 1}, 0, look.Line)
			scaleLabel(t.Number(int(level)), 1).Draw(p, kit.Rect{X: r.X, Y: y - 8, W: 34, H: 16})
		}
		var spoken []string
		for i, value := range values {
			at := place(i, value)
			if i > 0 {
				p.Line(place(i-1, values[i-1]), at, 2, seriesColors[0])
			}
			point(p, kit.Rect{X: at.X, Y: at.Y}.Center(6, 6), 0)
			spoken = append(spoken, t.Decimal(value))
		}
		p.Describe(r, strings.Join(spoken, "; "))
	}}
	label := func(words string, align float32) kit.View {
		return kit.Text{Words: words, Font: kit.Tiny, Color: look.Muted, Align: align, OneLine: true}
	}
	return kit.Column(2, plot, kit.Even(4, label(first, 0), label(last, 1)))
}
