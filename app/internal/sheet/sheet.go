// Package sheet writes a race's results for a spreadsheet.
package sheet

import (
	"context"
	"encoding/csv"
	"errors"
	"io"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"github.com/jeandeaual/go-locale"
	"golang.org/x/text/language"
	"golang.org/x/text/message"

	"bullpen/app/text"
	"bullpen/board/solver"
	"bullpen/net/lobby"
	"bullpen/net/race"
)

// A Dialect is how the spreadsheets of a region read a CSV file.
// Excel goes by the region, and by nothing in the file.
type Dialect struct{ separator, point rune }

// DialectOf returns a region's, given as in "es-MX". Where a comma stands in numbers, a semicolon stands between them.
func DialectOf(region string) Dialect {
	if strings.ContainsRune(message.NewPrinter(language.Make(region)).Sprintf("%.1f", 0.5), ',') {
		return Dialect{separator: ';', point: ','}
	}
	return Dialect{separator: ',', point: '.'}
}

// Local returns this computer's.
func Local() Dialect {
	region, _ := locale.GetLocale() // with none, commas
	return DialectOf(region)
}

var columns = []text.ID{
	"sheet.round", "sheet.name", "sheet.guesses", "sheet.seconds", "review.skill",
	"sheet.cracked", "sheet.place", "sheet.points", "sheet.overall", "sheet.total",
}

// Write writes a row for each player and round. It grades every game, which takes a while.
func (d Dialect) Write(ctx context.Context, to io.Writer, t *text.Catalog, results race.Results) error {
	// Without a byte order mark, Excel reads the file in the system's old code page.
	if _, err := io.WriteString(to, "\uFEFF"); err != nil {
		return err
	}
	var head []string
	for _, column := range columns {
		head = append(head, t.T(column))
	}
	rows := [][]string{head}
	for _, round := range results.Rounds {
		for _, line := range round.Lines {
			grades, err := solver.Review(ctx, results.Terms.Rules, line.Rows, func(int) {})
			if err != nil && !errors.As(err, new(*solver.Contradiction)) {
				return err
			}
			seconds, skill, cracked, place := "", "", text.ID("sheet.no"), ""
			if len(line.Rows) > 0 {
				seconds = d.decimal(line.Used.Duration().Seconds())
			}
			if len(grades) > 0 && line.Rows.Done() { // the first guesses are the easy ones
				skill = strconv.Itoa(solver.Judge(results.Terms.Rules, grades).Skill)
			}
			if line.Rows.Cracked() {
				cracked, place = "sheet.yes", strconv.Itoa(line.Place)
			}
			overall := race.StandingOf(line.Name, results.Standings)
			rows = append(rows, []string{
				strconv.Itoa(round.Number), asText(line.Name), strconv.Itoa(len(line.Rows)), seconds, skill,
				t.T(cracked), place, strconv.Itoa(line.Points),
				strconv.Itoa(overall.Place), strconv.Itoa(overall.Points),
			})
		}
	}
	w := csv.NewWriter(to)
	w.Comma, w.UseCRLF = d.separator, true
	return w.WriteAll(rows)
}

// decimal writes a number with two digits after the dialect's point.
func (d Dialect) decimal(x float64) string {
	return strings.Replace(strconv.FormatFloat(x, 'f', 2, 64), ".", string(d.point), 1)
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
