package solo

import "bullpen/board"

// A Daily is what became of one date's daily. Archive games are not dailies.
type Daily struct {
	Easy    bool
	Outcome board.Outcome // empty if it is unfinished
	Guesses int
}

// Stats are the statistics of the dailies played on Normal.
type Stats struct {
	Played, Won  int
	Streak, Best int
	WinsIn       [NormalGuesses + 1]int // by the number of guesses
}

// Tally derives the statistics from every daily played.
func Tally(dailies map[Day]Daily, today Day) (s Stats) {
	won := func(day Day) bool { return dailies[day].Outcome == board.Win && !dailies[day].Easy }
	for day, d := range dailies {
		if d.Outcome != "" && !d.Easy {
			s.Played++
		}
		if !won(day) {
			continue
		}
		s.Won++
		s.WinsIn[d.Guesses]++
		if !won(day - 1) {
			run := 1
			for won(day + Day(run)) {
				run++
			}
			s.Best = max(s.Best, run)
		}
	}
	// Today does not end the streak while it is open, nor does yesterday if it was begun in time.
	day := today
	if d := dailies[day]; d.Outcome == "" && (!d.Easy || d.Guesses == 0) {
		day--
		if d := dailies[day]; d.Outcome == "" && !d.Easy && d.Guesses > 0 {
			day--
		}
	}
	for ; won(day); day-- {
		s.Streak++
	}
	return s
}

// Average returns the mean number of guesses in a win, or 0 with no win.
func (s Stats) Average() float64 {
	total := 0
	for guesses, wins := range s.WinsIn {
		total += guesses * wins
	}
	return float64(total) / float64(max(1, s.Won))
}
