package text

import (
	"strconv"
	"strings"

	"bullpen/board"
	"bullpen/board/solver"
)

// A Remark is a few sentences about a guess, with the rows that it rests on, from 0.
type Remark struct {
	Words string `json:"words"`
	Rows  []int  `json:"rows,omitempty"`
	// Within says that it holds only inside a case that is being tried.
	Within bool `json:"within,omitempty"`
}

// Rows names some rows, given from 0: "row 2", or "rows 1, 2 and 4".
func (c *Catalog) Rows(rows []int) string {
	if len(rows) == 1 {
		return c.T("coach.row", With{"Last": c.rowNumbers(rows)})
	}
	return c.T("coach.rows", With{"List": c.rowNumbers(rows)})
}

func (c *Catalog) rowNumbers(rows []int) string { return c.join("list.and", numerals(rows, 1)) }

var places = []ID{"place.first", "place.second", "place.third", "place.fourth", "place.fifth"}

// Place names a place in a code, given from 0.
func (c *Catalog) Place(place int) string { return c.T(places[place]) }

// Advice names a guess, and calls it optimal only if that is proven.
func (c *Catalog) Advice(a solver.Advice) string {
	if a.Optimal {
		return c.T("coach.optimal", With{"Guess": string(a.Guess)})
	}
	return c.T("coach.best_found", With{"Guess": string(a.Guess)})
}

// Objection says why a number cannot be the secret: first what one of some rows says, and then how the number differs.
func (c *Catalog) Objection(rows []board.Row, i int, number board.Code) string {
	row := rows[i]
	got := board.Compare(number, row.Guess)
	with := With{"Rows": strconv.Itoa(i + 1), "Number": string(number)}
	if row.Marks != "" {
		place := 0
		for row.Marks.At(place) == got.Marks.At(place) {
			place++
		}
		with["Digit"], with["Place"] = string(row.Guess[place]), c.Place(place)
		return c.T(markSays[row.Marks.At(place)], with) + " " + c.T("misfit.mark", with)
	}
	says := c.holds(row.Bulls+row.Cows, with)
	differs := c.tally("misfit.no_digit", "misfit.digits", got.Bulls+got.Cows, with)
	if row.Bulls+row.Cows == got.Bulls+got.Cows {
		says = c.tally("misfit.no_bulls", "misfit.bulls", row.Bulls, with)
		differs = c.tally("misfit.no_place", "misfit.places", got.Bulls, with)
	}
	return says + " " + differs
}

var markSays = map[board.Mark]ID{
	board.Exact: "misfit.exact", board.Present: "misfit.present", board.Absent: "misfit.absent",
}

// Judgement says what a guess was, made after some rows, and what was better.
func (c *Catalog) Judgement(before []board.Row, g solver.Grade) (remarks []Remark) {
	if g.Repeats > 0 {
		words := c.T("coach.tried", With{"Guess": string(g.Guess), "Row": strconv.Itoa(g.Repeats)})
		remarks = append(remarks, Remark{Words: words, Rows: []int{g.Repeats - 1}})
	} else if g.RuledOutBy >= 0 {
		id := ID("coach.ruled_out")
		if g.Probe() {
			id = "coach.probe"
		}
		words := c.T(id, With{"Guess": string(g.Guess)}) + " " + c.Objection(before, g.RuledOutBy, g.Guess)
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
