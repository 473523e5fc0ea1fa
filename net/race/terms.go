package race

import (
	"errors"
	"time"

	"bullpen/board"
	"bullpen/board/match"
)

// The limits of a race. docs/race.md gives them to the organiser.
const (
	MaxPlayers = 200
	MaxRounds  = 20
	MaxGuesses = 25 // of one player in a round
	// Extension is what the organiser adds to a round at a time.
	Extension match.Seconds = 30

	// countdown comes before a round. awayWait is how long one waits for a locked phone, once the others are done.
	countdown, awayWait = 3 * second, 15 * second

	// maxLeaders is how much of the standings a player is sent.
	maxLeaders = 5
)

// Terms are what the organiser picks.
type Terms struct {
	board.Rules
	Rounds int           `json:"rounds"`
	Clock  match.Seconds `json:"clock_seconds"` // of each round
	// Own gives each player a number of their own. Untimed leaves time out of the score.
	Own     bool `json:"own_numbers,omitempty"`
	Untimed bool `json:"untimed,omitempty"`
}

// Standard are the terms of an organiser who has chosen none.
var Standard = Terms{Rules: board.Classic, Rounds: 5, Clock: 3 * 60, Own: true}

// ErrRounds refuses terms, as do match.ErrClock and the errors of board.Rules.
var ErrRounds = errors.New("a race has from 1 to 20 rounds")

// Validate reports why there can be no race on these terms, or nil.
func (t Terms) Validate() error {
	switch {
	case t.Rounds < 1 || t.Rounds > MaxRounds:
		return ErrRounds
	case t.Clock < match.MinClock || t.Clock > match.MaxClock:
		return match.ErrClock
	}
	return t.Rules.Validate()
}

// Millis is a span in milliseconds, as frames and records state it.
type Millis int64

const second Millis = 1000

func millisOf(s match.Seconds) Millis { return Millis(s) * second }

// Duration converts m.
func (m Millis) Duration() time.Duration { return time.Duration(m) * time.Millisecond }

// Less returns what is left of m after a span, and never less than nothing.
func (m Millis) Less(span time.Duration) Millis { return max(0, m-Millis(span.Milliseconds())) }

// BeforePodium reports whether the last round is over and the race is not. The places are then the podium's to show.
func (t Terms) BeforePodium(phase Phase, round int) bool { return phase == Break && round == t.Rounds }
