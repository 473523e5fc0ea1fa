package text

import (
	"strconv"
	"strings"

	"bullpen/board/solver"
)

// A Remark is a sentence about a guess, with the rows that it rests on, from 0.
type Remark struct {
	Words string
	Rows  []int
}

// Rows names some rows, given from 0: "row 2", or "rows 1, 2 and 4".
func (c *Catalog) Rows(rows []int) string {
	var numbers []string
	for _, row := range rows {
		numbers = append(numbers, strconv.Itoa(row+1))
	}
	last := len(numbers) - 1
	if last == 0 {
		return c.T("coach.row", With{"Last": numbers[0]})
	}
	return c.T("coach.rows", With{"List": strings.Join(numbers[:last], ", "), "Last": numbers[last]})
}

var (
	claims = map[solver.Claim]ID{solver.At: "coach.at", solver.In: "coach.in", solver.Out: "coach.out", solver.NotAt: "coach.not_at"}
	places = []ID{"place.first", "place.second", "place.third", "place.fourth", "place.fifth"}
)

// Place names a place in a code, given from 0.
func (c *Catalog) Place(place int) string { return c.T(places[place]) }

// Deduction explains one: "7 is in the number: rows 2 and 3".
func (c *Catalog) Deduction(d solver.Deduction) Remark {
	return Remark{c.T(claims[d.Claim], With{"Digit": strconv.Itoa(int(d.Digit)), "Place": c.Place(d.Place), "Rows": c.Rows(d.Rows)}), d.Rows}
}

// Advice names a guess, and calls it optimal only if that is proven.
func (c *Catalog) Advice(a solver.Advice) string {
	if a.Optimal {
		return c.T("coach.optimal", With{"Guess": string(a.Guess)})
	}
	return c.T("coach.best_found", With{"Guess": string(a.Guess)})
}

// Remarks says all that there is to say of a guess, beyond its figures.
func (c *Catalog) Remarks(g solver.Grade) (remarks []Remark) {
	if g.RuledOutBy >= 0 {
		rows := []int{g.RuledOutBy}
		remarks = append(remarks, Remark{c.T("coach.ruled_out", With{"Guess": string(g.Guess), "Rows": c.Rows(rows)}), rows})
	}
	if g.Better() {
		remarks = append(remarks, Remark{Words: c.Advice(g.Best)})
	}
	for _, d := range g.Deductions {
		remarks = append(remarks, c.Deduction(d))
	}
	if len(g.Remaining) > 0 {
		var codes []string
		for _, code := range g.Remaining {
			codes = append(codes, string(code))
		}
		remarks = append(remarks, Remark{Words: c.T("coach.remaining", With{"Codes": strings.Join(codes, ", ")})})
	}
	return remarks
}
