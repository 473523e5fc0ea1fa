package solver

import (
	"math"
	"slices"

	"bullpen/board"
)

// A Turn is the way in which a guess can matter.
type Turn string

// The turns.
const (
	Slip    Turn = "slip"    // it lost the most skill
	Lucky   Turn = "lucky"   // no guess was poor, and this answer saved the most
	Unlucky Turn = "unlucky" // no guess was poor, and this answer cost the most
)

// A Verdict sums up a game, as far as its win.
type Verdict struct {
	Skill, Luck int // the averages
	// Row, from 0, is the guess that mattered most.
	Row  int
	Turn Turn
}

// Judge sums up the grades of a game. There must be at least one.
func Judge(r board.Rules, grades []Grade) Verdict {
	if win := slices.IndexFunc(grades, Grade.Cracked); win >= 0 {
		grades = grades[:win+1]
	}
	var (
		v                  = Verdict{Turn: Lucky}
		worst              int
		skill, luck, swing float64
	)
	for i, g := range grades {
		skill, luck = skill+float64(g.Skill), luck+float64(g.Luck)
		if g.Skill < grades[worst].Skill {
			worst = i
		}
		if saved := spaceOf(r).saved(g); math.Abs(saved) > math.Abs(swing) {
			v.Row, swing = i, saved
		}
	}
	// Skill is rounded down, so that only a game without a slip has 100.
	v.Skill, v.Luck = int(skill)/len(grades), int(math.Round(luck/float64(len(grades))))
	switch {
	case grades[worst].Skill < Good:
		v.Row, v.Turn = worst, Slip
	case swing < 0:
		v.Turn = Unlucky
	}
	return v
}

// saved estimates by how many guesses an answer shortened the game, against what could be expected.
// It agrees in sign with the row's luck.
func (s *space) saved(g Grade) float64 {
	ahead := func(candidates int) float64 { return float64(s.effort[candidates]) / float64(candidates) }
	saved := ahead(g.Before) - 1
	if !g.Cracked() {
		saved -= ahead(g.After)
	}
	if saved*float64(g.Luck-50) <= 0 {
		return 0
	}
	return saved
}
