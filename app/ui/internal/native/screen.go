package native

import (
	"fmt"
	"image"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"
	"github.com/go-gl/glfw/v3.4/glfw"

	"bullpen/app/store"
	"bullpen/app/ui/internal/shell"
)

type screen struct{ bounds, workArea image.Rectangle }

// name tells a screen from any other, and from itself at another resolution or place.
func (s screen) name() string {
	return fmt.Sprintf("%dx%d%+d%+d", s.bounds.Dx(), s.bounds.Dy(), s.bounds.Min.X, s.bounds.Min.Y)
}

func rectangle(x, y, width, height int) image.Rectangle { return image.Rect(x, y, x+width, y+height) }

func area(r image.Rectangle) int { return r.Dx() * r.Dy() }

// screens lists those that are there, the primary one first.
func screens() (all []screen) {
	for _, monitor := range glfw.GetMonitors() {
		if mode := monitor.GetVideoMode(); mode != nil {
			x, y := monitor.GetPos()
			bounds := rectangle(x, y, mode.Width, mode.Height)
			all = append(all, screen{bounds: bounds, workArea: rectangle(monitor.GetWorkarea())})
		}
	}
	return all
}

// Placement implements shell.Desktop.
func (d *Desktop) Placement() (at shell.Placement, shows bool) {
	view, all := window(d.frame), screens()
	if view == nil || len(all) == 0 {
		return at, false
	}
	if view.GetAttrib(glfw.Visible) == glfw.False || view.GetAttrib(glfw.Iconified) == glfw.True {
		return at, false
	}
	at.Maximized = view.GetAttrib(glfw.Maximized) == glfw.True
	if onWayland() {
		// It tells neither the window's screen nor the panels, and scales the window itself.
		const panels = 48
		size := slices.MaxFunc(all, func(a, b screen) int { return area(a.bounds) - area(b.bounds) }).bounds.Size()
		scale, _ := view.GetContentScale()
		at.Room = image.Rect(0, 0, int(float32(size.X)/scale), int(float32(size.Y)/scale)-panels)
	} else {
		x, y := view.GetPos()
		width, height := view.GetSize()
		content := rectangle(x, y, width, height)
		covered := func(s screen) int { return area(s.bounds.Intersect(content)) }
		under := slices.MaxFunc(all, func(a, b screen) int { return covered(a) - covered(b) })
		at.Place, at.Room = store.Place{Screen: under.name(), X: x, Y: y}, under.workArea
		at.Maximized = at.Maximized || content == under.bounds
	}
	left, top, right, bottom := view.GetFrameSize()
	at.Room.Min, at.Room.Max = at.Room.Min.Add(image.Pt(left, top)), at.Room.Max.Sub(image.Pt(right, bottom))
	return at, !at.Room.Empty()
}

// Move implements shell.Desktop.
func (d *Desktop) Move(to store.Place) {
	named := func(s screen) bool { return s.name() == to.Screen }
	if to.Screen != "" && !onWayland() && slices.ContainsFunc(screens(), named) {
		d.frame.(desktop.Window).RequestPosition(to.X, to.Y)
	}
}

// SpareScreen implements shell.Desktop. Fyne's own choice of a second screen goes by name, which two
// monitors often share on Windows, so it is used only where a window cannot be placed.
func (d *Desktop) SpareScreen() (fill func(fyne.Window), found bool) {
	if onWayland() {
		return func(other fyne.Window) { other.(desktop.Window).RequestFullScreenSecondary() }, len(screens()) > 1
	}
	main, _ := d.Placement()
	spare, found := spareScreen(screens(), main.Place.Screen)
	return func(other fyne.Window) {
		const inset = 16 // Fyne takes the origin for no place at all
		other.(desktop.Window).RequestPosition(spare.bounds.Min.X+inset, spare.bounds.Min.Y+inset)
		other.SetFullScreen(true)
	}, found
}

// spareScreen returns one that neither is the named screen nor mirrors it.
func spareScreen(all []screen, name string) (screen, bool) {
	taken := slices.IndexFunc(all, func(s screen) bool { return s.name() == name })
	for _, s := range all {
		if taken >= 0 && !s.bounds.Overlaps(all[taken].bounds) {
			return s, true
		}
	}
	return screen{}, false
}
