package shell

import (
	"cmp"

	"bullpen/app/text"
	"bullpen/app/ui/kit"
)

// A Dialog is a card over the window. Escape dismisses it.
type Dialog struct {
	Title   text.ID
	Body    func() kit.View
	Dismiss text.ID // the words of the button that does nothing, if not Cancel beside a second one, or else Close
	// Confirm, if set, is the words of a second button, which calls Act.
	Confirm text.ID
	Style   kit.Style
	Act     func()

	unbidden bool // it opens by itself, so a click on its way is not meant for it
}

// Show opens a dialog. Unless confirming it is harmless, the focus goes to the
// button that does nothing, so that a stray Enter gives nothing up.
func (s *Shell) Show(d *Dialog) {
	if s.dialog == nil {
		s.opener = s.surface.Focused()
	}
	s.dialog = d
	s.Unfocus()
	s.surface.Redraw()
	switch {
	case s.frame.Canvas().Focused() != nil: // its text field has it
	case d.Style == kit.Primary:
		s.surface.Focus("dialog.confirm")
	default:
		s.surface.Focus("dialog.dismiss")
	}
}

// Warn asks a question before an act. Unless it has a Style, that is one which cannot be undone.
func (s *Shell) Warn(question Dialog, act func()) *Dialog {
	question.Style = cmp.Or(question.Style, kit.Warning)
	question.Act = func() {
		s.Dismiss()
		act()
	}
	s.Show(&question)
	return &question
}

// Dismiss closes the dialog, if there is one. The keys go back to the control that opened it, but at
// a duel to the board.
func (s *Shell) Dismiss() {
	if s.dialog != nil && !s.AtDuel() {
		s.surface.GiveBack(s.opener)
	}
	s.dialog = nil
}

// Showing reports whether a dialog is the one that is open.
func (s *Shell) Showing(d *Dialog) bool { return s.dialog == d }

// Conclude tells how slow work came out. At a duel it takes no keys, and hides no result.
func (s *Shell) Conclude(title text.ID, words string) {
	s.conclude(title, words, func() kit.View { return kit.Text{Words: words} })
}

func (s *Shell) conclude(title text.ID, words string, body func() kit.View) {
	if s.AtDuel() {
		s.Explain(s.T.T(title) + ". " + words)
		return
	}
	s.toast = Notice{}
	s.Show(&Dialog{Title: title, Body: body, unbidden: true})
}

func (d *Dialog) view(s *Shell) kit.View {
	buttons := []kit.View{kit.Spring, d.dismissButton(s)}
	if d.Confirm != "" {
		confirm := kit.Button{ID: "dialog.confirm", Words: s.T.T(d.Confirm), Style: d.Style, Press: d.Act}
		buttons = append(buttons, confirm)
	}
	return kit.Pad(20, 20, kit.Align(0.5, 0.45, kit.Sized(500, 0, kit.Card(22, kit.Column(16,
		kit.Head(s.T.T(d.Title), kit.Large),
		kit.Grow(kit.Scroll{ID: kit.ID("dialog." + d.Title), Child: d.Body()}),
		kit.Row(10, buttons...),
	)))))
}

func (d *Dialog) dismissButton(s *Shell) kit.View {
	words := text.ID("dialog.close")
	if d.Confirm != "" {
		words = "dialog.cancel"
	}
	button := kit.Button{ID: "dialog.dismiss", Words: s.T.T(cmp.Or(d.Dismiss, words)), Press: s.Dismiss}
	return kit.Redrawn{View: button, Paint: func(p *kit.Painter, r kit.Rect) {
		if armed := s.dialogLatch.Armed(p, r, d); !armed && d.unbidden {
			button.Press = func() {}
		}
		button.Draw(p, r)
	}}
}

// Says returns a dialog's body that is one text.
func (s *Shell) Says(id text.ID) func() kit.View {
	return func() kit.View { return kit.Text{Words: s.T.T(id)} }
}
