package settings

import (
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"golang.org/x/time/rate"

	"bullpen/app/explain"
	"bullpen/app/text"
	"bullpen/app/ui/internal/shell"
	"bullpen/app/ui/kit"
)

func (s *Screen) exportGames() {
	s.Download("bullpen-"+time.Now().Format("2006-01-02-150405")+".json", s.Export)
}

// recentExports lists the newest exports in the folders where a file usually lands.
func recentExports() (paths []string) {
	home, _ := os.UserHomeDir()
	saved, _ := shell.Downloads()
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
func (s *Screen) chooseImport() {
	var field *kit.Field
	take := func() {
		// A path that is copied from a file manager may come in quotes.
		if path := strings.Trim(field.Text(), "\"' "); path != "" {
			s.ImportFile(path)
		}
	}
	found := recentExports()
	field = kit.NewField("path", append(found, "")[0], take).Focus()
	s.Show(&shell.Dialog{Title: "files.choose", Dismiss: "dialog.cancel", Confirm: "files.import", Style: kit.Primary, Act: take, Body: func() kit.View {
		lines := []kit.View{field, kit.Note(s.T.T("files.choose_hint"))}
		for i, path := range found {
			pick := kit.Button{ID: kit.ID("found." + strconv.Itoa(i)), Words: filepath.Base(path), Style: kit.Link, Press: func() { field.SetText(path) }}
			lines = append(lines, kit.When(len(found) > 1, kit.Align(0, 0, pick)))
		}
		return kit.Column(8, lines...)
	}})
}

// ImportFile adds the games of an export, and then says how that went.
func (s *Screen) ImportFile(path string) {
	// The file is opened at once, so that a wrong path is not found only after a duel.
	file, err := os.Open(path)
	if err != nil {
		s.Conclude("files.not_imported", explain.Error(s.T, err))
		return
	}
	s.Dismiss()
	s.Announce(s.T.T("files.importing"))
	if s.Now.Dueling() {
		s.Announce(s.T.T("files.import_held"))
	}
	often, today := rate.Sometimes{Interval: time.Second}, s.Today()
	progress := func(games int) {
		often.Do(func() {
			s.Later(func() {
				if !s.Now.Dueling() {
					s.Announce(s.T.T("import.checked", text.With{"Number": s.T.Number(games)}))
				}
			})
		})
	}
	go func() {
		imported, err := s.Import(s.Context(), file, today, progress)
		_ = file.Close() // it was only read
		s.Later(func() {
			if err != nil {
				s.Conclude("files.not_imported", explain.Error(s.T, err))
				return
			}
			if !s.AtDuel() {
				s.GoTo(s.Page()) // whatever is on screen may be out of date
			}
			s.Conclude("files.imported", explain.Imported(s.T, imported))
		})
	}()
}
