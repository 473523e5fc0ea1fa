package shell

import (
	"fyne.io/fyne/v2"

	"bullpen/app/text"
	"bullpen/app/ui/kit"
)

// A Projection is what a room is shown.
type Projection struct {
	Title text.ID
	View  func(kit.Rect) kit.View
	Key   func(kit.Key) // Escape closes it
}

type projector struct {
	frame   fyne.Window
	surface *kit.Surface
}

// Project opens a window that fills another screen, or this one if there is no other.
func (s *Shell) Project(p Projection) {
	if s.projector != nil {
		return
	}
	frame := s.app.NewWindow(s.T.T(p.Title))
	var surface *kit.Surface
	surface = kit.NewSurface(frame.Canvas(), fyne.NewSize(320, 180), s.do, func(r kit.Rect) kit.View {
		surface.Palette, surface.Animate = s.surface.Palette, s.surface.Animate
		s.surface.Redraw() // the two show one state, which either may have changed
		return p.View(r)
	})
	surface.KeyName, surface.OnUse = s.surface.KeyName, s.surface.OnUse
	surface.OnKey = func(k kit.Key) {
		if k.Name == fyne.KeyEscape {
			s.StopProjecting()
		} else {
			p.Key(k)
		}
	}
	s.projector = &projector{frame, surface}
	frame.SetPadded(false)
	frame.SetCloseIntercept(s.StopProjecting)
	frame.SetContent(surface)
	frame.Resize(fyne.NewSize(640, 360))
	s.desktop.FillScreen(frame)
	frame.Show()
}

// Projecting reports whether that window is open.
func (s *Shell) Projecting() bool { return s.projector != nil }

// StopProjecting closes it, if it is.
func (s *Shell) StopProjecting() {
	p := s.projector
	if p == nil {
		return
	}
	s.projector = nil
	p.surface.Stop()
	s.Later(p.frame.Close) // this may be one of that window's own events, after which Fyne still uses it
}
