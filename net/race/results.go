package race

import (
	"cmp"
	"slices"

	"bullpen/board"
	"bullpen/net/lobby"
)

// Results are what is kept of a race. Their JSON is a contract.
type Results struct {
	Terms Terms `json:"terms"`
	// Organised says that they are the organiser's, which have every player. A player's have
	// only their own lines, and the standings of a Sight.
	Organised bool       `json:"organised,omitempty"`
	Finished  bool       `json:"finished"`
	Me        lobby.Name `json:"me,omitempty"`
	Players   int        `json:"players"`
	Rounds    []Played   `json:"rounds"`
	Standings []Standing `json:"standings"`
}

// Played is one round of the Results.
type Played struct {
	Number int        `json:"number"`
	Secret board.Code `json:"secret,omitempty"` // empty if it never arrived
	// Broken says that the organiser's word on it did not hold.
	Broken bool   `json:"broken,omitempty"`
	Lines  []Line `json:"players"` // the best first
}

// A Line is one player's part in a round.
type Line struct {
	Name lobby.Name `json:"name"`
	Score
}

// Line finds a player's.
func (p Played) Line(name lobby.Name) (Line, bool) {
	if i := slices.IndexFunc(p.Lines, func(l Line) bool { return l.Name == name }); i >= 0 {
		return p.Lines[i], true
	}
	return Line{}, false
}

// Results returns those of the rounds that have ended. The key is the organiser's own.
func (r *Race) Results(me Key) Results {
	results := Results{
		Terms:     r.opening.Terms,
		Organised: true,
		Finished:  r.phase == Over,
		Players:   len(r.seats),
		Standings: r.ranked(),
	}
	if s := r.byKey[me]; s != nil {
		results.Me = r.nameOf(s)
	}
	for i, draw := range r.opening.Draws[:r.ended()] {
		played := Played{Number: i + 1, Secret: draw.Secret, Lines: []Line{}}
		for _, s := range r.seats {
			if n := s.runs[i]; n != nil {
				played.Lines = append(played.Lines, Line{Name: r.nameOf(s), Score: n.Score})
			}
		}
		slices.SortStableFunc(played.Lines, func(a, b Line) int { return cmp.Compare(b.Points, a.Points) })
		results.Rounds = append(results.Rounds, played)
	}
	return results
}

// Winners names those in first place, unless nobody has a point.
func Winners(standings []Standing) (names []lobby.Name) {
	for _, s := range standings {
		if s.Leads() {
			names = append(names, s.Name)
		}
	}
	return names
}

// Outcome says how the race went for the player. It is void for one who did not play it to its end.
func (r Results) Outcome() board.Outcome {
	switch {
	case r.Me == "" || !r.Finished:
		return board.Void
	case StandingOf(r.Me, r.Standings).Leads():
		return board.Win
	}
	return board.Loss
}
