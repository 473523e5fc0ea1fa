package solver

import (
	"fmt"
	"math"
	"math/rand/v2"
	"runtime"
	"runtime/metrics"
	"slices"
	"strings"
	"testing"
	"time"

	"bullpen/board"
)

func target(b *testing.B, value, limit float64, unit string) {
	b.Helper()
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(value, unit)
	if value > limit {
		b.Errorf("%.2f %s is over the target of %v", value, unit, limit)
	}
}

func name(r board.Rules) string { return strings.TrimSuffix(BookName(r), ".book") }

// naive scores with plain loops, as anyone would first write it.
func naive(secret, guess board.Code) (bulls, cows int) {
	var used [board.MaxDigits]bool
	for i := range len(guess) {
		used[i] = secret[i] == guess[i]
		if used[i] {
			bulls++
		}
	}
	for i := range len(guess) {
		for j := 0; j < len(guess) && secret[i] != guess[i]; j++ {
			if !used[j] && secret[j] == guess[i] {
				used[j] = true
				cows++
				break
			}
		}
	}
	return bulls, cows
}

// BenchmarkKernel has both scorers make the same histograms, on one core.
func BenchmarkKernel(b *testing.B) {
	r := board.Rules{Digits: 5, Repeats: true, Format: board.Totals}
	s, random := spaceOf(r), rand.New(rand.NewPCG(1, 1))
	const guesses, repeats = 200, 50
	var slow, fast time.Duration
	for range guesses {
		guess := r.Random(random)
		var want, got tally
		start := time.Now()
		for _, secret := range r.Codes() {
			bulls, cows := naive(secret, guess)
			want[7*bulls+cows]++
		}
		middle := time.Now()
		for range repeats {
			s.sliced.totals(pack(guess), &got)
		}
		slow, fast = slow+middle.Sub(start), fast+time.Since(middle)/repeats
		if got != want {
			b.Fatalf("%s: got %v, want %v", guess, got, want)
		}
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(guesses*0.1/slow.Seconds(), "M/s-naive")
	b.ReportMetric(guesses*0.1/fast.Seconds(), "M/s")
	b.ReportMetric(float64(slow)/float64(fast), "x-naive")
	if slow < 50*fast {
		b.Errorf("%.1f times the naive scorer; the target is 50", float64(slow)/float64(fast))
	}
}

// entropyTotal plays greedy entropy: the most informative of all guesses, a candidate if that ties.
func entropyTotal(s *space, by scale, set []code, tried uint) int {
	if len(set) <= 2 {
		return 2*len(set) - 1
	}
	price := s.pricer(set, by)
	best := cheapest(price, set[:min(len(set), 243)], 1, by.win)[0]
	if best.price > by.win {
		best = cheapest(price, s.guesses(set, tried), 1, by.win)[0]
	}
	total := len(set)
	for _, p := range split(s.Rules, set, best.guess) {
		if p.class != winning(s.Rules) {
			total += entropyTotal(s, by, p.set, tried|best.guess.digits())
		}
	}
	return total
}

func BenchmarkStrength(b *testing.B) {
	for i, r := range board.AllRules() {
		b.Run(name(r), func(b *testing.B) {
			total, longest := strength(b, r)
			b.ReportMetric(float64(longest), "longest")
			target(b, float64(total), float64(targets[i]), "guesses")
			if i != len(board.DuelRules())-1 { // only that one has neither a proof nor a published figure to stand beside
				return
			}
			by := scale{make([]float32, len(r.Codes())+1), -0.01}
			for n := 2; n < len(by.part); n++ {
				by.part[n] = float32(float64(n) * math.Log2(float64(n)))
			}
			greedy := entropyTotal(spaceOf(r), by, spaceOf(r).codes, 0)
			b.ReportMetric(float64(greedy), "greedy-entropy")
			target(b, float64(total), float64(greedy), "guesses")
		})
	}
}

// sillyGame plays 25 guesses, each the one of a number tried that leaves the most
// candidates while removing some. With one tried, it is a game of random guesses.
func sillyGame(r board.Rules, tries int, random *rand.Rand) (rows []board.Row) {
	secret, left := r.Random(random), len(r.Codes())
	for range 25 {
		var pick board.Row
		most := -1
		for range tries {
			row := r.Score(secret, r.Random(random))
			if n := count(r, append(slices.Clip(rows), row)); n%left > most%left || most < 0 {
				pick, most = row, n
			}
		}
		rows, left = append(rows, pick), most
	}
	return rows
}

func timed(f func()) float64 {
	start := time.Now()
	f()
	return time.Since(start).Seconds() * 1000
}

// BenchmarkLive reports the slowest counter, hint and review over random and silly games.
func BenchmarkLive(b *testing.B) {
	for _, r := range board.AllRules() {
		b.Run(name(r), func(b *testing.B) {
			random := rand.New(rand.NewPCG(1, 1))
			games := [][]board.Row{nil}
			for d := range 10 { // one digit at a time keeps the most candidates of all
				if guess := board.Code(strings.Repeat(fmt.Sprint(d), r.Digits)); r.Repeats {
					games[0] = append(games[0], r.Score(board.Code("98765"[:r.Digits]), guess))
				}
			}
			for _, tries := range []int{1, 1, 1, 5, 5, 50, 50, 500, 500} {
				games = append(games, sillyGame(r, tries, random))
			}
			var counter, hint, whole float64
			for _, rows := range games {
				whole = max(whole, timed(func() { review(b, r, rows) }))
				for n := range len(rows) + 1 {
					hint = max(hint, timed(func() {
						_, _ = Advise(r, rows[:n])
						Deduce(r, rows[:n], func(Fact) bool { return false })
					}))
				}
				counter = max(counter, timed(func() {
					for range 10 {
						count(r, rows)
					}
				})/10)
			}
			limit := map[int]float64{3: 100, 4: 100, 5: 1000}[r.Digits]
			target(b, counter, 2, "ms-counter")
			target(b, hint, limit, "ms-hint")
			target(b, whole, map[int]float64{3: 250, 4: 250, 5: 1000}[r.Digits], "ms-review")
		})
	}
}

// BenchmarkMemory reports the peak of the heap, garbage included, with all eight
// rule sets loaded and through the silliest reviews. Nothing else in the process holds any.
func BenchmarkMemory(b *testing.B) {
	runtime.GC()
	stop, peak := make(chan struct{}), make(chan uint64)
	go func() {
		sample, most := []metrics.Sample{{Name: "/memory/classes/heap/objects:bytes"}}, uint64(0)
		for {
			select {
			case <-stop:
				peak <- most
				return
			case <-time.After(time.Millisecond):
				metrics.Read(sample)
				most = max(most, sample[0].Value.Uint64())
			}
		}
	}()
	for _, r := range board.AllRules() {
		for _, tries := range []int{1, 500} {
			review(b, r, sillyGame(r, tries, rand.New(rand.NewPCG(2, 2))))
		}
	}
	close(stop)
	target(b, float64(<-peak)/1e6, 50, "MB")
}
