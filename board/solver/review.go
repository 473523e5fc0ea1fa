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
	// Few is how many candidates are few enough to list.
	Few = 12
	// Good is the least skill of a good guess.
	Good = 90
	// deductionsPerRow keeps a grade short.
	deductionsPerRow = 3
)

// A Grade is what a review says of one guess.
type Grade struct {
	board.Row
	Before, After int // candidates
	// Skill is 100, less a point for each hundredth of a guess that this one loses on average.
	// An exact grade is 100 only for an optimal guess. An estimate is 100 within its own error.
	Skill int
	Exact bool
	// Luck is the percentage of secrets that would have left more candidates; ties count half.
	Luck int
	Best Advice
	// Outlook is what the guess could expect, and BestOutlook what the best could.
	Outlook, BestOutlook Outlook
	// RuledOutBy is the first earlier row, from 0, that showed the guess was not the secret, or -1.
	RuledOutBy int
	Repeats    int          // the earlier row, from 1, that has the same guess, or 0
	Remaining  []board.Code // once they are few
	Deductions []Deduction  // that this row made possible
}

// An Outlook is what a guess can expect, over all the candidates.
type Outlook struct {
	Average float64 // candidates left; none are left after a win
	Worst   int
	Guesses float64 // to the end with the best play, this one included; 0 unless the grade is exact
}

// Better reports whether the best guess would have been better.
func (g Grade) Better() bool { return g.Skill < 100 }

// Probe reports whether the guess could not be the secret, and was a good one all the same.
func (g Grade) Probe() bool { return g.RuledOutBy >= 0 && g.Repeats == 0 && g.Skill >= Good }

// Review grades every row of a game, on all cores. It calls progress, from any
// goroutine, with the count of rows done. Its errors are a *Contradiction and the context's.
func Review(ctx context.Context, r board.Rules, rows []board.Row, progress func(done int)) ([]Grade, error) {
	return spaceOf(r).review(ctx, rows, min(2, runtime.GOMAXPROCS(0)), progress) // more would each hold their own lanes
}

// ReviewQuietly grades each row of a game on one core, for work that nobody waits for.
func ReviewQuietly(ctx context.Context, r board.Rules, rows []board.Row) ([]Grade, error) {
	return spaceOf(r).review(ctx, rows, 1, func(int) {})
}

func (s *space) review(ctx context.Context, rows []board.Row, cores int, progress func(done int)) ([]Grade, error) {
	game := reviewer{
		prover: s.prover(rows),
		rows:   rows,
		fits:   []plane{s.everything()},
		grades: make([]Grade, len(rows)),
	}
	for i, admitted := range game.admitted {
		next := slices.Clone(game.fits[i])
		next.and(admitted)
		game.fits = append(game.fits, next)
	}
	if game.fits[len(rows)].count() == 0 {
		return nil, s.contradiction(rows)
	}
	var (
		tasks       = game.tasks()
		taken, done atomic.Int32
		workers     sync.WaitGroup
	)
	game.budget = s.budget() * 6 / max(6, len(tasks))
	for range cores {
		workers.Go(func() {
			// From the last, because the ending may take the longest.
			for n := int(taken.Add(1)); n <= len(tasks) && ctx.Err() == nil; n = int(taken.Add(1)) {
				task := tasks[len(tasks)-n]
				game.gradeAll(task)
				progress(int(done.Add(int32(len(task)))))
			}
		})
	}
	workers.Wait()
	return game.grades, ctx.Err()
}

type reviewer struct {
	prover
	rows   []board.Row
	fits   []plane // before each row, and after the last
	grades []Grade
	budget int
}

// tasks groups the rows that share a search: those played with the same candidates, and all those of the ending.
func (r reviewer) tasks() (tasks [][]int) {
	for i := range r.rows {
		if i == 0 || r.fits[i-1].count() > max(r.small(), r.fits[i].count()) {
			tasks = append(tasks, nil)
		}
		tasks[len(tasks)-1] = append(tasks[len(tasks)-1], i)
	}
	return tasks
}

