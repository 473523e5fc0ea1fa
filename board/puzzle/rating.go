package puzzle

import (
	"cmp"
	"math"
	"slices"

	"bullpen/board"
)

// A Rating is on Elo's scale: a player solves a puzzle of the same rating half the time,
// and one 400 lower ten times in eleven.
type Rating int

// Start is the rating of a player who has tried no puzzle.
const Start Rating = 1000

// Rating returns a puzzle's. With no server there are no results to fit it to, so it is set by the level and the rules.
func (n Name) Rating() Rating {
	r := Start + 400*Rating(slices.Index(Levels, n.Level)) + 100*Rating(n.Rules.Digits-board.ClassicDigits)
	if n.Rules.Repeats {
		r += 100
	}
	if n.Rules.Format == board.Positions {
		r -= 400 + 200*Rating(slices.Index(Levels, n.Level))
	}
	return r
}

// After returns the rating after one more puzzle, for a player who has tried so many before.
// The first few move it faster, and each moves it by a point at least.
func (r Rating) After(n Name, solved bool, tried int) Rating {
	step, surprise := 32+96/float64(1+tried/5), -1/(1+math.Pow(10, float64(n.Rating()-r)/400))
	if solved {
		return r + max(1, Rating(math.Round(step*(1+surprise))))
	}
	return max(100, r+min(-1, Rating(math.Round(step*surprise))))
}

// Suits returns the level whose puzzles are the nearest to a rating.
func (r Rating) Suits(rules board.Rules) Level {
	gap := func(l Level) Rating {
		d := Name{Rules: rules, Level: l}.Rating() - r
		return max(d, -d)
	}
	return slices.MinFunc(Levels, func(a, b Level) int { return cmp.Compare(gap(a), gap(b)) })
}
