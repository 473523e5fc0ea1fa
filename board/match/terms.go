package match

import (
	"errors"
	"math"
	"time"

	"bullpen/board"
)

// Seconds is a span in whole seconds, as terms state it.
type Seconds int

// Duration converts s.
func (s Seconds) Duration() time.Duration { return time.Duration(s) * time.Second }

// The bounds of a duel's times.
const (
	MinClock     Seconds = 5
	MaxClock     Seconds = 60 * 60
	MaxIncrement Seconds = 60
	MinGrace     Seconds = 5
	MaxGrace     Seconds = 10 * 60
)

// Terms are all that an offer fixes. They are the same for both players.
type Terms struct {
	board.Rules
	Clock     Seconds `json:"clock_seconds"`
	Increment Seconds `json:"increment_seconds"` // added after each guess
	Grace     Seconds `json:"grace_seconds"`     // how long a player may be out of reach
}

// Standard are the terms of a player who has chosen none.
var Standard = Terms{Rules: board.Classic, Clock: 5 * 60, Grace: 60}

// The reasons for which terms are refused, beside those of board.Rules.
var (
	ErrClock     = errors.New("the clock is from 5 seconds to 60 minutes")
	ErrIncrement = errors.New("the increment is from 0 to 60 seconds")
	ErrGrace     = errors.New("the grace period is from 5 seconds to 10 minutes")
)

// Validate reports why a duel cannot be played on these terms, or nil.
func (t Terms) Validate() error {
	switch {
	case t.Clock < MinClock || t.Clock > MaxClock:
		return ErrClock
	case t.Increment < 0 || t.Increment > MaxIncrement:
		return ErrIncrement
	case t.Grace < MinGrace || t.Grace > MaxGrace:
		return ErrGrace
	}
	return t.ValidateDuel()
}

// SecondsOf converts d. A span that is not whole seconds comes out negative,
// which no terms accept.
func SecondsOf(d time.Duration) Seconds {
	if d%time.Second != 0 {
		return -1
	}
	return Seconds(min(d/time.Second, math.MaxInt32))
}
