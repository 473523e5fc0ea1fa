package kit

import (
	"math"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"

	"bullpen/app/ui/look"
)

// bleed is how far a scrolling area reaches past its room, for focus rings and its bar.
const bleed = 10

// Scroll shows a view that may be taller than its room. Only what can be seen is drawn.
type Scroll struct {
	ID    ID
	Child View
	// Pin, whenever it changes, scrolls the child's height To up to the top, or as near as it goes.
	Pin int
	To  float32
}

// End is the To of a view that is pinned to its end. It stays there when its room changes.
const End = math.MaxFloat32

// Size implements View.
func (v Scroll) Size(width float32) fyne.Size { return v.Child.Size(width) }

// Draw implements View.
func (v Scroll) Draw(p *Painter, r Rect) {
	s := p.surface
	c := s.scrollers[v.ID]
	if c == nil {
		c = &scroller{surface: s}
		c.ExtendBaseWidget(c)
		s.scrollers[v.ID] = c
	}
	// Fyne drops the renderer of a widget that is a minute out of sight, and gives the
	// focus to nothing inside one that has none. Asking for its size makes a new one.
	c.MinSize()
	atEnd := v.To == End && c.offset >= c.height-c.rect.H
	c.rect, c.height = r, max(r.H, v.Child.Size(r.W).Height)
	c.drawn, c.inert = s.count, p.inert
	if v.Pin != c.pin || atEnd {
		c.pin, c.offset = v.Pin, v.To
	}
	c.offset = max(0, min(c.offset, c.height-r.H))

	inner := *p
	inner.layer, inner.clip, inner.scroller = &c.layer, r.Inset(-bleed, -3), c
	c.layer.begin()
	v.Child.Draw(&inner, Rect{X: r.X, Y: r.Y - c.offset, W: r.W, H: c.height})
	if c.height > r.H+1 {
		thumb := max(24, r.H*r.H/c.height)
		inner.Fill(Rect{X: r.X + r.W + 4, Y: r.Y + (r.H-thumb)*c.offset/(c.height-r.H), W: 5, H: thumb}, 3, look.Line)
	}
	s.changed = c.layer.end() || s.changed
	p.place(c, inner.clip)
}

// A scroller takes the wheel, and Fyne clips what it holds.
type scroller struct {
	widget.BaseWidget
	layer          layer
	surface        *Surface
	rect           Rect
	height, offset float32
	pin, drawn     int
	inert          bool
}

func (c *scroller) CreateRenderer() fyne.WidgetRenderer {
	return renderer{layer: &c.layer, redraw: func() {}}
}

func (c *scroller) Scrolled(e *fyne.ScrollEvent) { c.by(-2 * e.Scrolled.DY) }

// Dragged moves the bar, or the content under a finger.
func (c *scroller) Dragged(e *fyne.DragEvent) {
	if e.Position.X > c.rect.W {
		c.by(e.Dragged.DY * c.height / c.rect.H)
	} else {
		c.by(-e.Dragged.DY)
	}
}

func (*scroller) DragEnd() {}

func (c *scroller) by(distance float32) {
	c.surface.used()
	if !c.inert {
		c.offset += distance
		c.surface.Redraw()
	}
}

func (c *scroller) reveal(r Rect) {
	c.offset += max(0, r.Y+r.H-c.rect.Y-c.rect.H) + min(0, r.Y-c.rect.Y)
}

// scrollBy scrolls everything in view if the key is one for that, and reports whether there was anything.
func (s *Surface) scrollBy(name fyne.KeyName) (scrolled bool) {
	pages, ok := map[fyne.KeyName]float32{
		fyne.KeyUp: -0.15, fyne.KeyDown: 0.15,
		fyne.KeyPageUp: -0.85, fyne.KeyPageDown: 0.85,
		fyne.KeyHome: -1e6, fyne.KeyEnd: 1e6,
	}[name]
	for _, c := range s.scrollers {
		if ok && c.drawn == s.count {
			c.by(pages * c.rect.H)
			scrolled = true
		}
	}
	return scrolled
}