func (r reviewer) gradeAll(task []int) {
	set := r.list(r.fits[task[0]])
	if len(set) > r.small() {
		best, optimal := r.best(set, r.rows[:task[0]], r.budget)
		price := r.pricer(set, scale{part: r.effort})
		for _, i := range task {
			g := r.describe(i, set, best, optimal)
			g.Skill = r.estimatedSkill(len(set), price(pack(g.Guess)), price(best))
		}
		return
	}
	e := r.endgame(set)
	for _, i := range task {
		set = r.list(r.fits[i])
		sub, n := e.pick(set), float64(len(set))
		best, ok := lookUp(r.Rules, r.rows[:i])
		if !ok {
			best, _ = e.fewest(sub)
		}
		g := r.describe(i, set, best, true)
		mine, least := e.total(sub, pack(g.Guess)), e.total(sub, best)
		g.Exact, g.Skill, g.Outlook.Guesses, g.BestOutlook.Guesses = true, 100, float64(mine)/n, float64(least)/n
		if mine > least {
			g.Skill = min(99, percent(1-float64(mine-least)/n))
		}
	}
}

// doubt is the most guesses by which the estimate of effort has been seen to wrong an optimal guess, rounded up.
func (s *space) doubt() float32 {
	if s.Format == board.Totals {
		return 0.25
	}
	return 0.1
}

// estimatedSkill is the progress that a guess can expect, as a percentage of the best one's.
func (s *space) estimatedSkill(candidates int, price, best float32) int {
	if price-best <= s.doubt()*float32(candidates) {
		return 100
	}
	wasted := s.effort[candidates]
	return min(99, percent(float64(wasted-price)/float64(wasted-best)))
}

// describe fills in all of a row's grade but the skill.
func (r reviewer) describe(i int, set []code, best code, optimal bool) *Grade {
	g, row := &r.grades[i], r.rows[i]
	mine := r.leftBy(set, pack(row.Guess))
	same := func(earlier board.Row) bool { return earlier.Guess == row.Guess }
	*g = Grade{
		Row:         row,
		Before:      len(set),
		After:       r.fits[i+1].count(),
		Best:        Advice{Candidates: len(set), Guess: best.unpack(), Optimal: optimal},
		Outlook:     outlook(mine, len(set)),
		BestOutlook: outlook(r.leftBy(set, best), len(set)),
		RuledOutBy:  board.RuledOutBy(row.Guess, r.rows[:i]),
		Repeats:     1 + slices.IndexFunc(r.rows[:i], same),
	}
	if row.Cracked() {
		g.Luck = luck(mine, len(set), 0)
		return g
	}
	g.Luck, g.Deductions = luck(mine, len(set), g.After), r.deductions(i)
	if g.After <= Few {
		g.Remaining = unpackAll(r.list(r.fits[i+1]))
	}
	return g
}

// leftBy returns the sizes of the parts that a guess leaves if it does not win.
func (s *space) leftBy(set []code, guess code) (sizes []int) {
	for _, p := range split(s.Rules, set, guess) {
		if p.class != winning(s.Rules) {
			sizes = append(sizes, len(p.set))
		}
	}
	return sizes
}

func outlook(sizes []int, candidates int) (o Outlook) {
	for _, size := range sizes {
		o.Average, o.Worst = o.Average+float64(size)*float64(size)/float64(candidates), max(o.Worst, size)
	}
	return o
}

func percent(share float64) int { return int(math.Round(100 * min(1, max(0, share)))) }

func luck(sizes []int, candidates, left int) int {
	var worse float64
	if left == 0 {
		worse = 0.5 // the win ties with itself
	}
	for _, size := range sizes {
		if size > left {
			worse += float64(size)
		} else if size == left {
			worse += float64(size) / 2
		}
	}
	return percent(worse / float64(candidates))
}

// deductions explains the strongest facts that hold after a row and did not before it.
func (r reviewer) deductions(i int) (found []Deduction) {
	if i >= maxProofRows || slices.Equal(r.fits[i], r.fits[i+1]) {
		return nil
	}
	soFar := prover{space: r.space, admitted: r.admitted[:i+1]}
	for _, f := range r.facts(r.fits[i+1]) {
		if len(found) < deductionsPerRow && !r.holds(f, r.fits[i]) {
			found = append(found, soFar.prove(f))
		}
	}
	return found
}
