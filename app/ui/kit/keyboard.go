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
	// pending is what a digit's key stands for unless it types a digit, which then counts in its
	// place: with Shift on a French keyboard, say, or on a numpad that is upside down.
	pending *Key
	// settled says that the last key has been taken for a digit. An input method may send its character late.
	settled bool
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
	s.keyboard.pressed = s.named(e)
}

// named returns a key's name on the player's layout.
func (s *Surface) named(e *fyne.KeyEvent) fyne.KeyName {
	if s.KeyName == nil {
		return e.Name
	}
	return s.KeyName(e)
}

func (s *Surface) typedKey(e *fyne.KeyEvent) {
	s.keyUp(e)
	s.keyboard.settled = false
	switch name := s.named(e); {
	case len(name) == 1 && name >= fyne.Key0 && name <= fyne.Key9:
		s.keyboard.pending = &Key{Name: KeyDigit, Digit: board.Code(name).At(0)}
		if shiftHeld() {
			s.keyboard.pending.Name = KeyNote
		}
	case isEnter(name):
		if s.keyboard.fresh(name) {
			s.deliver(Key{Name: fyne.KeyReturn})
		}
	case !s.scrollBy(name):
		s.deliver(Key{Name: name})
	}
}

func (s *Surface) typedRune(r rune) {
	if r >= '0' && r <= '9' && !s.keyboard.settled {
		s.keyboard.pending = nil
		s.deliver(Key{Name: KeyDigit, Digit: board.Digit(r - '0')})
	}
	s.keyUp(nil)
}

// keyUp settles a digit's key that has typed no digit.
func (s *Surface) keyUp(*fyne.KeyEvent) {
	if key := s.keyboard.pending; key != nil {
		s.keyboard.pending, s.keyboard.settled = nil, true
		s.deliver(*key)
	}
}

func (s *Surface) deliver(k Key) {
	s.OnKey(k)
	s.Redraw()
}
