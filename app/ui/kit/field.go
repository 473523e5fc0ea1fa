package kit

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/widget"

	"bullpen/app/ui/look"
)

// A Field is a line of text to edit. Unlike other views it is kept between
// drawings, since it holds the text.
type Field struct {
	entry   entry
	id      ID
	height  float32
	wantsIt bool
}

type entry struct {
	widget.Entry
	surface *Surface
	touched bool // the player has begun to type in it
}

// NewField returns a field. Enter in it calls submit.
func NewField(id ID, text string, submit func()) *Field {
	f := &Field{id: id, height: 38}
	f.entry.ExtendBaseWidget(&f.entry)
	f.entry.Wrapping, f.entry.Scroll = fyne.TextWrapOff, fyne.ScrollHorizontalOnly
	f.entry.SetText(text)
	f.entry.OnSubmitted = func(string) {
		submit()
		f.entry.surface.Redraw()
	}
	return f
}

// NewLines returns a field of several lines, at a height.
func NewLines(id ID, text string, height float32) *Field {
	f := &Field{id: id, height: height}
	f.entry.ExtendBaseWidget(&f.entry)
	f.entry.MultiLine, f.entry.Wrapping, f.entry.Scroll = true, fyne.TextWrapOff, fyne.ScrollBoth
	f.entry.SetText(text)
	return f
}

// Live has the window drawn again at each change of the text.
func (f *Field) Live() *Field {
	f.entry.OnChanged = func(string) {
		if f.entry.surface != nil {
			f.entry.surface.Redraw()
		}
	}
	return f
}

// Text returns what the field holds.
func (f *Field) Text() string { return f.entry.Text }

// SetText replaces what the field holds.
func (f *Field) SetText(text string) { f.entry.SetText(text) }

// Focus gives the field the keys once it is drawn, with its text selected.
func (f *Field) Focus() *Field {
	f.wantsIt = true
	return f
}

// Hint sets what the field shows while it is empty.
func (f *Field) Hint(words string) *Field {
	if f.entry.PlaceHolder != words {
		f.entry.SetPlaceHolder(words)
	}
	return f
}

// Size implements View.
func (f *Field) Size(width float32) fyne.Size { return fyne.NewSize(width, f.height) }

// Draw implements View. Under a dialog only the field's outline is drawn, so it takes no input.
func (f *Field) Draw(p *Painter, r Rect) {
	s := p.surface
	f.entry.surface = s
	if p.inert {
		p.Shape(r, 8, look.Well, look.Line)
		return
	}
	p.place(&f.entry, r)
	s.focusable[&f.entry] = s.count
	focused := s.window.Focused() == &f.entry
	s.outline.Items = append(s.outline.Items, Item{ID: f.id, Label: f.Text(), Focused: focused, Rect: r})
	if f.wantsIt {
		f.wantsIt, s.focus = false, &f.entry
		if !f.entry.MultiLine { // or one key would wipe a whole list
			f.entry.TypedShortcut(&fyne.ShortcutSelectAll{})
		}
	}
}

// untouched reports whether a Space or Enter went down elsewhere, such as on the
// button that opened the field. Its character and its repeats still come here.
func (e *entry) untouched() bool { return e.surface.keyboard.repeats && !e.touched }

// AcceptsTab leaves Tab to move the focus.
func (*entry) AcceptsTab() bool { return false }

func (e *entry) KeyDown(key *fyne.KeyEvent) {
	e.surface.used()
	e.touched = true
	e.Entry.KeyDown(key)
}

func (e *entry) TypedRune(r rune) {
	if r != ' ' || !e.untouched() {
		e.touched = true
		e.Entry.TypedRune(r)
	}
}

// TypedKey leaves Escape to the screen.
func (e *entry) TypedKey(key *fyne.KeyEvent) {
	switch {
	case key.Name == fyne.KeyEscape:
		e.surface.window.Unfocus()
		e.surface.typedKey(key)
	case !isEnter(key.Name) || !e.untouched():
		e.Entry.TypedKey(key)
	}
}

// TypedShortcut leaves the program's own shortcuts to the window.
func (e *entry) TypedShortcut(shortcut fyne.Shortcut) {
	if _, paste := shortcut.(*fyne.ShortcutPaste); paste && e.surface.MayPaste != nil && !e.surface.MayPaste() {
		return
	}
	e.Entry.TypedShortcut(shortcut)
	if _, custom := shortcut.(*desktop.CustomShortcut); custom {
		if c, ok := e.surface.window.(fyne.Shortcutable); ok {
			c.TypedShortcut(shortcut)
		}
	}
}
