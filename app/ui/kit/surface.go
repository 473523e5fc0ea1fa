package kit

import (
	"maps"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/widget"

	"bullpen/app/ui/look"
)

const keptControls = 1000

// An ID names a control or a scrolling area, so that it keeps its focus or its
// offset from one drawing to the next.
type ID string

// A Surface is a window's whole content. Use it on the UI thread only.
type Surface struct {
	widget.BaseWidget
	Palette *look.Palette
	Animate bool
	// OnKey takes the keys that no control wants.
	OnKey func(Key)
	// OnUse, if set, is told of every key, click and move of the pointer.
	OnUse func()
	// KeyName, if set, names a key by the keyboard's layout.
	KeyName func(*fyne.KeyEvent) fyne.KeyName
	// MayPaste, if set, is asked before a field reads the clipboard.
	MayPaste func() bool

	window fyne.Canvas
	least  fyne.Size
	build  func(Rect) View
	timer  *time.Timer

	size    fyne.Size // of the last drawing
	settles time.Time // when a change of that is painted again

	root      layer
	nudge     canvas.Rectangle // refreshed to have the window repainted
	controls  map[ID]*control
	scrollers map[ID]*scroller
	focusable map[fyne.Focusable]int // the drawing that each was last in
	keyboard  keyboard
	pointer   pointer
	// losingFocus is set while Fyne takes the keys from a control. It would undo any move of them meanwhile.
	losingFocus bool

	// These are of the drawing under way, or the last.
	count   int
	changed bool
	drawing bool
	wake    time.Duration
	outline Outline
	focus   fyne.Focusable // asked for
	back    ID             // to have the keys again, if nothing else has
	tipped  *control       // whose tip is due
}

// An Outline is what a drawing shows, in words.
type Outline struct {
	Items  []Item
	Flaws  []string // texts that did not fit, and the like
	Moving bool     // an animation is under way
}

// An Item is a text or a control.
type Item struct {
	ID      ID // of a control
	Label   string
	Focused bool
	Rect
}

// NewSurface returns a surface for a canvas. It draws what build returns, and
// uses do to get back on the UI thread.
func NewSurface(c fyne.Canvas, least fyne.Size, do func(func()), build func(Rect) View) *Surface {
	s := &Surface{
		window: c, least: least, build: build,
		controls: map[ID]*control{}, scrollers: map[ID]*scroller{}, focusable: map[fyne.Focusable]int{},
	}
	s.ExtendBaseWidget(s)
	s.timer = time.AfterFunc(time.Hour, func() { do(s.Redraw) })
	s.listen()
	return s
}

// Redraw builds and draws the view anew. It is cheap if nothing has changed.
func (s *Surface) Redraw() {
	size := s.Size()
	if s.drawing || size.IsZero() {
		return
	}
	s.count++
	s.drawing, s.changed, s.wake, s.outline, s.tipped = true, false, 0, Outline{}, nil
	s.pointer.zones = s.pointer.zones[:0]
	s.followResize(size)
	whole := Rect{W: size.Width, H: size.Height}
	s.root.begin()
	s.root.drawn = append(s.root.drawn, &s.nudge)
	p := &Painter{Now: time.Now(), surface: s, layer: &s.root, clip: whole}
	s.build(whole).Draw(p, whole)
	p.tip(whole)
	if s.root.end() || s.changed {
		s.nudge.Refresh()
	}
	// Fyne holds on to a widget for a minute after its last use, so making controls anew costs more than keeping them.
	if len(s.controls) > keptControls {
		maps.DeleteFunc(s.controls, func(_ ID, c *control) bool { return c.drawn != s.count })
	}
	// What is no longer drawn loses the keys. What kit never drew, such as a field's menu, keeps them.
	if drawn, ours := s.focusable[s.window.Focused()]; ours && drawn != s.count && !s.losingFocus {
		s.window.Unfocus()
	}
	if s.window.Overlays().Top() == nil { // under a menu, Focused hides who has them
		maps.DeleteFunc(s.focusable, func(_ fyne.Focusable, drawn int) bool { return drawn != s.count })
	}
	s.drawing = false

	s.timer.Stop()
	if s.wake > 0 {
		s.timer.Reset(s.wake)
	}
	if c := s.controls[s.back]; c != nil && c.drawn == s.count && s.focus == nil && s.window.Focused() == nil {
		s.focus = c.stop
	}
	s.back = ""
	if focus := s.focus; focus != nil && !s.losingFocus {
		s.focus = nil
		s.window.Focus(focus)
	}
}

// followResize has the window painted once more, a moment after its size has changed. The first frame at a new size
// may still go into the old buffer, and a still screen would keep that picture.
func (s *Surface) followResize(size fyne.Size) {
	const settlesIn = 200 * time.Millisecond
	if size != s.size && !s.size.IsZero() {
		s.settles = time.Now().Add(settlesIn)
	}
	s.size = size
	if wait := time.Until(s.settles); wait > 0 {
		s.wake = wait
	} else if !s.settles.IsZero() {
		s.settles, s.changed = time.Time{}, true
	}
}

// Stop ends the drawings that views have asked for.
func (s *Surface) Stop() { s.timer.Stop() }

// Outline describes the last drawing.
func (s *Surface) Outline() Outline { return s.outline }

// Focus gives the keys to a control of the next drawing, or with "" to OnKey.
func (s *Surface) Focus(id ID) {
	s.window.Unfocus()
	s.Redraw()
	if s.controls[id] != nil && s.controls[id].drawn == s.count {
		s.window.Focus(s.controls[id].stop)
	}
}

// Focused returns the control that has the keys, if one has.
func (s *Surface) Focused() ID {
	if stop, ok := s.window.Focused().(*tabStop); ok {
		return stop.control.ID
	}
	return ""
}

// GiveBack leaves the keys with a control, if the next drawing has it and gives them to nothing else.
func (s *Surface) GiveBack(id ID) { s.back = id }

// Typing reports whether a Field has the keys.
func (s *Surface) Typing() bool {
	_, typing := s.window.Focused().(*entry)
	return typing
}

// CreateRenderer implements fyne.Widget.
func (s *Surface) CreateRenderer() fyne.WidgetRenderer {
	return renderer{layer: &s.root, least: s.least, redraw: s.Redraw}
}

// A renderer shows a layer.
type renderer struct {
	layer  *layer
	least  fyne.Size
	redraw func()
}

// bare renders a widget that only takes input: views do the drawing.
var bare = renderer{layer: &layer{}, redraw: func() {}}

func (r renderer) Objects() []fyne.CanvasObject { return r.layer.objects }
func (r renderer) MinSize() fyne.Size           { return r.least }
func (r renderer) Layout(fyne.Size)             { r.redraw() }
func (r renderer) Refresh()                     { r.redraw() }
func (renderer) Destroy()                       {}
