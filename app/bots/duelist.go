package bots

import (
	"context"
	"errors"
	"slices"
	"time"

	"bullpen/app/duels"
	"bullpen/app/hub"
	"bullpen/app/meeting"
	"bullpen/board/match"
	"bullpen/board/solver"
	"bullpen/net/duel"
	"bullpen/net/lobby"
)

const (
	// rematchWait is how long a bot waits for a rematch before it looks for someone else.
	rematchWait = 30 * time.Second
	// loyalFor is how much of that it keeps a challenger waiting.
	loyalFor = 5 * time.Second
)

// A Duelist is a bot that plays duels.
type Duelist struct {
	Bot
	Duels *duels.Service
	// Meet gets it a new opponent. It may return before the duel has started.
	Meet func(context.Context) error
	// Signing reports whether the opponent has yet to sign the card of the duel at the table.
	Signing func(duels.Snapshot) bool
}

func (b Duelist) await(ctx context.Context, done func(duels.Snapshot) bool) (duels.Snapshot, error) {
	return hub.Await(ctx, b.Hub, b.Duels.Snapshot, done)
}

func (b Duelist) awaitFor(ctx context.Context, span time.Duration, done func(duels.Snapshot) bool) duels.Snapshot {
	s, _ := hub.AwaitFor(ctx, b.Hub, span, b.Duels.Snapshot, done)
	return s
}

// Run plays a number of duels, or with 0 until the context ends. It offers a
// rematch after each, and meets someone else if that is not taken.
func (b Duelist) Run(ctx context.Context, games int) error {
	var last duel.Hash
	for played := 0; games == 0 || played < games; played++ {
		if err := b.next(ctx, last); err != nil {
			return err
		}
		if err := b.Play(ctx); err != nil {
			return err
		}
		s := b.settle(ctx)
		if s.Table == nil {
			return hub.ErrClosed // nothing else takes a bot from its table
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

// settle returns the duel that has just ended once it is settled and its card is signed, or those have had their time.
func (b Duelist) settle(ctx context.Context) duels.Snapshot {
	for waited := duels.SettleWait; ; waited += duels.SettleWait {
		s := b.awaitFor(ctx, duels.SettleWait, func(s duels.Snapshot) bool {
			return s.Table == nil || s.Table.Settled && !b.Signing(s)
		})
		if s.Table == nil || s.Table.Settled || s.Trouble != nil || duels.Overdue(waited, s.Table.Present) {
			return s
		}
	}
}

// next returns once the bot is in another duel than the last.
func (b Duelist) next(ctx context.Context, last duel.Hash) error {
	begun := func(s duels.Snapshot) bool { return s.Table != nil && s.Table.ID != last }
	if t := b.Duels.Snapshot().Table; t != nil && t.ID == last && !t.Deserted() && t.Theirs != lobby.Left {
		b.Hub.Wish(lobby.Wants)
		answered := func(s duels.Snapshot) bool {
			return s.Table == nil || begun(s) || s.Table.Mine != lobby.Wants || s.Table.Deserted()
		}
		b.awaitFor(ctx, loyalFor, answered)
		b.awaitFor(ctx, rematchWait-loyalFor, func(s duels.Snapshot) bool { return answered(s) || len(s.Requests) > 0 })
	}
	// Leaving is refused if the rematch has begun after all.
	if begun(b.Duels.Snapshot()) || errors.Is(b.Hub.Leave(), lobby.ErrBusy) {
		return nil
	}
	if err := b.Meet(ctx); err != nil {
		return err
	}
	for {
		s, err := b.await(ctx, func(s duels.Snapshot) bool { return begun(s) || len(s.Requests) > 0 })
		if err != nil || begun(s) {
			return err
		}
		if err := b.Hub.Admit(s.Requests[0]); err != nil && !meeting.Overtaken(err) {
			return err
		}
	}
}

// outOfTurn are the refusals of a move that events have overtaken. A duel may end at any moment, and
// a restored backup may change whose turn it is.
var outOfTurn = []error{match.ErrOver, match.ErrTurn, match.ErrReady, duel.ErrNotDrawn}

// Play returns when the duel that the bot is in has ended.
func (b Duelist) Play(ctx context.Context) error {
	for {
		s, err := b.await(ctx, func(s duels.Snapshot) bool {
			return s.Trouble != nil || !s.Dueling() || s.Table.MustPick() || s.Table.MyTurn()
		})
		switch {
		case err != nil || s.Trouble != nil:
			return errors.Join(err, s.Trouble)
		case !s.Dueling():
			return nil
		case s.Table.MustPick():
			err = b.Duels.Ready(s.Table.Pact.Terms.Random(b.Random))
		default:
			err = b.take(ctx, b.turnAt(s.Table.View))
		}
		if err != nil && !slices.ContainsFunc(outOfTurn, func(refusal error) bool { return errors.Is(err, refusal) }) {
			return err
		}
	}
}

func (b Duelist) turnAt(v duel.View) turn {
	mine, theirs := v.Match.Players[v.Me], v.Match.Players[v.Me.Other()]
	return turn{
		boards: solver.Race{Rules: v.Pact.Terms.Rules, Mine: mine.Rows, Theirs: theirs.Rows},
		left:   v.Left[v.Me],
		send:   b.Duels.Guess,
		tooLate: func() bool {
			table, _ := b.Hub.Table()
			return table.ID != v.ID || table.Over
		},
	}
}
