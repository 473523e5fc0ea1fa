package ui

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"

	"bullpen/app/ui/kit"
	"bullpen/app/ui/parts"
)

func (w *window) onKey(k kit.Key) {
	switch {
	case w.dialog != nil:
		if k.Name == fyne.KeyEscape {
			w.dismiss()
		}
	case k.Name == fyne.KeyF1:
		w.goTo(pageRules)
	case k.Name == fyne.KeyF2:
		w.surface.Focus(parts.NotepadID)
	case k.Name == fyne.KeyEscape && w.frame.Canvas().Focused() != nil:
		w.frame.Canvas().Unfocus()
	default:
		if k.Name == kit.KeyDigit || k.Name == fyne.KeyBackspace {
			w.frame.Canvas().Unfocus() // so that the Enter that follows is the board's too
		}
		w.screen().key(k)
	}
}

func (w *window) onPaste() {
	if w.dialog == nil {
		w.frame.Canvas().Unfocus()
		w.screen().paste(w.app.Clipboard().Content())
		w.surface.Redraw()
	}
}

func (w *window) addShortcuts() {
	add := func(key fyne.KeyName, act func()) {
		w.frame.Canvas().AddShortcut(&desktop.CustomShortcut{KeyName: key, Modifier: fyne.KeyModifierShortcutDefault}, func(fyne.Shortcut) {
			act()
			w.surface.Redraw()
		})
	}
	for i, e := range railEntries {
		add(fyne.KeyName('1'+rune(i)), func() { w.goTo(e.page) })
	}
	for key, step := range map[fyne.KeyName]int{fyne.KeyEqual: 1, fyne.KeyPlus: 1, fyne.KeyMinus: -1, fyne.Key0: 0} {
		add(key, func() { w.zoomBy(step) })
	}
	w.frame.Canvas().AddShortcut(&fyne.ShortcutPaste{}, func(fyne.Shortcut) { w.onPaste() })
}
