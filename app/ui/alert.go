package ui

import (
	"fyne.io/fyne/v2"

	"bullpen/app/text"
	"bullpen/app/ui/internal/native"
	"bullpen/app/ui/kit"
	"bullpen/app/ui/look"
)

// Alert shows a message in a window of its own, if there is a display.
func Alert(t *text.Catalog, message string) {
	a, frame, err := openFrame(t, "")
	if err != nil {
		return
	}
	s := kit.NewSurface(frame.Canvas(), fyne.NewSize(520, 240), fyne.Do, func(kit.Rect) kit.View {
		return kit.Pad(24, 24, kit.Column(12,
			kit.Head(t.T("app.cannot_start"), kit.Heading), kit.Grow(kit.Align(0, 0, kit.Text{Words: message})),
			kit.Align(1, 0, kit.Button{ID: "close", Words: t.T("dialog.close"), Style: kit.Primary, Press: a.Quit}),
		))
	})
	s.Palette, s.OnKey = look.NewPalette(true, false), func(kit.Key) { a.Quit() }
	a.Settings().SetTheme(look.Theme(s.Palette))
	frame.SetCloseIntercept(a.Quit) // see window.quit
	frame.SetContent(s)
	frame.Show()
	if !native.Opened(frame) {
		Tell(t, message)
		return
	}
	a.Run()
}

// Tell shows why the game cannot start by the system's own means, which need no OpenGL.
func Tell(t *text.Catalog, message string) { native.Tell(t.T("app.cannot_start"), message) }
