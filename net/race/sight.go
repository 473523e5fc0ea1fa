package race

import (
	"cmp"
	"math"
	"slices"

	"bullpen/board"
	"bullpen/net/duel"
	"bullpen/net/lobby"
)

// A Sight is all that one player may know of a race. Each replaces the one before.
type Sight struct {
	Name  lobby.Name `json:"name"`
	Phase Phase      `json:"phase"`
	Left  Millis     `json:"left_ms"`
	Round Round      `json:"round,omitzero"` // the last to have begun
	// Next is the seal of the round to come, if there is one.
	Next duel.Hash `json:"next,omitzero"`

	// These are set between rounds, and at the end. The standings are the first few, and the player's own.
	Players   int        `json:"players,omitempty"`
	Standings []Standing `json:"standings,omitempty"`
}

// A Round is one as a player sees it. It has its Draw once it has ended.
type Round struct {
	Number int       `json:"number"`
	Seal   duel.Hash `json:"seal"`
	Draw
	Missed bool `json:"missed,omitempty"` // the player was not in it
	Score
}

// A Score is what a player did in a round.
type Score struct {
	Rows   Rows   `json:"rows"`
	Used   Millis `json:"used_ms"`         // until the player was done, or the round ended
	Place  int    `json:"place,omitempty"` // among those who cracked it, once it has ended
	Points int    `json:"points,omitempty"`
}

// A Standing is a player's points over the rounds that have ended. No two players of a race have one name.
type Standing struct {
	Name   lobby.Name `json:"name"`
	Place  int        `json:"place"`
	Points int        `json:"points"`
}

// Leads reports whether the player is in first place, which takes a point.
func (s Standing) Leads() bool { return s.Place == 1 && s.Points > 0 }

// StandingOf finds a player's, or returns one with no place.
func StandingOf(name lobby.Name, standings []Standing) Standing {
	if i := indexOf(name, standings); i >= 0 {
		return standings[i]
	}
	return Standing{}
}

func indexOf(name lobby.Name, standings []Standing) int {
	return slices.IndexFunc(standings, func(s Standing) bool { return s.Name == name })
}

// Keys lists those who have a seat, and have not left.
func (r *Race) Keys() (keys []Key) {
	for _, s := range r.seats {
		if !s.gone {
			keys = append(keys, s.key)
		}
	}
	return keys
}

// Sight returns a player's, or ErrRemoved or ErrNoSeat.
func (r *Race) Sight(key Key) (Sight, error) {
	s := r.byKey[key]
	switch {
	case r.removed[key]:
		return Sight{}, ErrRemoved
	case s == nil || s.gone:
		return Sight{}, ErrNoSeat
	}
	sight := Sight{Name: r.nameOf(s), Phase: r.phase, Left: r.left(), Round: r.Round(key, r.round)}
	if r.round < r.opening.Terms.Rounds && r.phase != Over {
		sight.Next = r.opening.Draws[r.round].seal(r.opening.ID, r.round+1)
	}
	if r.round > 0 && !r.phase.InRound() {
		all := r.ranked()
		sight.Players, sight.Standings = len(all), slices.Clip(all[:min(len(all), maxLeaders)])
		if StandingOf(sight.Name, sight.Standings).Place == 0 {
			sight.Standings = append(sight.Standings, StandingOf(sight.Name, all))
		}
	}
	return sight, nil
}

// Round returns one that has begun, as a player with a seat sees it.
func (r *Race) Round(key Key, number int) Round {
	if number < 1 || number > r.round {
		return Round{}
	}
	draw, n := r.opening.Draws[number-1], r.byKey[key].in(number)
	round := Round{Number: number, Seal: draw.seal(r.opening.ID, number), Missed: n == nil}
	if n != nil {
		round.Score = n.Score
	}
	if number <= r.ended() {
		round.Draw = draw
	}
	return round
}

// A Notice is what anyone on the network may know of a race.
type Notice struct {
	ID     duel.Hash `json:"id"`
	Terms  Terms     `json:"terms"`
	Round  int       `json:"round"` // the last to have begun
	Locked bool      `json:"locked,omitempty"`
	MadeUp bool      `json:"made_up,omitempty"`
}

// Notice returns the race's, and whether it is still going on.
func (r *Race) Notice() (Notice, bool) {
	n := Notice{ID: r.opening.ID, Terms: r.opening.Terms, Round: r.round, Locked: r.locked, MadeUp: r.madeUp}
	return n, r.phase != Over
}

// An Overview is a race as the whole room may see it. It has no digit of any guess.
type Overview struct {
	Notice
	Phase     Phase
	Left      Millis
	Secret    board.Code // of the last round, once that has ended
	Runners   []Runner   // in the order of joining
	Standings []Standing
}

// A Runner is how one player is doing in the last round to have begun.
type Runner struct {
	Key           Key
	Name          lobby.Name
	Gone          bool
	Missed        bool // it was not in the round
	Guesses       int
	Cracked, Done bool
	Used          Millis
	Gained        int // points, once the round has ended
	Points        int // in all
	// Progress goes from 0 to 1 as the numbers that still fit fall, by equal steps for each halving.
	Progress float64
}

// Compare puts first the runner who is ahead. Those who have cracked the number
// stand as the round will place them, and the rest by their progress.
func (r Runner) Compare(other Runner) int {
	if r.Cracked && other.Cracked {
		return feat{guesses: r.Guesses, used: r.Used}.compare(feat{guesses: other.Guesses, used: other.Used})
	}
	return cmp.Compare(other.Progress, r.Progress)
}

// Overview returns the race's.
func (r *Race) Overview() Overview {
	// The last step, to a guess that is sure to win, leaves a tenth for making it.
	const deduced = 0.9
	o := Overview{Phase: r.phase, Left: r.left(), Standings: r.ranked()}
	o.Notice, _ = r.Notice()
	if r.round > 0 && !r.phase.InRound() {
		o.Secret = r.opening.Draws[r.round-1].Secret
	}
	for _, s := range r.seats {
		runner := Runner{Key: s.key, Name: r.nameOf(s), Gone: s.gone, Missed: s.in(r.round) == nil, Points: s.points}
		if n := s.in(r.round); n != nil && len(n.Rows) > 0 {
			runner.Guesses, runner.Cracked, runner.Done = len(n.Rows), n.Rows.Cracked(), n.Rows.Done()
			runner.Used, runner.Gained, runner.Progress = n.Used, n.Points, 1
			if !runner.Cracked {
				left, all := float64(r.candidates(n)), float64(len(r.opening.Terms.Codes()))
				runner.Progress = deduced * (1 - math.Log(left)/math.Log(all))
			}
		}
		o.Runners = append(o.Runners, runner)
	}
	return o
}
