package kit

import (
	"time"

	"bullpen/app/ui/look"
)

// tipLasts ends a tip, since Fyne does not say when the pointer leaves the window.
const tipLasts = 5 * time.Second

// tip draws the label of the control that is pointed at, over all else. It stands under the
// control, or beside one that is at the window's left edge, and takes no clicks.
func (p *Painter) tip(window Rect) {
	const gap = 8
	c := p.surface.tipped
	if c == nil {
		return
	}
	left := c.entered.Add(tipLasts).Sub(p.Now)
	if left <= 0 {
		return
	}
	p.Wake(left)
	words := Text{Words: c.Label, Font: Small}.Clipped()
	box := Box{Fill: look.Hover, Stroke: look.Line, Radius: 7, PadX: 10, PadY: 5, Child: words}
	size := box.Size(window.W / 2)
	at := c.rect.Center(size.Width, size.Height)
	switch below := c.rect.Y + c.rect.H + gap; {
	case at.X < gap || c.rect.X < 2*gap:
		at.X = c.rect.X + c.rect.W + gap
	case below+at.H > window.H:
		at.Y = c.rect.Y - gap - at.H
	default:
		at.Y = below
	}
	at.X = min(at.X, window.W-gap-at.W)
	box.Draw(p, at)
}
