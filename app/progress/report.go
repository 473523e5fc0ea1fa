// Package progress sums up how a player's duels, practice and puzzles have gone over time.
package progress

import (
	"slices"
	"time"

	"bullpen/board"
)

// A Mistake is a kind of poor guess.
type Mistake string

// The mistakes.
const (
	Repeated Mistake = "repeated" // it had been tried
	Missed   Mistake = "missed"   // one or two numbers were left, and it was neither
	Ignored  Mistake = "ignored"  // a row ruled it out, and it told little
	NoProbe  Mistake = "no-probe" // it could be the secret, but a probe was much better
	Weak     Mistake = "weak"     // it could be the secret, but another such was much better

	WrongDigit Mistake = "wrong-digit" // a puzzle's first guess had a digit that is out
	WrongOrder Mistake = "wrong-order" // it had the right digits
	Stuck      Mistake = "stuck"       // a hint or the solution came before any wrong guess
)

var mistakes = []Mistake{Repeated, Missed, Ignored, NoProbe, Weak, WrongDigit, WrongOrder, Stuck}

// A Point is one game's figure, or the average of a run of games that ends at a time.
type Point struct {
	At    time.Time
	Value float64
}

// A Trend is a figure over time, oldest first.
type Trend []Point

func (t Trend) mean() (mean float64) {
	for _, p := range t {
		mean += p.Value / float64(len(t))
	}
	return mean
}

// Smooth returns at most so many points, each the average of about as many games as the others.
func (t Trend) Smooth(points int) (smooth Trend) {
	points = min(points, len(t))
	for i := range points {
		run := t[i*len(t)/points : (i+1)*len(t)/points]
		smooth = append(smooth, Point{At: run[len(run)-1].At, Value: run.mean()})
	}
	return smooth
}

// Ends returns the averages of the first games and of the latest, and how many each is of: half, and at most 20.
func (t Trend) Ends() (first, latest float64, games int) {
	games = min(20, len(t)/2)
	return t[:games].mean(), t[len(t)-games:].mean(), games
}

// A Report sums up the finished games of some modes.
type Report struct {
	Played, Won int
	Ungraded    int // games that are not in it yet
	Skill       Trend
	// Guesses is of the games cracked under Rules, which are those cracked most often. Of puzzles, it is of all.
	Guesses  Trend
	Rules    board.Rules
	Mistakes map[Mistake]int
}

// Commonest returns the mistake made most, and how often.
func (r Report) Commonest() (m Mistake, times int) {
	m = slices.MaxFunc(mistakes, func(a, b Mistake) int { return r.Mistakes[a] - r.Mistakes[b] })
	return m, r.Mistakes[m]
}
