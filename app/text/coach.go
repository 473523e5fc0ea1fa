package text

import (
	"strconv"
	"strings"

	"bullpen/board"
	"bullpen/board/solver"
)

// A Remark is a sentence about a guess, with the rows that it rests on, from 0.
type Remark struct {
	Words string
	Rows  []int
	// Within says that it holds only inside a case that is being tried.
	Within bool
}

// Rows names some rows, given from 0: "row 2", or "rows 1, 2 and 4".
func (c *Catalog) Rows(rows []int) string {
	if len(rows) == 1 {
		return c.T("coach.row", With{"Last": c.rowNumbers(rows)})
	}
	return c.T("coach.rows", With{"List": c.rowNumbers(rows)})
}

func (c *Catalog) rowNumbers(rows []int) string { return c.join("list.and", numerals(rows, 1)) }

var (
	claims = map[solver.Claim]ID{
		solver.At:    "coach.at",
		solver.In:    "coach.in",
		solver.Out:   "coach.out",
		solver.NotAt: "coach.not_at",
	}
	places = []ID{"place.first", "place.second", "place.third", "place.fourth", "place.fifth"}
)

// Place names a place in a code, given from 0.
func (c *Catalog) Place(place int) string { return c.T(places[place]) }

// Deduction explains one: "7 is in the number: rows 2 and 3".
func (c *Catalog) Deduction(d solver.Deduction) Remark {
	with := With{"Digit": strconv.Itoa(int(d.Digit)), "Place": c.Place(d.Place), "Rows": c.Rows(d.Rows)}
	return Remark{Words: c.T(claims[d.Claim], with), Rows: d.Rows}
}

// Advice names a guess, and calls it optimal only if that is proven.
func (c *Catalog) Advice(a solver.Advice) string {
	if a.Optimal {
		return c.T("coach.optimal", With{"Guess": string(a.Guess)})
	}
	return c.T("coach.best_found", With{"Guess": string(a.Guess)})
}

// Instead says why a number cannot be the secret: a row, given from 0, would have had another answer.
func (c *Catalog) Instead(row int, a board.Answer) string {
	with := With{"Row": strconv.Itoa(row + 1), "Answer": c.Totals(a)}
	if a.Marks != "" {
		return c.T("coach.other_marks", with)
	}
	return c.T("coach.instead", with)
}

// Judgement says what a guess was, and what was better.
func (c *Catalog) Judgement(g solver.Grade) (remarks []Remark) {
	if g.Repeats > 0 {
		words := c.T("coach.tried", With{"Guess": string(g.Guess), "Row": strconv.Itoa(g.Repeats)})
		remarks = append(remarks, Remark{Words: words, Rows: []int{g.Repeats - 1}})
	} else if g.RuledOutBy >= 0 {
		id := ID("coach.ruled_out")
		if g.Probe() {
			id = "coach.probe"
		}
		words := c.T(id, With{"Guess": string(g.Guess), "Why": c.Instead(g.RuledOutBy, g.Instead)})
		remarks = append(remarks, Remark{Words: words, Rows: []int{g.RuledOutBy}})
	}
	if g.Better() {
		remarks = append(remarks, Remark{Words: c.Advice(g.Best)})
	}
	return remarks
}

func list(codes []board.Code) string {
	var words []string
	for _, code := range codes {
		words = append(words, string(code))
	}
	return strings.Join(words, ", ")
}

// Remaining lists the numbers that are still possible.
func (c *Catalog) Remaining(codes []board.Code) string {
	return c.T("coach.remaining", With{"Codes": list(codes)})
}

// Outlook says what a guess could expect.
func (c *Catalog) Outlook(guess board.Code, o solver.Outlook) string {
	with := With{"Guess": string(guess), "Average": c.Decimal(o.Average), "Worst": c.Number(o.Worst)}
	words := c.T("coach.outlook", with)
	if o.Guesses > 0 {
		words += " " + c.T("coach.to_go", With{"Guesses": c.Hundredths(o.Guesses)})
	}
	return words
}

// Par gives the solver's own game.
func (c *Catalog) Par(rows []board.Row) string {
	var codes []board.Code
	for _, row := range rows {
		codes = append(codes, row.Guess)
	}
	return c.N("coach.par", len(rows), With{"Codes": list(codes)})
}

var turns = map[solver.Turn]ID{solver.Slip: "coach.slip", solver.Lucky: "coach.lucky", solver.Unlucky: "coach.unlucky"}

// Turn names the guess that mattered most, which is at a row.
func (c *Catalog) Turn(turn solver.Turn, row int, guess board.Code) Remark {
	return Remark{Words: c.T(turns[turn], With{"Row": strconv.Itoa(row + 1), "Guess": string(guess)}), Rows: []int{row}}
}
