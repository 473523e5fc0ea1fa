package ui

import (
	"bullpen/app/text"
	"bullpen/app/ui/kit"
)

// A dialog is a card over the window. Escape dismisses it.
type dialog struct {
	title   text.ID
	body    func() kit.View
	dismiss text.ID // the words of the button that does nothing
	// confirm, if set, is the words of a second button, which calls act.
	confirm text.ID
	style   kit.Style
	act     func()
}

// show opens a dialog. Unless confirming it is harmless, the focus goes to the
// button that does nothing, so that a stray Enter gives nothing up.
func (w *window) show(d *dialog) {
	w.dialog = d
	w.frame.Canvas().Unfocus()
	w.surface.Redraw()
	switch {
	case w.frame.Canvas().Focused() != nil: // its text field has it
	case d.style == kit.Primary:
		w.surface.Focus("dialog.confirm")
	default:
		w.surface.Focus("dialog.dismiss")
	}
}

func (w *window) dismiss() { w.dialog = nil }

func (d *dialog) view(w *window) kit.View {
	buttons := []kit.View{kit.Spring, kit.Button{ID: "dialog.dismiss", Words: w.t.T(d.dismiss), Press: w.dismiss}}
	if d.confirm != "" {
		buttons = append(buttons, kit.Button{ID: "dialog.confirm", Words: w.t.T(d.confirm), Style: d.style, Press: d.act})
	}
	return kit.Pad(20, 20, kit.Align(0.5, 0.45, kit.Sized(500, 0, kit.Card(22, kit.Column(16,
		kit.Head(w.t.T(d.title), 20),
		kit.Grow(kit.Scroll{ID: kit.ID("dialog." + d.title), Child: d.body()}),
		kit.Row(10, buttons...),
	)))))
}

// says returns a dialog's body that is one text.
func (w *window) says(id text.ID) func() kit.View {
	return func() kit.View { return kit.Text{Words: w.t.T(id)} }
}
