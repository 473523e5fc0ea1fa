package solo

import (
	"context"
	"fmt"
	"slices"
	"strconv"

	"bullpen/app/explain"
	"bullpen/app/progress"
	"bullpen/app/text"
	"bullpen/app/ui/internal/views"
	"bullpen/app/ui/kit"
	"bullpen/app/ui/look"
	"bullpen/board"
)

// An effort is all of a puzzle's game that the rating depends on.
type effort struct {
	guesses, hints int
	over           bool
}

// puzzleRecord returns the player's record at puzzles. It has no rating until that is worked out.
func (s *gameScreen) puzzleRecord() progress.Puzzles {
	spent := effort{guesses: len(s.game.Guesses), hints: s.game.Hints, over: s.game.Over()}
	rated, _ := s.rated.Get(s.Shell, spent, func(context.Context) progress.Puzzles {
		rated, _ := s.Rate() // the statistics page reports a damaged profile
		return rated
	})
	return rated
}

// stakes says what a puzzle can do to the rating, until it has.
func (s *gameScreen) stakes() kit.View {
	rated, g := s.puzzleRecord(), s.game
	if rated.Rating == 0 || len(g.Guesses)+g.Hints > 0 {
		return nil
	}
	change := func(solved bool) string {
		return fmt.Sprintf("%+d", rated.Rating.After(g.PuzzleName(), solved, rated.Played)-rated.Rating)
	}
	words := s.T.T("puzzle.stakes", text.With{"Gain": change(true), "Loss": change(false)})
	return kit.Text{Words: words, Font: kit.Fine, Color: look.Muted}.Centered()
}

// rating shows the player's rating, and what this puzzle has done to it.
func (s *gameScreen) rating(font float32) kit.View {
	rated, g := s.puzzleRecord(), s.game
	if rated.Rating == 0 {
		return kit.Head("…", font)
	}
	change, counted := rated.Changes[g.ID]
	gain := kit.Head(fmt.Sprintf("%+d", change), kit.Body).In(look.Bull)
	if change < 0 {
		gain.Color = look.Danger
	}
	return kit.Row(8, kit.Head(strconv.Itoa(int(rated.Rating)), font), kit.When(counted, kit.Align(0, 0.5, gain)))
}

// ratingBox stands in place of the counter, which in a puzzle is always 1.
func (s *gameScreen) ratingBox() kit.View {
	figure := kit.Row(6, s.rating(kit.Figure), kit.Spring, kit.Align(0, 0.5, s.copyPuzzle(kit.Link)))
	return s.figureBox(figure, s.T.T("puzzle.rating"), nil)
}

func (s *gameScreen) copyPuzzle(style kit.Style) kit.View {
	return kit.Button{ID: "copy", Words: s.T.T("puzzle.copy"), Style: style, Press: func() {
		s.Copy(explain.LinkMessage(s.T, "friend.puzzle_message", s.game.PuzzleName().Link()), "friend.copied")
	}}
}

// task says what a puzzle asks, or why the last guess was not it.
func (s *gameScreen) task() (lit []int, line kit.Text) {
	g := s.game
	if len(g.Guesses) == 0 {
		return nil, kit.Text{Words: s.T.T("puzzle.task"), Color: look.Muted}
	}
	last := g.Guesses[len(g.Guesses)-1].Guess
	if row := slices.IndexFunc(g.Clues, func(clue board.Row) bool { return clue.Guess == last }); row >= 0 {
		return []int{row}, warning(s.T.T("puzzle.tried", text.With{"Guess": string(last), "Row": s.T.Number(row + 1)}))
	}
	row := board.RuledOutBy(last, g.Clues)
	return []int{row}, warning(s.T.Objection(g.Clues, row, last))
}

func (s *gameScreen) puzzleEnding() kit.View {
	b := s.board()
	b.Lit = s.solution.Lit
	rating := kit.Column(0, kit.Align(0.5, 0, s.rating(kit.Headline)), kit.Note(s.T.T("puzzle.rating")).Centered())
	return s.finale.View(s.Shell, views.Ending{
		Game: s.game, First: s.onward(), Second: s.copyPuzzle(kit.Plain), Links: []kit.View{s.wayOut()},
		More:  kit.Caption(s.facts(), kit.Small),
		Aside: kit.Align(0.5, 0.5, rating),
		Body:  kit.Even(s.Pick(14, 8), s.sheet(b), s.solution.Card(s.Shell, s.game, s.Teacher)),
	})
}
