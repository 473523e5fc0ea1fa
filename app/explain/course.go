package explain

import (
	"slices"
	"strconv"
	"strings"

	"bullpen/app/text"
	"bullpen/board"
	"bullpen/board/course"
	"bullpen/board/notepad"
	"bullpen/board/reason"
	"bullpen/board/solver"
)

// A Frame is one moment of a lesson: what is said, and how the table looks meanwhile.
type Frame struct {
	text.Remark
	// Known is the notes from before, and Fresh those that the words lead to.
	Known, Fresh notepad.Pad
	// Shown stands in the secret's place. The rows show those of their marks against it that are Reveal or better.
	Shown  board.Code
	Reveal board.Mark
	// Trial is a guess that each number left answers. Ringed are those of them that the words speak of.
	Trial  board.Code
	Ringed []board.Code
	// Found, if set, is the one number left that is not crossed out.
	Found board.Code
}

// Posed returns a question as it is asked.
func Posed(t *text.Catalog, q course.Question) Frame {
	f := Frame{Remark: text.Remark{Words: t.Question(q)}}
	if q.ShowsSecret() {
		f.Shown = q.Secret
	}
	for _, s := range q.Before {
		f.Known = reason.Note(f.Known, s.Found...)
	}
	return f
}

// Example works through a lesson's example, from its idea on.
func Example(t *text.Catalog, q course.Question) []Frame {
	opening := Frame{Remark: text.Remark{Words: t.Idea(q.Lesson)}, Shown: Posed(t, q).Shown}
	return append([]Frame{opening}, Working(t, q)...)
}

// Working leads to a question's answer, a step at a time.
func Working(t *text.Catalog, q course.Question) (frames []Frame) {
	switch q.Ask {
	case course.Bulls, course.Cows:
		return reading(t, q)
	case course.Misfit:
		row := board.RuledOutBy(q.Right.Pick, q.Rows)
		conclusion := t.T("working.misfit", text.With{"Number": string(q.Right.Pick)})
		words := t.Objection(q.Rows, row, q.Right.Pick) + " " + conclusion
		return []Frame{{Remark: text.Remark{Words: words, Rows: []int{row}}, Shown: q.Right.Pick, Reveal: board.Absent}}
	case course.Splitter, course.Quickest:
		return choosing(t, q)
	}
	var known notepad.Pad
	for _, s := range append(slices.Clip(q.Before), q.Step) {
		frames, known = append(frames, stepping(t, s, known)...), reason.Note(known, s.Found...)
	}
	return frames
}

// Solved returns a question with its answer, and the last step to that.
func Solved(t *text.Catalog, q course.Question) Frame {
	frames := Working(t, q)
	f := frames[len(frames)-1]
	switch {
	case q.ShowsSecret():
		f.Words = frames[0].Words + " " + frames[1].Words
	case len(q.Left) > 0:
		f = frames[len(frames)-2]
	case q.Step.Kind != "":
		var paragraphs []string
		for _, remark := range t.Step(q.Step) {
			paragraphs = append(paragraphs, remark.Words)
		}
		f.Words = strings.Join(paragraphs, "\n")
	}
	return f
}

// reading marks a row against the secret: its bulls, its cows, and the rest.
func reading(t *text.Catalog, q course.Question) (frames []Frame) {
	row := board.Rules{Digits: len(q.Secret), Format: board.Positions}.Score(q.Secret, q.Rows[0].Guess)
	says := map[board.Mark]text.ID{
		board.Exact: "working.bulls", board.Present: "working.cows", board.Absent: "working.neither",
	}
	for mark := board.Exact; mark >= board.Absent; mark-- {
		var digits []board.Digit
		for place := range len(row.Guess) {
			if row.Marks.At(place) == mark {
				digits = append(digits, row.Guess.At(place))
			}
		}
		words := t.N(says[mark], len(digits), text.With{"Digits": t.Digits(digits)})
		frames = append(frames, Frame{Remark: text.Remark{Words: words}, Shown: q.Secret, Reveal: mark})
	}
	last := frames[len(frames)-1]
	last.Words = t.T("working.answer", text.With{"Answer": t.Totals(row.Answer)})
	return append(frames, last)
}

