package ui

import (
	"fmt"
	"os"
	"slices"
	"strconv"
	"sync"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"bullpen/app/store"
	"bullpen/app/text"
	"bullpen/app/ui/look"
)

// zooms are the steps of zoom, in percent. Fyne scales by whole tenths only.
var zooms = []int{80, 90, 100, 110, 130, 150, 200}

// Fyne scales a window by this variable, and reads it again on a change of theme.
const scaleVariable = "FYNE_SCALE"

// systemScale is what the user has asked of every Fyne program.
var systemScale = sync.OnceValue(func() float64 {
	if scale, err := strconv.ParseFloat(os.Getenv(scaleVariable), 64); err == nil && scale > 0 {
		return scale
	}
	return 1
})

// set changes the settings, and reports a failure to save them.
func (w *window) set(change func(*store.Settings)) { w.report(w.profile.Set(change)) }

// dress applies the theme, the zoom and the animations that the settings ask for.
func (w *window) dress() {
	set := w.profile.Settings()
	dark := set.Theme == store.Dark || set.Theme != store.Light && w.app.Settings().ThemeVariant() != theme.VariantLight
	palette := look.NewPalette(dark, set.Contrast)
	if w.surface.Animate = set.Animations; w.surface.Palette != nil && *palette == *w.surface.Palette && set.Zoom == w.zoom {
		return
	}
	w.surface.Palette, w.zoom = palette, set.Zoom
	w.report(os.Setenv(scaleVariable, fmt.Sprint(systemScale()*float64(set.Zoom)/100)))
	w.app.Settings().SetTheme(look.Theme(palette))
}

// zoomBy zooms a step in or out, or with 0 back to normal. The window keeps its
// size on the screen if the game still fits in it.
func (w *window) zoomBy(step int) {
	to := 100
	if step != 0 {
		to = zooms[max(0, min(slices.Index(zooms, w.zoom)+step, len(zooms)-1))]
	}
	size, ratio := w.frame.Canvas().Size(), float32(w.zoom)/float32(to)
	size = fyne.NewSize(size.Width*ratio, size.Height*ratio).Max(leastSize)
	// On a new scale Fyne fits the window to its canvas. Were that still the old
	// size, the window would jump there and back, and could be saved on the way.
	if canvas, ok := w.frame.Canvas().(interface{ Resize(fyne.Size) }); ok {
		canvas.Resize(size)
	}
	w.set(func(s *store.Settings) { s.Zoom = to })
	w.dress()
	w.frame.Resize(size)
}

func (w *window) speak(l text.Language) {
	w.set(func(s *store.Settings) { s.Language = l })
	w.t, w.toast = text.In(l), notice{}
	if w.frame.SetTitle(w.t.T("app.title")); w.duel != nil {
		w.duel.notice = notice{}
	}
}
