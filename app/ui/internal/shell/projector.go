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
	Projection
	// On a second screen it has a window of its own. Otherwise it covers the main one.
	frame   fyne.Window
	surface *kit.Surface
}

// Project fills another screen with a second window, or if there is none this screen with the main window.
func (s *Shell) Project(p Projection) {
	if s.Projects(p.Title) {
		return
	}
	s.StopProjecting()
	s.desktop.KeepAwake(true)
	fill, found := s.desktop.SpareScreen()
	if !found {
		s.projector, s.windowed = &projector{Projection: p}, s.surface.Size()
		s.Unfocus()
		s.frame.SetFullScreen(true)
		return
	}
	frame := s.app.NewWindow(s.T.T(p.Title))
	var surface *kit.Surface
	surface = kit.NewSurface(frame.Canvas(), fyne.NewSize(320, 180), s.do, func(r kit.Rect) kit.View {
		surface.Palette, surface.Animate = s.surface.Palette, s.surface.Animate
		s.surface.Redraw() // the two show one state, which either may have changed
		return p.View(r)
	})
	surface.KeyName, surface.OnUse, surface.OnKey = s.surface.KeyName, s.surface.OnUse, s.projectorKey
	s.projector = &projector{Projection: p, frame: frame, surface: surface}
	frame.Canvas().AddShortcut(Command(fyne.KeyQ), func(shortcut fyne.Shortcut) { s.Press(shortcut) })
	frame.SetPadded(false)
	frame.SetCloseIntercept(s.StopProjecting)
	frame.SetContent(surface)
	frame.Resize(fyne.NewSize(640, 360))
	fill(frame)
	frame.Show()
}

func (s *Shell) projectorKey(k kit.Key) {
	if k.Name == fyne.KeyEscape {
		s.StopProjecting()
	} else if s.projector != nil {
		s.projector.Key(k)
	}
}

// Projecting reports whether the room is being shown anything.
func (s *Shell) Projecting() bool { return s.projector != nil }

// Projects reports whether that is the projection with a title.
func (s *Shell) Projects(title text.ID) bool { return s.projector != nil && s.projector.Title == title }

// Covered reports whether that takes the place of the main window's page.
func (s *Shell) Covered() bool { return s.projector != nil && s.projector.frame == nil }

// StopProjecting ends it, if it has begun.
func (s *Shell) StopProjecting() {
	p := s.projector
	if p == nil {
		return
	}
	s.projector = nil
	s.desktop.KeepAwake(false)
	if p.frame == nil {
		s.frame.SetFullScreen(false)
		return
	}
	p.surface.Stop()
	s.Later(p.frame.Close) // this may be one of that window's own events, after which Fyne still uses it
}
