package kit

import (
	"math"
	"slices"

	"fyne.io/fyne/v2"
)

type grow struct{ View }

// Grow makes a view in a Row or Column take an equal share of the room left over.
func Grow(v View) View { return grow{View: v} }

// Spring is empty room that grows.
var Spring = Grow(Canvas{})

func present(items []View) []View {
	return slices.DeleteFunc(slices.Clone(items), func(v View) bool { return v == nil })
}

// shares returns each item's extent along a line of some length, given what
// those that do not grow would like.
func shares(items []View, length, gap float32, wants func(v View, left float32) float32) []float32 {
	extents, left, growers := make([]float32, len(items)), length-gap*float32(len(items)-1), float32(0)
	for i, v := range items {
		if _, grows := v.(grow); grows {
			extents[i], growers = -1, growers+1
		} else {
			extents[i] = wants(v, max(0, left))
			left -= extents[i]
		}
	}
	for i := range extents {
		if extents[i] < 0 {
			extents[i] = max(0, left/growers)
		}
	}
	return extents
}

type column struct {
	gap   float32
	items []View
}

// Column stacks views, each as wide as itself.
func Column(gap float32, items ...View) View { return column{gap: gap, items: present(items)} }

func (c column) Size(width float32) fyne.Size {
	size := fyne.NewSize(0, c.gap*float32(max(0, len(c.items)-1)))
	for _, v := range c.items {
		s := v.Size(width)
		size = fyne.NewSize(max(size.Width, s.Width), size.Height+s.Height)
	}
	return size
}

func (c column) Draw(p *Painter, r Rect) {
	y := r.Y
	for i, h := range shares(c.items, r.H, c.gap, func(v View, _ float32) float32 { return v.Size(r.W).Height }) {
		c.items[i].Draw(p, Rect{X: r.X, Y: y, W: r.W, H: h})
		y += h + c.gap
	}
	p.Check(y-c.gap <= r.Y+r.H+1, "a column overflows")
}

type row column

// Row sets views side by side, each as high as itself.
func Row(gap float32, items ...View) View { return row{gap: gap, items: present(items)} }

// Even is a Row of views of equal width.
func Even(gap float32, items ...View) View {
	items = present(items)
	for i, v := range items {
		items[i] = Grow(v)
	}
	return row{gap: gap, items: items}
}

func (w row) widths(width float32) []float32 {
	return shares(w.items, width, w.gap, func(v View, left float32) float32 { return min(left, v.Size(left).Width) })
}

func (w row) Size(width float32) fyne.Size {
	size := fyne.NewSize(w.gap*float32(max(0, len(w.items)-1)), 0)
	for i, share := range w.widths(width) {
		size = fyne.NewSize(size.Width+share, max(size.Height, w.items[i].Size(share).Height))
	}
	return size
}

func (w row) Draw(p *Painter, r Rect) {
	x := r.X
	for i, share := range w.widths(r.W) {
		w.items[i].Draw(p, Rect{X: x, Y: r.Y, W: share, H: r.H})
		x += share + w.gap
	}
}

// Lead is a Row whose first view, such as a name, gives way to the rest, down to half the width.
func Lead(gap float32, first View, rest ...View) View {
	return lead{gap: gap, first: first, rest: Row(gap, rest...)}
}

type lead struct {
	gap         float32
	first, rest View
}

func (l lead) row(width float32) View {
	room := max(width/2, width-l.gap-l.rest.Size(width).Width)
	return Row(l.gap, Sized(l.first.Size(room).Width, 0, l.first), l.rest)
}

func (l lead) Size(width float32) fyne.Size { return l.row(width).Size(width) }

func (l lead) Draw(p *Painter, r Rect) { l.row(r.W).Draw(p, r) }

type flow column

// Flow sets views side by side, and wraps them like words.
func Flow(gap float32, items ...View) View { return flow{gap: gap, items: present(items)} }

func (f flow) lines(width float32) View {
	var lines, line []View
	var x float32
	for _, v := range f.items {
		w := v.Size(width).Width
		if len(line) > 0 && x+w > width+slack {
			lines, line, x = append(lines, Row(f.gap, line...)), nil, 0
		}
		line, x = append(line, v), x+w+f.gap
	}
	return Column(f.gap, append(lines, Row(f.gap, line...))...)
}

func (f flow) Size(width float32) fyne.Size { return f.lines(width).Size(width) }

func (f flow) Draw(p *Painter, r Rect) { f.lines(r.W).Draw(p, r) }

// Layers draws views over each other.
func Layers(items ...View) View {
	return Canvas{Paint: func(p *Painter, r Rect) {
		for _, v := range present(items) {
			v.Draw(p, r)
		}
	}}
}

// List stacks count rows of one height, and builds only those that can be seen,
// and one more at each end so that Tab can go on to it.
func List(count int, height, gap float32, row func(i int) View) View {
	pitch := height + gap
	return Canvas{H: max(0, pitch*float32(count)-gap), Paint: func(p *Painter, r Rect) {
		first := max(0, int((p.clip.Y-r.Y)/pitch)-1)
		for i := first; i < min(count, first+int(p.clip.H/pitch)+4); i++ {
			row(i).Draw(p, Rect{X: r.X, Y: r.Y + pitch*float32(i), W: r.W, H: height})
		}
	}}
}

// Wide makes a view ask for all the width that there is.
func Wide(v View) View { return Sized(math.MaxFloat32, 0, v) }