// stepping shows what a step starts from, and then what it finds. A case's notes are taken back at its end.
func stepping(t *text.Catalog, s reason.Step, known notepad.Pad) (frames []Frame) {
	found := reason.Note(notepad.Pad{}, s.Found...)
	if s.Kind != reason.Case {
		premise, conclusion := t.Argue(s)
		known = reason.Note(known, s.Given...)
		return []Frame{
			{Remark: text.Remark{Words: premise, Rows: s.Rows()}, Known: known},
			{Remark: text.Remark{Words: conclusion, Rows: s.Rows()}, Known: known, Fresh: found},
		}
	}
	supposed := reason.Note(notepad.Pad{}, s.Suppose)
	remarks := t.Step(s)
	frames = []Frame{{Remark: text.Remark{Words: remarks[0].Words}, Known: known, Fresh: supposed}}
	for i, then := range s.Then {
		supposed = reason.Note(supposed, then.Found...)
		frames = append(frames, Frame{Remark: remarks[1+i], Known: known, Fresh: supposed})
	}
	return append(frames, Frame{Remark: remarks[len(remarks)-1], Known: known, Fresh: found})
}

// choosing tries a poor guess on each number that is left, and then the right one.
func choosing(t *text.Catalog, q course.Question) []Frame {
	right := text.With{"Guess": string(q.Right.Pick)}
	frames := []Frame{{Remark: text.Remark{Words: t.T("working.left", text.With{"Count": t.Count(len(q.Left))})}}}
	// One that could be the secret is what a player would think of first.
	poor := q.Choices[slices.IndexFunc(q.Choices, func(c board.Code) bool {
		return c != q.Right.Pick && slices.Contains(q.Left, c)
	})]
	why, _ := q.Check(course.Reply{Pick: poor})
	tried := Refuted(t, q, course.Reply{Pick: poor}, *why)
	tried.Words = t.T("working.try", text.With{"Guess": string(poor)}) + " " + tried.Words
	splits := text.ID("working.splits")
	if !slices.Contains(q.Left, q.Right.Pick) {
		splits = "working.probe"
	}
	secret := q.Left[slices.IndexFunc(q.Left, func(c board.Code) bool { return c != q.Right.Pick })]
	found := text.With{"Answer": t.Totals(course.Rules.Score(secret, q.Right.Pick).Answer), "Number": string(secret)}
	return append(frames, tried,
		Frame{Remark: text.Remark{Words: t.T(splits, right)}, Trial: q.Right.Pick},
		Frame{Remark: text.Remark{Words: t.T("working.found", found)}, Trial: q.Right.Pick, Found: secret},
	)
}

var refutations = map[course.Ask]text.ID{
	course.Out: "refuted.out", course.In: "refuted.in", course.At: "refuted.at", course.Misfit: "refuted.misfit",
}

// Refuted shows why a reply is wrong.
func Refuted(t *text.Catalog, q course.Question, reply course.Reply, why course.Refutation) Frame {
	f := Posed(t, q)
	with := text.With{
		"Number": string(why.Witness), "Twin": string(why.Twin), "Guess": string(reply.Pick),
		"Digit": strconv.Itoa(int(why.Digit)), "Place": t.Place(q.Place),
	}
	switch {
	case q.ShowsSecret():
		f.Words = t.T(misread(q, why.Digit), with)
	case why.Twin != "":
		f.Words, f.Trial, f.Ringed = t.T("refuted.twins", with), reply.Pick, []board.Code{why.Witness, why.Twin}
	case len(q.Left) > 0:
		f.Words, f.Trial, f.Ringed = t.T("refuted.cannot_win", with), why.Witness, []board.Code{why.Witness}
	default:
		f.Words, f.Shown, f.Reveal = t.T(refutations[q.Ask], with), why.Witness, board.Absent
	}
	return f
}

// misread says what a digit of a question's one row really is.
func misread(q course.Question, d board.Digit) text.ID {
	held := reason.Step{Found: []reason.Fact{{Fact: solver.Fact{Claim: solver.In, Digit: d}}}}
	switch {
	case !held.Admits(q.Secret):
		return "refuted.absent"
	case q.Ask == course.Bulls:
		return "refuted.cow"
	}
	return "refuted.bull"
}
