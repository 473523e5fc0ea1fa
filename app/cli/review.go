package cli

import (
	"context"
	"fmt"
	"slices"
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

// Rows and places count from 1 in all that is printed.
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

func fromOne(rows []int) (numbers []int) {
	for _, row := range rows {
		numbers = append(numbers, row+1)
	}
	return numbers
}

func (c *call) gradeJSON(g solver.Grade, steps []reason.Step, afterWin bool) gradeJSON {
	j := gradeJSON{
		Row: g.Row, Before: g.Before, After: g.After, Best: g.Best.Guess, Optimal: g.Best.Optimal, Skill: g.Skill, Luck: g.Luck,
		RuledOutBy: g.RuledOutBy + 1, Remaining: g.Remaining, Exact: g.Exact, Probe: g.Probe(), AfterWin: afterWin,
		Outlook: outlookJSON(g.Outlook), BestOutlook: outlookJSON(g.BestOutlook),
	}
	for _, s := range steps {
		var words []string
		for _, remark := range c.t.Step(s) {
			words = append(words, remark.Words)
		}
		j.Steps = append(j.Steps, stepJSON{s.Kind, fromOne(s.Rows()), strings.Join(words, " ")})
	}
	for _, d := range g.Deductions {
		dj := deductionJSON{Claim: d.Claim, Digit: int(d.Digit), Rows: fromOne(d.Rows)}
		if d.Claim == solver.At || d.Claim == solver.NotAt {
			dj.Place = d.Place + 1
		}
		j.Deductions = append(j.Deductions, dj)
	}
	return j
}

func (c *call) review(ctx context.Context) error {
	if c.secret == "" {
		return c.misuse("cli.needs_secret")
	}
	secret, err := c.code(string(c.secret))
	if err != nil {
		return err
	}
	rows, err := c.playedRows(secret)
	if err != nil {
		return err
	}
	grades, err := solver.Review(ctx, c.terms.Rules, rows, func(int) {})
	if err != nil {
		return err
	}
	var (
		verdict = solver.Judge(c.terms.Rules, grades)
		steps   = reason.Game(c.terms.Rules, rows)
		report  = reviewJSON{Skill: verdict.Skill, Luck: verdict.Luck, Solver: solver.Solve(c.terms.Rules, secret, rows[0].Guess), Mattered: verdict.Row + 1}
		lines   = []string{
			c.meters(verdict.Skill, verdict.Luck), c.t.Par(report.Solver), c.t.Turn(verdict.Turn, verdict.Row, rows[verdict.Row].Guess).Words, "",
		}
	)
	for i, g := range grades {
		afterWin := slices.ContainsFunc(rows[:i], board.Row.Cracked)
		report.Rows = append(report.Rows, c.gradeJSON(g, steps[i], afterWin))
		lines = append(lines, fmt.Sprintf("%2d. %s  %s", i+1, g.Guess, g.Answer))
		if afterWin {
			lines = append(lines, indent+c.t.T("coach.after_win"))
			continue
		}
		lines[len(lines)-1] += fmt.Sprintf("  %s > %s  %s", c.t.Number(g.Before), c.t.Number(g.After), c.meters(g.Skill, g.Luck))
		lines = append(lines, c.remarks(g, steps[i])...)
	}
	if !board.Tried(rows, secret) {
		lines = append(lines, "", c.t.T("cli.unsolved"))
	}
	if c.json {
		return printJSON(c, report)
	}
	return c.print(strings.Join(lines, "\n"))
}

const indent = "    "

func (c *call) meters(skill, luck int) string {
	return fmt.Sprintf("%s %d, %s %d", c.t.T("review.skill"), skill, c.t.T("review.luck"), luck)
}

func (c *call) remarks(g solver.Grade, steps []reason.Step) (lines []string) {
	remarks := c.t.Judgement(g)
	if g.Better() {
		remarks = append(remarks, text.Remark{Words: c.t.Outlook(g.Best.Guess, g.BestOutlook), Within: true}, text.Remark{Words: c.t.Outlook(g.Guess, g.Outlook), Within: true})
	}
	remarks = append(remarks, c.t.Steps(steps)...)
	if g.Remaining != nil {
		remarks = append(remarks, text.Remark{Words: c.t.Remaining(g.Remaining)})
	}
	for _, r := range remarks {
		if r.Within {
			r.Words = "  " + r.Words
		}
		lines = append(lines, indent+r.Words)
	}
	return lines
}
