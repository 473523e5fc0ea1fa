package progress

import (
	"bullpen/app/store"
	"bullpen/board"
	"bullpen/board/puzzle"
)

// Puzzles is how a player stands at them.
type Puzzles struct {
	Report
	Rating puzzle.Rating
	// Changes has what each rated puzzle did to the rating.
	Changes map[store.GameID]puzzle.Rating
}

// Rate goes through the attempts, oldest first. A puzzle is rated at its first guess or hint, or when it
// is given up, and counts as solved if the first guess is right without a hint.
// The report's Skill is the rating, from the start.
func Rate(attempts []store.Attempt) Puzzles {
	p := Puzzles{
		Report:  Report{Mistakes: map[Mistake]int{}},
		Rating:  puzzle.Start,
		Changes: map[store.GameID]puzzle.Rating{},
	}
	for _, a := range attempts {
		if len(a.Guesses) == 0 && a.Hints == 0 && a.Result == "" {
			continue
		}
		solved := a.Hints == 0 && len(a.Guesses) > 0 && a.Guesses[0].Cracked()
		if p.Played == 0 {
			p.Skill = Trend{{At: a.Started, Value: float64(p.Rating)}}
		}
		next := p.Rating.After(puzzle.Name{Rules: a.Rules, Level: a.Puzzle.Level}, solved, p.Played)
		p.Changes[a.ID], p.Rating = next-p.Rating, next
		p.Played++
		p.Skill = append(p.Skill, Point{At: a.Started, Value: float64(next)})
		if a.Result == board.Win {
			p.Guesses = append(p.Guesses, Point{At: a.Started, Value: float64(len(a.Guesses))})
		}
		switch {
		case solved:
			p.Won++
		case len(a.Guesses) == 0 || a.Guesses[0].Cracked():
			p.Mistakes[Stuck]++
		case a.Guesses[0].Bulls+a.Guesses[0].Cows == a.Rules.Digits:
			p.Mistakes[WrongOrder]++
		default:
			p.Mistakes[WrongDigit]++
		}
	}
	return p
}
