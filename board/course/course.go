// Package course is the lessons in how to think, and their questions. docs/solver.md says how those are made.
package course

import (
	"encoding/json"
	"slices"

	"bullpen/board/reason"
)

// A Lesson teaches one way of thinking. Profiles store these names.
type Lesson string

// The lessons.
const (
	Read    Lesson = "read"    // what an answer says, and whether a number fits it
	Nothing Lesson = "nothing" // a row with none of the digits, or with all that are left
	Place   Lesson = "place"   // finding a place by ruling out the others
	Compare Lesson = "compare" // two rows that differ a little
	Count   Lesson = "count"   // adding up rows that share no digit
	Case    Lesson = "case"    // supposing something, and seeing a row refute it
	Split   Lesson = "split"   // the guess that tells the other numbers apart
	Probe   Lesson = "probe"   // when a guess that cannot win is the best
)

// Lessons is the course, in order.
var Lessons = [...]Lesson{Read, Nothing, Place, Compare, Count, Case, Split, Probe}

// Number returns a lesson's place in the course, from 1, or 0 if it is not one of them.
func (l Lesson) Number() int { return 1 + slices.Index(Lessons[:], l) }

// Next returns the lesson that follows, or "" after the last.
func (l Lesson) Next() Lesson {
	if n := l.Number(); n < len(Lessons) {
		return Lessons[n]
	}
	return ""
}

// taught has the steps of each lesson. The last two are about guesses, and have none.
var taught = map[Lesson][]reason.Kind{
	Read:    {reason.Marks},
	Nothing: {reason.Length, reason.RowDigits},
	Place: {
		reason.NoBulls, reason.RowBulls, reason.RowCows,
		reason.LastPlace, reason.OnlyPlace, reason.OnlyDigit, reason.NoPlace, reason.CompareBulls,
	},
	Compare: {reason.Compare},
	Count:   {reason.Count, reason.CompareGroup},
	Case:    {reason.Case, reason.Search},
}

// Of returns the lesson that teaches a kind of step.
func Of(kind reason.Kind) Lesson {
	return Lessons[slices.IndexFunc(Lessons[:], func(l Lesson) bool { return slices.Contains(taught[l], kind) })]
}

// kindsOf lists the steps that some lessons teach, in their order.
func kindsOf(lessons []Lesson) (kinds []reason.Kind) {
	for _, l := range lessons {
		kinds = append(kinds, taught[l]...)
	}
	return kinds
}

// upTo returns the course as far as a lesson, that one included.
func upTo(l Lesson) []Lesson { return Lessons[:l.Number()] }

// Goal is how many questions of a lesson must be answered right at the first try.
const Goal = 5

// Progress counts those answers for each lesson, up to Goal. Its JSON has them by the lesson's name.
type Progress struct{ right [len(Lessons)]int }

// Right returns a lesson's count.
func (p Progress) Right(l Lesson) int { return p.right[l.Number()-1] }

// Learned reports whether a lesson has reached its goal.
func (p Progress) Learned(l Lesson) bool { return p.Right(l) == Goal }

// With returns the progress with a lesson's count at least so high.
func (p Progress) With(l Lesson, right int) Progress {
	p.right[l.Number()-1] = max(p.Right(l), min(right, Goal))
	return p
}

// Merged returns the further of two in each lesson.
func (p Progress) Merged(other Progress) Progress {
	for _, l := range Lessons {
		p = p.With(l, other.Right(l))
	}
	return p
}

// Done counts the lessons that are learned.
func (p Progress) Done() (done int) {
	for _, l := range Lessons {
		if p.Learned(l) {
			done++
		}
	}
	return done
}

// Next returns the first lesson that is not learned, or "" if all are.
func (p Progress) Next() Lesson {
	for _, l := range Lessons {
		if !p.Learned(l) {
			return l
		}
	}
	return ""
}

// MarshalJSON implements json.Marshaler.
func (p Progress) MarshalJSON() ([]byte, error) {
	named := map[Lesson]int{}
	for _, l := range Lessons {
		if p.Right(l) > 0 {
			named[l] = p.Right(l)
		}
	}
	return json.Marshal(named)
}

// UnmarshalJSON implements json.Unmarshaler.
func (p *Progress) UnmarshalJSON(text []byte) error {
	var named map[Lesson]int
	if err := json.Unmarshal(text, &named); err != nil {
		return err
	}
	*p = Progress{}
	for _, l := range Lessons {
		*p = p.With(l, named[l])
	}
	return nil
}
