package course

import (
	"errors"
	"slices"

	"bullpen/board"
	"bullpen/board/reason"
	"bullpen/board/solver"
)

// Rules are those of the questions in every lesson.
var Rules = board.Classic

// An Ask is what a question wants to know.
type Ask string

// These are answered by marking digits.
const (
	Bulls Ask = "bulls" // of the one row, with the secret shown
	Cows  Ask = "cows"
	Out   Ask = "out"    // the digits that cannot be in the secret
	In    Ask = "in"     // those that must be
	At    Ask = "at"     // the one that must stand at a place
	NotAt Ask = "not-at" // one that cannot; only a tour asks it
)

// OfPlace reports whether it is about a Question's Place.
func (a Ask) OfPlace() bool { return a == At || a == NotAt }

// These are answered by picking a number.
const (
	Misfit   Ask = "misfit"   // the one that cannot be the secret
	Splitter Ask = "splitter" // the guess that gets another answer from each number that is left
	Quickest Ask = "quickest" // the guess that ends the game soonest on average
)

// A Question has exactly one right answer.
type Question struct {
	Rules  board.Rules
	Lesson Lesson // a tour's has none
	Ask    Ask
	Rows   []board.Row
	// Secret fits the rows. Only Bulls and Cows show it.
	Secret board.Code
	Place  int // from 0

	// Before is what earlier lessons find in the rows, which the player is given. Step leads from there to the answer.
	// Only Out, In and At have them.
	Before []reason.Step
	Step   reason.Step

	Open    []board.Digit // those that may be marked
	Choices []board.Code  // those that may be picked
	Left    []board.Code  // all that fit the rows, for Splitter and Quickest
	Right   Reply
}

// A Reply is some digits, in order, or else a number.
type Reply struct {
	Digits []board.Digit
	Pick   board.Code
}

// Toggle returns the reply with a digit marked, or no longer marked.
func (r Reply) Toggle(d board.Digit) Reply {
	if i, marked := slices.BinarySearch(r.Digits, d); marked {
		r.Digits = slices.Delete(slices.Clone(r.Digits), i, i+1)
	} else {
		r.Digits = slices.Insert(slices.Clone(r.Digits), i, d)
	}
	return r
}

// Picks reports whether the question is answered with a number, and not with digits.
func (q Question) Picks() bool { return len(q.Choices) > 0 }

// ShowsSecret reports whether the player sees the secret.
func (q Question) ShowsSecret() bool { return q.Ask == Bulls || q.Ask == Cows }

// A Refutation shows that a reply is wrong.
type Refutation struct {
	// Witness fits every row. It has or lacks Digit against the reply, or is the number that was called a misfit.
	// Against a guess, it gets the same answer as Twin, or with no Twin it is as good a guess and may also win.
	Witness board.Code
	Twin    board.Code
	Digit   board.Digit
}

// ErrIncomplete refuses a reply that is not Complete.
var ErrIncomplete = errors.New("the reply does not answer the question")

// Complete reports whether a reply picks a choice, or marks as many open digits as are asked for.
func (q Question) Complete(r Reply) bool {
	if q.Picks() {
		return slices.Contains(q.Choices, r.Pick)
	}
	marked := slices.DeleteFunc(slices.Clone(q.Open), func(d board.Digit) bool { return !slices.Contains(r.Digits, d) })
	return len(marked) == len(r.Digits) && len(marked) == len(q.Right.Digits)
}

// Check returns nil for the right reply.
func (q Question) Check(r Reply) (*Refutation, error) {
	switch {
	case !q.Complete(r):
		return nil, ErrIncomplete
	case q.Picks():
		return q.checkPick(r.Pick), nil
	}
	for _, d := range r.Digits {
		if !slices.Contains(q.Right.Digits, d) {
			return &Refutation{Witness: q.against(d), Digit: d}, nil
		}
	}
	return nil, nil
}

func (q Question) checkPick(pick board.Code) *Refutation {
	switch {
	case pick == q.Right.Pick:
		return nil
	case q.Ask == Misfit:
		return &Refutation{Witness: pick}
	}
	if one, other := twins(q.Left, pick); one != "" {
		return &Refutation{Witness: one, Twin: other}
	}
	return &Refutation{Witness: q.Right.Pick}
}

// against returns a number that fits the rows, and of which it is false to mark a digit. It is "" if there is none.
func (q Question) against(d board.Digit) board.Code {
	if q.ShowsSecret() {
		return q.Secret
	}
	claim := reason.Step{Found: []reason.Fact{{Fact: q.Claim(d)}}}
	for _, number := range append([]board.Code{q.Secret}, solver.Candidates(q.Rules, q.Rows)...) {
		if !claim.Admits(number) {
			return number
		}
	}
	return ""
}

var claims = map[Ask]solver.Claim{Out: solver.Out, In: solver.In, At: solver.At, NotAt: solver.NotAt}

// Claim returns what it means to mark a digit in a question that asks Out, In, At or NotAt.
func (q Question) Claim(d board.Digit) solver.Fact {
	return solver.Fact{Claim: claims[q.Ask], Digit: d, Place: q.Place}
}

// twins returns two of some numbers that give a guess the same answer, or nothing if the guess tells all apart.
func twins(numbers []board.Code, guess board.Code) (one, other board.Code) {
	for i, number := range numbers {
		if j := slices.IndexFunc(numbers[:i], Rules.Score(number, guess).Admits); j >= 0 {
			return numbers[j], number
		}
	}
	return "", ""
}
