// Package puzzle makes positions that exactly one number fits, and rates those who solve them.
package puzzle

import (
	"math/rand/v2"
	"slices"

	"bullpen/board"
	"bullpen/board/internal/link"
	"bullpen/board/reason"
	"bullpen/board/solo"
)

// A Level is set by the hardest step that a puzzle needs.
type Level string

// The levels.
const (
	Easy   Level = "easy"
	Medium Level = "medium"
	Hard   Level = "hard"
)

// Levels lists them, the easiest first.
var Levels = []Level{Easy, Medium, Hard}

// levelOf returns that of a solution, or nothing if it is too hard to follow.
func levelOf(format board.Format, solution []reason.Step) Level {
	const mostCases = 3
	harder := func(than reason.Kind) int {
		return len(slices.DeleteFunc(slices.Clone(solution), func(s reason.Step) bool { return !s.Kind.Harder(than) }))
	}
	switch cases := harder(reason.CompareGroup); {
	case cases > mostCases || harder(reason.Case) > 0:
		return ""
	case cases > 0:
		return Hard
	case format == board.Positions:
		// Marks leave nothing to compare, and with different digits no case to try.
		// What is left is elimination: none, one, or a run.
		return Levels[min(2, harder(reason.Count))]
	case harder(reason.NoPlace) > 0:
		return Medium
	}
	return Easy
}

// A Seed picks a puzzle. It is below Seeds.
type Seed uint64

const (
	// Seeds is how many there are. The upper half is for the puzzles of the day.
	Seeds Seed = 1 << seedBits

	seedBits = 38
)

// NewSeed draws one that is no day's.
func NewSeed(random *rand.Rand) Seed { return Seed(random.Uint64N(uint64(Seeds / 2))) }

// A Name is all that it takes to make a puzzle.
type Name struct {
	Rules board.Rules
	Level Level
	Seed  Seed
}

// OfDay names the puzzle of a day.
func OfDay(d solo.Day) Name {
	return Name{Rules: board.Classic, Level: Medium, Seed: Seeds/2 + Seed(d)}
}

// Day returns the day whose puzzle this is, or 0.
func (n Name) Day() solo.Day {
	const mostDays = 1 << 20
	if d := solo.Day(n.Seed % mostDays); OfDay(d) == n {
		return d
	}
	return 0
}

func (n Name) body() uint64 {
	return uint64(slices.Index(board.AllRules(), n.Rules)<<2|slices.Index(Levels, n.Level))<<seedBits | uint64(n.Seed)
}

// linkedRules is how many rule sets a link's body can tell apart. Its version says which of them it counts from.
const linkedRules = 8

// Link returns the name as a link.
func (n Name) Link() string {
	if n.Rules.Short() {
		return link.Write(link.ShortPuzzle, n.body()-linkedRules<<(seedBits+2))
	}
	return link.Write(link.Puzzle, n.body())
}

// Find reads the first link in a text, and reports whether it is a puzzle's.
func Find(text string) (Name, bool) {
	version, body, err := link.Find(text)
	all, rules, level := board.AllRules(), int(body>>(seedBits+2)), int(body>>seedBits&3)
	if version == link.ShortPuzzle {
		version, rules = link.Puzzle, rules+linkedRules
	}
	if err != nil || version != link.Puzzle || level >= len(Levels) || rules >= len(all) {
		return Name{}, false
	}
	return Name{Rules: all[rules], Level: Levels[level], Seed: Seed(body) % Seeds}, true
}

// A Puzzle is some rows that only its secret fits. Without any one of them, more numbers would.
type Puzzle struct {
	Rows   []board.Row
	Secret board.Code
}
