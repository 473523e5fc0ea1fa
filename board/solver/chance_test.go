package solver

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"bullpen/board"
)

// A bruteDuel tries every guess that tells anything, on both sides.
type bruteDuel struct {
	sides [2]*brute
	wins  map[[3]uint64]int
}

// won counts the pairs of secrets for which the side to move wins.
func (d bruteDuel) won(side int, mine, theirs uint64) int {
	if theirs == 0 {
		return 0
	}
	best, ok := d.wins[[3]uint64{uint64(side), mine, theirs}]
	if ok {
		return best
	}
	for _, parts := range d.sides[side].splits {
		if !slices.ContainsFunc(parts, func(p uint64) bool { return p&mine == mine }) {
			best = max(best, d.after(side, mine, theirs, parts))
		}
	}
	d.wins[[3]uint64{uint64(side), mine, theirs}] = best
	return best
}

func (d bruteDuel) after(side int, mine, theirs uint64, parts []uint64) int {
	won := size(mine) * size(theirs)
	for _, p := range parts {
		won -= d.won(1-side, theirs, p&mine)
	}
	return won
}

func TestTheEndOfADuelIsJudgedAndPlayedExactly(t *testing.T) {
	skipIfShort(t)
	rapid.Check(t, func(t *rapid.T) {
		random := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
		r := fourDigitRules()[random.IntN(4)]
		var rows [2][]board.Row
		d := bruteDuel{wins: map[[3]uint64]int{}}
		for side := range rows {
			_, rows[side] = position(r, 1, 8, random)
			d.sides[side] = newBrute(r, fitting(r, rows[side]))
		}
		for side := range rows { // a repeated guess passes the turn
			for len(rows[side]) < len(rows[1-side]) {
				rows[side] = append(rows[side], rows[side][0])
			}
		}
		if slices.ContainsFunc(slices.Concat(rows[0], rows[1]), board.Row.Cracked) {
			return
		}
		mine, theirs := d.sides[0].all(), d.sides[1].all()
		won, pairs := d.won(0, mine, theirs), size(mine)*size(theirs)
		chances := Chances(r, rows[0], rows[1])
		if last := chances[len(chances)-1]; last != (Chance{float64(won) / float64(pairs), true}) {
			t.Fatalf("%v: %+v, want %d of %d", rows, last, won, pairs)
		}
		if pass := pairs - d.won(1, theirs, mine); pass > won {
			t.Fatalf("%v: a guess that tells nothing wins %d, and the best wins %d", rows, pass, won)
		}
		guess, _ := Expert.Guess(Race{r, rows[0], rows[1]}, random)
		if got := d.after(0, mine, theirs, d.sides[0].split(guess)); got != won {
			t.Fatalf("%v: the expert's %s wins %d, and the best wins %d", rows, guess, got, won)
		}
	})
}

func TestChancesFollowADuelToItsEnd(t *testing.T) {
	r := board.Classic
	mine, theirs := play(r, "4271", "1234", "5689", "4270", "4271"), play(r, "0123", "4567", "8914", "2056")
	chances := Chances(r, mine, theirs)
	if len(chances) != 8 || chances[0].Exact || chances[0].Starter < 0.6 || chances[0].Starter > 0.75 || chances[7] != (Chance{1, true}) {
		t.Errorf("%+v", chances)
	}
	if chances[1].Starter <= chances[0].Starter {
		t.Errorf("a kind first answer lowers the chance: %+v", chances)
	}
	lie := append(slices.Clone(mine[:1]), r.Score("5678", "1234"))
	if got := Chances(r, lie, theirs); len(got) != 3 {
		t.Errorf("after a lie: %+v", got)
	}
	for _, r := range board.DuelRules() {
		if got := Chances(r, nil, nil); len(got) != 1 || got[0].Starter <= 0.5 || got[0].Starter >= 0.85 {
			t.Errorf("%v starts at %+v", r, got)
		}
	}
}

type forecast struct{ chance, won float64 }

// forecasts returns the chance of the side to move before each move of seeded duels between experts, in rising order.
func forecasts(tb testing.TB, r board.Rules, duels uint64) (all []forecast) {
	for seed := range duels {
		rows := playDuel(tb, r, [2]player{Expert.Guess, Expert.Guess}, seed)
		chances := Chances(r, rows[0], rows[1])
		for move, c := range chances[:len(chances)-1] {
			f := forecast{c.Starter, float64(len(rows[0]) - len(rows[1]))}
			if move%2 == 1 {
				f = forecast{1 - f.chance, 1 - f.won}
			}
			all = append(all, f)
		}
	}
	slices.SortStableFunc(all, func(a, b forecast) int { return cmp.Compare(a.chance, b.chance) })
	return all
}

// worstTenth returns the most points by which a tenth of the forecasts misses what happened.
func worstTenth(all []forecast, tenth func(i int) int) (worst float64) {
	var off, n [10]float64
	for i, f := range all {
		off[tenth(i)] += f.chance - f.won
		n[tenth(i)]++
	}
	for i := range off {
		worst = max(worst, 100*math.Abs(off[i])/max(1, n[i]))
	}
	return worst
}

// BenchmarkCalibration cuts the forecasts into tenths both ways: of the scale, and of their number.
func BenchmarkCalibration(b *testing.B) {
	for _, r := range fourDigitRules() {
		b.Run(name(r), func(b *testing.B) {
			all := forecasts(b, r, 20000)
			target(b, worstTenth(all, func(i int) int { return min(9, int(10*all[i].chance)) }), 3, "points-by-scale")
			target(b, worstTenth(all, func(i int) int { return 10 * i / len(all) }), 3, "points-by-number")
		})
	}
}
