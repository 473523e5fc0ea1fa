package views

import (
	"fmt"
	"io"

	"bullpen/app/internal/fresh"
	"bullpen/app/internal/worksheet"
	"bullpen/app/ui/internal/shell"
	"bullpen/app/ui/kit"
	"bullpen/board"
	"bullpen/board/puzzle"
)

// AskWorksheet lets the player choose some puzzles, and saves them as a PDF to print.
func AskWorksheet(s *shell.Shell, rules board.Rules) {
	const step = 4 // a page
	name, count := puzzle.Name{Rules: rules, Level: puzzle.Easy}, worksheet.StandardCount
	form := func() kit.View {
		levels := kit.Choice[puzzle.Level]{
			ID: "level", Options: puzzle.Levels, Words: s.T.PuzzleLevel, Chosen: name.Level,
			Choose: func(l puzzle.Level) { name.Level = l },
		}
		add := func(by int) { count = max(step, min(count+by*step, worksheet.MaxCount)) }
		return kit.Column(s.Pick(8, 6),
			kit.Note(s.T.T("worksheet.about")), levels, RulesForm(s, board.AllLengths, &name.Rules),
			Stepper(s, "rail.puzzles", "", s.T.Number(count), add),
		)
	}
	save := func() {
		ctx, t := s.Context(), s.T
		name.Seed = puzzle.NewSeed(fresh.Random())
		s.Dismiss()
		file := fmt.Sprint("bullpen-puzzles-", name.Seed, ".pdf")
		s.SaveNoted("worksheet.print", file, "worksheet.saved", func(w io.Writer) error {
			return worksheet.Write(ctx, w, t, name, count)
		})
	}
	s.Show(&shell.Dialog{
		Title: "worksheet.print", Body: form,
		Confirm: "worksheet.save", Style: kit.Primary, Act: save,
	})
}
