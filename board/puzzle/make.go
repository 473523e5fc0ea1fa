package puzzle

import (
	"math/rand/v2"
	"slices"

	"bullpen/board"
	"bullpen/board/reason"
	"bullpen/board/solver"
)

const (
	fewestRows, mostRows = 2, 6
	// patience is how many rows are drawn before they are all put aside.
	patience = 12
)

// Make makes a puzzle. A link holds only the name, so what this returns for a name must never change.
func (n Name) Make() Puzzle {
	m := maker{Name: n, random: rand.New(rand.NewPCG(n.body(), 0))} //nolint:gosec // a puzzle is meant to be repeatable
	for {
		p := Puzzle{Secret: n.Rules.Random(m.random)}
		p.Rows = m.trim(m.draw(p.Secret))
		if len(p.Rows) >= fewestRows && len(p.Rows) <= mostRows && m.isAtLevel(p.Rows) {
			return p
		}
	}
}

type maker struct {
	Name
	random *rand.Rand
}

func (m maker) single(rows []board.Row) bool { return solver.Counts(m.Rules, rows)[len(rows)] == 1 }

// draw returns rows that only the secret fits, or none.
func (m maker) draw(secret board.Code) (rows []board.Row) {
	for len(rows) < patience {
		rows = append(rows, m.row(secret))
	}
	if enough := slices.Index(solver.Counts(m.Rules, rows), 1); enough >= 0 {
		return rows[:enough]
	}
	return nil
}

// row draws one that does not give the secret away, and that suits the level. By totals, rows with
// only bulls or only cows are the ones that need no case. By position, bulls spare an elimination.
func (m maker) row(secret board.Code) board.Row {
	plain := m.Level != Hard && m.Rules.Format == board.Totals && m.random.IntN(4) > 0
	fewestBulls := 0
	if m.Level == Easy && m.Rules.Format == board.Positions {
		fewestBulls = 1
	}
	for {
		row := m.Rules.Score(secret, m.Rules.Random(m.random))
		bullsSuit := row.Bulls >= fewestBulls && row.Bulls <= m.Rules.Digits-2
		mixed := row.Bulls > 0 && row.Cows > 0
		if bullsSuit && (!plain || !mixed) {
			return row
		}
	}
}

// trim drops each row that the others make idle.
func (m maker) trim(rows []board.Row) []board.Row {
	for i := len(rows) - 2; i >= 0; i-- { // the last was needed
		if fewer := slices.Delete(slices.Clone(rows), i, i+1); m.single(fewer) {
			rows = fewer
		}
	}
	return rows
}

func (m maker) isAtLevel(rows []board.Row) bool {
	solution, direct := reason.DirectSolution(m.Rules, rows)
	if !direct && m.Level == Hard {
		solution = reason.Solution(m.Rules, rows)
	}
	return solution != nil && levelOf(m.Rules.Format, solution) == m.Level
}
