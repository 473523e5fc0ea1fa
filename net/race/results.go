package race

import (
	"cmp"
	"errors"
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
	results := Results{Terms: r.opening.Terms, Organised: true, Finished: r.phase == Over, Players: len(r.seats), Standings: r.ranked()}
	if s := r.byKey[me]; s != nil {
		results.Me = r.nameOf(s)
	}
	for i, draw := range r.opening.Draws[:r.ended()] {
		played := Played{Number: i + 1, Secret: draw.Secret, Lines: []Line{}}
		for _, s := range r.seats {
			if n := s.runs[i]; n != nil {
				played.Lines = append(played.Lines, Line{r.nameOf(s), n.Score})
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

var errResults = errors.New("no race has these results")

// Validate checks results from outside: their sizes, their names, and each answer against its secret.
func (r Results) Validate() error {
	if r.Terms.Validate() != nil || len(r.Rounds) > r.Terms.Rounds || !r.Me.Plain() || !sound(r.Standings, r.Players) {
		return errResults
	}
	last := 0
	for _, p := range r.Rounds {
		if p.Number <= last || p.Number > r.Terms.Rounds || len(p.Lines) > MaxPlayers || p.Secret != "" && r.Terms.Check(p.Secret) != nil {
			return errResults
		}
		last = p.Number
		for _, line := range p.Lines {
			if !line.Name.Plain() || !line.sound(r.Terms.Rules) || p.Secret != "" && !p.Broken && !board.Fits(p.Secret, line.Rows) {
				return errResults
			}
		}
	}
	return nil
}

func within(n, most int) bool { return n >= 0 && n <= most }

func (s Score) sound(rules board.Rules) bool {
	const year = 365 * 24 * 3600 * second
	return s.Rows.legal(rules) && s.Used >= 0 && s.Used < year && within(s.Place, MaxPlayers) && within(s.Points, MaxPlayers)
}

func sound(standings []Standing, players int) bool {
	return within(players, MaxPlayers) && len(standings) <= players && !slices.ContainsFunc(standings, func(s Standing) bool {
		return !s.Name.Plain() || s.Place < 1 || s.Place > players || !within(s.Points, MaxPlayers*MaxRounds)
	})
}
