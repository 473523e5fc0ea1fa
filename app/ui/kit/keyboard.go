package kit

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"

	"bullpen/board"
)

// A Key is a key press, the same on every keyboard layout.
type Key struct {
	Name  fyne.KeyName // KeyDigit, KeyNote, fyne.KeyReturn for either Enter, or any other
	Digit board.Digit
}

// The keys that carry a Digit.
const (
	KeyDigit fyne.KeyName = "Digit"
	KeyNote  fyne.KeyName = "Shift+Digit"
)

// The keys that stand for the system's shortcuts.
const (
	KeyUndo fyne.KeyName = "Undo"
	KeyRedo fyne.KeyName = "Redo"
)

type keyboard struct {
	// shifted is a digit key pressed with Shift. On a French keyboard that is how
	// a digit is typed, so the character that follows says which it was.
	shifted *board.Digit
	// pressed is the key that has gone down and not yet been acted on. Repeats
	// do not set it, so a held Enter does not press one button after another.
	pressed fyne.KeyName
	// repeats is whether the driver tells a press from a repeat at all.
	repeats bool
}

func (k *keyboard) fresh(name fyne.KeyName) bool {
	fresh := !k.repeats || k.pressed == name
	k.pressed = ""
	return fresh
}

func isEnter(name fyne.KeyName) bool { return name == fyne.KeyReturn || name == fyne.KeyEnter }

func (s *Surface) listen() {
	s.window.SetOnTypedKey(s.typedKey)
	s.window.SetOnTypedRune(s.typedRune)
	if c, ok := s.window.(desktop.Canvas); ok {
		s.keyboard.repeats = true
		c.SetOnKeyDown(s.keyDown)
		c.SetOnKeyUp(s.keyUp)
	}
}

func shiftHeld() bool {
	d, ok := fyne.CurrentApp().Driver().(desktop.Driver)
	return ok && d.CurrentKeyModifiers()&fyne.KeyModifierShift != 0
}

func (s *Surface) keyDown(e *fyne.KeyEvent) {
	s.used()
	s.keyboard.pressed = e.Name
}

// typedKey reads digits from key names, which unlike characters are the same on
// the top row of every layout and on the numpad.
func (s *Surface) typedKey(e *fyne.KeyEvent) {
	s.keyUp(e)
	switch {
	case len(e.Name) == 1 && e.Name >= fyne.Key0 && e.Name <= fyne.Key9:
		if digit := board.Code(e.Name).At(0); shiftHeld() {
			s.keyboard.shifted = &digit
		} else {
			s.deliver(Key{KeyDigit, digit})
		}
	case isEnter(e.Name):
		if s.keyboard.fresh(e.Name) {
			s.deliver(Key{Name: fyne.KeyReturn})
		}
	case !s.scrollBy(e.Name):
		s.deliver(Key{Name: e.Name})
	}
}

func (s *Surface) typedRune(r rune) {
	if digit := s.keyboard.shifted; digit != nil && r >= '0' && r <= '9' {
		s.keyboard.shifted = nil
		s.deliver(Key{KeyDigit, *digit})
	}
	s.keyUp(nil)
}

// keyUp settles a shifted digit that typed no digit.
func (s *Surface) keyUp(*fyne.KeyEvent) {
	if digit := s.keyboard.shifted; digit != nil {
		s.keyboard.shifted = nil
		s.deliver(Key{KeyNote, *digit})
	}
}

func (s *Surface) deliver(k Key) {
	s.OnKey(k)
	s.Redraw()
}
