package cli

import (
	"strings"

	"bullpen/app/text"
	"bullpen/board"
	"bullpen/board/reason"
	"bullpen/board/solver"
)

type reviewJSON struct {
	Rows     []gradeJSON `json:"rows"`
	Skill    int         `json:"skill"`
	Luck     int         `json:"luck"`
	Solver   []board.Row `json:"solver"`
	Mattered int         `json:"mattered"`
}

// A gradeJSON is one row of a review. Its rows and places count from 1.
type gradeJSON struct {
	board.Row
	Before     int             `json:"before"`
	After      int             `json:"after"`
	Best       board.Code      `json:"best"`
	Optimal    bool            `json:"optimal"`
	Skill      int             `json:"skill"`
	Luck       int             `json:"luck"`
	RuledOutBy int             `json:"ruled_out_by,omitempty"`
	Remaining  []board.Code    `json:"remaining,omitempty"`
	Deductions []deductionJSON `json:"deductions,omitempty"`

	Exact       bool        `json:"exact"`
	Probe       bool        `json:"probe,omitempty"`
	AfterWin    bool        `json:"after_win,omitempty"`
	Outlook     outlookJSON `json:"outlook"`
	BestOutlook outlookJSON `json:"best_outlook"`
	Steps       []stepJSON  `json:"steps,omitempty"`
}

type outlookJSON struct {
	Average float64 `json:"average"`
	Worst   int     `json:"worst"`
	Guesses float64 `json:"guesses,omitempty"`
}

type stepJSON struct {
	Kind  reason.Kind `json:"kind"`
	Rows  []int       `json:"rows,omitempty"`
	Words string      `json:"words"`
}

type deductionJSON struct {
	Claim solver.Claim `json:"claim"`
	Digit int          `json:"digit"`
	Place int          `json:"place,omitempty"`
	Rows  []int        `json:"rows"`
}

// fromOne turns the indexes of rows into their numbers.
func fromOne(rows []int) (numbers []int) {
	for _, row := range rows {
		numbers = append(numbers, row+1)
	}
	return numbers
}

func newGradeJSON(t *text.Catalog, g gradedRow) gradeJSON {
	grade := gradeJSON{
		Row:         g.Row,
		Before:      g.Before,
		After:       g.After,
		Best:        g.Best.Guess,
		Optimal:     g.Best.Optimal,
		Skill:       g.Skill,
		Luck:        g.Luck,
		RuledOutBy:  g.RuledOutBy + 1,
		Remaining:   g.Remaining,
		Exact:       g.Exact,
		Probe:       g.Probe(),
		AfterWin:    g.afterWin,
		Outlook:     outlookJSON(g.Outlook),
		BestOutlook: outlookJSON(g.BestOutlook),
	}
	for _, s := range g.steps {
		var words []string
		for _, remark := range t.Step(s) {
			words = append(words, remark.Words)
		}
		step := stepJSON{Kind: s.Kind, Rows: fromOne(s.Rows()), Words: strings.Join(words, " ")}
		grade.Steps = append(grade.Steps, step)
	}
	for _, d := range g.Deductions {
		deduction := deductionJSON{Claim: d.Claim, Digit: int(d.Digit), Rows: fromOne(d.Rows)}
		if d.Claim == solver.At || d.Claim == solver.NotAt {
			deduction.Place = d.Place + 1
		}
		grade.Deductions = append(grade.Deductions, deduction)
	}
	return grade
}
