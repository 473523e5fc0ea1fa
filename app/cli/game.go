package cli

import (
	"errors"
	"slices"
	"strconv"
	"strings"

	"bullpen/app/explain"
	"bullpen/app/text"
	"bullpen/board"
)

// readCode reads an argument that must be a legal secret or guess.
func readCode(t *text.Catalog, rules rulesOptions, word string) (board.Code, error) {
	err := rules.Check(board.Code(word))
	if err == nil {
		return board.Code(word), nil
	}
	words := word + ": " + explain.Code(t, rules.Rules, err)
	switch {
	case errors.Is(err, board.ErrLength) && slices.Contains(rules.lengths, len(word)):
		words += " " + t.T("cli.try_flag", text.With{"Flag": "--digits " + strconv.Itoa(len(word))})
	case errors.Is(err, board.ErrRepeat):
		words += " " + t.T("cli.try_flag", text.With{"Flag": "--repeats"})
	}
	return "", misuse(words)
}

// A writtenGame is the rows that solve or review was given, and the rules by which they are read.
type writtenGame struct {
	t     *text.Catalog
	rules rulesOptions
	rows  []writtenRow
}

// readGame finds the rows in the arguments. Without --format, the first answer shows which is meant.
func readGame(t *text.Catalog, options rulesOptions, args []string) (writtenGame, error) {
	rows, stray := splitRows(args)
	g := writtenGame{t: t, rules: options, rows: rows}
	if stray != "" {
		return g, g.badRow("cli.bad_row", stray)
	}
	if len(rows) > 0 && !options.formatGiven {
		if _, marked := readMarks(rows[0].answer); marked {
			g.rules.Format = board.Positions
		}
	}
	hasRowInAB := slices.ContainsFunc(rows, func(w writtenRow) bool { return countsInAB(w.answer) })
	if hasRowInAB && g.rules.Format == board.Totals {
		for _, w := range rows {
			if isLoneB(w.answer) {
				return g, misuse(t.T("cli.lone_b", text.With{"Word": w.whole}))
			}
		}
	}
	return g, nil
}

// answeredRows reads every row with its answer.
func (g writtenGame) answeredRows() ([]board.Row, error) {
	rows := make([]board.Row, len(g.rows))
	for i := range g.rows {
		row, err := g.answeredRow(i)
		if err != nil {
			return nil, err
		}
		rows[i] = row
	}
	return rows, nil
}

// answeredRow reads the row at an index, from 0.
func (g writtenGame) answeredRow(i int) (row board.Row, err error) {
	w := g.rows[i]
	row.Guess, err = readCode(g.t, g.rules, w.guess)
	if err != nil {
		return row, err
	}
	if g.rules.Format == board.Positions {
		marks, _ := readMarks(w.answer)
		row.Answer, err = g.rules.ParseAnswer(marks)
	} else {
		row.Answer, err = readTotals(w.answer)
	}
	switch {
	case errors.Is(err, errLoneCount):
		return row, g.badRow("cli.lone_count", w.whole)
	case err != nil:
		return row, g.badRow("cli.bad_row", w.whole)
	case row.Bulls+row.Cows > g.rules.Digits:
		return row, misuse(g.contradiction([]int{i}))
	}
	return row, nil
}

// rowsAgainst scores each guess against a secret. A row needs no answer, and one that has it must be right.
func (g writtenGame) rowsAgainst(secret board.Code) (rows []board.Row, err error) {
	for i, w := range g.rows {
		guess, err := readCode(g.t, g.rules, w.guess)
		if err != nil {
			return nil, err
		}
		scored := g.rules.Score(secret, guess)
		rows = append(rows, scored)
		if w.answer == "" {
			continue
		}
		given, err := g.answeredRow(i)
		if err != nil {
			return nil, err
		}
		if given != scored {
			return nil, failure(g.t.T("cli.other_answer", text.With{"Word": w.whole, "Row": spell(scored)}))
		}
	}
	return rows, nil
}

// badRow refuses what is not a row, and shows one that fits the rules.
func (g writtenGame) badRow(why text.ID, word string) error {
	secret, guess := board.Code("42710"), board.Code("12345")
	example := g.rules.Score(secret[:g.rules.Digits], guess[:g.rules.Digits])
	return misuse(g.t.T(why, text.With{"Word": word, "Example": spell(example)}))
}

// contradiction says that no number fits the rows at some indexes, from 0.
func (g writtenGame) contradiction(indexes []int) string {
	var given []string
	for _, i := range indexes {
		given = append(given, g.rows[i].whole)
	}
	if len(given) == 1 {
		return g.t.T("cli.impossible", text.With{"Word": given[0], "Rows": g.t.Rows(indexes)})
	}
	return g.t.T("cli.contradiction", text.With{"Rows": g.t.Rows(indexes), "Given": strings.Join(given, ", ")})
}
