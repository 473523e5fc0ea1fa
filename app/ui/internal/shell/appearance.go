package shell

import (
	"os"

	"fyne.io/fyne/v2/theme"

	"bullpen/app/store"
	"bullpen/app/text"
	"bullpen/app/ui/look"
)

// Settings returns the player's choices.
func (s *Shell) Settings() store.Settings { return s.preferences.Settings() }

// ApplyAppearance applies the theme, the zoom and the animations that the settings ask for.
func (s *Shell) ApplyAppearance() {
	set := s.Settings()
	dark := set.Theme == store.Dark || set.Theme != store.Light && s.app.Settings().ThemeVariant() != theme.VariantLight
	palette := look.NewPalette(dark, set.Contrast)
	s.surface.Animate = set.Animations
	scale := s.wantedScale()
	if s.surface.Palette != nil && *palette == *s.surface.Palette && scale == os.Getenv(scaleVariable) {
		return
	}
	s.surface.Palette = palette
	s.Report(os.Setenv(scaleVariable, scale))
	s.app.Settings().SetTheme(look.Theme(palette))
}

// SetLanguage changes the language of every text, for good.
func (s *Shell) SetLanguage(l text.Language) {
	s.Set(func(set *store.Settings) { set.Language = l })
	s.T, s.toast = s.T.Speaking(l), Notice{}
	s.setTitle()
	s.setMenu()
}

func (s *Shell) setMenu() {
	if s.Menu != nil {
		s.frame.SetMainMenu(s.Menu())
	}
}
