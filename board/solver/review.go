package solver

import (
	"context"
	"math"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"

	"bullpen/board"
)

const (
	// few is how many candidates are few enough to list.
	few = 12
	// deductionsPerRow keeps a grade short.
	deductionsPerRow = 3
)

// A Grade is what a review says of one guess.
type Grade struct {
	board.Row
	Before, After int // candidates
	// Skill is the progress that the guess could expect, as a percentage of the best guess's.
	Skill int
	// Luck is the percentage of secrets that would have left more candidates; ties count half.
	Luck int
	Best Advice
	// RuledOutBy is the first earlier row, from 0, that showed the guess was not the secret, or -1.
	RuledOutBy int
	Remaining  []board.Code // once they are few
	Deductions []Deduction  // that this row made possible
}

// Better reports whether the best guess would have been noticeably better.
func (g Grade) Better() bool { return g.Skill < 98 }

// Review grades every row of a game, on all cores. It calls progress, from any
// goroutine, with the count of rows done. Its errors are a *Contradiction and the context's.
func Review(ctx context.Context, r board.Rules, rows []board.Row, progress func(done int)) ([]Grade, error) {
	s := spaceOf(r)
	game := reviewer{prover: s.prover(rows), rows: rows, fits: []plane{s.everything()}}
	// Rows that leave the candidates as they were share one search for the best guess.
	var positions [][]int
	for i, admitted := range game.admitted {
		if i == 0 || !slices.Equal(game.fits[i], game.fits[i-1]) {
			positions = append(positions, nil)
		}
		positions[len(positions)-1] = append(positions[len(positions)-1], i)
		next := slices.Clone(game.fits[i])
		next.and(admitted)
		game.fits = append(game.fits, next)
	}
	if game.fits[len(rows)].count() == 0 {
		return nil, s.contradiction(rows)
	}

	var (
		grades      = make([]Grade, len(rows))
		taken, done atomic.Int32
		workers     sync.WaitGroup
	)
	game.budget = s.budget() * 6 / max(6, len(positions))
	for range min(2, runtime.GOMAXPROCS(0)) { // more would each hold their own lanes
		workers.Go(func() {
			for n := int(taken.Add(1)); n <= len(positions) && ctx.Err() == nil; n = int(taken.Add(1)) {
				game.gradeAll(positions[n-1], grades)
				progress(int(done.Add(int32(len(positions[n-1])))))
			}
		})
	}
	workers.Wait()
	return grades, ctx.Err()
}

type reviewer struct {
	prover
	rows   []board.Row
	fits   []plane // before each row, and after the last
	budget int
}

// gradeAll grades rows that were played with the same candidates.
func (r reviewer) gradeAll(numbers []int, grades []Grade) {
	set := r.list(r.fits[numbers[0]])
	best, optimal := r.best(set, r.rows[:numbers[0]], r.budget)
	price, wasted := r.pricer(set, scale{part: r.effort}), r.effort[len(set)]
	for _, i := range numbers {
		row, guess := r.rows[i], pack(r.rows[i].Guess)
		g := Grade{
			Row: row, Before: len(set), After: r.fits[i+1].count(), Best: Advice{len(set), best.unpack(), optimal},
			Skill:      percent(float64(wasted-price(guess)) / float64(wasted-price(best))),
			RuledOutBy: slices.IndexFunc(r.rows[:i], func(earlier board.Row) bool { return !earlier.Admits(row.Guess) }),
		}
		g.Luck = r.luck(set, row, g.After)
		if !row.Cracked() {
			g.Deductions = r.deductions(i)
		}
		if g.After <= few && !row.Cracked() {
			for _, c := range r.list(r.fits[i+1]) {
				g.Remaining = append(g.Remaining, c.unpack())
			}
		}
		grades[i] = g
	}
}

func percent(share float64) int { return int(math.Round(100 * min(1, max(0, share)))) }

func (r reviewer) luck(set []code, row board.Row, after int) int {
	if row.Cracked() {
		after = 0
	}
	var worse float64
	for _, p := range split(r.Rules, set, pack(row.Guess)) {
		left := len(p.set)
		if p.class == winning(r.Rules) {
			left = 0
		}
		if left > after {
			worse += float64(len(p.set))
		} else if left == after {
			worse += float64(len(p.set)) / 2
		}
	}
	return percent(worse / float64(len(set)))
}

// deductions explains the strongest facts that hold after a row and did not before it.
func (r reviewer) deductions(i int) (found []Deduction) {
	if i >= maxProofRows || slices.Equal(r.fits[i], r.fits[i+1]) {
		return nil
	}
	soFar := prover{r.space, r.admitted[:i+1]}
	for _, f := range r.facts(r.fits[i+1]) {
		if len(found) < deductionsPerRow && !r.holds(f, r.fits[i]) {
			found = append(found, soFar.prove(f))
		}
	}
	return found
}
