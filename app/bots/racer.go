package bots

import (
	"context"
	"errors"

	"bullpen/app/hub"
	"bullpen/app/meeting"
	"bullpen/app/racing"
	"bullpen/board"
	"bullpen/board/solver"
	"bullpen/net/duel"
	"bullpen/net/lan"
	"bullpen/net/race"
	"bullpen/net/seats"
)

// A Racer is a bot that runs in races.
type Racer struct {
	Bot
	Races *racing.Service
}

// Run plays a number of races, each of the player at an address or else the first one found.
func (b Racer) Run(ctx context.Context, address lan.Address, races int) error {
	var last duel.Hash
	for range races {
		if err := meeting.PursueRace(ctx, b.Hub, b.Races, address, last); err != nil {
			return err
		}
		e, err := b.race(ctx)
		if err != nil {
			return err
		}
		if err := b.Report(e.Record().Public()); err != nil {
			return err
		}
		last = e.ID
	}
	return nil
}

func (b Racer) seat() *racing.Entered { return b.Races.State().Entered }

// race returns when the one that the bot has entered has ended.
func (b Racer) race(ctx context.Context) (*racing.Entered, error) {
	for {
		e, err := hub.Await(ctx, b.Hub, b.seat, func(e *racing.Entered) bool {
			return e == nil || e.Ended() || !e.Present || mayGuess(e)
		})
		switch {
		case err != nil:
			return nil, err
		case e == nil:
			return nil, hub.ErrClosed
		case e.Refusal == seats.ErrOver && e.Phase != "": // it ended while the bot was away
			return e, nil
		case e.Refusal != "":
			return nil, e.Refusal
		case e.Ended():
			return e, nil
		case !e.Present:
			err = b.awaitOrganiser(ctx, func() bool {
				now := b.seat()
				return now == nil || now.Ended() || now.Present
			})
		default:
			err = b.take(ctx, b.turnAt(e))
		}
		// The round may be paused, or end, at any moment.
		if err != nil && !errors.As(err, new(seats.Refusal)) {
			return nil, err
		}
	}
}

func mayGuess(e *racing.Entered) bool {
	return e.Phase == race.Running && e.Playing() && e.Pending == race.Guess{}
}

func (b Racer) turnAt(e *racing.Entered) turn {
	return turn{
		boards: solver.Race{Rules: e.Round().Aid.Rules(e.Terms.Rules), Mine: e.Round().Rows},
		left:   e.Left.Duration(),
		send:   func(code board.Code) error { return b.Races.Guess(e.Number, code) },
		tooLate: func() bool {
			now := b.seat()
			return now == nil || now.Number != e.Number || !now.Playing()
		},
	}
}
