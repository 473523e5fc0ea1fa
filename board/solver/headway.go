package solver

import (
	"math"

	"bullpen/board"
)

// Headway grows from 0 as the numbers that still fit fall, by equal steps for each halving. With one left it is 0.9,
// which leaves a tenth for the guess that is sure to win.
func Headway(rules board.Rules, left int) float64 {
	const deduced = 0.9
	return deduced * (1 - math.Log(float64(max(1, left)))/math.Log(float64(len(rules.Codes()))))
}
