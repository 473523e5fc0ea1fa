// Package sheet writes the results of races for a spreadsheet.
package sheet

import (
	"context"
	"errors"
	"time"

	"bullpen/app/text"
	"bullpen/board/solver"
	"bullpen/net/lobby"
	"bullpen/net/race"
)

// An entry is one player's round, graded.
type entry struct {
	race.Line

	round   int
	overall race.Standing
	skill   int
	graded  bool // only a round that was played to its end is, since the first guesses are the easy ones
}

// entriesOf grades every game of a race, which takes a while.
func entriesOf(ctx context.Context, results race.Results) (entries []entry, err error) {
	for _, round := range results.Rounds {
		for _, line := range round.Lines {
			line.Secret = round.SecretOf(line)
			e := entry{Line: line, round: round.Number, overall: race.StandingOf(line.Name, results.Standings)}
			if line.Rows.Done() {
				rules := line.Aid.Rules(results.Terms.Rules)
				grades, err := solver.Review(ctx, rules, line.Rows, func(int) {})
				if err != nil && !errors.As(err, new(*solver.Contradiction)) {
					return nil, err
				}
				if e.graded = len(grades) > 0; e.graded {
					e.skill = solver.Judge(rules, grades).Skill
				}
			}
			entries = append(entries, e)
		}
	}
	return entries, nil
}

var columns = []text.ID{
	"sheet.round", "sheet.name", "sheet.guesses", "sheet.seconds", "review.skill",
	"sheet.cracked", "sheet.place", "sheet.points", "sheet.overall", "sheet.total",
}

// A cell is words, a number or a date. The zero one is empty.
type cell struct {
	form   form
	words  string
	number float64
	date   time.Time
}

// A form is how a cell is shown.
type form int

const (
	empty form = iota
	asWords
	asName
	asWhole
	asDecimal
	asDate
)

func words(s string) cell { return cell{form: asWords, words: s} }

func named(name lobby.Name) cell { return cell{form: asName, words: string(name)} }

func whole(n int) cell { return cell{form: asWhole, number: float64(n)} }

func decimal(x float64) cell { return cell{form: asDecimal, number: x} }

func dated(at time.Time) cell { return cell{form: asDate, date: at.Local().Truncate(time.Minute)} }

func (c cell) when(shown bool) cell {
	if !shown {
		return cell{}
	}
	return c
}

func headings(t *text.Catalog, ids ...text.ID) (cells []cell) {
	for _, id := range ids {
		cells = append(cells, words(t.T(id)))
	}
	return cells
}

// cells has one for each of the columns.
func (e entry) cells(t *text.Catalog) []cell {
	cracked := text.ID("sheet.no")
	if e.Rows.Cracked() {
		cracked = "sheet.yes"
	}
	return []cell{
		whole(e.round), named(e.Name), whole(len(e.Rows)), decimal(e.Used.Duration().Seconds()).when(len(e.Rows) > 0),
		whole(e.skill).when(e.graded), words(t.T(cracked)), whole(e.Place).when(e.Rows.Cracked()), whole(e.Points),
		whole(e.overall.Place), whole(e.overall.Points),
	}
}
