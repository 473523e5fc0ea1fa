// Package bots is the computer as a player: in a command's duels and races, and as the opponent in
// "Play the computer". It has only the moves and the snapshots that a person's window has.
package bots

import (
	"context"
	"math/rand/v2"
	"time"

	"bullpen/app/hub"
	"bullpen/app/internal/clock"
	"bullpen/app/store"
	"bullpen/board"
	"bullpen/board/solver"
	"bullpen/net/lobby"
)

// A Bot is the computer at a player's hub.
type Bot struct {
	Hub    *hub.Hub
	Level  solver.Level
	Random *rand.Rand
	// Think says how long to take over a guess, given the time on its clock.
	Think func(left time.Duration) time.Duration
	// Report is told of each duel or race as it ends.
	Report func(store.Game) error
}

// A turn is a guess that is the bot's to make.
type turn struct {
	boards  solver.Race // all that the level is shown
	left    time.Duration
	send    func(board.Code) error
	tooLate func() bool
}

// take thinks over a guess and then sends it, unless that has become too late meanwhile.
func (b Bot) take(ctx context.Context, t turn) error {
	thinking, cancel := clock.Within(ctx, b.Hub.Clock, b.Think(t.left))
	defer cancel()
	code, err := b.Level.Guess(t.boards, b.Random)
	if err != nil {
		return err
	}
	// The wait ends with the time to think, or sooner.
	late, _ := hub.Await(thinking, b.Hub, t.tooLate, func(late bool) bool { return late })
	if late || ctx.Err() != nil {
		return ctx.Err()
	}
	return t.send(code)
}

// organiserWait is how long a bot waits for an organiser who has vanished.
const organiserWait = 10 * time.Minute

// awaitOrganiser returns once there is no more need to wait for one.
func (b Bot) awaitOrganiser(ctx context.Context, answered func() bool) error {
	_, back := hub.AwaitFor(ctx, b.Hub, organiserWait, answered, func(back bool) bool { return back })
	if back || ctx.Err() != nil {
		return ctx.Err()
	}
	return lobby.ErrNoAnswer
}
