package cli

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"bullpen/app/text"
	"bullpen/board"
	"bullpen/board/solver"
)

type reviewJSON struct {
	Rows []gradeJSON `json:"rows"`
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
}

type deductionJSON struct {
	Claim solver.Claim `json:"claim"`
	Digit int          `json:"digit"`
	Place int          `json:"place,omitempty"`
	Rows  []int        `json:"rows"`
}

func newGradeJSON(g solver.Grade) gradeJSON {
	j := gradeJSON{g.Row, g.Before, g.After, g.Best.Guess, g.Best.Optimal, g.Skill, g.Luck, g.RuledOutBy + 1, g.Remaining, nil}
	for _, d := range g.Deductions {
		dj := deductionJSON{Claim: d.Claim, Digit: int(d.Digit)}
		if d.Claim == solver.At || d.Claim == solver.NotAt {
			dj.Place = d.Place + 1
		}
		for _, row := range d.Rows {
			dj.Rows = append(dj.Rows, row+1)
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
	var rows []board.Row
	for _, word := range c.args {
		guess, err := c.code(word)
		if err != nil {
			return err
		}
		rows = append(rows, c.terms.Score(secret, guess))
	}
	grades, err := solver.Review(ctx, c.terms.Rules, rows, func(int) {})
	if err != nil {
		return err
	}
	var (
		report reviewJSON
		lines  []string
	)
	for i, g := range grades {
		report.Rows = append(report.Rows, newGradeJSON(g))
		lines = append(lines, fmt.Sprintf("%2d. %s  %s  %s > %s  %s %d, %s %d", i+1, g.Guess, g.Answer, c.t.Number(g.Before), c.t.Number(g.After),
			c.t.T("review.skill"), g.Skill, c.t.T("review.luck"), g.Luck))
		for _, remark := range c.t.Remarks(g) {
			lines = append(lines, "    "+remark.Words)
		}
	}
	if c.json {
		return printJSON(c, report)
	}
	return c.print(strings.Join(lines, "\n"))
}

type solveJSON struct {
	Candidates int        `json:"candidates"`
	Best       board.Code `json:"best"`
	Optimal    bool       `json:"optimal"`
}

func (c *call) solve(context.Context) error {
	rows, err := c.rows()
	if err != nil {
		return err
	}
	advice, err := solver.Advise(c.terms.Rules, rows)
	if clash, ok := errors.AsType[*solver.Contradiction](err); ok {
		var given []string
		for _, i := range clash.Rows {
			given = append(given, c.args[i])
		}
		return complaint{c.t.T("cli.contradiction", text.With{"Rows": c.t.Rows(clash.Rows), "Given": strings.Join(given, ", ")}), exitFailure}
	}
	switch {
	case c.tree:
		return c.printTree(rows)
	case c.json:
		return printJSON(c, solveJSON{advice.Candidates, advice.Guess, advice.Optimal})
	}
	return c.print(c.t.N("solo.possible", advice.Candidates) + ". " + c.t.Advice(advice))
}

// rows reads arguments such as 1234=1b2c. Without --format, the first answer shows which is meant.
func (c *call) rows() (rows []board.Row, err error) {
	for i, word := range c.args {
		guess, spelled, _ := strings.Cut(word, "=")
		if i == 0 && !slices.Contains(c.given, "format") && spelled != "" && strings.Trim(strings.ToUpper(spelled), "EPA") == "" {
			c.terms.Format = board.Positions
		}
		var row board.Row
		row.Guess, err = c.code(guess)
		if err != nil {
			return nil, err
		}
		row.Answer, err = c.terms.ParseAnswer(spelled)
		if err != nil {
			example := c.terms.Score(board.Code("42710")[:c.terms.Digits], board.Code("12345")[:c.terms.Digits])
			return nil, c.misuse("cli.bad_row", text.With{"Word": word, "Example": string(example.Guess) + "=" + example.String()})
		}
		rows = append(rows, row)
	}
	return rows, nil
}

func (c *call) printTree(rows []board.Row) error {
	tree, err := solver.Strategy(c.terms.Rules, rows)
	if err != nil {
		return err
	}
	if c.json {
		return printJSON(c, tree)
	}
	var lines []string
	var walk func(t *solver.Tree, lead string, depth int)
	walk = func(t *solver.Tree, lead string, depth int) {
		lines = append(lines, strings.Repeat("  ", depth)+lead+string(t.Guess))
		for _, answer := range slices.Sorted(maps.Keys(t.Next)) {
			walk(t.Next[answer], answer+": ", depth+1)
		}
	}
	walk(tree, "", 0)
	return c.print(strings.Join(lines, "\n"))
}
