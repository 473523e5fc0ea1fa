package text

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"bullpen/board"
	"bullpen/board/reason"
	"bullpen/board/solver"
)

var (
	nths   = []ID{"fact.nth1", "fact.nth2", "fact.nth3", "fact.nth4", "fact.nth5"}
	times  = []ID{"fact.times1", "fact.times2", "fact.times3", "fact.times4", "fact.times5"}
	counts = []ID{"fact.count1", "fact.count2", "fact.count3", "fact.count4", "fact.count5"}
)

// join lists some words, with one of the texts of table list between the last two.
func (c *Catalog) join(last ID, words []string) string {
	n := len(words) - 1
	if n < 1 {
		return strings.Join(words, "")
	}
	return c.T(last, With{"List": strings.Join(words[:n], ", "), "Last": words[n]})
}

func numerals[T int | board.Digit](numbers []T, plus T) (words []string) {
	for _, n := range numbers {
		words = append(words, strconv.Itoa(int(n+plus)))
	}
	return words
}

func (c *Catalog) digits(digits []board.Digit) string { return c.join("list.and", numerals(digits, 0)) }

// count spells a count of digits, so that it is not taken for one of them.
func (c *Catalog) count(n int) string {
	if n < 1 || n > len(counts) {
		return c.Number(n)
	}
	return c.T(counts[n-1])
}

// facts joins like with like: "5, 6 and 7 are out, and 3 is not first or second".
func (c *Catalog) facts(facts []reason.Fact) string {
	var clauses []string
	for rest := slices.Clone(facts); len(rest) > 0; {
		var (
			f      = rest[0]
			digits []board.Digit
			places []string
		)
		rest = slices.DeleteFunc(rest, func(g reason.Fact) bool {
			alike := sharesClause(f, g)
			if alike {
				digits, places = append(digits, g.Digit), append(places, c.T(nths[g.Place]))
			}
			return alike
		})
		clauses = append(clauses, c.clause(f, digits, places))
	}
	return c.join("list.clauses", clauses)
}

// sharesClause reports whether two facts can be said in one clause.
func sharesClause(f, g reason.Fact) bool {
	switch {
	case f.Claim != g.Claim || f.Copy != g.Copy:
		return false
	case f.Claim == solver.At:
		return f == g
	case f.Claim == solver.NotAt:
		return f.Digit == g.Digit
	}
	return true
}

func (c *Catalog) clause(f reason.Fact, digits []board.Digit, places []string) string {
	with := With{
		"Digit":  strconv.Itoa(int(f.Digit)),
		"Digits": c.digits(digits),
		"Place":  c.Place(f.Place),
		"Places": c.join("list.or", places),
	}
	switch {
	case f.Claim == solver.At:
		return c.T("fact.at", with)
	case f.Claim == solver.NotAt:
		return c.T("fact.not_at", with)
	case f.Copy == 0 && f.Claim == solver.In:
		return c.N("fact.in", len(digits), with)
	case f.Copy == 0:
		return c.N("fact.out", len(digits), with)
	case f.Claim == solver.In:
		return c.N("fact.at_least", len(digits), with, With{"Times": c.T(times[f.Copy])})
	}
	return c.N("fact.at_most", len(digits), with, With{"Times": c.T(times[f.Copy-1])})
}

func (c *Catalog) group(g *reason.Group) string {
	return c.N("fact.group", g.Count, With{"Count": c.count(g.Count), "Digits": c.digits(g.Digits)})
}

func (c *Catalog) found(s reason.Step) string {
	if s.Group != nil {
		return c.group(s.Group)
	}
	return c.facts(s.Found)
}

// clashes has the ending of each kind of clash that is not of a count.
var clashes = map[reason.Kind]ID{
	reason.NoBulls: "step.but", reason.RowCows: "step.but", reason.OnlyDigit: "step.but_none",
	reason.LastPlace: "step.but_room", reason.OnlyPlace: "step.but_room", reason.NoPlace: "step.but_room",
}

