package course

import (
	"slices"
	"strings"

	"bullpen/board"
	"bullpen/board/reason"
	"bullpen/board/solver"
)

// A Miss is what a poor guess has overlooked.
type Miss struct {
	Lesson Lesson // empty for a good guess
	// Step, if set, rules the guess out, and is not found without that lesson.
	Step *reason.Step
}

// Missed returns what would have mended a guess, made after some rows.
func Missed(r board.Rules, before []board.Row, g solver.Grade) Miss {
	switch {
	case g.Skill >= solver.Good:
		return Miss{}
	case g.Repeats > 0:
		return Miss{Lesson: Read}
	case g.RuledOutBy < 0 && board.Fits(g.Best.Guess, before):
		return Miss{Lesson: Split}
	case g.RuledOutBy < 0:
		return Miss{Lesson: Probe}
	}
	for _, l := range Lessons[:Case.Number()-1] {
		steps := reason.Follow(r, before, kindsOf(upTo(l)))
		if i := slices.IndexFunc(steps, func(s reason.Step) bool { return !s.Admits(g.Guess) }); i >= 0 {
			return Miss{Lesson: l, Step: &steps[i]}
		}
	}
	if !before[len(before)-1].Admits(g.Guess) {
		return Miss{Lesson: Read}
	}
	return Miss{Lesson: Case} // only supposing that it is the secret shows that it cannot be
}

// Findings returns the steps, with no case, by which some rows put a digit in, out or in its place.
func Findings(r board.Rules, rows []board.Row) []reason.Step {
	return slices.DeleteFunc(reason.Follow(r, rows, kindsOf(upTo(Count))), func(s reason.Step) bool {
		return !slices.ContainsFunc(s.Found, func(f reason.Fact) bool { return f.Claim != solver.NotAt })
	})
}

// An Oversight is what would most have helped a player who did not crack a number.
type Oversight struct {
	// Row, from 0, is their last guess that the rows before it had ruled out, or -1.
	Row int
	// Step does so. With no such guess, it is the last that their rows allow. It has no Kind if there is none.
	Step reason.Step
}

// Overlooked returns a game's. A guess that a step rules out goes before one that only a row's answer does.
func Overlooked(r board.Rules, rows []board.Row) Oversight {
	o := Oversight{Row: -1}
	for i, row := range slices.Backward(rows) {
		if board.Fits(row.Guess, rows[:i]) || opens(row.Guess, rows[:i]) {
			continue
		}
		steps := Findings(r, rows[:i])
		if k := slices.IndexFunc(steps, func(s reason.Step) bool { return !s.Admits(row.Guess) }); k >= 0 {
			return Oversight{Row: i, Step: steps[k]}
		}
		o.Row = max(o.Row, i)
	}
	if steps := Findings(r, rows); len(steps) > 0 {
		return Oversight{Row: -1, Step: steps[len(steps)-1]}
	}
	return o
}

// opens reports whether a guess has only digits that are yet to be tried, which is no oversight.
func opens(guess board.Code, before []board.Row) bool {
	tried := func(row board.Row) bool { return strings.ContainsAny(string(row.Guess), string(guess)) }
	return !slices.ContainsFunc(before, tried)
}

// A Clue is the help that a player with hints gets after some rows.
type Clue struct {
	Steps    []reason.Step
	Possible int
	Try      board.Code // fits every row. It is given once the last row has brought no step.
}

// ClueAfter works one out: the latest few steps.
func ClueAfter(r board.Rules, rows []board.Row) Clue {
	const most = 2
	steps := Findings(r, rows)
	fitting := solver.Candidates(r, rows)
	clue := Clue{Steps: steps[max(0, len(steps)-most):], Possible: len(fitting)}
	readsLast := func(s reason.Step) bool { return slices.Contains(s.Rows(), len(rows)-1) }
	if len(rows) >= r.Digits-1 && len(fitting) > 0 && !slices.ContainsFunc(steps, readsLast) {
		clue.Try = fitting[len(fitting)/2]
	}
	return clue
}
