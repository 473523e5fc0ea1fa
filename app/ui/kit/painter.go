package kit

import (
	"image/color"
	"math"
	"slices"
	"strings"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"

	"bullpen/app/ui/look"
)

// A pool hands out objects for one drawing, and the same ones for the next.
type pool[T comparable] struct {
	items []T
	used  int
}

func (p *pool[T]) next(create func() T) T {
	if p.used == len(p.items) {
		p.items = append(p.items, create())
	}
	p.used++
	return p.items[p.used-1]
}

type iconKey struct {
	icon   look.Icon
	color  color.NRGBA
	pixels int
}

// A layer is the objects of the surface, or of one scrolling area in it.
type layer struct {
	objects, drawn []fyne.CanvasObject
	shapes         pool[*canvas.Rectangle]
	lines          pool[*canvas.Line]
	texts          pool[*canvas.Text]
	pictures       pool[*canvas.Image]
	icons          map[iconKey]*pool[*canvas.Image] // by their looks, as an SVG is slow to draw anew
}

func (l *layer) begin() {
	l.drawn, l.shapes.used, l.lines.used, l.texts.used, l.pictures.used = nil, 0, 0, 0, 0
	if l.icons == nil || len(l.icons) > 200 {
		l.icons = map[iconKey]*pool[*canvas.Image]{}
	}
	for _, icons := range l.icons {
		icons.used = 0
	}
}

// end reports whether the drawing has other objects than the last.
func (l *layer) end() bool {
	changed := !slices.Equal(l.objects, l.drawn)
	l.objects = l.drawn
	return changed
}

// A Painter is what a View draws with.
type Painter struct {
	// Now is the moment of the drawing.
	Now time.Time

	surface  *Surface
	layer    *layer
	clip     Rect      // the layer's place, outside which nothing shows
	scroller *scroller // that has the layer, if any
	inert    bool      // under a dialog
}

func round(v float32) float32 { return float32(math.Round(float64(v))) }

// Shows reports whether any of r can be seen.
func (p *Painter) Shows(r Rect) bool { return r.Y+r.H > p.clip.Y && r.Y < p.clip.Y+p.clip.H }

// Visible returns the part of the window that can be drawn on.
func (p *Painter) Visible() Rect { return p.clip }

func (p *Painter) place(o fyne.CanvasObject, r Rect) {
	x, y := round(r.X), round(r.Y)
	o.Move(fyne.NewPos(x-round(p.clip.X), y-round(p.clip.Y)))
	o.Resize(fyne.NewSize(round(r.W), round(r.H)))
	p.layer.drawn = append(p.layer.drawn, o)
}

// panelPixels is how many pixels a rectangle must have between its ends, for a panel's two more objects to pay.
// One with square corners needs no ends.
const panelPixels = 1200

// Fill draws a rounded rectangle.
func (p *Painter) Fill(r Rect, radius float32, fill look.Role) { p.Shape(r, radius, fill, look.Clear) }

// Shape draws a rounded rectangle with an outline.
func (p *Painter) Shape(r Rect, radius float32, fill, stroke look.Role) {
	plain := stroke == look.Clear && p.surface.Palette.Color(fill).A == math.MaxUint8
	short, long := min(r.W, r.H), max(r.W, r.H)
	large := short >= max(20, 2*radius) && (long-4*radius)*short >= panelPixels*min(1, radius)
	// Fyne clips a thick line wrongly, so a scrolling area has no panels.
	if plain && large && p.scroller == nil {
		p.panel(r, radius, fill)
	} else {
		p.rectangle(r, radius, fill, stroke)
	}
}

// panel fills a large, opaque rectangle as one thick line between its two short, rounded ends.
// With no graphics card, a line's pixels cost a fraction of a rectangle's.
func (p *Painter) panel(r Rect, radius float32, fill look.Role) {
	r = Rect{X: round(r.X), Y: round(r.Y), W: round(r.W), H: round(r.H)}
	end := float32(math.Ceil(float64(2 * radius)))
	first := Rect{X: r.X, Y: r.Y, W: r.W, H: end}
	last := Rect{X: r.X, Y: r.Y + r.H - end, W: r.W, H: end}
	middle := r.Center(r.W, 0)
	if r.W > r.H {
		first = Rect{X: r.X, Y: r.Y, W: end, H: r.H}
		last = Rect{X: r.X + r.W - end, Y: r.Y, W: end, H: r.H}
		middle = r.Center(0, r.H)
	}
	var overlap float32
	if radius > 0 {
		overlap = 2 // the line's soft edges must lie over the ends
		p.rectangle(first, radius, fill, look.Clear)
		p.rectangle(last, radius, fill, look.Clear)
	}
	from, to := fyne.NewPos(middle.X, middle.Y), fyne.NewPos(middle.X+middle.W, middle.Y+middle.H)
	p.Line(from, to, max(r.W, r.H)-end+overlap, fill)
}

