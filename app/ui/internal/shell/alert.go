package shell

import (
	"fyne.io/fyne/v2"

	"bullpen/app/text"
	"bullpen/app/ui/sound"
	"bullpen/board"
)

// Chime plays a sound, unless the player has turned them off.
func (s *Shell) Chime(c sound.Chime) {
	if s.Settings().Sound {
		s.ring(c)
	}
}

// A Notification is all that the system is ever told. It names a fixed text and
// takes no values: Windows gets it inside a PowerShell script, macOS may get it
// inside an AppleScript, and Linux reads it as markup.
type Notification text.ID

// The notifications of a duel under way.
const (
	NotifyBegun Notification = "notify.begun"
	NotifyTurn  Notification = "notify.turn"
)

// NotifyEnded has the notification of each outcome.
var NotifyEnded = map[board.Outcome]Notification{board.Win: "notify.win", board.Loss: "notify.loss", board.Void: "notify.void"}

// Alert tells a player who is looking elsewhere: with words at another page, and
// with a notification at another program.
func (s *Shell) Alert(words string, n Notification) {
	if !s.AtDuel() {
		s.Announce(words)
	}
	if !s.focused && s.Settings().Notify {
		go s.app.SendNotification(fyne.NewNotification("Bullpen", s.T.T(text.ID(n)))) // it blocks on Linux
	}
}
