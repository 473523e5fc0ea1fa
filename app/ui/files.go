package ui

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"time"

	"fyne.io/fyne/v2"
	fynedialog "fyne.io/fyne/v2/dialog"
	"fyne.io/fyne/v2/storage"

	"bullpen/app/explain"
	"bullpen/app/store"
	"bullpen/app/text"
	"bullpen/app/ui/kit"
)

// downloads returns the folder where a browser would save a file.
func downloads() (string, error) {
	home, err := os.UserHomeDir()
	for _, name := range []string{"Downloads", "Загрузки", "Descargas"} {
		if info, err := os.Stat(filepath.Join(home, name)); err == nil && info.IsDir() {
			return filepath.Join(home, name), nil
		}
	}
	return home, err
}

// download saves a file with no question asked, and says where.
func (w *window) download(name string, write func(io.Writer) error) {
	go func() {
		dir, err := downloads()
		path := filepath.Join(dir, name)
		if err == nil {
			err = store.WriteFile(path, write)
		}
		w.later(func() {
			if w.report(err); err == nil {
				w.show(&dialog{title: "files.saved", dismiss: "dialog.close", body: func() kit.View { return kit.Text{Words: path} }})
			}
		})
	}()
}

func (w *window) exportGames() {
	w.download("bullpen-"+time.Now().Format("2006-01-02-150405")+".json", w.profile.Export)
}

func (w *window) chooseImport() {
	picker := fynedialog.NewFileOpen(func(file fyne.URIReadCloser, err error) {
		if w.report(err); file != nil {
			_ = file.Close() // only its path is wanted
			w.importGames(file.URI().Path())
		}
	}, w.frame)
	if dir, err := downloads(); err == nil {
		if folder, err := storage.ListerForURI(storage.NewFileURI(dir)); err == nil {
			picker.SetLocation(folder)
		}
	}
	picker.SetTitleText(w.t.T("files.choose"))
	picker.SetConfirmText(w.t.T("files.import"))
	picker.SetDismissText(w.t.T("dialog.cancel"))
	picker.Show()
	picker.Resize(w.frame.Canvas().Size().SubtractWidthHeight(60, 60))
}

func (w *window) importGames(path string) {
	w.toast = news(w.t.T("files.importing"))
	go func() {
		imported, err := w.readExport(path)
		w.later(func() {
			title, words := text.ID("files.imported"), explain.Imported(w.t, imported)
			if err != nil {
				title, words = "files.not_imported", explain.Error(w.t, err)
			}
			// Whatever is on screen may be out of date.
			w.goTo(w.current)
			w.toast = notice{}
			w.show(&dialog{title: title, dismiss: "dialog.close", body: func() kit.View { return kit.Text{Words: words} }})
		})
	}()
}

func (w *window) readExport(path string) (store.Imported, error) {
	file, err := os.Open(path)
	if err != nil {
		return store.Imported{}, err
	}
	content, err := store.ReadText(file)
	if err := errors.Join(err, file.Close()); err != nil {
		return store.Imported{}, err
	}
	return w.profile.Import(content)
}
