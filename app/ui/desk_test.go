package ui

import (
	"compress/gzip"
	"io"
	"strings"
	"testing"

	"fyne.io/fyne/v2"

	"bullpen/app/ui/internal/shell"
	"bullpen/app/ui/kit"
	"bullpen/board"
	"bullpen/board/match"
	"bullpen/board/puzzle"
	"bullpen/net/race"
)

func TestADraftAndTheUndoOutliveARestart(t *testing.T) {
	for name, table := range map[string]struct{ open, resume func(*stage) }{
		"daily":    {open: func(s *stage) { s.GoTo(shell.PageDaily) }},
		"practice": {open: func(s *stage) { s.GoTo(shell.PagePractice) }},
		"puzzle":   {open: func(s *stage) { s.openPuzzle(board.Classic, puzzle.Easy, 1) }},
		"friend":   {open: func(s *stage) { s.openLink(board.Classic, "1234 ") }},
		"duel": {open: func(s *stage) {
			s.playExpert(match.Standard)
			s.types("4271 ")
			s.sees("Your turn")
		}},
		"two at one computer": {
			open:   func(s *stage) { s.sitTwo(match.Standard, seated) },
			resume: func(s *stage) { s.clicks("hotseat dialog.confirm lift") },
		},
		"race": {open: func(s *stage) {
			s.clicks("rail.race open race.play_too")
			s.sees("1 player")
			check(s.tb, s.player.Racing.Order(race.Event{Kind: race.Start}))
			s.sees("Typed")
		}},
	} {
		t.Run(name, func(t *testing.T) {
			s := newStage(t)
			table.open(s)
			s.clicks("note.0.5 note.0.6 note.0.7 undo")
			s.types("9")
			s.press(fyne.KeyRight)
			s.types("8")
			s.restart()
			if table.resume != nil {
				table.resume(s)
			}
			s.shows("Typed: 9_8\n")
			s.click("redo")
			s.shows("7: struck out")
			s.clicks("undo undo")
			s.shows("5: struck out", "6: no note")
		})
	}
}

func TestADraftAloneOutlivesARestartButNotItsGuessOrItsGame(t *testing.T) {
	s := newStage(t)
	s.GoTo(shell.PagePractice)
	s.types("12")
	for range 2 {
		s.restart()
		s.shows("Typed: 12\n")
	}
	s.click("back")
	s.restart()
	s.click("practice")
	s.shows("Typed: 12\n")
	s.clicks("rail.today day.260 key.7")
	s.restart()
	s.shows("Archive #260", "Typed: 7\n")
	s.clicks("rail.train practice new")
	s.shows("Typed: \n")
	s.types("0123")
	s.restart()
	s.shows("Typed: 0123\n")
	s.surface.OnKey(kit.Key{Name: fyne.KeyReturn})
	s.saved() // and killed, before the desk is saved again
	s.openWindow(s.player, 9)
	s.shows("24 guesses left", "Typed: \n")
}

func TestTheDraftOfASecretIsNeverStored(t *testing.T) {
	for _, open := range []func(*stage){
		func(s *stage) { s.playExpert(match.Standard) },
		func(s *stage) { s.sitTwo(match.Standard, " ") },
		func(s *stage) { s.GoTo(shell.PageFriends) },
	} {
		s := newStage(t)
		open(s)
		s.types("9753")
		s.restart()
		var backup strings.Builder
		check(t, s.profile.Backup(&backup))
		if strings.Contains(unzipped(t, backup.String()), `"draft"`) {
			t.Errorf("the profile holds a draft from %s", s.Page())
		}
	}
}

func unzipped(t *testing.T, packed string) string {
	r, err := gzip.NewReader(strings.NewReader(packed))
	check(t, err)
	plain, err := io.ReadAll(r)
	check(t, err)
	return string(plain)
}
