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

// misses are the lessons that would have mended the guesses of one game.
type misses struct {
	all   []course.Lesson // once each
	worst course.Lesson   // that of the weakest guess, which the game's review opens at
}

// A Coach gives advice, and remembers what it has found in each game. It is safe for any goroutine.
type Coach struct {
	Records Records

	mu     sync.Mutex
	missed map[store.Stamp]misses
}

// Advise reads the latest finished games in which the player has guessed after an answer. Of two
// lessons that were missed equally often, it names the one that was more often a game's worst.
func (c *Coach) Advise(ctx context.Context) (a Advice, err error) {
	graded := func(m store.Mode) bool { return m.Dueled() || m.Shape() == store.ShapeSolo }
	modes := slices.DeleteFunc(store.Modes(), func(m store.Mode) bool { return !graded(m) })
	stamps, err := c.Records.Stamps(store.Filter{Modes: modes, Results: []board.Outcome{board.Win, board.Loss}})
	if err != nil {
		return a, err
	}
	games, worst := map[course.Lesson]int{}, map[course.Lesson]int{}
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
		worst[missed.worst]++
		for _, l := range missed.all {
			games[l]++
		}
	}
	for _, l := range course.Lessons {
		if games[l] > 0 && cmp.Or(games[l]-a.Missed, worst[l]-worst[a.Lesson]) > 0 {
			a.Lesson, a.Missed = l, games[l]
		}
	}
	return a, nil
}

// missedIn returns those of one game. Its only error is the context's.
func (c *Coach) missedIn(ctx context.Context, stamp store.Stamp, g store.Game) (misses, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	missed, known := c.missed[stamp]
	if known {
		return missed, nil
	}
	rows := g.Rows()
	grades, _ := solver.ReviewQuietly(ctx, g.Rules, rows) // answers that contradict each other get no grades
	if err := ctx.Err(); err != nil {
		return missed, err
	}
	least := solver.Good
	for i := len(g.Clues); i < len(grades); i++ {
		l := course.Missed(g.Rules, rows[:i], grades[i]).Lesson
		if l != "" && !slices.Contains(missed.all, l) {
			missed.all = append(missed.all, l)
		}
		if grades[i].Skill < least {
			missed.worst, least = l, grades[i].Skill
		}
	}
	if c.missed == nil {
		c.missed = map[store.Stamp]misses{}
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
