package shell

import (
	"image"

	"bullpen/app/text"
)

// ShowTray brings the tray icon up to date, and first adds it if the settings ask for one.
// Once there it stays, as the library cannot take it away and leave the program running.
func (s *Shell) ShowTray() {
	s.inTray = s.inTray || s.Settings().Tray
	if !s.inTray {
		return
	}
	icon := TrayIcon{Title: s.title(), Open: s.T.T("tray.open"), Quit: s.T.T("tray.quit")}
	if s.call != "" {
		icon.Call = s.T.T(text.ID(s.call))
	}
	s.desktop.ShowTray(icon)
}

// HasTray reports whether the desktop has a tray just now.
func (s *Shell) HasTray() bool { return s.desktop.HasTray() }

// ClosesToTray reports whether a request to close the window leaves the program running.
func (s *Shell) ClosesToTray() bool { return !s.desktop.Quitting() && s.Settings().Tray && s.HasTray() }

// Hidden reports whether the window is closed to the tray.
func (s *Shell) Hidden() bool { return s.hidden }

// Hide closes the window to the tray.
func (s *Shell) Hide() {
	s.Fit()
	s.hidden, s.focused, s.dialog = true, false, nil
	s.frame.Hide()
}

// Reveal brings the window to the front, from the tray if need be.
func (s *Shell) Reveal() {
	if s.hidden {
		s.hidden, s.fitted.room = false, image.Rectangle{} // the screens may have changed
		s.frame.Show()
		s.noticed() // Fyne may think that it never lost the focus
	}
	s.frame.RequestFocus()
}
