package settings

import (
	"os"
	"time"

	"golang.org/x/time/rate"

	"bullpen/app/explain"
	"bullpen/app/hub"
	"bullpen/app/text"
	"bullpen/app/ui/internal/shell"
)

// ExportGames saves every game to a file of the player's choice.
func (s *Screen) ExportGames() {
	s.SaveFile("files.export_title", "bullpen-"+time.Now().Format("2006-01-02-150405")+".json", s.Export)
}

// ChooseImport asks for an export, and imports it.
func (s *Screen) ChooseImport() { s.OpenFile("files.import_title", ".json", s.ImportFile) }

// ImportFile adds the games of an export, and then says how that went.
func (s *Screen) ImportFile(path string) {
	// The file is opened at once, so that a wrong path is not found only after a duel or a race.
	file, err := os.Open(path)
	if err != nil {
		s.Conclude("files.not_imported", explain.Error(s.T, err))
		return
	}
	s.Announce(s.T.T("files.importing"))
	if s.Now.Claim != hub.Free || s.Now.Phones.Dueling() {
		s.Announce(s.T.T("files.import_held"))
	}
	often, today := rate.Sometimes{Interval: time.Second}, s.Today()
	progress := func(games int) {
		often.Do(func() {
			s.Later(func() {
				if s.Now.Claim == hub.Free {
					s.Announce(s.T.T("import.checked", text.With{"Number": s.T.Number(games)}))
				}
			})
		})
	}
	go func() {
		imported, err := s.Player.Import(s.Context(), file, today, progress)
		_ = file.Close() // it was only read
		s.Later(func() {
			if err != nil {
				s.concludeImport("files.not_imported", explain.Error(s.T, err))
				return
			}
			if !s.AtDuel() && !s.atEvent() {
				s.GoTo(s.Page()) // whatever is on screen may be out of date
			}
			s.concludeImport("files.imported", explain.Imported(s.T, imported))
		})
	}()
}

func (s *Screen) atEvent() bool { return s.Entry().ID == shell.PageEvents || s.Covered() }

// concludeImport leaves an event's podium in view, since an import that has waited for the event ends just then.
func (s *Screen) concludeImport(title text.ID, words string) {
	if s.atEvent() {
		s.Explain(s.T.T(title) + ". " + words)
	} else {
		s.Conclude(title, words)
	}
}
