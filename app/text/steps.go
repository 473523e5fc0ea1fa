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

// Digits lists some: "1, 4 and 7".
func (c *Catalog) Digits(digits []board.Digit) string { return c.join("list.and", numerals(digits, 0)) }

// Count spells a count of digits, so that it is not taken for one of them.
func (c *Catalog) Count(n int) string {
	if n < 1 || n > len(counts) {
		return c.Number(n)
	}
	return c.T(counts[n-1])
}

// facts joins like with like: "5, 6 and 7 are out, and 3 is not first or second".
func (c *Catalog) facts(facts []reason.Fact) string {
	var clauses []string
	facts, barred := c.barredFromOnePlace(facts)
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
	return c.join("list.clauses", append(clauses, barred...))
}

// barredFromOnePlace takes out of some facts those that rule out places, if they are
// several and all of the same place, and returns their one clause.
func (c *Catalog) barredFromOnePlace(facts []reason.Fact) (rest []reason.Fact, clause []string) {
	var digits []board.Digit
	places := map[int]bool{}
	place := 0
	for _, f := range facts {
		if f.Claim == solver.NotAt {
			digits, place, places[f.Place] = append(digits, f.Digit), f.Place, true
		} else {
			rest = append(rest, f)
		}
	}
	if len(places) != 1 || len(digits) < 2 {
		return facts, nil
	}
	return rest, []string{c.T("fact.none_at", With{"Digits": c.Digits(digits), "Place": c.Place(place)})}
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
		"Digits": c.Digits(digits),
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
	return c.N("fact.group", g.Count, With{"Count": c.Count(g.Count), "Digits": c.Digits(g.Digits)})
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
	if s.Kind != reason.Case {
		return []Remark{{Words: strings.Join(c.Argue(s, false), " "), Rows: s.Rows()}}
	}
	supposed := With{"Fact": c.facts([]reason.Fact{s.Suppose})}
	remarks := []Remark{{Words: c.T("step.suppose", supposed), Rows: s.Rows()}}
	for _, then := range s.Then {
		words := strings.Join(c.Argue(then, true), " ")
		remarks = append(remarks, Remark{Words: words, Rows: then.Rows(), Within: true})
	}
	return append(remarks, Remark{Words: c.T("step.refuted", With{"Found": c.found(s)}), Rows: s.Rows()})
}

// Argue puts a step that is no case into sentences, of which the last says what follows.
// Within a case, what it is given is not known, but only supposed.
func (c *Catalog) Argue(s reason.Step, within bool) []string {
	with := With{"Given": c.facts(s.Given), "Found": c.found(s), "Rows": c.rowNumbers(s.Read)}
	switch s.Kind {
	case reason.Marks:
		return []string{c.T("step.marks", with)}
	case reason.Search:
		return []string{c.T("step.search", With{"Rows": c.Rows(s.Read)}), c.T("step.in_each", with)}
	}
	sentences := c.lead(s, with)
	if len(s.Bare) > 0 {
		sentences = append(sentences, c.N("step.no_bulls", min(2, len(s.Bare)), With{"Rows": c.rowNumbers(s.Bare)}))
	}
	switch {
	case s.Clash():
		return append(sentences, c.T(cmp.Or(clashes[s.Kind], "step.but_count"), with))
	case len(s.Given) > 0 && within:
		sentences = append(sentences, c.T("step.in_case", with))
	case len(s.Given) > 0:
		sentences = append(sentences, c.T("step.given", with))
	}
	if s.Kind == reason.Compare && len(s.Apart[0]) > 1 {
		return append(sentences, c.T("step.only_if", with))
	}
	return append(sentences, c.T("step.so", with))
}

// tally returns one text for none, and another with a count in words.
func (c *Catalog) tally(none, some ID, n int, with With) string {
	if n == 0 {
		return c.T(none, with)
	}
	return c.N(some, n, with, With{"Count": c.Count(n)})
}