func (p *Painter) rectangle(r Rect, radius float32, fill, stroke look.Role) {
	if !p.Shows(r) || fill == look.Clear && stroke == look.Clear {
		return
	}
	o := p.layer.shapes.next(func() *canvas.Rectangle { return &canvas.Rectangle{} })
	f, s, width := p.surface.Palette.Color(fill), p.surface.Palette.Color(stroke), float32(2)
	if stroke == look.Clear {
		width = 0
	}
	radius = min(radius, r.W/2, r.H/2)
	if o.FillColor != f || o.StrokeColor != s || o.CornerRadius != radius {
		o.FillColor, o.StrokeColor, o.StrokeWidth, o.CornerRadius = f, s, width, radius
		o.Refresh()
	}
	p.place(o, r)
}

// Line draws a straight line.
func (p *Painter) Line(from, to fyne.Position, width float32, role look.Role) {
	o := p.layer.lines.next(func() *canvas.Line { return &canvas.Line{} })
	c, origin := p.surface.Palette.Color(role), fyne.NewPos(round(p.clip.X), round(p.clip.Y))
	from, to = from.Subtract(origin), to.Subtract(origin)
	if o.StrokeColor != c || o.StrokeWidth != width || o.Position1 != from || o.Position2 != to {
		o.StrokeColor, o.StrokeWidth, o.Position1, o.Position2 = c, width, from, to
		o.Refresh()
	}
	p.layer.drawn = append(p.layer.drawn, o)
}

// Glyphs draws characters in the middle of r, with no label and no fitting.
func (p *Painter) Glyphs(r Rect, text string, font float32, bold bool, role look.Role) {
	if !p.Shows(r) {
		return
	}
	text = legible(text)
	if strings.HasPrefix(text, "J") {
		text = " " + text + " " // Fyne clips the hook that hangs to the left of a first J
	}
	o := p.layer.texts.next(func() *canvas.Text { return &canvas.Text{} })
	c := p.surface.Palette.Color(role)
	font = round(font)
	if o.Text != text || o.Color != c || o.TextSize != font || o.TextStyle.Bold != bold {
		o.Text, o.Color, o.TextSize, o.TextStyle.Bold = text, c, font, bold
		o.Refresh()
	}
	size := o.MinSize()
	p.place(o, r.Center(size.Width, size.Height))
}

// Icon draws an icon in a square.
func (p *Painter) Icon(r Rect, icon look.Icon, role look.Role) {
	if !p.Shows(r) || p.surface.Palette.Color(role).A == 0 {
		return
	}
	pixels, _ := p.surface.window.PixelCoordinateForPosition(fyne.NewPos(round(r.W), 0))
	key := iconKey{icon: icon, color: p.surface.Palette.Color(role), pixels: pixels}
	if p.layer.icons[key] == nil {
		p.layer.icons[key] = &pool[*canvas.Image]{}
	}
	newImage := func() *canvas.Image { return canvas.NewImageFromResource(icon.Resource(key.color, pixels)) }
	p.place(p.layer.icons[key].next(newImage), r)
}

// Describe says in the Outline what is drawn in r.
func (p *Painter) Describe(r Rect, words string) {
	if p.inert || !p.Shows(r) {
		return
	}
	p.surface.outline.Items = append(p.surface.outline.Items, Item{Label: words, Rect: r})
}

// Check notes a flaw in the layout, for tests to find.
func (p *Painter) Check(ok bool, flaw string) {
	if !ok {
		p.surface.outline.Flaws = append(p.surface.outline.Flaws, flaw)
	}
}

// Wake asks for another drawing after a span, as a clock does.
func (p *Painter) Wake(after time.Duration) {
	if s := p.surface; s.wake == 0 || after < s.wake {
		s.wake = max(after, time.Millisecond)
	}
}

// Progress returns how far an animation has come, from 0 to 1, and asks for its
// next frame. With animations off it is always 1.
func (p *Painter) Progress(start time.Time, span time.Duration) float32 {
	elapsed := p.Now.Sub(start)
	if !p.surface.Animate || elapsed >= span {
		return 1
	}
	p.Wake(time.Second / 40)
	p.surface.outline.Moving = true
	return max(0, float32(elapsed)/float32(span))
}

// Modal draws a dialog over a view, which then takes no input.
func Modal(under, dialog View) View {
	return Canvas{Paint: func(p *Painter, r Rect) {
		inert := *p
		inert.inert = true
		under.Draw(&inert, r)
		p.Fill(r, 0, look.Scrim)
		dialog.Draw(p, r)
	}}
}
