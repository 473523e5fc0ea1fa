package solver

import "bullpen/board"

// A Chance is how a duel stands.
type Chance struct {
	Starter float64 // the chance that the player who moved first wins, from 0 to 1
	Exact   bool    // with the best play on both sides; otherwise an estimate of good play
}

// Chances returns how a duel stood at its start and after each move. The players take turns, the starter first.
// It stops at a win, and before an answer that no number fits.
func Chances(r board.Rules, starter, second []board.Row) []Chance {
	s := spaceOf(r)
	var (
		rows    = [2][]board.Row{starter, second}
		fits    = [2]plane{s.everything(), s.everything()}
		chances []Chance
		ending  *showdown
	)
	for move := 0; ; move++ {
		side := move % 2
		mine, theirs := fits[side].count(), fits[1-side].count()
		if theirs == 0 {
			return chances
		}
		c := Chance{s.pace().chance(mine, theirs), max(mine, theirs) <= fewEach}
		if c.Exact {
			if ending == nil {
				ending = s.showdown(s.list(fits[0]), s.list(fits[1]))
			}
			at := standing{side, ending.sides[side].pick(s.list(fits[side])), ending.sides[1-side].pick(s.list(fits[1-side]))}
			c.Starter = float64(ending.won(at)) / float64(mine*theirs)
		}
		if side == 1 {
			c.Starter = 1 - c.Starter
		}
		chances = append(chances, c)
		if move/2 >= len(rows[side]) {
			return chances
		}
		row := rows[side][move/2]
		if row.Cracked() {
			return append(chances, Chance{float64(1 - side), true})
		}
		fits[side].and(s.admitted(row))
	}
}
