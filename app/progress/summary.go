package progress

import (
	"context"
	"slices"
	"time"

	"bullpen/app/store"
	"bullpen/board"
	"bullpen/board/solver"
)

// A summary is what a report needs of one finished game.
type summary struct {
	Stamp   store.Stamp `json:"stamp"`
	Started time.Time   `json:"started"`
	Rules   board.Rules `json:"rules"`
	Won     bool        `json:"won,omitempty"`
	// The rest is empty for a game that shows nothing of the player's own skill,
	// such as one with hints or one given up.
	Graded   bool      `json:"graded,omitempty"`
	Skill    int       `json:"skill,omitempty"`
	Cracked  int       `json:"cracked,omitempty"` // in so many guesses
	Mistakes []Mistake `json:"mistakes,omitempty"`
}

// summarise grades a game. Its only error is the context's.
func summarise(ctx context.Context, stamp store.Stamp, g store.Game) (summary, error) {
	s := summary{Stamp: stamp, Started: g.Started, Rules: g.Rules, Won: g.Result == board.Win}
	if g.Hints > 0 || len(g.Clues) > 0 || !g.Marked()[0] {
		return s, nil
	}
	grades, err := solver.ReviewQuietly(ctx, g.Rules, g.Guesses)
	if err != nil {
		return s, ctx.Err()
	}
	s.Graded, s.Skill = true, solver.Judge(g.Rules, grades).Skill
	for i, grade := range grades {
		if grade.Cracked() {
			s.Cracked = i + 1
		}
		if grade.Skill < solver.Good {
			s.Mistakes = append(s.Mistakes, mistakeOf(grade, g.Guesses[:i]))
		}
	}
	return s, nil
}

func mistakeOf(g solver.Grade, earlier []board.Row) Mistake {
	switch {
	case board.Tried(earlier, g.Guess):
		return Repeated
	case g.Before <= 2:
		return Missed
	case g.RuledOutBy >= 0:
		return Ignored
	case !board.Fits(g.Best.Guess, earlier):
		return NoProbe
	}
	return Weak
}

// report sums up the games that have a summary. The stamps are oldest first.
func report(stamps []store.Stamp, known map[store.Stamp]summary) Report {
	r, cracked := Report{Mistakes: map[Mistake]int{}}, map[board.Rules]Trend{}
	for _, stamp := range stamps {
		s, ok := known[stamp]
		if !ok {
			r.Ungraded++
			continue
		}
		r.Played++
		if s.Won {
			r.Won++
		}
		if s.Graded {
			r.Skill = append(r.Skill, Point{At: s.Started, Value: float64(s.Skill)})
		}
		if s.Cracked > 0 {
			cracked[s.Rules] = append(cracked[s.Rules], Point{At: s.Started, Value: float64(s.Cracked)})
		}
		for _, m := range s.Mistakes {
			r.Mistakes[m]++
		}
	}
	r.Rules = slices.MaxFunc(board.AllRules(), func(a, b board.Rules) int { return len(cracked[a]) - len(cracked[b]) })
	r.Guesses = cracked[r.Rules]
	return r
}
