package shell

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
	"bullpen/app/ui/kit"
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

// Settings returns the player's choices.
func (s *Shell) Settings() store.Settings { return s.preferences.Settings() }

// Set changes the settings, and reports a failure to save them.
func (s *Shell) Set(change func(*store.Settings)) { s.Report(s.preferences.Set(change)) }

// ApplyAppearance applies the theme, the zoom and the animations that the settings ask for.
func (s *Shell) ApplyAppearance() {
	set := s.Settings()
	dark := set.Theme == store.Dark || set.Theme != store.Light && s.app.Settings().ThemeVariant() != theme.VariantLight
	palette := look.NewPalette(dark, set.Contrast)
	s.surface.Animate = set.Animations
	if s.surface.Palette != nil && *palette == *s.surface.Palette && set.Zoom == s.zoom {
		return
	}
	s.surface.Palette, s.zoom = palette, set.Zoom
	s.Report(os.Setenv(scaleVariable, fmt.Sprint(systemScale()*float64(set.Zoom)/100)))
	s.app.Settings().SetTheme(look.Theme(palette))
}

// ZoomBy zooms a step in or out, or with 0 back to normal. The window keeps its
// size on the screen if the game still fits in it.
func (s *Shell) ZoomBy(step int) {
	to := 100
	if step != 0 {
		to = zooms[max(0, min(slices.Index(zooms, s.zoom)+step, len(zooms)-1))]
	}
	size, ratio := s.frame.Canvas().Size(), float32(s.zoom)/float32(to)
	size = fyne.NewSize(size.Width*ratio, size.Height*ratio).Max(LeastSize)
	// On a new scale Fyne fits the window to its canvas. Were that still the old
	// size, the window would jump there and back, and could be saved on the way.
	if canvas, ok := s.frame.Canvas().(interface{ Resize(fyne.Size) }); ok {
		canvas.Resize(size)
	}
	s.Set(func(set *store.Settings) { set.Zoom = to })
	s.ApplyAppearance()
	s.frame.Resize(size)
}

// SetLanguage changes the language of every text, for good.
func (s *Shell) SetLanguage(l text.Language) {
	s.Set(func(set *store.Settings) { set.Language = l })
	s.T, s.toast = text.In(l).Drawing(kit.Drawable), Notice{}
	s.setTitle()
}
