package race

import (
	"errors"
	"slices"
	"strings"

	"bullpen/board"
)

// Rows are one player's guesses in a round. As text they are "1234=1b2c 5678=0b0c",
// which keeps the record of a full room small.
type Rows []board.Row

// Cracked reports whether the last is the secret.
func (rows Rows) Cracked() bool { return len(rows) > 0 && rows[len(rows)-1].Cracked() }

// Done reports whether no guess can follow.
func (rows Rows) Done() bool { return rows.Cracked() || len(rows) >= MaxGuesses }

// MarshalText implements encoding.TextMarshaler.
func (rows Rows) MarshalText() ([]byte, error) {
	words := make([]string, len(rows))
	for i, row := range rows {
		words[i] = string(row.Guess) + "=" + row.String()
	}
	return []byte(strings.Join(words, " ")), nil
}

var errRows = errors.New("not the rows of a round")

// UnmarshalText implements encoding.TextUnmarshaler. Whether they suit a race's rules is for Legal to say.
func (rows *Rows) UnmarshalText(text []byte) error {
	*rows = nil
	for word := range strings.FieldsSeq(string(text)) {
		guess, spelling, _ := strings.Cut(word, "=")
		rules := board.Rules{Digits: len(guess), Repeats: true, Format: board.Positions}
		if strings.ContainsAny(spelling, "012345") {
			rules.Format = board.Totals
		}
		answer, err := rules.ParseAnswer(spelling)
		if err != nil || rules.Validate() != nil || rules.Check(board.Code(guess)) != nil || rows.Done() {
			return errRows
		}
		*rows = append(*rows, board.Row{Guess: board.Code(guess), Answer: answer})
	}
	return nil
}

// Legal reports whether each guess and answer has the form that some rules ask for.
func (rows Rows) Legal(rules board.Rules) bool {
	return !slices.ContainsFunc(rows, func(row board.Row) bool {
		return rules.Check(row.Guess) != nil || (row.Marks != "") != (rules.Format == board.Positions)
	})
}
