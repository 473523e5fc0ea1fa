package kit

import "time"

// A Redrawn view takes the room of one view, and draws as it likes.
type Redrawn struct {
	View
	Paint func(*Painter, Rect)
}

// Draw implements View.
func (v Redrawn) Draw(p *Painter, r Rect) { v.Paint(p, r) }

// Waking has a view drawn again after a span, unless that is 0.
func Waking(after time.Duration, v View) View {
	return Redrawn{View: v, Paint: func(p *Painter, r Rect) {
		if after > 0 {
			p.Wake(after)
		}
		v.Draw(p, r)
	}}
}

// Latched disables a button for a moment when its meaning changes under the pointer.
func Latched[T comparable](latch *Latch[T], meaning T, b Button) View {
	return Redrawn{View: b, Paint: func(p *Painter, r Rect) {
		if !latch.Armed(p, r, meaning) {
			b.Press = nil
		}
		b.Draw(p, r)
	}}
}
