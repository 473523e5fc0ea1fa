package course

import (
	"slices"

	"bullpen/board"
	"bullpen/board/reason"
	"bullpen/board/solver"
)

// Missed returns the lesson that would have mended a guess, made after some rows. It is "" for a good guess.
func Missed(r board.Rules, before []board.Row, g solver.Grade) Lesson {
	switch {
	case g.Skill >= solver.Good:
		return ""
	case g.Repeats > 0:
		return Read
	case g.RuledOutBy < 0 && board.Fits(g.Best.Guess, before):
		return Split
	case g.RuledOutBy < 0:
		return Probe
	}
	for _, l := range upTo(Case)[:Case.Number()-1] {
		if !admits(reason.Follow(r, before, kindsOf(upTo(l))), g.Guess) {
			return l
		}
	}
	if !before[len(before)-1].Admits(g.Guess) {
		return Read
	}
	return Case // only supposing that it is the secret shows that it cannot be
}

// admits reports whether a number agrees with all that some steps find.
func admits(steps []reason.Step, number board.Code) bool {
	return !slices.ContainsFunc(steps, func(s reason.Step) bool { return !s.Admits(number) })
}
