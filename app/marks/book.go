package marks

import (
	"slices"

	"bullpen/app/store"
	"bullpen/net/lobby"
	"bullpen/net/race"
)

// A Book is the marks of some races: a row for each pupil, and a column for each lesson.
type Book struct {
	Lessons []store.Game // the oldest first
	Rows    []Row        // those of the list in its order, and then any others as they came
}

// A Row is one pupil's marks.
type Row struct {
	Name    lobby.Name
	Listed  bool
	Lessons []Mark
	Total   Mark
}

// A Mark is what a pupil did in some rounds.
type Mark struct {
	Points  int
	Played  int // rounds in which they had a seat, whether they guessed or not
	Cracked int
	Helped  bool
	guesses int // of those that were cracked
}

// MeanGuesses returns the average of the rounds that were cracked, or 0.
func (m Mark) MeanGuesses() float64 { return float64(m.guesses) / float64(max(1, m.Cracked)) }

func (m *Mark) add(line race.Line) {
	m.Points += line.Points
	m.Played, m.Helped = m.Played+1, m.Helped || line.Aid != race.NoAid && len(line.Rows) > 0
	if line.Rows.Cracked() {
		m.Cracked, m.guesses = m.Cracked+1, m.guesses+len(line.Rows)
	}
}

// Of sums up races. Where there is a list, the organiser's own seat is no pupil's.
func Of(pupils []lobby.Name, races ...store.Game) Book {
	b, at := Book{Lessons: races}, map[lobby.Name]int{}
	rowOf := func(name lobby.Name) *Row {
		if _, known := at[name]; !known {
			at[name] = len(b.Rows)
			b.Rows = append(b.Rows, Row{Name: name, Lessons: make([]Mark, len(races))})
		}
		return &b.Rows[at[name]]
	}
	for _, pupil := range pupils {
		rowOf(pupil).Listed = true
	}
	for i, g := range races {
		for _, round := range g.Race.Rounds {
			for _, line := range round.Lines {
				if len(pupils) > 0 && line.Name == g.Race.Me && !slices.Contains(pupils, line.Name) {
					continue
				}
				row := rowOf(line.Name)
				row.Lessons[i].add(line)
				row.Total.add(line)
			}
		}
	}
	return b
}
