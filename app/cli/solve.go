package cli

import (
	"context"
	"errors"
	"maps"
	"slices"
	"strings"

	"bullpen/app/text"
	"bullpen/board"
	"bullpen/board/solver"
)

type solveJSON struct {
	Candidates int          `json:"candidates"`
	Best       board.Code   `json:"best"`
	Optimal    bool         `json:"optimal"`
	Remaining  []board.Code `json:"remaining,omitempty"`
}

func (c *call) solve(context.Context) error {
	written, err := c.writtenRows()
	if err != nil {
		return err
	}
	rows := make([]board.Row, len(written))
	for i, w := range written {
		if rows[i], err = c.row(w, i); err != nil {
			return err
		}
	}
	advice, err := solver.Advise(c.terms.Rules, rows)
	if clash, ok := errors.AsType[*solver.Contradiction](err); ok {
		var given []string
		for _, i := range clash.Rows {
			given = append(given, written[i].whole)
		}
		if len(given) == 1 {
			return complaint{c.impossible(given[0], clash.Rows[0]), exitFailure}
		}
		return complaint{c.t.T("cli.contradiction", text.With{"Rows": c.t.Rows(clash.Rows), "Given": strings.Join(given, ", ")}), exitFailure}
	}
	remaining := solver.Remaining(c.terms.Rules, rows)
	switch {
	case c.tree:
		return c.printTree(rows)
	case c.json:
		return printJSON(c, solveJSON{advice.Candidates, advice.Guess, advice.Optimal, remaining})
	case remaining != nil:
		return c.print(c.t.N("solo.possible", advice.Candidates) + ". " + c.t.Advice(advice) + "\n" + c.t.Remaining(remaining))
	}
	return c.print(c.t.N("solo.possible", advice.Candidates) + ". " + c.t.Advice(advice))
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
