package shell

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"

	"bullpen/app/ui/kit"
	"bullpen/app/ui/parts"
)

func (s *Shell) onKey(k kit.Key) {
	switch {
	case s.dialog != nil:
		if k.Name == fyne.KeyEscape {
			s.Dismiss()
		}
	case s.Covered():
		s.projectorKey(k)
	case k.Name == fyne.KeyF1:
		s.GoTo(PageRules)
	case k.Name == fyne.KeyF2:
		s.surface.Focus(parts.NotepadID)
	case k.Name == fyne.KeyF6:
		s.surface.Focus(parts.RowsID)
	case k.Name == fyne.KeyF4:
		s.focusStrip()
	case k.Name == fyne.KeyEscape && s.frame.Canvas().Focused() != nil:
		s.Unfocus()
	default:
		if k.Name == kit.KeyDigit || k.Name == fyne.KeyBackspace {
			s.Unfocus() // so that the Enter that follows is the board's too
		}
		s.SendKey(k)
	}
}

// focusStrip gives the keys to the last control of the window, which is the strip's if it has any.
func (s *Shell) focusStrip() {
	s.Unfocus()
	s.frame.Canvas().FocusPrevious()
}

// Busy reports whether the player is in a dialog, at the projector, or typing a text.
func (s *Shell) Busy() bool { return s.dialog != nil || s.Covered() || s.surface.Typing() }

// Focus gives the keys to a control of the screen that has just been visited.
func (s *Shell) Focus(id kit.ID) {
	s.surface.Redraw()
	s.surface.Focus(id)
}

// Focused returns the control that has the keys, if any.
func (s *Shell) Focused() kit.ID { return s.surface.Focused() }

// Unfocus gives the keys back to the screen.
func (s *Shell) Unfocus() { s.frame.Canvas().Unfocus() }

// Command returns the shortcut of a key with Ctrl, or on a Mac with Cmd.
func Command(key fyne.KeyName) fyne.Shortcut {
	return &desktop.CustomShortcut{KeyName: key, Modifier: fyne.KeyModifierShortcutDefault}
}

// Press acts on a shortcut as if it had been typed.
func (s *Shell) Press(shortcut fyne.Shortcut) {
	if field, ok := s.frame.Canvas().Focused().(fyne.Shortcutable); ok {
		field.TypedShortcut(shortcut)
	} else if window, ok := s.frame.Canvas().(fyne.Shortcutable); ok {
		window.TypedShortcut(shortcut)
	}
}

func (s *Shell) addShortcuts(quit func()) {
	add := func(key fyne.KeyName, act func()) {
		s.frame.Canvas().AddShortcut(Command(key), func(fyne.Shortcut) {
			act()
			s.surface.Redraw()
		})
	}
	add(fyne.KeyQ, quit)
	for _, page := range s.pages {
		if page.Key != "" {
			add(page.Key, page.Open)
		}
	}
	for key, step := range map[fyne.KeyName]int{fyne.KeyEqual: 1, fyne.KeyPlus: 1, fyne.KeyMinus: -1, fyne.Key0: 0} {
		add(key, func() { s.ZoomBy(step) })
	}
	const shifted = fyne.KeyModifierShortcutDefault | fyne.KeyModifierShift
	edits := map[fyne.Shortcut]fyne.KeyName{
		&fyne.ShortcutUndo{}: kit.KeyUndo,
		&fyne.ShortcutRedo{}: kit.KeyRedo,
		&desktop.CustomShortcut{KeyName: fyne.KeyZ, Modifier: shifted}: kit.KeyRedo,
	}
	for shortcut, name := range edits {
		s.frame.Canvas().AddShortcut(shortcut, func(fyne.Shortcut) {
			if !s.Busy() {
				s.SendKey(kit.Key{Name: name})
				s.surface.Redraw()
			}
		})
	}
	s.frame.Canvas().AddShortcut(&fyne.ShortcutPaste{}, func(fyne.Shortcut) { s.PasteClipboard() })
}
