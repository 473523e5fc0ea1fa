package ui

import (
	"io"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"golang.org/x/time/rate"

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
		var path string
		dir, err := downloads()
		if err == nil {
			path, err = store.WriteExport(filepath.Join(dir, name), write)
		}
		w.later(func() {
			switch {
			case err == nil:
				w.conclude("files.saved", path)
			case path != "":
				w.conclude("files.saved_in_part", explain.Error(w.t, err)+" "+w.t.T("export.partial", text.With{"Path": path}))
			default:
				w.report(err)
			}
		})
	}()
}

// conclude tells how slow work came out. On the duel's screen it takes no keys, and hides no result.
func (w *window) conclude(title text.ID, words string) {
	if w.duel != nil && w.shown == nil {
		w.toast = news(w.t.T(title) + ". " + words)
		w.toast.until = time.Now().Add(10 * time.Second)
		return
	}
	w.toast = notice{}
	w.show(&dialog{title: title, dismiss: "dialog.close", body: func() kit.View { return kit.Text{Words: words} }})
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
	// The file is opened at once, so that a wrong path is not found only after a duel.
	file, err := os.Open(path)
	if err != nil {
		w.conclude("files.not_imported", explain.Error(w.t, err))
		return
	}
	w.dialog, w.toast = nil, news(w.t.T("files.importing"))
	if w.now.Dueling() {
		w.toast = news(w.t.T("files.import_held"))
	}
	often, today := rate.Sometimes{Interval: time.Second}, w.solo.Today()
	progress := func(games int) {
		often.Do(func() {
			w.later(func() {
				if !w.now.Dueling() {
					w.toast = news(w.t.T("import.checked", text.With{"Number": w.t.Number(games)}))
				}
			})
		})
	}
	go func() {
		imported, err := w.arena.Import(w.ctx, file, today, progress)
		_ = file.Close() // it was only read
		w.later(func() {
			if err != nil {
				w.conclude("files.not_imported", explain.Error(w.t, err))
				return
			}
			if w.shown != nil {
				w.goTo(w.current) // whatever is on screen may be out of date
			}
			w.conclude("files.imported", explain.Imported(w.t, imported))
		})
	}()
}
