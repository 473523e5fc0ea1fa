// Package reason finds the steps by which a person works out a number from its rows.
// docs/solver.md lists them.
package reason

import (
	"slices"
	"strings"

	"bullpen/board"
	"bullpen/board/solver"
)

// A Kind is a way to reason.
type Kind string

// The kinds of step.
const (
	Marks        Kind = "marks"         // a row's marks by position
	NoBulls      Kind = "no-bulls"      // none of a row's digits stands where it has it
	RowDigits    Kind = "row-digits"    // a row holds Counts[0] of the number's digits
	RowBulls     Kind = "row-bulls"     // a row has Counts[0] bulls
	RowCows      Kind = "row-cows"      // a row's Counts[0] cows are known, so its other digits are bulls or out
	Length       Kind = "length"        // the number has Counts[0] digits
	LastPlace    Kind = "last-place"    // every other place is taken
	Count        Kind = "count"         // some rows hold Counts[0] of the digits, and leave Counts[1]
	OnlyPlace    Kind = "only-place"    // a digit that is in has just enough places left
	OnlyDigit    Kind = "only-digit"    // the place Counts[0] has one digit left
	NoPlace      Kind = "no-place"      // a digit has too few places left
	Compare      Kind = "compare"       // two rows share some digits, and hold Counts of the number's
	CompareBulls Kind = "compare-bulls" // two rows share some digits in place, and have Counts bulls
	CompareGroup Kind = "compare-group" // a row that holds Counts[0] of the digits, against a group
	Case         Kind = "case"          // a supposition leads to a clash
	Search       Kind = "search"        // only trying all the numbers shows it
)

// Kinds lists them, the easiest first.
var Kinds = []Kind{
	Marks, NoBulls, RowDigits, RowBulls, RowCows, Length, LastPlace, Count,
	OnlyPlace, OnlyDigit, NoPlace, Compare, CompareBulls, CompareGroup, Case, Search,
}

// Harder reports whether k is harder than another kind.
func (k Kind) Harder(than Kind) bool { return slices.Index(Kinds, k) > slices.Index(Kinds, than) }

// A Fact is a claim about a digit. In and Out may be about a further copy of it: 1 is the second.
type Fact struct {
	solver.Fact
	Copy int
}

// A Group says that exactly so many of some digits are in the number.
type Group struct {
	Digits []board.Digit
	Count  int
}

// A Step is one piece of reasoning. What it finds follows from its rows and what it is given, and from nothing else.
type Step struct {
	Kind   Kind
	Read   []int // the rows that it reads, from 0
	Bare   []int // rows whose lack of bulls it rests on
	Counts [2]int
	// Digits are those that it is about: those that two rows share or that counted rows lack, a row's cows,
	// or the one to be placed.
	Digits []board.Digit
	// Apart has, for each of two rows that are compared, the digits that it does not share.
	Apart [2][]board.Digit
	// Twice are the digits that are in, and that counted rows share. They count once.
	Twice []board.Digit
	Given []Fact
	Using *Group // given too

	// A step finds facts or a group. The last step of a case finds neither: it is a clash.
	Found []Fact
	Group *Group

	// A case supposes the opposite of what it finds.
	Suppose Fact
	Then    []Step
}

// Admits reports whether a number agrees with all that the step finds.
func (s Step) Admits(number board.Code) bool {
	copiesOf := func(d board.Digit) int { return strings.Count(string(number), string(board.Code("").With(d))) }
	if s.Group != nil {
		held := 0
		for _, d := range s.Group.Digits {
			held += copiesOf(d)
		}
		return held == s.Group.Count
	}
	return !slices.ContainsFunc(s.Found, func(f Fact) bool {
		switch f.Claim {
		case solver.In:
			return copiesOf(f.Digit) <= f.Copy
		case solver.Out:
			return copiesOf(f.Digit) > f.Copy
		}
		return (number.At(f.Place) == f.Digit) != (f.Claim == solver.At)
	})
}

// Clash reports whether the step shows that what it is given cannot be.
func (s Step) Clash() bool { return len(s.Found) == 0 && s.Group == nil }

// Rows returns all the rows that a step rests on, in order.
func (s Step) Rows() []int {
	rows := slices.Concat(s.Read, s.Bare)
	for _, then := range s.Then {
		rows = append(rows, then.Rows()...)
	}
	slices.Sort(rows)
	return slices.Compact(rows)
}
