package solo

import (
	"cmp"

	"bullpen/app/progress"
	"bullpen/app/store"
	"bullpen/app/text"
	"bullpen/app/ui/internal/shell"
	"bullpen/app/ui/internal/views"
	"bullpen/app/ui/kit"
	"bullpen/board"
	"bullpen/board/puzzle"
)

// OpenPuzzle shows the puzzle that the player is at, or else the page that it lies under.
func (a *Area) OpenPuzzle() { a.resumePuzzle(a.Settings().Puzzle, shell.PageTrain) }

// OpenDayPuzzle is OpenPuzzle for the puzzles of the day.
func (a *Area) OpenDayPuzzle() { a.resumePuzzle(a.Settings().DayPuzzle, shell.PageToday) }

func (a *Area) resumePuzzle(link string, front store.Page) {
	if name, ok := puzzle.Find(link); ok {
		if g, err := a.Solo.Puzzle(name); g.ID != "" && !g.Over() {
			a.playGame(pageOf(g))(g, err)
			return
		}
	}
	a.GoTo(front)
}

// OpenTodaysPuzzle shows the puzzle of the day.
func (a *Area) OpenTodaysPuzzle() { a.playGame(shell.PageDayPuzzle)(a.Solo.TodaysPuzzle()) }

// Rate works out the player's rating. It is slow on years of puzzles.
func (a *Area) Rate() (progress.Puzzles, error) {
	attempts, err := a.Solo.Profile.Attempts()
	return progress.Rate(attempts), err
}

// NextPuzzle shows a new puzzle of the kind last chosen.
func (a *Area) NextPuzzle() { a.NewPuzzle(a.Settings().PuzzleRules) }

// NewPuzzle shows a new one of some rules.
func (a *Area) NewPuzzle(rules board.Rules) {
	name := puzzle.Name{Rules: rules, Level: a.Settings().PuzzleLevel, Seed: puzzle.NewSeed(a.Solo.Random)}
	a.Background(func() func() {
		rated, err := a.Rate()
		name.Level = cmp.Or(name.Level, rated.Rating.Suits(name.Rules))
		g := store.NewPuzzle(name)
		return func() {
			a.Solo.Resume(g)
			a.playGame(shell.PagePuzzles)(g, err)
		}
	})
}

// AskPuzzle lets a player with some rating choose the kind of puzzle, and then shows one.
func (a *Area) AskPuzzle(rating puzzle.Rating) {
	rules, level := a.Settings().PuzzleRules, a.Settings().PuzzleLevel
	form := func() kit.View {
		levels := kit.Choice[puzzle.Level]{
			ID: "level", Options: append([]puzzle.Level{""}, puzzle.Levels...),
			Words: a.T.PuzzleLevel, Chosen: level, Choose: func(l puzzle.Level) { level = l },
		}
		about := a.T.T(needs[rules.Format][level])
		if level == "" {
			suited := cmp.Or(rating, puzzle.Start).Suits(rules)
			about = a.T.T("puzzle.suited_note", text.With{"Level": a.T.PuzzleLevel(suited)})
		}
		return kit.Column(8,
			views.Labelled(a.Shell, "puzzle.level", levels), kit.Sized(0, 36, kit.Align(0, 0, kit.Note(about))),
			views.RulesForm(a.Shell, board.AllLengths, &rules),
			kit.Align(0, 0, kit.Button{
				ID: "print", Words: a.T.T("worksheet.print"), Style: kit.Link,
				Press: func() { views.AskWorksheet(a.Shell, rules) },
			}),
		)
	}
	a.Show(&shell.Dialog{
		Title: "puzzle.new", Body: form, Confirm: "course.start", Style: kit.Primary,
		Act: func() {
			a.Dismiss()
			a.Set(func(set *store.Settings) { set.PuzzleRules, set.PuzzleLevel = rules, level })
			a.NextPuzzle()
		},
	})
}

// needs says what each level takes.
var needs = map[board.Format]map[puzzle.Level]text.ID{
	board.Totals: {
		puzzle.Easy: "puzzle.needs_count", puzzle.Medium: "puzzle.needs_compare", puzzle.Hard: "puzzle.needs_case",
	},
	board.Positions: {
		puzzle.Easy: "puzzle.needs_marks", puzzle.Medium: "puzzle.needs_place", puzzle.Hard: "puzzle.needs_places",
	},
}
