package solo

import (
	"cmp"
	"context"
	"strconv"

	"fyne.io/fyne/v2"

	"bullpen/app/explain"
	"bullpen/app/progress"
	"bullpen/app/store"
	"bullpen/app/text"
	"bullpen/app/ui/internal/shell"
	"bullpen/app/ui/internal/views"
	"bullpen/app/ui/kit"
	"bullpen/app/ui/look"
	"bullpen/board"
	"bullpen/board/puzzle"
)

// OpenPuzzles shows the puzzle that the player is at, or else the choice of a new one.
func (a *Area) OpenPuzzles() {
	if name, ok := puzzle.Find(a.Settings().Puzzle); ok {
		if g, err := a.Solo.Puzzle(name); g.ID != "" && !g.Over() {
			a.playGame(shell.PagePuzzles)(g, err)
			return
		}
	}
	a.Visit(shell.PagePuzzles, &puzzlesScreen{Area: a})
}

// rate works out the player's rating. It is slow on years of puzzles.
func (a *Area) rate() (progress.Puzzles, error) {
	attempts, err := a.Solo.Profile.Attempts()
	return progress.Rate(attempts), err
}

// nextPuzzle shows a new puzzle of the kind last chosen.
func (a *Area) nextPuzzle() {
	set := a.Settings()
	name := puzzle.Name{Rules: set.PuzzleRules, Level: set.PuzzleLevel, Seed: puzzle.NewSeed(a.Solo.Random)}
	a.Background(func() func() {
		rated, err := a.rate()
		name.Level = cmp.Or(name.Level, rated.Rating.Suits(name.Rules))
		g := store.NewPuzzle(name)
		return func() {
			a.Solo.Resume(g)
			a.playGame(shell.PagePuzzles)(g, err)
		}
	})
}

// puzzlesScreen offers the puzzle of the day, and a new one.
type puzzlesScreen struct {
	*Area
	rated views.Slow[bool, progress.Puzzles]
	// today is the puzzle of the day, as far as it has been played.
	today store.Game
}

func (s *puzzlesScreen) Key(k kit.Key) {
	if k.Name == fyne.KeyReturn || k.Name == fyne.KeyN || k.Name == fyne.KeyF5 {
		s.nextPuzzle()
	}
}

func (s *puzzlesScreen) Paste(pasted string) {
	g, err := s.Solo.Challenge(pasted)
	if g.ID != "" {
		s.playGame(pageOf(g))(g, nil)
	}
	s.Report(err)
}

func (s *puzzlesScreen) View() kit.View {
	rating := "…"
	rated, known := s.rated.Get(s.Shell, true, func(context.Context) progress.Puzzles {
		rated, _ := s.rate() // a new puzzle reports a damaged profile
		return rated
	})
	if known {
		rating = strconv.Itoa(int(rated.Rating))
	}
	ratingCard := s.card(4,
		kit.Head(s.T.T("puzzle.rating"), kit.Heading), kit.Head(rating, kit.BigFigure),
		kit.Note(s.T.T("puzzle.rating_note")), kit.Align(0, 0, s.statisticsLink(s.PuzzleStatistics)),
	)
	body := kit.Row(s.Pick(18, 14),
		kit.Grow(atTop(s.form(rated.Rating))),
		kit.Sized(s.Pick(296, 230), 0, atTop(kit.Column(s.Pick(18, 10), s.ofDay(), ratingCard))),
	)
	return views.Page(s.Shell, s.T.T("rail.puzzles"), views.Subhead(s.Shell, "puzzle.subtitle"), body)
}

func (s *puzzlesScreen) form(rating puzzle.Rating) kit.View {
	set := s.Settings()
	rules := set.PuzzleRules
	choose := func(r board.Rules) { s.Set(func(set *store.Settings) { set.PuzzleRules = r }) }
	format := views.Either(s.Shell, "format", rules.Format, func(f board.Format) {
		rules.Format = f
		choose(rules)
	}, board.Totals, "rules.totals", board.Positions, "rules.positions")
	level := kit.Choice[puzzle.Level]{
		ID: "level", Options: append([]puzzle.Level{""}, puzzle.Levels...),
		Words: s.T.PuzzleLevel, Chosen: set.PuzzleLevel,
		Choose: func(l puzzle.Level) { s.Set(func(set *store.Settings) { set.PuzzleLevel = l }) },
	}
	about := s.T.T(needs[rules.Format][set.PuzzleLevel])
	if set.PuzzleLevel == "" {
		suited := cmp.Or(rating, puzzle.Start).Suits(rules)
		about = s.T.T("puzzle.suited_note", text.With{"Level": s.T.PuzzleLevel(suited)})
	}
	paste := kit.Button{ID: "paste", Words: s.T.T("friend.paste"), Style: kit.Link, Press: s.PasteClipboard}
	return s.card(s.Pick(12, 8),
		kit.Head(s.T.T("puzzle.new"), kit.Heading),
		views.Labelled(s.Shell, "puzzle.level", level), kit.Sized(0, 36, kit.Align(0, 0, kit.Note(about))),
		s.kindRow(rules, choose), views.Labelled(s.Shell, "puzzle.answers", format),
		kit.Sized(0, 44, kit.Button{ID: "new", Words: s.T.T("puzzle.start"), Style: kit.Primary, Press: s.nextPuzzle}),
		kit.Row(10, kit.Grow(kit.Align(0, 0.5, kit.Note(s.T.T("puzzle.paste")))), paste),
	)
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

func (s *puzzlesScreen) ofDay() kit.View {
	day := s.Solo.Today()
	if day < 1 {
		return nil
	}
	name := puzzle.OfDay(day)
	if id := store.PuzzleID(name); s.today.ID != id {
		s.today, _ = s.Solo.Profile.Game(id) // opening it reports what is wrong
		s.today.ID = id
	}
	state := kit.Note(s.T.T("puzzle.same_for_all"))
	open := kit.Button{ID: "today", Words: s.T.T("puzzle.solve"), Press: func() {
		s.playGame(shell.PagePuzzles)(s.Solo.Puzzle(name))
	}}
	if s.today.Over() {
		state = kit.Head(explain.Headline(s.T, s.today), kit.Detail).In(views.OutcomeColors[s.today.Result])
		open.Words = s.T.T("puzzle.solution")
	}
	date := kit.Text{Words: s.T.Date(day.Start()), Font: kit.Detail, Color: look.Muted}
	return s.card(6, kit.Head(s.T.T("puzzle.today"), kit.Heading), date, state, open)
}