// holds says how many of the secret's digits a row has.
func (c *Catalog) holds(n int, with With) string {
	return c.tally("step.nothing", "step.holds", n, with)
}

// lead returns the sentences that a direct step starts from.
func (c *Catalog) lead(s reason.Step, with With) []string {
	n := s.Counts[0]
	with["Digits"], with["Count"] = c.Digits(s.Digits), c.Count(n)
	switch s.Kind {
	case reason.NoBulls:
		return []string{c.N("step.no_bulls", 1, with)}
	case reason.RowDigits:
		return []string{c.holds(n, with)}
	case reason.RowBulls:
		return []string{c.N("step.bulls", n, with)}
	case reason.RowCows:
		return []string{c.tally("step.no_cows", "step.cows", n, with)}
	case reason.Length:
		return []string{c.T("step.length", with)}
	case reason.Count:
		sentences := []string{c.T("step.count", with)}
		if len(s.Twice) > 0 {
			sentences = append(sentences, c.T("step.twice", With{"Digits": c.Digits(s.Twice)}))
		}
		sentences = append(sentences, c.tally("step.no_rest", "step.rest", max(0, s.Counts[1]), nil))
		if len(s.Digits) > 0 {
			sentences = append(sentences, c.N("step.outside", len(s.Digits), with))
		}
		return sentences
	case reason.OnlyDigit:
		return []string{c.T("step.fill", With{"Place": c.Place(n)})}
	case reason.Compare:
		return c.difference(s, with)
	case reason.CompareBulls:
		return []string{c.T("step.same_spot", with), c.comparison(s, "step.same_bulls", "step.more_bulls")}
	case reason.CompareGroup:
		return []string{c.T("step.group", With{"Group": c.group(s.Using)}), c.holds(n, with)}
	}
	return []string{c.T("step.place", with)}
}

// difference says how two rows differ. Where that is in several digits, it says what those must hold.
func (c *Catalog) difference(s reason.Step, with With) []string {
	with["One"], with["Has"] = strconv.Itoa(s.Read[0]+1), c.Digits(s.Apart[0])
	with["Other"], with["OtherHas"] = strconv.Itoa(s.Read[1]+1), c.Digits(s.Apart[1])
	sentences := []string{c.T("step.differ", with), c.comparison(s, "step.same_digits", "step.more_digits")}
	if len(s.Apart[0]) < 2 {
		return sentences
	}
	gap, sides := s.Counts[0]-s.Counts[1], With{"More": with["Has"], "Fewer": with["OtherHas"]}
	if gap < 0 {
		gap, sides = -gap, With{"More": with["OtherHas"], "Fewer": with["Has"]}
	}
	return append(sentences, c.tally("step.no_gap", "step.gap", gap, sides))
}

func (c *Catalog) comparison(s reason.Step, same, more ID) string {
	gap, row, other := s.Counts[0]-s.Counts[1], s.Read[0], s.Read[1]
	if gap < 0 {
		gap, row, other = -gap, other, row
	}
	return c.tally(same, more, gap, With{"Row": strconv.Itoa(row + 1), "Other": strconv.Itoa(other + 1)})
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
	with := With{"Digits": c.Digits(s.Digits)}
	if len(s.Read) > 0 {
		with["Rows"] = c.Rows(s.Read)
	}
	id := ID("look.row")
	switch s.Kind {
	case reason.Length:
		id = "look.length"
	case reason.Count:
		id = "look.count"
	case reason.Compare:
		id = "look.compare"
	case reason.CompareBulls:
		id = "look.compare_bulls"
	case reason.LastPlace, reason.OnlyPlace, reason.NoPlace:
		id = "step.place"
	case reason.OnlyDigit:
		id, with["Place"] = "step.fill", c.Place(s.Counts[0])
	case reason.Case:
		id, with["Fact"] = "look.case", c.facts([]reason.Fact{s.Suppose})
	}
	return Remark{Words: c.T(id, with), Rows: s.Rows()}
}