// Step puts a step into words. A case takes several remarks.
func (c *Catalog) Step(s reason.Step) []Remark {
	with := With{"Given": c.facts(s.Given), "Found": c.found(s), "Rows": c.rowNumbers(s.Read)}
	var sentences []string
	switch s.Kind {
	case reason.Marks:
		return []Remark{{Words: c.T("step.marks", with), Rows: s.Read}}
	case reason.Search:
		cited := c.Deduction(solver.Deduction{Fact: s.Found[0].Fact, Rows: s.Read})
		return []Remark{{Words: cited.Words + ". " + c.T("step.search"), Rows: s.Read}}
	case reason.Case:
		supposed := With{"Fact": c.facts([]reason.Fact{s.Suppose})}
		remarks := []Remark{{Words: c.T("step.suppose", supposed), Rows: s.Rows()}}
		for _, then := range s.Then {
			remarks = append(remarks, Remark{Words: c.Step(then)[0].Words, Rows: then.Rows(), Within: true})
		}
		return append(remarks, Remark{Words: c.T("step.refuted", with), Rows: s.Rows()})
	default:
		sentences = append(sentences, c.lead(s, with))
	}
	if len(s.Bare) > 0 {
		sentences = append(sentences, c.N("step.no_bulls", min(2, len(s.Bare)), With{"Rows": c.rowNumbers(s.Bare)}))
	}
	end := ID("step.given_so")
	if s.Clash() {
		end = cmp.Or(clashes[s.Kind], "step.but_count")
	} else if len(s.Given) == 0 {
		end = "step.so"
	}
	return []Remark{{Words: strings.Join(append(sentences, c.T(end, with)), " "), Rows: s.Rows()}}
}

// lead says what a direct step starts from.
func (c *Catalog) lead(s reason.Step, with With) string {
	n := s.Counts[0]
	with["Digits"], with["Count"] = c.digits(s.Digits), c.count(n)
	switch s.Kind {
	case reason.NoBulls:
		return c.N("step.no_bulls", 1, with)
	case reason.RowDigits:
		if n == 0 {
			return c.T("step.nothing", with)
		}
		return c.T("step.holds", with)
	case reason.RowBulls:
		return c.N("step.bulls", n, with)
	case reason.RowCows:
		if n == 0 {
			return c.T("step.no_cows", with)
		}
		return c.N("step.cows", n, with)
	case reason.Length:
		return c.N("step.length", n)
	case reason.Count:
		if len(s.Digits) > 0 {
			return c.T("step.count_rest", with)
		}
		return c.T("step.count", with)
	case reason.OnlyDigit:
		return c.T("step.fill", With{"Place": c.Place(n)})
	case reason.Compare:
		return c.comparison(s, "step.same_digits", "step.more_digits", with)
	case reason.CompareBulls:
		return c.comparison(s, "step.same_bulls", "step.more_bulls", with)
	case reason.CompareGroup:
		with["Group"] = c.group(s.Using)
		return c.T("step.against", with)
	}
	return c.T("step.place", with)
}

func (c *Catalog) comparison(s reason.Step, same, more ID, with With) string {
	gap, row := s.Counts[0]-s.Counts[1], s.Read[0]
	if gap == 0 {
		return c.T(same, with)
	} else if gap < 0 {
		gap, row = -gap, s.Read[1]
	}
	return c.N(more, gap, with, With{"Row": strconv.Itoa(row + 1)})
}

// Steps puts some steps into words, in order.
func (c *Catalog) Steps(steps []reason.Step) (remarks []Remark) {
	for _, s := range steps {
		remarks = append(remarks, c.Step(s)...)
	}
	return remarks
}

// Upshot says what some steps come to.
func (c *Catalog) Upshot(steps []reason.Step) Remark {
	return Remark{Words: c.T("step.upshot", With{"Found": c.found(steps[len(steps)-1])})}
}

// Doubt points at a note that some steps refute.
func (c *Catalog) Doubt(note solver.Fact, steps []reason.Step) Remark {
	noted := With{"Fact": c.facts([]reason.Fact{{Fact: note}})}
	return Remark{Words: c.T("look.note", noted), Rows: steps[len(steps)-1].Rows()}
}

// Look says where to look for the first of some steps, and gives nothing away.
func (c *Catalog) Look(steps []reason.Step) Remark {
	s := steps[0]
	with := With{"Digits": c.digits(s.Digits)}
	if len(s.Read) > 0 {
		with["Rows"] = c.Rows(s.Read)
	}
	id := ID("look.row")
	switch s.Kind {
	case reason.Length:
		id = "look.length"
	case reason.Count:
		id = "look.count"
	case reason.Compare, reason.CompareBulls:
		id = "look.compare"
	case reason.LastPlace, reason.OnlyPlace, reason.NoPlace:
		id = "step.place"
	case reason.OnlyDigit:
		id, with["Place"] = "step.fill", c.Place(s.Counts[0])
	case reason.Case:
		id, with["Fact"] = "look.case", c.facts([]reason.Fact{s.Suppose})
	}
	return Remark{Words: c.T(id, with), Rows: s.Rows()}
}
