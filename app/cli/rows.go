package cli

import (
	"errors"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/unicode/norm"

	"bullpen/app/text"
	"bullpen/board"
)

// A writtenRow is a guess and what follows it, as the arguments have them.
type writtenRow struct {
	whole  string
	guess  string
	answer string // empty if there is none
}

var (
	// No count has three digits, so each such run is meant as a guess.
	guessPattern = regexp.MustCompile(`\d{3,}`)
	// rowNumber is how a list numbers its next row: "2.", "2)", "#2" or "Guess 2:".
	rowNumber = regexp.MustCompile(`(?i)(?:^|[\s,;])(?:(?:guess|try|row|ход|попытка|intento|fila)\s*)?(?:#|No\s*)?(\d{1,2})\s*[.):]?\s*$`)
	// rowLabel names a guess with no number.
	rowLabel = regexp.MustCompile(`(?i)(guess|ход|попытка|intento)\s*:?\s*(\d{3,})`)
	// lead is what stands between a guess and its answer, but for a sign that belongs to a count.
	lead   = regexp.MustCompile(`^(?:[^\pL\d\p{So}+-]|[➡➔➜])*(?:-+[\s>]+)?`)
	dashes = strings.NewReplacer("−", "-", "–", "-")
)

// splitRows finds the rows in some arguments, however a shell has cut them up. It returns
// whatever stands before the first guess too, unless that is a row's number.
func splitRows(args []string) (rows []writtenRow, stray string) {
	all := dashes.Replace(norm.NFKC.String(strings.Join(args, " ")))
	all = rowLabel.ReplaceAllString(all, " $2")
	guesses := guessPattern.FindAllStringIndex(all, -1)
	if len(guesses) == 0 {
		return nil, strings.TrimSpace(all)
	}
	stray, numbered := cutRowNumber(all[:guesses[0][0]], 1)
	for i, at := range guesses {
		rest := all[at[1]:]
		if i+1 < len(guesses) {
			rest = all[at[1]:guesses[i+1][0]]
			if numbered {
				rest, _ = cutRowNumber(rest, i+2)
			}
		}
		guess := all[at[0]:at[1]]
		answer := rest
		if !hasBothSigns(rest) {
			answer = strings.TrimLeft(rest, "+-") // one that touches the guess only joins the two
		}
		answer = strings.TrimSpace(lead.ReplaceAllString(answer, ""))
		rows = append(rows, writtenRow{whole: strings.TrimSpace(guess + rest), guess: guess, answer: answer})
	}
	if len(partsOf(stray)) == 0 {
		stray = ""
	}
	return rows, strings.TrimSpace(stray)
}

// cutRowNumber takes a row's number off the end of the text before it.
func cutRowNumber(before string, number int) (rest string, found bool) {
	m := rowNumber.FindStringSubmatchIndex(before)
	if m == nil || before[m[2]:m[3]] != strconv.Itoa(number) {
		return before, false
	}
	return before[:m[0]], true
}

// spell writes a row in its shortest form.
func spell(row board.Row) string { return string(row.Guess) + "=" + row.String() }

// writtenRows reads the arguments as rows. Without --format, the first answer shows which is meant.
func (c *call) writtenRows() ([]writtenRow, error) {
	written, stray := splitRows(c.args)
	if stray != "" {
		return nil, c.badRow("cli.bad_row", stray)
	}
	if len(written) > 0 && !slices.Contains(c.given, "format") {
		if _, marked := readMarks(written[0].answer); marked {
			c.terms.Format = board.Positions
		}
	}
	inAB := slices.ContainsFunc(written, func(w writtenRow) bool { return countsInAB(w.answer) })
	for _, w := range written {
		if inAB && c.terms.Format == board.Totals && isLoneB(w.answer) {
			return nil, c.misuse("cli.lone_b", text.With{"Word": w.whole})
		}
	}
	return written, nil
}

// row reads the row at a place, from 0.
func (c *call) row(w writtenRow, place int) (row board.Row, err error) {
	row.Guess, err = c.code(w.guess)
	if err != nil {
		return row, err
	}
	if c.terms.Format == board.Positions {
		marks, _ := readMarks(w.answer)
		if row.Answer, err = c.terms.ParseAnswer(marks); err != nil {
			return row, c.badRow("cli.bad_row", w.whole)
		}
		return row, nil
	}
	row.Answer, err = readTotals(w.answer)
	switch {
	case errors.Is(err, errLoneCount):
		return row, c.badRow("cli.lone_count", w.whole)
	case err != nil:
		return row, c.badRow("cli.bad_row", w.whole)
	case row.Bulls+row.Cows > c.terms.Digits:
		return row, complaint{c.impossible(w.whole, place), exitUsage}
	}
	return row, nil
}

func (c *call) badRow(why text.ID, word string) error {
	example := c.terms.Score(board.Code("42710")[:c.terms.Digits], board.Code("12345")[:c.terms.Digits])
	return c.misuse(why, text.With{"Word": word, "Example": spell(example)})
}

func (c *call) impossible(word string, row int) string {
	return c.t.T("cli.impossible", text.With{"Word": word, "Rows": c.t.Rows([]int{row})})
}

// playedRows reads the arguments as a game against a secret. A row needs no answer, and one that has it must be right.
func (c *call) playedRows(secret board.Code) (rows []board.Row, err error) {
	written, err := c.writtenRows()
	if err != nil {
		return nil, err
	}
	if len(written) == 0 {
		return nil, c.misuse("cli.too_few", text.With{"Command": "review"})
	}
	for i, w := range written {
		guess, err := c.code(w.guess)
		if err != nil {
			return nil, err
		}
		rows = append(rows, c.terms.Score(secret, guess))
		if w.answer == "" {
			continue
		}
		given, err := c.row(w, i)
		if err != nil {
			return nil, err
		}
		if given != rows[i] {
			return nil, complaint{c.t.T("cli.other_answer", text.With{"Word": w.whole, "Row": spell(rows[i])}), exitFailure}
		}
	}
	return rows, nil
}
