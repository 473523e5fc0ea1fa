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
	s.Set(func(set *store.Settings) { set.Zoom = to })
	if s.Zoom() < to {
		s.Announce(s.T.T("settings.zoom_lowered"))
	}
	at, _ := s.desktop.Placement()
	s.arrange(from, at, true)
}

// Fit keeps the window within its screen, and notes its place. Call it once the window
// shows, and then now and then: no one event tells of a new screen, panel or scale.
func (s *Shell) Fit() {
	at, shows := s.desktop.Placement()
	if !shows {
		return
	}
	if !at.Maximized {
		s.place = at.Place
	}
	from, scale := s.Zoom(), s.frame.Canvas().Scale()
	most := mostZoom(from, scale, at.Room.Size())
	if at.Room == s.fitted.room && scale == s.fitted.scale && most >= from {
		return
	}
	first := s.fitted.room.Empty()
	s.fitted.mostZoom = most
	s.arrange(from, at, first)
	s.surface.Redraw()
}

// mostZoom returns the largest zoom at which the least size fits a room, given the scale that one zoom has come to.
func mostZoom(zoom int, scale float32, room image.Point) int {
	tenths := min(10*(room.X-1)/int(LeastSize.Width), 10*(room.Y-1)/int(LeastSize.Height)) // Fyne rounds pixels up
	return max(1, zoom*max(1, tenths)/int(math.Round(10*float64(scale))))
}

// arrange applies the zoom. The window keeps its size on the screen, as far as the game fits in it and it fits
// in the room. Unless asked to, it moves only if its size changes, since the player may be dragging it.
func (s *Shell) arrange(zoomBefore int, at Placement, move bool) {
	canvas, ratio := s.frame.Canvas(), float32(zoomBefore)/float32(s.Zoom())
	before := canvas.Size()
	size := fyne.NewSize(before.Width*ratio, before.Height*ratio).Max(LeastSize)
	// On a new scale Fyne fits the window to its canvas. Were that still the old
	// size, the window would jump there and back, and could be saved on the way.
	if canvas, ok := canvas.(interface{ Resize(fyne.Size) }); ok {
		canvas.Resize(size)
	}
	s.ApplyAppearance()
	scale, free := canvas.Scale(), !at.Room.Empty() && !at.Maximized
	s.fitted.room, s.fitted.scale = at.Room, scale
	if room := fyne.NewSize(float32(at.Room.Dx()), float32(at.Room.Dy())); free && (size.Width*scale > room.Width || size.Height*scale > room.Height) {
		size = size.Min(fyne.NewSize((room.Width-1)/scale, (room.Height-1)/scale)).Max(LeastSize)
	}
	changed := size != before || ratio != 1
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
