// Package hotseat holds a duel of two people at one computer. The program knows both
// secrets and answers for both. With one keyboard, the two also pick in turn.
package hotseat

import (
	"time"

	"bullpen/board"
	"bullpen/board/match"
)

// A Game is a value: a move gives the next one, or an error. The first player is the match's Host.
type Game struct {
	Match    match.Match
	Secrets  [2]board.Code // each side's own
	Resigned bool          // the mover has
}

// Mover returns the side whose turn it is to pick or to guess.
func (g Game) Mover() match.Side {
	if g.Match.Running(match.Host) {
		return match.Host
	}
	return match.Guest
}

// Result returns how the game ended, if it has.
func (g Game) Result() (result match.Result, over bool) {
	var conduct [2]match.Conduct
	for side, p := range g.Match.Players {
		conduct[side] = match.Conduct{Cracked: p.Cracked(), Ready: p.Ready, Flagged: p.Left == 0}
	}
	mover := &conduct[g.Mover()]
	mover.Resigned = g.Resigned
	return match.Decide(conduct, g.Match.Starter), g.Match.Cracked() || mover.Flagged || mover.Resigned
}

func (g Game) over() bool {
	_, over := g.Result()
	return over
}

// Spend takes time off the mover's clock. At zero the game is over.
func (g Game) Spend(used time.Duration) Game {
	if p := &g.Match.Players[g.Mover()]; !g.over() {
		p.Left = max(0, p.Left-max(0, used))
	}
	return g
}

// Enter takes a code from the mover: their secret, and once both are picked, a guess.
func (g Game) Enter(code board.Code) (Game, error) {
	if g.over() {
		return g, match.ErrOver
	}
	mover, terms := g.Mover(), g.Match.Terms
	err := terms.Check(code)
	switch {
	case err != nil:
	case g.Match.Picking():
		g.Secrets[mover] = code
		g.Match, err = g.Match.Ready(mover, 0)
	default:
		g.Match, err = g.Match.Guess(mover, code, 0)
		if err == nil {
			g.Match, err = g.Match.Answer(mover.Other(), terms.Score(g.Secrets[mover.Other()], code).Answer)
		}
	}
	return g, err
}

// Resign gives the game up for the mover.
func (g Game) Resign() Game {
	g.Resigned = g.Resigned || !g.over()
	return g
}
