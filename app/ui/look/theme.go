package look

import (
	"image/color"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"
)

// Theme gives a palette to Fyne's own widgets, such as text fields.
func Theme(p *Palette) fyne.Theme { return paletteTheme{Theme: theme.DefaultTheme(), palette: p} }

type paletteTheme struct {
	fyne.Theme
	palette *Palette
}

var themeRoles = map[fyne.ThemeColorName]Role{
	theme.ColorNameBackground: Ground, theme.ColorNameForeground: Text, theme.ColorNamePlaceHolder: Muted,
	theme.ColorNamePrimary: Accent, theme.ColorNameForegroundOnPrimary: OnAccent, theme.ColorNameButton: Raised,
	theme.ColorNameInputBackground: Well, theme.ColorNameInputBorder: Line, theme.ColorNameSeparator: Line,
	theme.ColorNameOverlayBackground: Panel, theme.ColorNameMenuBackground: Panel, theme.ColorNameError: Danger,
}

func (t paletteTheme) Color(name fyne.ThemeColorName, _ fyne.ThemeVariant) color.Color {
	if role, ok := themeRoles[name]; ok {
		return t.palette.Color(role)
	}
	if t.palette.Dark {
		return t.Theme.Color(name, theme.VariantDark)
	}
	return t.Theme.Color(name, theme.VariantLight)
}

func (t paletteTheme) Size(name fyne.ThemeSizeName) float32 {
	switch name {
	case theme.SizeNameInputRadius:
		return 8
	case theme.SizeNameText:
		return 15
	}
	return t.Theme.Size(name)
}
