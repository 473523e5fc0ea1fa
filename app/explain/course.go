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
)

// A Frame is one moment of a lesson: what is said, and how the table looks meanwhile.
type Frame struct {
	text.Remark
	// Earlier is what has been said before, and that the words go on from.
	Earlier string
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
	frames := append([]Frame{opening}, Working(t, q)...)
	if q.ShowsSecret() {
		frames = append(frames, pretending(t, q)...)
	}
	return frames
}

// pretending shows how a number is tried against a row: it is the secret, but for a digit that the row has.
func pretending(t *text.Catalog, q course.Question) []Frame {
	row := q.Rows[0]
	unused := strings.Map(func(d rune) rune {
		if strings.ContainsRune(string(q.Secret+row.Guess), d) {
			return -1
		}
		return d
	}, "0123456789")
	place := strings.IndexAny(string(q.Secret), string(row.Guess))
	q.Right.Pick = q.Secret[:place] + board.Code(unused[:1]) + q.Secret[place+1:]
	ruledOut := misfit(t, q)
	ruledOut.Earlier = t.T("working.pretend", text.With{"Number": string(q.Right.Pick)})
	return []Frame{{Remark: text.Remark{Words: ruledOut.Earlier}, Shown: q.Right.Pick}, ruledOut}
}

// misfit shows the row that rules out a question's pick.
func misfit(t *text.Catalog, q course.Question) Frame {
	return Frame{Remark: t.Misfit(q), Shown: q.Right.Pick, Reveal: board.Absent}
}

// Working leads to a question's answer, a step at a time.
func Working(t *text.Catalog, q course.Question) (frames []Frame) {
	switch q.Ask {
	case course.Bulls, course.Cows:
		return reading(t, q)
	case course.Misfit:
		return []Frame{misfit(t, q)}
	case course.Splitter, course.Quickest:
		return choosing(t, q)
	}
	var known notepad.Pad
	for _, s := range append(slices.Clip(q.Before), q.Step) {
		step := stepping(t, s, known)
		if course.Of(s.Kind) != q.Lesson { // one of an earlier lesson is told at once
			step = []Frame{{Remark: t.Step(s)[0], Known: known, Fresh: step[len(step)-1].Fresh}}
		}
		frames, known = append(frames, step...), reason.Note(known, s.Found...)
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
	case q.Step.Kind == reason.Case: // the whole of it is too long to read at once
		f.Words = t.BriefCase(q.Step).Words
	case q.Step.Kind != "":
		f.Words = t.Step(q.Step)[0].Words
	}
	f.Earlier = ""
	return f
}

// reading marks a row against the secret: its bulls, its cows, and the rest.
func reading(t *text.Catalog, q course.Question) (frames []Frame) {
	row := board.Compare(q.Secret, q.Rows[0].Guess)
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
	return chained(append(frames, last))
}

// chained has each of some frames go on from all those before it.
func chained(frames []Frame) []Frame {
	for i := 1; i < len(frames); i++ {
		frames[i].Earlier = strings.TrimSpace(frames[i-1].Earlier + " " + frames[i-1].Words)
	}
	return frames
}

// stepping shows a step a sentence at a time. A case's notes are taken back at its end.
func stepping(t *text.Catalog, s reason.Step, known notepad.Pad) (frames []Frame) {
	var supposed notepad.Pad
	argue := func(s reason.Step, within bool) (frames []Frame) {
		for _, sentence := range t.Argue(s, within) {
			remark := text.Remark{Words: sentence, Rows: s.Rows()}
			frames = append(frames, Frame{Remark: remark, Known: known, Fresh: supposed})
		}
		supposed = reason.Note(supposed, s.Found...)
		frames[len(frames)-1].Fresh = supposed
		return chained(frames)
	}
	if s.Kind != reason.Case {
		known = reason.Note(known, s.Given...)
		return argue(s, false)
	}
	supposed = reason.Note(supposed, s.Suppose)
	remarks := t.Step(s)
	frames = []Frame{{Remark: text.Remark{Words: remarks[0].Words}, Known: known, Fresh: supposed}}
	for _, then := range s.Then {
		frames = append(frames, argue(then, true)...)
	}
	found := reason.Note(notepad.Pad{}, s.Found...)
	clash := frames[len(frames)-1].Earlier + " " + frames[len(frames)-1].Words
	frames = append(frames, Frame{Remark: remarks[len(remarks)-1], Earlier: clash, Known: known, Fresh: found})
	for i := 1; i < len(frames); i++ { // what is supposed stays in view
		frames[i].Earlier = strings.TrimSpace(remarks[0].Words + "\n" + frames[i].Earlier)
	}
	return frames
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
	tried.Earlier = ""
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
	f.Earlier = f.Words
	with := text.With{
		"Number": string(why.Witness), "Twin": string(why.Twin), "Guess": string(reply.Pick),
		"Digit": strconv.Itoa(int(why.Digit)), "Place": t.Place(q.Place),
	}
	switch {
	case q.ShowsSecret():
		f.Words, f.Fresh.Digits[why.Digit] = t.T(misread(q, why.Digit), with), notepad.In
	case why.Twin != "":
		alike := course.Rules.Score(why.Witness, reply.Pick)
		f.Words, f.Trial = t.T("refuted.twins", with), reply.Pick
		f.Ringed = slices.DeleteFunc(slices.Clone(q.Left), func(c board.Code) bool { return !alike.Admits(c) })
	case len(q.Left) > 0:
		f.Words, f.Trial, f.Ringed = t.T("refuted.cannot_win", with), why.Witness, []board.Code{why.Witness}
	default:
		f.Words, f.Shown, f.Reveal = t.T(refutations[q.Ask], with), why.Witness, board.Absent
	}
	return f
}

// misread says what a digit of a question's one row really is.
func misread(q course.Question, d board.Digit) text.ID {
	switch {
	case !q.Secret.Has(d):
		return "refuted.absent"
	case q.Ask == course.Bulls:
		return "refuted.cow"
	}
	return "refuted.bull"
}
