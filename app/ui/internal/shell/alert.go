package shell

import (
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
// takes no values: macOS may get it inside an AppleScript, and anyone can read it on a locked screen.
type Notification text.ID

// The notifications of a duel under way.
const (
	NotifyBegun   Notification = "notify.begun"
	NotifyTurn    Notification = "notify.turn"
	NotifyHurry   Notification = "notify.hurry"
	NotifyPending Notification = "notify.pending"
)

// The notifications of the room.
const (
	NotifyChallenge Notification = "notify.challenge"
	NotifyGuest     Notification = "notify.guest"
	NotifyRematch   Notification = "notify.rematch"
)

// The notifications of a race and a tournament.
const (
	NotifyRound    Notification = "notify.round"
	NotifyMatch    Notification = "notify.match"
	NotifyQuestion Notification = "notify.question"
)

// NotifyEnded has the notification of each outcome.
var NotifyEnded = map[board.Outcome]Notification{
	board.Win: "notify.win", board.Loss: "notify.loss", board.Void: "notify.void",
}

// Alert tells a player who is looking elsewhere: with words at another page, and
// with a notification at another program.
func (s *Shell) Alert(words string, n Notification) {
	if !s.AtDuel() {
		s.Announce(words)
	}
	s.Notify(n)
}

// Notify calls a player who is at another program, and marks the window's title and the tray icon until they come.
func (s *Shell) Notify(n Notification) {
	s.Mark(n)
	if !s.focused && s.Settings().Notify {
		s.desktop.Notify(s.T.T(text.ID(n)))
	}
}

// Mark flags the window's title and the tray icon for a player who is at another program. It sends no notification.
func (s *Shell) Mark(n Notification) {
	if !s.focused && s.call != n {
		s.call = n
		s.setTitle()
	}
}

// Unmark takes away the marks and the notification.
func (s *Shell) Unmark() {
	if s.call != "" {
		s.call = ""
		s.setTitle()
		s.desktop.Notify("")
	}
}

func (s *Shell) title() string {
	if s.ProfileNumber > 1 {
		return s.T.T("app.title_other", text.With{"Number": s.T.Number(s.ProfileNumber)})
	}
	return s.T.T("app.title")
}

func (s *Shell) setTitle() {
	title := s.title()
	if s.call != "" {
		title = "(!) " + title
	}
	s.frame.SetTitle(title)
	s.ShowTray()
}
