package kit

import (
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"
)

const (
	// restsAfter is how long a pointer may lie still and count as pointing.
	// Fyne does not say when it leaves the window.
	restsAfter = time.Minute
	// armsAfter is how long it takes a player to see that a control has changed.
	armsAfter = 600 * time.Millisecond
)

type pointer struct {
	at    fyne.Position
	moved time.Time
	zones []zone // that the last drawing asked about
}

type zone struct {
	Rect
	pointed bool
}

func (p *pointer) over(r Rect, now time.Time) bool {
	return now.Sub(p.moved) < restsAfter && p.at.X >= r.X && p.at.X < r.X+r.W && p.at.Y >= r.Y && p.at.Y < r.Y+r.H
}

// MouseIn implements desktop.Hoverable.
func (s *Surface) MouseIn(e *desktop.MouseEvent) { s.MouseMoved(e) }

// MouseOut implements desktop.Hoverable. It means only that a control has the pointer.
func (*Surface) MouseOut() {}

// MouseMoved implements desktop.Hoverable.
func (s *Surface) MouseMoved(e *desktop.MouseEvent) {
	s.used()
	p := &s.pointer
	p.at, p.moved = e.AbsolutePosition, time.Now()
	for _, z := range p.zones {
		if z.pointed != p.over(z.Rect, p.moved) {
			s.Redraw()
			return
		}
	}
}

func (s *Surface) used() {
	if s.OnUse != nil {
		s.OnUse()
	}
}

// Pointing reports whether the pointer is over r, and draws again when that changes.
func (p *Painter) Pointing(r Rect) bool {
	ptr := &p.surface.pointer
	pointed := ptr.over(r, p.Now)
	ptr.zones = append(ptr.zones, zone{Rect: r, pointed: pointed})
	if pointed {
		p.Wake(restsAfter - p.Now.Sub(ptr.moved))
	}
	return pointed
}

// A Latch keeps a click that was meant for one thing from landing on another that has just
// taken its place. Keep it between drawings.
type Latch[T comparable] struct {
	shown T
	drawn bool
	armed time.Time
}

// Armed reports whether the controls in r may be pressed, now that they stand for something.
func (l *Latch[T]) Armed(p *Painter, r Rect, meaning T) bool {
	if l.drawn && meaning != l.shown && p.surface.pointer.over(r, p.Now) {
		l.armed = p.Now.Add(armsAfter)
	}
	l.shown, l.drawn = meaning, true
	if wait := l.armed.Sub(p.Now); wait > 0 {
		p.Wake(wait)
		return false
	}
	return true
}
