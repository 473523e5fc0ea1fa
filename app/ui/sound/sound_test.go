package sound

import (
	"math"
	"slices"
	"testing"

	"bullpen/board"
)

func TestChimesAreQuietDifferentAndFreeOfClicks(t *testing.T) {
	var heard [][]int16
	for _, c := range []Chime{Joined, Turn, LowTime, Ending(board.Win), Ending(board.Loss), Ending(board.Void)} {
		s := c.samples()
		if peak := slices.Max(s); peak < math.MaxInt16/20 || peak > math.MaxInt16/4 || s[0] != 0 || s[len(s)-1] != 0 {
			t.Errorf("%v peaks at %d, from %d to %d", c, peak, s[0], s[len(s)-1])
		}
		if slices.ContainsFunc(heard, func(other []int16) bool { return slices.Equal(other, s) }) {
			t.Errorf("%v sounds like another", c)
		}
		heard = append(heard, s)
	}
}
