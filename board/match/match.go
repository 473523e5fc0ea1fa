// Package match holds a duel's turns, clocks and ending. It knows no secret and
// no network: a Match is a value, and a move gives the next one or an error.
package match

import (
	"errors"
	"slices"
	"time"

	"bullpen/board"
)

// A Side is one of the two players.
type Side int

// The host made the offer and the guest accepted it.
const (
	Host Side = iota
	Guest
)

// Sides lists both players.
var Sides = [2]Side{Host, Guest}

// Other returns the opponent.
func (s Side) Other() Side { return 1 - s }

// String returns "host" or "guest".
func (s Side) String() string {
	if s == Host {
		return "host"
	}
	return "guest"
}

// A Player is one side's part of a match.
type Player struct {
	Ready   bool          // has picked a secret
	Left    time.Duration // on the clock when it last stopped
	Rows    []board.Row   // this player's answered guesses
	Pending board.Code    // this player's guess that awaits its answer
}

// Cracked reports whether the player has guessed the other's secret.
func (p Player) Cracked() bool { return len(p.Rows) > 0 && p.Rows[len(p.Rows)-1].Cracked() }

// Guesses counts the player's guesses, answered or not.
func (p Player) Guesses() int {
	if p.Pending != "" {
		return len(p.Rows) + 1
	}
	return len(p.Rows)
}

// A Match is the position of a duel.
type Match struct {
	Terms   Terms
	Starter Side
	Players [2]Player
}

// The reasons for which a move is refused, beside those of board.Rules.Check.
var (
	ErrReady   = errors.New("the secret is already picked")
	ErrPicking = errors.New("nobody guesses until both are ready")
	ErrTurn    = errors.New("it is the opponent's turn")
	errTime    = errors.New("the clock does not hold that much time")
	errNoGuess = errors.New("no guess awaits an answer")
	ErrOver    = errors.New("the game is over")
)

// New returns a match in which both players are picking.
func New(terms Terms, starter Side) Match {
	player := Player{Left: terms.Clock.Duration()}
	return Match{Terms: terms, Starter: starter, Players: [2]Player{player, player}}
}

// Picking reports whether a secret is still to be picked.
func (m Match) Picking() bool { return !m.Players[Host].Ready || !m.Players[Guest].Ready }

// Cracked reports whether either secret has been guessed.
func (m Match) Cracked() bool { return m.Players[Host].Cracked() || m.Players[Guest].Cracked() }

// Running reports whether a side's clock runs. An owed answer is on its
// holder's clock.
func (m Match) Running(s Side) bool {
	switch {
	case m.Picking():
		return !m.Players[s].Ready
	case m.Cracked():
		return false
	}
	level := m.Players[Host].Guesses() == m.Players[Guest].Guesses()
	return level == (s == m.Starter)
}

// Ready records that a side has picked its secret, in the time used.
func (m Match) Ready(s Side, used time.Duration) (Match, error) {
	if m.Players[s].Ready {
		return m, ErrReady
	}
	if err := m.Players[s].spend(used); err != nil {
		return m, err
	}
	m.Players[s].Ready = true
	return m, nil
}

// Guess records a side's guess, made in the time used.
func (m Match) Guess(s Side, guess board.Code, used time.Duration) (Match, error) {
	switch {
	case m.Cracked():
		return m, ErrOver
	case m.Picking():
		return m, ErrPicking
	case !m.Running(s) || m.Players[s.Other()].Pending != "":
		return m, ErrTurn
	}
	if err := m.Terms.Check(guess); err != nil {
		return m, err
	}
	p := &m.Players[s]
	if err := p.spend(used); err != nil {
		return m, err
	}
	p.Left += m.Terms.Increment.Duration()
	p.Pending = guess
	return m, nil
}

// Answer records a side's answer to the other's pending guess.
func (m Match) Answer(s Side, answer board.Answer) (Match, error) {
	p := &m.Players[s.Other()]
	if p.Pending == "" {
		return m, errNoGuess
	}
	p.Rows = append(slices.Clip(p.Rows), board.Row{Guess: p.Pending, Answer: answer})
	p.Pending = ""
	return m, nil
}

func (p *Player) spend(used time.Duration) error {
	if used < 0 || used >= p.Left {
		return errTime
	}
	p.Left -= used
	return nil
}
