package course

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"bullpen/board"
	"bullpen/board/reason"
	"bullpen/board/solver"
)

// BenchmarkQuestion holds the slowest of 1,000 questions of each lesson to its target.
func BenchmarkQuestion(b *testing.B) {
	for _, l := range Lessons {
		b.Run(string(l), func(b *testing.B) {
			var slowest, all time.Duration
			const questions = 1000
			for n := range questions {
				start := time.Now()
				l.Question(n, Seed(n))
				took := time.Since(start)
				slowest, all = max(slowest, took), all+took
			}
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(all.Seconds()*1000/questions, "ms-mean")
			b.ReportMetric(slowest.Seconds()*1000, "ms-slowest")
			if slowest > 50*time.Millisecond {
				b.Errorf("%v is over the target of 50 ms", slowest)
			}
		})
	}
}

// pupil returns the next guess of a player who knows some lessons, and nothing else.
//
// With Read, the guess fits the last row. With each lesson that has steps, it agrees with all that those find.
// With Case it is tried against every row. Split takes, of such numbers, the one with the most different answers,
// and Probe takes any number that has two more than that.
func pupil(knows []Lesson, rows []board.Row, random *rand.Rand) board.Code {
	if len(rows) == 0 {
		return Rules.Random(random)
	}
	checked := rows[len(rows)-1:]
	if slices.Contains(knows, Case) {
		checked = rows
	}
	steps := reason.Follow(Rules, rows, kindsOf(slices.DeleteFunc(slices.Clone(knows), func(l Lesson) bool { return l == Case })))
	allowed := slices.DeleteFunc(solver.Candidates(Rules, checked), func(c board.Code) bool { return board.Tried(rows, c) || !admits(steps, c) })
	random.Shuffle(len(allowed), func(i, j int) { allowed[i], allowed[j] = allowed[j], allowed[i] })
	const listable = 30 // a person tries a guess on no more numbers than this
	if !slices.Contains(knows, Split) || len(allowed) > listable {
		return allowed[0]
	}
	best := func(guesses []board.Code) (guess board.Code, most int) {
		for _, c := range guesses {
			if answers := answersTo(allowed, c); answers > most {
				guess, most = c, answers
			}
		}
		return guess, most
	}
	guess, answers := best(allowed)
	if slices.Contains(knows, Probe) && answers+2 <= len(allowed) {
		if probe, more := best(Rules.Codes()); more >= answers+2 {
			return probe
		}
	}
	return guess
}

// meanGuesses has a pupil crack one secret in every so many.
func meanGuesses(knows []Lesson, every int) float64 {
	var guesses, games int
	for i := 0; i < len(Rules.Codes()); i += every {
		var rows []board.Row
		random := rand.New(rand.NewPCG(uint64(i), 1))
		for len(rows) == 0 || !rows[len(rows)-1].Cracked() {
			rows = append(rows, Rules.Score(Rules.Codes()[i], pupil(knows, rows, random)))
		}
		guesses, games = guesses+len(rows), games+1
	}
	return float64(guesses) / float64(games)
}

// BenchmarkCourse reports the mean guesses with lessons 1 to n. Each lesson must lower it.
// Among the lessons before Case, it also reports the mean with the next lesson taken in place of the nth.
func BenchmarkCourse(b *testing.B) {
	before := 0.0
	for n, l := range Lessons {
		b.Run(fmt.Sprint(n+1, "-", l), func(b *testing.B) {
			every := 5 // the early games are long, and their means far apart
			if l.Number() >= Case.Number() {
				every = 1
			}
			mean := meanGuesses(upTo(l), every)
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(mean, "guesses")
			if n > 0 && l.Number()+1 < Case.Number() {
				b.ReportMetric(meanGuesses(append(slices.Clone(Lessons[:n]), l.Next()), every), "if-swapped")
			}
			if n > 0 && mean >= before {
				b.Errorf("%s takes the mean from %.2f to %.2f", l, before, mean)
			}
			before = mean
		})
	}
}
