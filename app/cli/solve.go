package cli

import (
	"context"
	"errors"
	"maps"
	"regexp"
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

func (c *call) impossible(word string, row int) string {
	return c.t.T("cli.impossible", text.With{"Word": word, "Rows": c.t.Rows([]int{row})})
}

// spell writes a row as rows reads it.
func spell(row board.Row) string { return string(row.Guess) + "=" + row.String() }

var colon = regexp.MustCompile(`^(\d{4,5}):`)

// pairUp joins each guess to an answer that follows it after a colon, or as a word of its own.
func pairUp(words []string) (paired []string) {
	for _, word := range words {
		last := len(paired) - 1
		word = colon.ReplaceAllString(word, "$1=")
		if last >= 0 && !strings.Contains(paired[last]+word, "=") && strings.Trim(word, "0123456789") != "" {
			paired[last] += "=" + word
		} else {
			paired = append(paired, word)
		}
	}
	return paired
}

// rows reads arguments such as 1234=1b2c. Without --format, the first answer shows which is meant.
func (c *call) rows() (rows []board.Row, err error) {
	c.args = pairUp(c.args)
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
		if totals, ok := readTotals(spelled); ok && c.terms.Format == board.Totals {
			if totals.Bulls+totals.Cows > c.terms.Digits {
				return nil, complaint{c.impossible(word, i), exitUsage}
			}
			spelled = totals.String()
		}
		row.Answer, err = c.terms.ParseAnswer(spelled)
		if err != nil {
			example := c.terms.Score(board.Code("42710")[:c.terms.Digits], board.Code("12345")[:c.terms.Digits])
			return nil, c.misuse("cli.bad_row", text.With{"Word": word, "Example": spell(example)})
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
