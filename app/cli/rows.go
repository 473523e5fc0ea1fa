package cli

import (
	"regexp"
	"strconv"
	"strings"

	"golang.org/x/text/unicode/norm"

	"bullpen/board"
)

// A writtenRow is a guess and what follows it, as the arguments have them.
type writtenRow struct {
	whole  string
	guess  string
	answer string // empty if there is none
}

// rowWord is what a list may call a row, before its number.
const rowWord = `(?:(?:guess|try|row|ход|попытка|intento|fila)\s*)`

var (
	// No count has three digits, so each such run is meant as a guess.
	guessPattern = regexp.MustCompile(`\d{3,}`)
	// rowNumber is how a list numbers its next row: "2.", "2)", "#2" or "Guess 2:".
	rowNumber = regexp.MustCompile(`(?i)(?:^|[\s,;])` + rowWord + `?(?:#|No\s*)?(\d{1,2})\s*[.):]?\s*$`)
	// rowLabel names a guess with no number.
	rowLabel = regexp.MustCompile(`(?i)(guess|ход|попытка|intento)\s*:?\s*(\d{3,})`)
	// separator is what stands between a guess and its answer, but for a sign that belongs to a count.
	separator = regexp.MustCompile(`^(?:[^\pL\d\p{So}+-]|[➡➔➜])*(?:-+[\s>]+)?`)
	dashes    = strings.NewReplacer("−", "-", "–", "-")
)

// splitRows finds the rows in some arguments, however a shell has cut them up. It returns
// whatever stands before the first guess too, unless that is a row's number.
func splitRows(args []string) (rows []writtenRow, stray string) {
	all := dashes.Replace(norm.NFKC.String(pasted(args)))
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
		answer = strings.TrimSpace(separator.ReplaceAllString(answer, ""))
		rows = append(rows, writtenRow{whole: strings.TrimSpace(guess + rest), guess: guess, answer: answer})
	}
	if len(partsOf(stray)) == 0 {
		stray = ""
	}
	return rows, strings.TrimSpace(stray)
}

// cutRowNumber takes a row's number off the end of the text before it.
func cutRowNumber(before string, number int) (rest string, found bool) {
	m := rowNumber.FindStringSubmatch(before)
	if m == nil || m[1] != strconv.Itoa(number) {
		return before, false
	}
	return strings.TrimSuffix(before, m[0]), true
}

// spell writes a row in its shortest form.
func spell(row board.Row) string { return string(row.Guess) + "=" + row.String() }
