package sheet

import (
	"context"
	"encoding/csv"
	"io"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"bullpen/app/text"
	"bullpen/net/lobby"
	"bullpen/net/race"
)

// WriteCSV writes a row for each player and round of a race.
func WriteCSV(ctx context.Context, to io.Writer, t *text.Catalog, results race.Results) error {
	entries, err := entriesOf(ctx, results)
	if err != nil {
		return err
	}
	// Without a byte order mark, Excel reads the file in the system's old code page.
	if _, err := io.WriteString(to, "\uFEFF"); err != nil {
		return err
	}
	rows := [][]string{spell(headings(t, columns...))}
	for _, e := range entries {
		rows = append(rows, spell(e.cells(t)))
	}
	w := csv.NewWriter(to)
	w.UseCRLF = true
	return w.WriteAll(rows)
}

func spell(cells []cell) []string {
	fields := make([]string, len(cells))
	for i, c := range cells {
		switch c.form {
		case asName:
			fields[i] = asText(lobby.Name(c.words))
		case asWhole:
			fields[i] = strconv.Itoa(int(c.number))
		case asDecimal:
			fields[i] = strconv.FormatFloat(c.number, 'f', 2, 64)
		default:
			fields[i] = c.words
		}
	}
	return fields
}

// asText puts an apostrophe before whatever a spreadsheet could take for a formula, a number or a truth value.
func asText(name lobby.Name) string {
	// A program of another region starts a new cell after the other separator.
	cell := innerFormula().ReplaceAllString(string(name), "$1'$2")
	first, _ := utf8.DecodeRuneInString(cell)
	if !unicode.IsLetter(first) || slices.Contains(truthValues, strings.ToLower(cell)) {
		return "'" + cell
	}
	return cell
}

var truthValues = []string{"true", "false", "истина", "ложь", "verdadero", "falso"}

var innerFormula = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`([;,][" ]*)([=+\-@])`) })
