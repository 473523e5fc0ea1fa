package progress

import (
	"cmp"
	"context"
	"slices"
	"sync"

	"bullpen/app/store"
	"bullpen/board"
	"bullpen/board/course"
	"bullpen/board/solver"
)

// recentGames is how many of the latest games the coach looks at.
const recentGames = 10

// Advice names the lesson whose step was missed in the most of a player's recent games.
type Advice struct {
	Lesson course.Lesson // empty if none was missed
	Missed int           // in so many games
	Games  int
}

// losses has the points of skill that were lost for want of each lesson.
type losses map[course.Lesson]int

// A Coach gives advice, and remembers what it has found in each game. It is safe for any goroutine.
type Coach struct {
	Records Records

	mu     sync.Mutex
	missed map[store.Stamp]losses
}

// Advise reads the latest finished games in which the player has guessed after an answer. Of two
// lessons that were missed equally often, it names the one that has cost more.
func (c *Coach) Advise(ctx context.Context) (a Advice, err error) {
	graded := func(m store.Mode) bool { return m.Dueled() || m.Shape() == store.ShapeSolo }
	modes := slices.DeleteFunc(store.Modes(), func(m store.Mode) bool { return !graded(m) })
	stamps, err := c.Records.Stamps(store.Filter{Modes: modes, Results: []board.Outcome{board.Win, board.Loss}})
	if err != nil {
		return a, err
	}
	games, lost := map[course.Lesson]int{}, losses{}
	for i := len(stamps) - 1; i >= 0 && a.Games < recentGames; i-- {
		g, err := c.Records.Game(stamps[i].ID)
		if err != nil {
			return Advice{}, err
		}
		if len(g.Rows()) < 2 || len(g.Guesses) == 0 || g.Reason == board.Cheated {
			continue
		}
		missed, err := c.missedIn(ctx, stamps[i], g)
		if err != nil {
			return Advice{}, err
		}
		a.Games++
		for l, points := range missed {
			games[l]++
			lost[l] += points
		}
	}
	for _, l := range course.Lessons {
		if cmp.Or(games[l]-a.Missed, lost[l]-lost[a.Lesson]) > 0 {
			a.Lesson, a.Missed = l, games[l]
		}
	}
	return a, nil
}

// missedIn returns the losses of one game. Its only error is the context's.
func (c *Coach) missedIn(ctx context.Context, stamp store.Stamp, g store.Game) (losses, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	missed, known := c.missed[stamp]
	if known {
		return missed, nil
	}
	rows := g.Rows()
	grades, _ := solver.ReviewQuietly(ctx, g.Rules, rows) // answers that contradict each other get no grades
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	missed = losses{}
	for i := len(g.Clues); i < len(grades); i++ {
		if l := course.Missed(g.Rules, rows[:i], grades[i]).Lesson; l != "" {
			missed[l] += 100 - grades[i].Skill
		}
	}
	if c.missed == nil {
		c.missed = map[store.Stamp]losses{}
	}
	c.missed[stamp] = missed
	return missed, nil
}

// Lately returns the mean guesses of those of the latest practice games that were won under some rules,
// with no hint and no given row. It is 0 if there is none.
func Lately(records Records, rules board.Rules) (float64, error) {
	stamps, err := records.Stamps(store.Filter{Modes: modes[Practice], Results: []board.Outcome{board.Win}})
	if err != nil {
		return 0, err
	}
	var counts Trend
	for _, stamp := range stamps[max(0, len(stamps)-recentGames):] {
		g, err := records.Game(stamp.ID)
		if err != nil {
			return 0, err
		}
		if g.Rules == rules && g.Hints == 0 && len(g.Clues) == 0 {
			counts = append(counts, Point{Value: float64(len(g.Guesses))})
		}
	}
	return counts.mean(), nil
}
