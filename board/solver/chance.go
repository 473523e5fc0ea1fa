package solver

import (
	"math"
	"slices"

	"bullpen/board"
)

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
		views   = [2]prospect{s.prospect(s.codes, nil), s.prospect(s.codes, nil)}
		chances []Chance
		ending  *showdown
	)
	for move := 0; ; move++ {
		side := move % 2
		mine, theirs := views[side].candidates, views[1-side].candidates
		c := Chance{Exact: max(mine, theirs) <= fewEach}
		if c.Exact {
			if ending == nil {
				ending = s.showdown(s.list(fits[0]), s.list(fits[1]))
			}
			at := matchup{
				side:   side,
				mine:   ending.sides[side].pick(s.list(fits[side])),
				theirs: ending.sides[1-side].pick(s.list(fits[1-side])),
			}
			c.Starter = float64(ending.won(at)) / float64(mine*theirs)
		} else {
			c.Starter = s.temper(s.pace().lookAhead(views[side], views[1-side]))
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
			return append(chances, Chance{Starter: float64(1 - side), Exact: true})
		}
		fits[side].and(s.admitted(row))
		if fits[side].count() == 0 {
			return chances
		}
		views[side] = s.prospect(s.list(fits[side]), rows[side][:move/2+1])
	}
}

// temper allows for what the side that is behind gains by taking risks, which a book never does. That shows only
// with repeats by position, where the log of the odds is nine tenths of the estimate's, by a fit to seeded duels.
func (s *space) temper(chance float64) float64 {
	if !s.Repeats || s.Format != board.Positions {
		return chance
	}
	won, lost := math.Pow(chance, 0.9), math.Pow(max(0, 1-chance), 0.9)
	return won / (won + lost)
}

// A prospect is one side's count of candidates, and the sizes of the parts that each guess worth trying would leave.
type prospect struct {
	candidates int
	splits     [][]int
}

func (s *space) prospect(set []code, rows []board.Row) prospect {
	var guesses []code
	if guess, ok := lookUp(s.Rules, rows); ok {
		guesses = append(guesses, guess)
	}
	if len(set) <= closeRace {
		guesses = append(append(guesses, set...), s.rank(set, triedIn(rows), 1, s.budget())[0].guess)
	}
	p := prospect{candidates: len(set)}
	for _, guess := range guesses {
		p.splits = append(p.splits, slices.Sorted(slices.Values(s.leftBy(set, guess))))
	}
	slices.SortFunc(p.splits, slices.Compare)
	p.splits = slices.CompactFunc(p.splits, slices.Equal)
	return p
}

// best returns the side's chance with its best guess, given the other's chance against a part of each size.
// It reports false if it has no guess to go by.
func (p prospect) best(against func(size int) float64) (chance float64, ok bool) {
	known := map[int]float64{}
	for _, sizes := range p.splits {
		var lost float64
		for _, size := range sizes {
			if _, ok := known[size]; !ok {
				known[size] = against(size)
			}
			lost += float64(size) * known[size]
		}
		chance = max(chance, 1-lost/float64(p.candidates))
	}
	return chance, len(p.splits) > 0
}

// lookAhead returns the mover's chance of winning. It plays out the next guess of each side,
// as sets of one size can differ much.
func (p pace) lookAhead(mover, other prospect) float64 {
	chance, ok := mover.best(func(mine int) float64 {
		if reply, ok := other.best(func(theirs int) float64 { return p.chance(mine, theirs) }); ok {
			return reply
		}
		return p.chance(other.candidates, mine)
	})
	if !ok {
		return p.chance(mover.candidates, other.candidates)
	}
	return chance
}
