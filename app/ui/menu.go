package ui

import (
	"fyne.io/fyne/v2"

	"bullpen/app/text"
	"bullpen/app/ui/internal/shell"
)

// menu is a Mac's menu bar. GLFW adds the program's own menu, with Quit, and the Window menu, both in English.
func (w *window) menu() *fyne.MainMenu {
	item := func(label text.ID, shortcut fyne.Shortcut, act func()) *fyne.MenuItem {
		return &fyne.MenuItem{Label: w.T.T(label), Shortcut: shortcut, Action: func() { w.Later(act) }}
	}
	// A menu takes its keys from the window, so it must hand them on.
	key := func(label text.ID, shortcut fyne.Shortcut) *fyne.MenuItem {
		return &fyne.MenuItem{Label: w.T.T(label), Shortcut: shortcut, Action: func() { w.Press(shortcut) }}
	}
	settings := item("rail.settings", shell.Command(fyne.KeyComma), func() { w.GoTo(shell.PageSettings) })
	settings.Label = "Settings…" // by these very words Fyne moves it to the program's menu
	var pages []*fyne.MenuItem
	for _, page := range w.pages() {
		if page.Under == "" {
			pages = append(pages, key(page.Label, shell.Command(page.Key)))
		}
	}
	separator, clipboard := fyne.NewMenuItemSeparator(), fyne.CurrentApp().Clipboard()
	return fyne.NewMainMenu(
		fyne.NewMenu(w.T.T("menu.file"),
			settings,
			item("backup.save_title", nil, w.settings.BackUp),
			item("backup.open_title", nil, w.settings.ChooseBackup),
			item("files.export_title", nil, w.settings.ExportGames),
			item("files.import_title", nil, w.settings.ChooseImport),
			separator,
			item("menu.close", shell.Command(fyne.KeyW), w.askToClose),
		),
		fyne.NewMenu(w.T.T("menu.edit"),
			key("menu.undo", &fyne.ShortcutUndo{}),
			key("menu.redo", &fyne.ShortcutRedo{}),
			separator,
			key("menu.cut", &fyne.ShortcutCut{Clipboard: clipboard}),
			key("dialog.copy", &fyne.ShortcutCopy{Clipboard: clipboard}),
			key("menu.paste", &fyne.ShortcutPaste{Clipboard: clipboard}),
			key("menu.select_all", &fyne.ShortcutSelectAll{}),
		),
		fyne.NewMenu(w.T.T("menu.view"), append(pages,
			separator,
			key("menu.zoom_in", shell.Command(fyne.KeyEqual)),
			key("menu.zoom_out", shell.Command(fyne.KeyMinus)),
			key("menu.zoom_normal", shell.Command(fyne.Key0)),
		)...),
		fyne.NewMenu(w.T.T("menu.help"),
			item("help.tab_game", nil, func() { w.GoTo(shell.PageRules) }),
			item("about.title", nil, w.settings.ShowAbout),
		),
	)
}
