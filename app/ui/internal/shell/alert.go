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

// The notifications of the room.
const (
	NotifyChallenge Notification = "notify.challenge"
	NotifyGuest     Notification = "notify.guest"
	NotifyRematch   Notification = "notify.rematch"
)

// NotifyEnded has the notification of each outcome.
var NotifyEnded = map[board.Outcome]Notification{board.Win: "notify.win", board.Loss: "notify.loss", board.Void: "notify.void"}

// Alert tells a player who is looking elsewhere: with words at another page, and
// with a notification at another program.
func (s *Shell) Alert(words string, n Notification) {
	if !s.AtDuel() {
		s.Announce(words)
	}
	s.Notify(n)
}

// Notify calls a player who is at another program, and marks the window's title until they come.
func (s *Shell) Notify(n Notification) {
	s.Mark()
	if !s.focused && s.Settings().Notify {
		go s.app.SendNotification(fyne.NewNotification("Bullpen", s.T.T(text.ID(n)))) // it blocks on Linux
	}
}

// Mark is Notify without the notification.
func (s *Shell) Mark() {
	if !s.focused && !s.marked {
		s.marked = true
		s.setTitle()
	}
}

// Unmark takes the mark off the title.
func (s *Shell) Unmark() {
	if s.marked {
		s.marked = false
		s.setTitle()
	}
}

func (s *Shell) setTitle() {
	title := s.T.T("app.title")
	if s.marked {
		title = "(!) " + title
	}
	s.frame.SetTitle(title)
}
