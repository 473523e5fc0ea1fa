package ui

import (
	"fyne.io/fyne/v2"

	"bullpen/app/text"
	"bullpen/app/ui/sound"
	"bullpen/board"
)

func (w *window) chime(c sound.Chime) {
	if w.profile.Settings().Sound {
		w.ring(c)
	}
}

// A notification is all that the system is ever told. It names a fixed text and
// takes no values: Windows gets it inside a PowerShell script, macOS may get it
// inside an AppleScript, and Linux reads it as markup.
type notification text.ID

const (
	notifyBegun notification = "notify.begun"
	notifyTurn  notification = "notify.turn"
)

var notifyEnded = map[board.Outcome]notification{board.Win: "notify.win", board.Loss: "notify.loss", board.Void: "notify.void"}

// alert tells a player who is looking elsewhere: with words at another page, and
// with a notification at another program.
func (w *window) alert(words string, n notification) {
	if w.current != pageDuel || w.shown != nil {
		w.toast = news(words)
	}
	if !w.focused && w.profile.Settings().Notify {
		go w.app.SendNotification(fyne.NewNotification("Bullpen", w.t.T(text.ID(n)))) // it blocks on Linux
	}
}
