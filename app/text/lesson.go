package text

import (
	"bullpen/board"
	"bullpen/board/course"
	"bullpen/board/reason"
)

// longestOnASlide is how many steps of a case a room can read at once.
const longestOnASlide = 2

// BriefCase says what a case supposes and what follows, and leaves out the steps between.
func (c *Catalog) BriefCase(s reason.Step) Remark {
	remarks := c.Step(s)
	words := remarks[0].Words + " " + c.T("working.clash") + " " + remarks[len(remarks)-1].Words
	return Remark{Words: words, Rows: s.Rows()}
}

// OpenDigits says which digits a question leaves open, or is "" if it leaves all, or is not about digits.
func (c *Catalog) OpenDigits(q course.Question) string {
	if q.Picks() || len(q.Open) == 10 {
		return ""
	}
	return c.T("projector.among", With{"Digits": c.Digits(q.Open)})
}

// Why says what a slide of a race's lesson shows, once its question has been answered.
func (c *Catalog) Why(s course.Slide) (remarks []Remark) {
	if q := s.Question; q != nil && q.Picks() {
		remarks = append(remarks, c.Misfit(*q))
	}
	before, last := s.Counts[len(s.Rows)-1], []int{len(s.Rows) - 1}
	switch {
	case len(s.Step.Then) > longestOnASlide:
		return append(remarks, c.BriefCase(s.Step))
	case s.Step.Kind != "":
		return append(remarks, c.Step(s.Step)...)
	case s.Ends() && before == 1:
		return []Remark{{Words: c.T("close.deduced"), Rows: last}}
	case s.Ends():
		return []Remark{{Words: c.N("projector.picked", before), Rows: last}}
	case s.Counts[len(s.Rows)] == before:
		return append(remarks, Remark{Words: c.T("projector.nothing_new"), Rows: last})
	}
	return append(remarks, Remark{Words: c.T("projector.narrows"), Rows: last})
}

// RightAnswer gives that of a slide's question.
func (c *Catalog) RightAnswer(q course.Question) string {
	if q.Picks() {
		return c.T("projector.misfit", With{"Answer": c.Reply(q.Right)})
	}
	return c.T("projector.answer", With{"Answer": c.Reply(q.Right)})
}

// Reply spells one to a question: "1 and 4", or a number.
func (c *Catalog) Reply(r course.Reply) string {
	if r.Pick != "" {
		return string(r.Pick)
	}
	return c.Digits(r.Digits)
}

// Oversight tells a player who did not crack a number the step that they missed.
func (c *Catalog) Oversight(rows []board.Row, o course.Oversight) []string {
	if o.Row < 0 && o.Step.Kind == "" {
		return nil
	}
	if o.Row < 0 {
		return []string{c.T("race.next_step"), c.Step(o.Step)[0].Words}
	}
	guess := rows[o.Row].Guess
	lead := c.T("race.missed_step", With{"Guess": string(guess), "Row": c.Number(o.Row + 1)})
	if o.Step.Kind == "" {
		return []string{lead, c.Objection(rows, board.RuledOutBy(guess, rows), guess)}
	}
	return []string{lead, c.Step(o.Step)[0].Words}
}

// Clue puts a hint into sentences.
func (c *Catalog) Clue(clue course.Clue) (sentences []string) {
	for _, step := range clue.Steps {
		sentences = append(sentences, c.Step(step)[0].Words)
	}
	if clue.Try != "" {
		sentences = append(sentences, c.T("race.try", With{"Number": string(clue.Try)}))
	}
	if len(sentences) == 0 {
		sentences = []string{c.T("race.no_hint")}
	}
	return append(sentences, c.N("solo.possible", clue.Possible))
}

// Misfit says which row rules out a question's right pick.
func (c *Catalog) Misfit(q course.Question) Remark {
	number := q.Right.Pick
	row := board.RuledOutBy(number, q.Rows)
	words := c.Objection(q.Rows, row, number) + " " + c.T("working.misfit", With{"Number": string(number)})
	return Remark{Words: words, Rows: []int{row}}
}
