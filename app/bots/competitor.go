package bots

import (
	"context"
	"errors"

	"bullpen/app/hub"
	"bullpen/app/meeting"
	"bullpen/app/tournaments"
	"bullpen/net/duel"
	"bullpen/net/lan"
	"bullpen/net/lobby"
	"bullpen/net/seats"
)

// A Competitor is a bot that plays in tournaments. Its Report is told of each of those, and not of their duels.
type Competitor struct {
	Duelist
	Entrant *tournaments.Entrant
}

// Run plays a number of tournaments, each of the player at an address or else the first one found.
func (b Competitor) Run(ctx context.Context, address lan.Address, events int) error {
	var last duel.Hash
	for range events {
		if err := b.Play(ctx); err != nil { // the last run may have left a duel
			return err
		}
		if err := meeting.PursueTournament(ctx, b.Hub, b.Entrant, address, last); err != nil {
			return err
		}
		e, err := b.compete(ctx)
		if err != nil {
			return err
		}
		b.settle(ctx)
		if err := errors.Join(b.Report(e.Record.Public()), b.Entrant.Leave()); err != nil {
			return err
		}
		last = e.Notice.ID
	}
	return nil
}

func (b Competitor) seat() *tournaments.Entered { return b.Entrant.State().Entered }

// compete returns when the one that the bot has entered has ended or stopped.
func (b Competitor) compete(ctx context.Context) (*tournaments.Entered, error) {
	dueling := func() bool { return b.Hub.Claimed() == hub.Dueling }
	for returning := true; ; {
		e, err := hub.Await(ctx, b.Hub, b.seat, func(e *tournaments.Entered) bool {
			return dueling() || !e.Seated() || !e.Present || e.Called() || e.Out && returning
		})
		switch {
		case err != nil:
			return nil, err
		case dueling():
			err = b.Play(ctx)
		case e == nil:
			return nil, hub.ErrClosed
		case e.Refusal != "":
			return nil, e.Refusal
		case e.Record != nil:
			return e, nil
		case !e.Present:
			err = b.awaitOrganiser(ctx, func() bool { return !b.seat().Stranded() || dueling() })
		case e.Called():
			returning = false
			b.settle(ctx)
			err = b.Entrant.Ready(e.Match.Slot)
		default: // it has missed a match while it was not running
			returning, err = false, b.Entrant.SitOut(false)
		}
		// The organiser may end a match, or go, at any moment.
		overtaken := errors.As(err, new(seats.Refusal)) || errors.Is(err, lobby.ErrBusy)
		if err != nil && !overtaken {
			return nil, err
		}
	}
}
