package race

import (
	"cmp"
	"slices"

	"bullpen/board"
	"bullpen/net/lobby"
	"bullpen/net/seats"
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
	Secret board.Code `json:"secret,omitempty"` // empty if it never arrived, or if each line has its own
	// Broken says that the organiser's word on it did not hold.
	Broken bool   `json:"broken,omitempty"`
	Lines  []Line `json:"players"` // the best first
}

// A Line is one player's part in a round.
type Line struct {
	Name   lobby.Name `json:"name"`
	Secret board.Code `json:"secret,omitempty"` // where each player had their own
	Score
}

// SecretOf returns the number that a line's player was after, or "" if that never arrived.
func (p Played) SecretOf(l Line) board.Code { return cmp.Or(l.Secret, p.Secret) }

// Line finds a player's.
func (p Played) Line(name lobby.Name) (Line, bool) {
	if i := slices.IndexFunc(p.Lines, func(l Line) bool { return l.Name == name }); i >= 0 {
		return p.Lines[i], true
	}
	return Line{}, false
}

// Results returns those of the rounds that have ended. The key is the organiser's own.
func (r *Race) Results(me seats.Key) Results {
	results := Results{
		Terms:     r.opening.Terms,
		Organised: true,
		Finished:  r.phase == Over,
		Players:   len(r.hall.Seats()),
		Standings: r.ranked().real,
	}
	if s := r.hall.Seat(me); s != nil {
		results.Me = s.Name()
	}
	for i, draw := range r.opening.Draws[:r.ended()] {
		played := Played{Number: i + 1, Lines: []Line{}}
		if !r.opening.Terms.Own {
			played.Secret = draw.Secret
		}
		for _, s := range r.hall.Seats() {
			if n := s.Play.runs[i+1]; n != nil {
				played.Lines = append(played.Lines, Line{Name: s.Name(), Score: n.Score})
				if r.opening.Terms.Own {
					played.Lines[len(played.Lines)-1].Secret = r.draw(i+1, s).Secret
				}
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

// Rename changes a player's name throughout. It changes nothing, and reports false, if another has the new one.
func (r *Results) Rename(old, name lobby.Name) bool {
	i := indexOf(old, r.Standings)
	if i < 0 || old == name {
		return true
	}
	if indexOf(name, r.Standings) >= 0 {
		return false
	}
	r.Standings[i].Name = name
	if r.Me == old {
		r.Me = name
	}
	for _, p := range r.Rounds {
		if k := slices.IndexFunc(p.Lines, func(l Line) bool { return l.Name == old }); k >= 0 {
			p.Lines[k].Name = name
		}
	}
	return true
}
