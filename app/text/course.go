package text

import "bullpen/board/course"

// A lessonWords has the texts of a lesson.
type lessonWords struct {
	name ID
	idea ID // opens the worked example
	tip  ID // says how to use it in a game
}

var lessons = map[course.Lesson]lessonWords{
	course.Read:    {name: "lesson.read", idea: "lesson.read_idea", tip: "lesson.read_tip"},
	course.Nothing: {name: "lesson.nothing", idea: "lesson.nothing_idea", tip: "lesson.nothing_tip"},
	course.Place:   {name: "lesson.place", idea: "lesson.place_idea", tip: "lesson.place_tip"},
	course.Count:   {name: "lesson.count", idea: "lesson.count_idea", tip: "lesson.count_tip"},
	course.Compare: {name: "lesson.compare", idea: "lesson.compare_idea", tip: "lesson.compare_tip"},
	course.Case:    {name: "lesson.case", idea: "lesson.case_idea", tip: "lesson.case_tip"},
	course.Split:   {name: "lesson.split", idea: "lesson.split_idea", tip: "lesson.split_tip"},
	course.Probe:   {name: "lesson.probe", idea: "lesson.probe_idea", tip: "lesson.probe_tip"},
}

// LessonName names a lesson: "Compare two rows".
func (c *Catalog) LessonName(l course.Lesson) string { return c.T(lessons[l].name) }

// Lesson names one with its number: "Lesson 4: Compare two rows".
func (c *Catalog) Lesson(l course.Lesson) string {
	return c.T("course.lesson", With{"Number": c.Number(l.Number()), "Name": c.LessonName(l)})
}

// Idea says what a lesson is about, before its example.
func (c *Catalog) Idea(l course.Lesson) string { return c.T(lessons[l].idea) }

// Tip says how to use a lesson in a game.
func (c *Catalog) Tip(l course.Lesson) string { return c.T(lessons[l].tip) }

var asks = map[course.Ask]ID{
	course.Bulls: "ask.bulls", course.Cows: "ask.cows", course.Out: "ask.out", course.In: "ask.in",
	course.Misfit: "ask.misfit", course.Splitter: "ask.splitter", course.Quickest: "ask.quickest",
}

// Question puts one.
func (c *Catalog) Question(q course.Question) string {
	n := len(q.Right.Digits)
	switch {
	case q.Picks():
		return c.T(asks[q.Ask])
	case q.Ask == course.At:
		return c.T("ask.at", With{"Place": c.Place(q.Place)})
	case q.Ask == course.NotAt:
		return c.T("ask.not_at", With{"Place": c.Place(q.Place)})
	case q.Lesson == course.Case && q.Ask == course.In:
		return c.T("ask.case_in", With{"Digits": c.Digits(q.Open)})
	case q.Lesson == course.Case:
		return c.T("ask.case_out", With{"Digits": c.Digits(q.Open)})
	}
	return c.N(asks[q.Ask], n, With{"Count": c.Count(n)})
}
