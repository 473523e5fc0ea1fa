package ui

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"strings"

	"bullpen/app/store"
	"bullpen/app/ui/internal/history"
	"bullpen/app/ui/internal/shell"
	"bullpen/board"
	"bullpen/board/match"
	"bullpen/board/puzzle"
	"bullpen/board/solver"
)

// settle waits for what a screen works out once it is drawn: a chart, a solution or a rating.
func (s *stage) settle() {
	s.until(func() bool {
		s.surface.Redraw()
		return !s.Working()
	})
}

// openPuzzle follows a puzzle's link, and returns the puzzle.
func (s *stage) openPuzzle(rules board.Rules, level puzzle.Level, seed puzzle.Seed) puzzle.Puzzle {
	name := puzzle.Name{Rules: rules, Level: level, Seed: seed}
	s.follow(name.Link())
	s.settle()
	return name.Make()
}

// hinted presses Hint some times.
func (s *stage) hinted(times int) {
	for range times {
		s.click("hint")
		s.settle()
	}
}

// improver fills the profile with practice and puzzles that get better, a day apart.
func (s *stage) improver(games int) {
	today, random := s.clock, rand.New(rand.NewPCG(1, 1))
	for i := range games {
		s.clock = today.AddDate(0, 0, i-games)
		var err error
		g := s.solo.Solo.NewPractice(board.Classic)
		for err == nil && !g.Over() {
			guess, _ := solver.Levels[3*i/games].Guess(solver.Race{Rules: g.Rules, Mine: g.Guesses}, random)
			g, err = s.solo.Solo.Guess(g, guess)
		}
		p, failure := s.solo.Solo.Puzzle(puzzle.Name{Rules: board.Classic, Level: puzzle.Easy, Seed: puzzle.Seed(i)})
		if i%4 == 0 {
			p, _ = s.solo.Solo.Guess(p, p.Clues[0].Guess)
		}
		_, again := s.solo.Solo.Guess(p, p.Secret)
		check(s.tb, err, failure, again)
	}
	s.clock = today
}

func (s *stage) openProgress(part history.Part) {
	s.history.OpenStatistics(part)
	s.history.Wait()
	s.until(func() bool { return len(s.queue) == 0 })
}

func init() {
	maps.Copy(states, map[string]func(s *stage){
		"puzzles":      func(s *stage) { s.clicks("rail.train puzzle-terms") },
		"puzzles-hard": func(s *stage) { s.clicks("rail.train puzzle-terms level.3 digits.1") },
		"puzzle-of-day-solved": func(s *stage) {
			s.follow(puzzle.OfDay(s.solo.Solo.Today()).Link())
			s.types(string(puzzle.OfDay(s.solo.Solo.Today()).Make().Secret) + " ")
		},
		"puzzle":       func(s *stage) { s.follow(puzzle.OfDay(s.solo.Solo.Today()).Link()) },
		"puzzle-wrong": func(s *stage) { s.openPuzzle(widest.Rules, puzzle.Medium, 1); s.types("01234 ") },
		"puzzle-marks": func(s *stage) { s.openPuzzle(colours.Rules, puzzle.Hard, 1); s.hinted(1) },
		"puzzle-case":  func(s *stage) { s.openPuzzle(board.Classic, puzzle.Hard, 3); s.hinted(2) },
		"puzzle-solved": func(s *stage) {
			s.types(string(s.openPuzzle(board.Classic, puzzle.Hard, 3).Secret) + " ")
			s.settle()
			s.reveal("solution.1")
		},
		"puzzle-missed": func(s *stage) { s.openPuzzle(widest.Rules, puzzle.Hard, 2); s.clicks("give-up dialog.confirm") },
		"puzzle-review": func(s *stage) {
			s.improver(1)
			s.GoTo(shell.PageHistory)
			s.clicks("kind.4 game." + string(store.PuzzleID(puzzle.Name{Rules: board.Classic, Level: puzzle.Easy})))
		},
		"hint-step": func(s *stage) { s.taught(); s.practise(board.Classic, "1259", "1234 5678 "); s.hinted(2) },
		"hint-note": func(s *stage) {
			s.taught()
			s.practise(board.Classic, "2875", "1234 5678 ")
			s.clicks("note.0.9 note.0.9")
			s.hinted(1)
		},
		"hint-long": func(s *stage) {
			s.taught()
			s.practise(board.Classic, "8052", "0123 1456 2708 ")
			s.clicks("note.0.6 note.0.6")
			s.hinted(2)
		},
		"hint-guess": func(s *stage) {
			s.taught()
			s.practise(board.Classic, "8052", "0123 1456 2708 ")
			s.hinted(2)
			s.suggested()
		},
		"review-better": func(s *stage) {
			s.practise(board.Classic, "8052", "0123 1456 2708 8502 8052 ")
			s.review(s.game())
			s.analysed()
			s.reveal("steps.0.3")
		},
		"retry": func(s *stage) {
			s.practise(board.Classic, "8052", "0123 1456 2708 8502 8052 ")
			s.review(s.game())
			s.analysed()
			s.reveal("retry.3")
		},
		"end-chart": func(s *stage) {
			s.seat(newScene(match.Standard).play("4271 8052 0123 0123 1456 4567 2708 1489 8502 7241 8052").table("Quiet Ox"))
		},
	})
	for _, part := range []history.Part{history.Duels, history.Practice, history.Puzzles} {
		name := fmt.Sprint("progress-", part[strings.Index(string(part), ".")+1:])
		states[name] = func(s *stage) { s.veteran(); s.improver(6); s.openProgress(part) }
		states[name+"-empty"] = func(s *stage) { s.openProgress(part) }
	}
}

func (s *stage) suggested() {
	s.click("suggest")
	s.settle()
}
