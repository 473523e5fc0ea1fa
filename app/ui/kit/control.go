package kit

import (
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/widget"

	"bullpen/app/ui/look"
)

// A Control is an area that can be pressed.
type Control struct {
	ID    ID
	Label string // for its tip, and the Outline
	Press func() // nil disables it
	// Second, if set, is called on a right click, and on X or Shift+Space.
	Second func()
	// Tip shows the Label beside it when the pointer or the focus comes, for a control that has no words.
	Tip bool
	// Arrow, if set, takes the arrow keys while it has the focus.
	Arrow func(dx, dy int)
	// Enter, if set, is called when the pointer or the focus comes to it.
	Enter func()
	// NoTab is for a control that has a key of its own, or that arrows reach.
	NoTab  bool
	Radius float32 // of its focus ring
}

// State is how a control is being used.
type State struct{ Hover, Focus bool }

// Control makes r pressable. Draw it afterwards, as the state says.
func (p *Painter) Control(r Rect, spec Control) State {
	if p.inert {
		return State{}
	}
	if spec.Press == nil {
		p.Describe(r, spec.Label)
		return State{}
	}
	s := p.surface
	c := s.controls[spec.ID]
	if c == nil {
		c = newControl(s)
		s.controls[spec.ID] = c
	}
	p.Check(c.drawn != s.count, "two controls named "+string(spec.ID))
	c.Control, c.drawn, c.rect, c.scroller = spec, s.count, r, p.scroller
	if c.state.Focus {
		p.Shape(r.Inset(-3, -3), spec.Radius+3, look.Clear, look.Text)
	}
	if spec.Tip && (c.state.Focus || c.state.Hover && s.tipped == nil) && p.Shows(r) {
		s.tipped = c
	}
	if !spec.NoTab {
		p.place(c.stop, r)
		s.focusable[c.stop] = s.count
	}
	p.place(c, r)
	if p.Shows(r) {
		s.outline.Items = append(s.outline.Items, Item{ID: spec.ID, Label: spec.Label, Focused: c.state.Focus, Rect: r})
	}
	return c.state
}

// State returns how a control is being used, even if this drawing has yet to come to it.
func (p *Painter) State(id ID) State {
	if c := p.surface.controls[id]; c != nil && c.drawn >= p.surface.count-1 && !p.inert {
		return c.state
	}
	return State{}
}

// A control takes the pointer.
type control struct {
	widget.BaseWidget
	Control
	surface  *Surface
	scroller *scroller
	stop     *tabStop
	rect     Rect
	drawn    int
	state    State
	entered  time.Time // when the pointer or the focus came; zero once it is pressed
}

func newControl(s *Surface) *control {
	c := &control{surface: s}
	c.stop = &tabStop{control: c}
	c.ExtendBaseWidget(c)
	c.stop.ExtendBaseWidget(c.stop)
	return c
}

func (*control) CreateRenderer() fyne.WidgetRenderer { return bare }
func (*control) Cursor() desktop.Cursor              { return desktop.PointerCursor }
func (c *control) MouseMoved(e *desktop.MouseEvent)  { c.surface.MouseMoved(e) }
func (c *control) MouseOut()                         { c.set(&c.state.Hover, false) }

func (c *control) MouseIn(e *desktop.MouseEvent) {
	c.surface.MouseMoved(e)
	c.set(&c.state.Hover, true)
}

func (c *control) Tapped(*fyne.PointEvent) { c.click(c.Press) }

func (c *control) TappedSecondary(*fyne.PointEvent) {
	if c.Second != nil {
		c.click(c.Second)
	}
}

func (c *control) click(act func()) {
	c.surface.used()
	c.surface.window.Unfocus() // after any click, the board has the keys
	c.entered = time.Time{}
	act()
	c.surface.Redraw()
}

func (c *control) set(flag *bool, on bool) {
	*flag = on
	if on {
		c.entered = time.Now()
	}
	if on && c.Enter != nil {
		c.Enter()
	}
	c.surface.Redraw()
}

// A tabStop takes the keyboard for a control.
type tabStop struct {
	widget.BaseWidget
	control *control
}

func (*tabStop) CreateRenderer() fyne.WidgetRenderer { return bare }
func (t *tabStop) TypedRune(r rune)                  { t.control.surface.typedRune(r) }
func (t *tabStop) KeyDown(e *fyne.KeyEvent)          { t.control.surface.keyDown(e) }
func (t *tabStop) KeyUp(e *fyne.KeyEvent)            { t.control.surface.keyUp(e) }

func (t *tabStop) FocusLost() {
	c := t.control
	c.surface.losingFocus = true
	c.set(&c.state.Focus, false)
	c.surface.losingFocus = false
}

func (t *tabStop) FocusGained() {
	c := t.control
	if c.scroller != nil {
		c.scroller.reveal(c.rect)
	}
	c.set(&c.state.Focus, true)
}

var arrows = map[fyne.KeyName][2]int{
	fyne.KeyLeft: {-1, 0}, fyne.KeyRight: {1, 0},
	fyne.KeyUp: {0, -1}, fyne.KeyDown: {0, 1},
}

func (t *tabStop) TypedKey(e *fyne.KeyEvent) {
	c, s := t.control, t.control.surface
	name := s.named(e)
	step, isArrow := arrows[e.Name]
	switch {
	case c.Second != nil && (name == fyne.KeyX || name == fyne.KeySpace && shiftHeld()):
		if s.keyboard.fresh(name) {
			c.Second()
		}
	case e.Name == fyne.KeySpace || isEnter(e.Name):
		if s.keyboard.fresh(e.Name) {
			c.Press()
		}
	case isArrow && c.Arrow != nil:
		c.Arrow(step[0], step[1])
	case isArrow && step[0]+step[1] > 0:
		s.window.FocusNext()
	case isArrow:
		s.window.FocusPrevious()
	default:
		s.typedKey(e)
	}
	s.Redraw()
}
