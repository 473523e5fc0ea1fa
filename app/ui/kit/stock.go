package kit

import (
	"fyne.io/fyne/v2"

	"bullpen/app/ui/look"
)

// Stock is how a view holds one of Fyne's own widgets. The screen makes the widget
// once, and keeps it. Under a dialog only its outline is drawn, so it takes no input.
type Stock struct {
	ID     ID
	Label  string // what it says, for the Outline
	Widget fyne.Widget
}

// Size implements View.
func (v Stock) Size(width float32) fyne.Size {
	size := v.Widget.MinSize()
	return fyne.NewSize(min(width, size.Width), size.Height)
}

// Draw implements View.
func (v Stock) Draw(p *Painter, r Rect) {
	if p.inert {
		p.Shape(r, 8, look.Well, look.Line)
		return
	}
	s, item := p.surface, Item{ID: v.ID, Label: v.Label, Rect: r}
	p.place(v.Widget, r)
	if f, ok := v.Widget.(fyne.Focusable); ok {
		s.focusable[f], item.Focused = s.count, s.window.Focused() == f
	}
	s.outline.Items = append(s.outline.Items, item)
}
