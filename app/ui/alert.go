package ui

import (
	"strings"

	"fyne.io/fyne/v2"

	"bullpen/app/ui/sound"
)

func (w *window) chime(c sound.Chime) {
	if w.profile.Settings().Sound {
		w.ring(c)
	}
}

// alert tells a player who is looking elsewhere: at another program, or at another page.
func (w *window) alert(words string) {
	if w.current != pageDuel || w.shown != nil {
		w.toast = news(words)
	}
	if !w.focused && w.profile.Settings().Notify {
		go w.app.SendNotification(fyne.NewNotification("Bullpen", markupFree.Replace(words))) // it blocks on Linux
	}
}

// markupFree keeps a name plain text in a notification, which some systems read
// as HTML, and some pass through a script.
var markupFree = strings.NewReplacer("<", "‹", ">", "›", "&", "＆", `"`, "”", "'", "’", "`", "’", "$", "＄", `\`, "＼", "“", "«", "„", "«")
