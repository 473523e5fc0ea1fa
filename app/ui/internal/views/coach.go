package views

import (
	"context"

	"bullpen/app/explain"
	"bullpen/app/store"
	"bullpen/app/text"
	"bullpen/app/ui/internal/shell"
	"bullpen/app/ui/kit"
	"bullpen/app/ui/look"
	"bullpen/app/ui/parts"
	"bullpen/board"
	"bullpen/board/reason"
	"bullpen/board/solver"
)

// Odds follows a duel from the side of the player whose rows come first.
func Odds(rules board.Rules, rows [2][]board.Row, movedFirst bool) (odds parts.Odds) {
	if !movedFirst {
		rows[0], rows[1] = rows[1], rows[0]
	}
	for move, c := range solver.Chances(rules, rows[0], rows[1]) {
		point := parts.Odd{Chance: c.Starter, Exact: c.Exact}
		if !movedFirst {
			point.Chance = 1 - c.Starter
		}
		if move > 0 {
			point.After = rows[(move-1)%2][(move-1)/2]
		}
		odds = append(odds, point)
	}
	return odds
}

// Charted reports whether a finished game has a chart of chances: it was a duel, with a move and no lie.
func Charted(g store.Game) bool {
	return g.Mode.TwoSided() && g.Reason != board.Cheated && len(g.Guesses)+len(g.TheirGuesses) > 0
}

// Finish says how that chart ends.
func Finish(g store.Game) (board.Outcome, board.Reason) {
	if g.OnSilence() {
		return board.Void, g.Reason
	}
	return g.Result, g.Reason
}

// A postMortem is what a duel's ending shows of the coach's.
type postMortem struct {
	odds     parts.Odds
	verdicts [2]*solver.Verdict
}

func examine(ctx context.Context, g store.Game) (m postMortem) {
	sides := [2][]board.Row{g.Guesses, g.TheirGuesses}
	m.odds = Odds(g.Rules, sides, g.MovedFirst)
	for i, rows := range sides {
		m.verdicts[i] = judge(ctx, g.Rules, rows)
	}
	return m
}

// judge returns nil if there are no rows, or the context ends first.
func judge(ctx context.Context, rules board.Rules, rows []board.Row) *solver.Verdict {
	grades, err := solver.ReviewQuietly(ctx, rules, rows)
	if err != nil || len(grades) == 0 {
		return nil
	}
	return new(solver.Judge(rules, grades))
}

// Duel is the body of a duel's ending: both sheets, with their skill and luck,
// over the chart of the first one's chances.
func (f *Finale) Duel(s *shell.Shell, g store.Game, sheets ...Sheet) kit.View {
	if !Charted(g) {
		return Sheets(s, sheets...)
	}
	moves := len(g.Guesses) + len(g.TheirGuesses)
	m, _ := f.examined.Get(s, moves, func(ctx context.Context) postMortem { return examine(ctx, g) })
	for i, v := range m.verdicts {
		if v != nil && g.Marked()[i] {
			skill := s.T.T("review.skill") + " " + s.T.Number(v.Skill)
			luck := s.T.T("review.luck") + " " + s.T.Number(v.Luck)
			sheets[i].Grades = skill + text.Dot + luck
		}
	}
	boards, gap, least := Sheets(s, sheets...), s.Pick(12, 6), s.Pick(108, 68)
	chances := m.odds.Ended(Finish(g)).Chart(s.T, explain.ChanceTitle(s.T, g))
	chart := kit.Box{Fill: look.Panel, Radius: 12, PadX: 14, PadY: s.Pick(8, 4), Child: chances}
	return kit.Fit(func(r kit.Rect) kit.View {
		height := min(boards.Size(r.W).Height, r.H-gap-least)
		return kit.Column(gap, kit.Sized(0, height, boards), kit.Sized(0, min(180, r.H-gap-height), chart))
	})
}

// A Standard sets a finished game alone beside the solver's.
type Standard struct {
	words Slow[standardOf, string]
}

type standardOf struct {
	game     store.GameID
	language text.Language
}

// Words gives the player's skill, if the game has a mark, and the solver's count. They show no digit of any number.
// They are empty until they are worked out, and for a game with given rows.
func (m *Standard) Words(s *shell.Shell, g store.Game) string {
	if len(g.Clues) > 0 || len(g.Guesses) == 0 {
		return ""
	}
	t := s.T
	words, known := m.words.Get(s, standardOf{game: g.ID, language: t.Language()}, func(ctx context.Context) string {
		solvers := t.N("review.solver", len(solver.Solve(g.Rules, g.Secret, g.Guesses[0].Guess)))
		verdict := judge(ctx, g.Rules, g.Guesses)
		if verdict == nil || !g.Marked()[0] {
			return solvers
		}
		return solvers + text.Dot + t.T("review.skill") + " " + t.Number(verdict.Skill)
	})
	if !known {
		return ""
	}
	return words
}

// A Solution is a puzzle's worked solution, as a screen keeps it.
type Solution struct {
	Lamp
	steps Slow[store.GameID, []reason.Step]
}

// Card shows it. It scrolls if it has too little room.
func (w *Solution) Card(s *shell.Shell, g store.Game, open Teacher) kit.View {
	steps, _ := w.steps.Get(s, g.ID, func(context.Context) []reason.Step { return reason.Solution(g.Rules, g.Clues) })
	lines := kit.Column(6, w.Steps(s, "solution", s.Pick(kit.Detail, kit.Small), steps, open)...)
	head, scroll := kit.Head(s.T.T("puzzle.solution"), kit.Body), kit.Scroll{ID: "solution", Child: lines}
	return kit.Align(0, 0, kit.Wide(kit.Card(14, kit.Column(8, head, kit.Grow(scroll)))))
}
