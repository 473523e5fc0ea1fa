package shell

import (
	"context"
	"image"

	"fyne.io/fyne/v2"

	"bullpen/app/store"
)

// A Desktop does what Fyne does not, or does badly. Call it on the UI thread, but for ChooseFile.
type Desktop interface {
	// Placement says where the window is, unless it is out of sight.
	Placement() (Placement, bool)
	// Move puts the window at a place, if that screen is there and the system allows.
	Move(store.Place)
	// SpareScreen finds one that the window is not on. fill has another window fill it, once that shows.
	SpareScreen() (fill func(fyne.Window), found bool)

	// KeepAwake holds off the screen saver, or lets it come again.
	KeepAwake(on bool)
	// KeyName names a key by the keyboard's layout.
	KeyName(*fyne.KeyEvent) fyne.KeyName
	// ClipboardStalled reports whether a paste would wait for ever.
	ClipboardStalled() bool

	// Notify shows words for a while, in place of the last. With none, it takes those away.
	Notify(words string)
	// ChooseFile shows the system's own dialog, and waits. It returns "" if the player
	// cancels, and an error if there is no such dialog.
	ChooseFile(context.Context, FileRequest) (path string, err error)

	// ShowTray adds the tray icon, or changes it.
	ShowTray(TrayIcon)
	// HasTray reports whether the icon can be seen.
	HasTray() bool
	// Quitting reports whether a request to close the window is one to end the program.
	Quitting() bool
}

// A Placement is in the system's units: pixels, or points on a Mac.
type Placement struct {
	Place store.Place // its Screen is empty where the system does not tell
	// Room is where the window's content may lie: its screen, less the panels and the window's own frame.
	Room      image.Rectangle
	Maximized bool
}

// A FileRequest is what a file dialog starts with.
type FileRequest struct {
	Title     string
	Save      bool
	Folder    string
	Name      string // of the file to save
	Extension string // with its dot
}

// A TrayIcon is the words of the icon and its menu.
type TrayIcon struct {
	Title, Open, Quit string
	Call              string // what waits for the player, if anything
}
