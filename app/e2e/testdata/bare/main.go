// Bare is the least Fyne window of the game's size, which the benchmarks set it beside.
package main

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/app"
	"fyne.io/fyne/v2/widget"
)

func main() {
	app.SetMetadata(fyne.AppMetadata{ID: "game.bullpen.Bare", Migrations: map[string]bool{"fyneDo": true}})
	w := app.New().NewWindow("Bare")
	w.SetContent(widget.NewLabel("Bare"))
	w.Resize(fyne.NewSize(1040, 680))
	w.ShowAndRun()
}
