package play

import (
	"context"
	"errors"
	"math/rand/v2"
	"time"

	"bullpen/app/store"
	"bullpen/board"
	"bullpen/board/match"
	"bullpen/board/solver"
	"bullpen/net/duel"
	"bullpen/net/lobby"
)

const (
	// settleWait is how long a bot waits for a duel to settle before it reports it as it is.
	settleWait = 4 * time.Second
	// rematchWait is how long it waits for a rematch before it looks for someone else.
	rematchWait = 30 * time.Second
	// loyalFor is how much of that it keeps a challenger waiting.
	loyalFor = 5 * time.Second
)

// A Bot is the computer playing in an Arena.
type Bot struct {
	Arena  *Arena
	Level  solver.Level
	Random *rand.Rand
	// Think says how long to take over a guess, given the time on its clock.
	Think func(left time.Duration) time.Duration
	// Meet gets it a new opponent. It may return before the duel has started.
	Meet func(context.Context) error
	// Report is told of each duel as it ends.
	Report func(store.Game) error
}

// Run plays a number of duels, or with 0 until the context ends. It offers a
// rematch after each, and meets someone else if that is not taken.
func (b Bot) Run(ctx context.Context, games int) error {
	var last duel.Hash
	for played := 0; games == 0 || played < games; played++ {
		if err := b.next(ctx, last); err != nil {
			return err
		}
		if err := b.play(ctx); err != nil {
			return err
		}
		s := b.Arena.awaitFor(ctx, settleWait, func(s Snapshot) bool { return s.Table == nil || s.Table.Settled && !s.Table.Signing })
		if s.Table == nil {
			return ErrClosed // nothing else takes a bot from its table
		}
		if s.Trouble != nil {
			return s.Trouble
		}
		if err := b.Report(s.Table.Record.Public()); err != nil {
			return err
		}
		last = s.Table.ID
	}
	return nil
}

// next returns once the bot is in another duel than the last.
func (b Bot) next(ctx context.Context, last duel.Hash) error {
	begun := func(s Snapshot) bool { return s.Table != nil && s.Table.ID != last }
	if s := b.Arena.Snapshot(); s.Table != nil && !begun(s) && !s.Table.Deserted() && s.Table.Theirs != lobby.Left {
		b.Arena.Wish(lobby.Wants)
		answered := func(s Snapshot) bool {
			return s.Table == nil || begun(s) || s.Table.Mine != lobby.Wants || s.Table.Deserted()
		}
		b.Arena.awaitFor(ctx, loyalFor, answered)
		b.Arena.awaitFor(ctx, rematchWait-loyalFor, func(s Snapshot) bool { return answered(s) || len(s.Requests) > 0 })
	}
	// Leaving is refused if the rematch has begun after all.
	if begun(b.Arena.Snapshot()) || errors.Is(b.Arena.Leave(), lobby.ErrBusy) {
		return nil
	}
	if err := b.Meet(ctx); err != nil {
		return err
	}
	for {
		s, err := b.Arena.Await(ctx, func(s Snapshot) bool { return begun(s) || len(s.Requests) > 0 })
		if err != nil || begun(s) {
			return err
		}
		if err := closedOnly(b.Arena.Admit(s.Requests[0])); err != nil {
			return err
		}
	}
}

// play returns when the duel that the bot is in has ended.
func (b Bot) play(ctx context.Context) error {
	for {
		s, err := b.Arena.Await(ctx, func(s Snapshot) bool {
			return s.Trouble != nil || !s.Dueling() || s.Table.MustPick() || s.Table.MyTurn()
		})
		switch {
		case err != nil || s.Trouble != nil:
			return errors.Join(err, s.Trouble)
		case !s.Dueling():
			return nil
		case s.Table.MustPick():
			err = b.Arena.Ready(s.Table.Pact.Terms.Random(b.Random))
		default:
			err = b.guess(ctx, s.Table.View)
		}
		// The duel may end at any moment, and a restored backup may change whose turn it is.
		if err != nil && !errors.Is(err, match.ErrOver) && !errors.Is(err, match.ErrTurn) && !errors.Is(err, match.ErrReady) && !errors.Is(err, duel.ErrNotDrawn) {
			return err
		}
	}
}

func (b Bot) guess(ctx context.Context, v duel.View) error {
	// The level is shown the two boards, and nothing else.
	boards := solver.Race{Rules: v.Pact.Terms.Rules, Mine: v.Match.Players[v.Me].Rows, Theirs: v.Match.Players[v.Me.Other()].Rows}
	return b.move(ctx, boards, v.Left[v.Me], b.Arena.Guess, func(s Snapshot) bool { return !s.Dueling() || s.Table.ID != v.ID })
}

// move takes its time over a guess and then sends it, unless that has become too late meanwhile.
func (b Bot) move(ctx context.Context, boards solver.Race, left time.Duration, send func(board.Code) error, tooLate func(Snapshot) bool) error {
	thinking, cancel := b.Arena.within(ctx, b.Think(left))
	defer cancel()
	code, err := b.Level.Guess(boards, b.Random)
	if err != nil {
		return err
	}
	if s, _ := b.Arena.Await(thinking, tooLate); tooLate(s) || ctx.Err() != nil {
		return ctx.Err()
	}
	return send(code)
}
