// Package marks reads the list of a class, and sums up its races.
package marks

import (
	"encoding/csv"
	"errors"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"bullpen/net/lobby"
	"bullpen/net/race"
	"bullpen/net/seats"
)

// MaxList is the longest list that is read, in bytes.
const MaxList = 64 << 10

// The reasons for which a list is refused.
var (
	ErrNoPupils   = errors.New("the list has no name")
	ErrManyPupils = errors.New("the list has more names than a race has seats")
)

// numbering is what stands before a name in a numbered list, or one with bullets.
var numbering = regexp.MustCompile(`^\s*(?:\d+\s*[.)]\s*|[-–•*]\s+)`)

// ReadList returns the names of a list that was typed, or pasted from a spreadsheet: one to a line, or all on one
// line, or in one row. Of a row it takes the first two cells that have a word, and it skips a row of headings.
// Names that look alike are numbered.
func ReadList(list string) (pupils []lobby.Name, err error) {
	if len(list) > MaxList {
		return nil, ErrManyPupils
	}
	var taken []seats.Looks
	for i, row := range withoutSharedColumns(rowsOf(list)) {
		words := slices.DeleteFunc(row, func(cell string) bool { return !isName(cell, len(row)) })
		name := lobby.CleanName(numbering.ReplaceAllString(strings.Join(words[:min(2, len(words))], " "), ""))
		if name == "" || i == 0 && slices.ContainsFunc(words, isHeading) {
			continue
		}
		if len(pupils) == race.MaxPlayers {
			return nil, ErrManyPupils
		}
		name = seats.Numbered(name, taken)
		pupils, taken = append(pupils, name), append(taken, seats.LooksOf(name))
	}
	if len(pupils) == 0 {
		return nil, ErrNoPupils
	}
	return pupils, nil
}

// headings are words that stand over a column of names, in any of the three languages.
var headings = strings.Fields(`name names surname firstname lastname pupil pupils student students
	nombre nombres apellido apellidos alumno alumna alumnos estudiante estudiantes
	имя фамилия фио ученик ученики учащийся учащиеся обучающийся`)

func isHeading(cell string) bool {
	letters := strings.ReplaceAll(strings.ToLower(cell), ".", "")
	words := strings.FieldsFunc(letters, func(r rune) bool { return !unicode.IsLetter(r) })
	numbered := strings.ContainsFunc(cell, unicode.IsDigit) // as "Student 1" is
	return !numbered && slices.ContainsFunc(words, func(word string) bool { return slices.Contains(headings, word) })
}

// isName leaves out a row's numbers, dates, single letters and addresses. A cell that stands alone is a name.
func isName(cell string, cells int) bool {
	letters := []rune(strings.TrimFunc(cell, func(r rune) bool { return !unicode.IsLetter(r) }))
	isInitial := strings.HasSuffix(cell, ".")
	isWord := len(letters) > 1 || len(letters) == 1 && (unicode.Is(unicode.Han, letters[0]) || isInitial)
	return cells == 1 || isWord && !strings.Contains(cell, "@")
}

// rowsOf splits a list into its rows and their cells, and leaves out the empty rows.
func rowsOf(list string) (rows [][]string) {
	list = strings.NewReplacer("\r\n", "\n", "\r", "\n", "\uFEFF", "").Replace(list)
	switch line := strings.TrimSpace(list); {
	case strings.Contains(line, "\n"):
	case strings.Count(line, "\t") > 1:
		list = strings.ReplaceAll(line, "\t", "\n")
	default:
		list = strings.NewReplacer(",", "\n", ";", "\n").Replace(line)
	}
	for line := range strings.Lines(list) {
		if strings.TrimSpace(line) == "" {
			continue
		}
		reader := csv.NewReader(strings.NewReader(line)) // a line at a time, so that a stray quote takes no other
		reader.Comma, reader.LazyQuotes = '\t', true
		if row, err := reader.Read(); err == nil {
			rows = append(rows, row)
		}
	}
	return rows
}

// withoutSharedColumns empties those that are the same in every row below the first, as the class's own name is.
func withoutSharedColumns(rows [][]string) [][]string {
	const fewest = 4 // fewer could be of one family
	if len(rows) < fewest || len(rows[1]) < 2 {
		return rows
	}
	for column, cell := range slices.Clone(rows[1]) {
		differs := func(row []string) bool { return column >= len(row) || row[column] != cell }
		if slices.ContainsFunc(rows[2:], differs) {
			continue
		}
		for _, row := range rows {
			if column < len(row) {
				row[column] = ""
			}
		}
	}
	return rows
}
