package course

import (
	"slices"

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
