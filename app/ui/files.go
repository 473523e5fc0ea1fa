package ui

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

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

// recentExports lists the newest exports in the folders where a file usually lands.
func recentExports() (paths []string) {
	home, _ := os.UserHomeDir()
	saved, _ := downloads()
	for _, dir := range slices.Compact([]string{saved, home, filepath.Join(home, "Desktop")}) {
		files, _ := os.ReadDir(dir)
		for _, f := range files {
			if exported, _ := filepath.Match("bullpen-[0-9]*.json", f.Name()); exported {
				paths = append(paths, filepath.Join(dir, f.Name()))
			}
		}
	}
	// An export's name has its date.
	slices.SortFunc(paths, func(a, b string) int { return strings.Compare(filepath.Base(b), filepath.Base(a)) })
	return paths[:min(len(paths), 4)]
}

// chooseImport asks for an export. Fyne's own file picker cannot follow the
// game's language, and does not work by keyboard.
func (w *window) chooseImport() {
	var field *kit.Field
	take := func() {
		// A path that is copied from a file manager may come in quotes.
		if path := strings.Trim(field.Text(), "\"' "); path != "" {
			w.importGames(path)
		}
	}
	found := recentExports()
	field = kit.NewField("path", append(found, "")[0], take).Focus()
	w.show(&dialog{title: "files.choose", dismiss: "dialog.cancel", confirm: "files.import", style: kit.Primary, act: take, body: func() kit.View {
		lines := []kit.View{field, kit.Note(w.t.T("files.choose_hint"))}
		for i, path := range found {
			pick := kit.Button{ID: kit.ID("found." + strconv.Itoa(i)), Words: filepath.Base(path), Style: kit.Link, Press: func() { field.SetText(path) }}
			lines = append(lines, kit.When(len(found) > 1, kit.Align(0, 0, pick)))
		}
		return kit.Column(8, lines...)
	}})
}

func (w *window) importGames(path string) {
	w.dialog, w.toast = nil, news(w.t.T("files.importing"))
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
