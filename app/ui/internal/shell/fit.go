package shell

import (
	"fmt"
	"image"
	"math"
	"os"
	"slices"
	"strconv"
	"sync"

	"fyne.io/fyne/v2"

	"bullpen/app/store"
)

// zooms are the steps of zoom, in percent. Fyne scales by whole tenths only.
var zooms = []int{80, 90, 100, 110, 130, 150, 200}

// Fyne scales a window by this variable, and reads it again on a change of theme.
const scaleVariable = "FYNE_SCALE"

// givenScale is the variable as the program found it.
var givenScale = sync.OnceValue(func() string { return os.Getenv(scaleVariable) })

// A fitting is what the window was last fitted to.
type fitting struct {
	room     image.Rectangle
	scale    float32
	mostZoom int // at which the least size fits the room; 0 until that is known
}

// Zoom returns the one in use: the player's, or less if the screen has no room for that.
func (s *Shell) Zoom() int {
	if most := s.fitted.mostZoom; most > 0 {
		return min(most, s.Settings().Zoom)
	}
	return s.Settings().Zoom
}

// ZoomedToFit reports whether the screen has no room for a larger zoom.
func (s *Shell) ZoomedToFit() bool { return s.Zoom() == s.fitted.mostZoom }

// wantedScale is the zoom, on top of what the user has asked of every Fyne program.
func (s *Shell) wantedScale() string {
	scale, err := strconv.ParseFloat(givenScale(), 64)
	if err != nil && givenScale() != "auto" {
		scale = float64(s.app.Settings().Scale())
	}
	if scale <= 0 {
		scale = 1
	}
	return fmt.Sprint(scale * float64(s.Zoom()) / 100)
}

// ZoomBy zooms a step in or out, or with 0 back to normal.
func (s *Shell) ZoomBy(step int) {
	from, to := s.Zoom(), 100
	if step != 0 {
		i, exact := slices.BinarySearch(zooms, from)
		if exact || step < 0 {
			i += step
		}
		to = zooms[max(0, min(i, len(zooms)-1))]
	}
	if most := s.fitted.mostZoom; step > 0 && most > 0 && to > most {
		to = max(most, s.Settings().Zoom)
		s.Announce(s.T.T("settings.zoom_lowered"))
	}
	s.Set(func(set *store.Settings) { set.Zoom = to })
	at, _ := s.desktop.Placement()
	s.arrange(s.sameOnScreen(from), at, true)
}

// Fit keeps the window within its screen, and notes its place. Call it once the window
// shows, and then now and then: no one event tells of a new screen, panel or scale.
func (s *Shell) Fit() {
	at, shows := s.desktop.Placement()
	if !shows || s.Covered() {
		return
	}
	if !at.Maximized {
		s.place, s.windowed = at.Place, fyne.Size{}
	}
	from, scale := s.Zoom(), s.frame.Canvas().Scale()
	most := mostZoom(from, scale, at.Room.Size())
	if at.Room == s.fitted.room && scale == s.fitted.scale && most >= from {
		return
	}
	first := s.fitted.room.Empty()
	s.fitted.mostZoom = most
	size := s.frame.Canvas().Size() // the player's own, which must outlast a small screen
	if at.Maximized {
		size = s.sameOnScreen(from)
	}
	s.arrange(size, at, first)
	s.surface.Redraw()
}

// mostZoom returns the largest zoom at which the least size fits a room, given the scale that one zoom has come to.
func mostZoom(zoom int, scale float32, room image.Point) int {
	tenths := min(10*(room.X-1)/int(LeastSize.Width), 10*(room.Y-1)/int(LeastSize.Height)) // Fyne rounds pixels up
	return max(1, zoom*max(1, tenths)/int(math.Round(10*float64(scale))))
}

// sameOnScreen returns the size at which the window takes as much of the screen as at another zoom,
// if the game fits in that.
func (s *Shell) sameOnScreen(zoom int) fyne.Size {
	size, ratio := s.frame.Canvas().Size(), float32(zoom)/float32(s.Zoom())
	return fyne.NewSize(size.Width*ratio, size.Height*ratio).Max(LeastSize)
}

// arrange applies the zoom, and as much of a size as the room takes. Unless asked
// to, it moves the window only if that changes it, since the player may be dragging it.
func (s *Shell) arrange(size fyne.Size, at Placement, move bool) {
	canvas := s.frame.Canvas()
	before, scaleBefore := canvas.Size(), canvas.Scale()
	// On a new scale Fyne fits the window to its canvas. Were that still the old
	// size, the window would jump there and back, and could be saved on the way.
	if canvas, ok := canvas.(interface{ Resize(fyne.Size) }); ok {
		canvas.Resize(size)
	}
	s.ApplyAppearance()
	scale, free := canvas.Scale(), !at.Room.Empty() && !at.Maximized
	s.fitted.room, s.fitted.scale = at.Room, scale
	room := fyne.NewSize(float32(at.Room.Dx()), float32(at.Room.Dy()))
	tooLarge := size.Width*scale > room.Width || size.Height*scale > room.Height
	if free && tooLarge {
		size = size.Min(fyne.NewSize((room.Width-1)/scale, (room.Height-1)/scale)).Max(LeastSize)
	}
	changed := size != before || scale != scaleBefore
	if changed {
		s.frame.Resize(size)
	}
	inside := at.Place
	inside.X = max(at.Room.Min.X, min(inside.X, at.Room.Max.X-int(math.Ceil(float64(size.Width*scale)))))
	inside.Y = max(at.Room.Min.Y, min(inside.Y, at.Room.Max.Y-int(math.Ceil(float64(size.Height*scale)))))
	if free && (move || changed) && inside != at.Place {
		s.desktop.Move(inside)
	}
}
