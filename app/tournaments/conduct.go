package tournaments

import (
	"context"
	"errors"
	"time"

	"bullpen/app/hub"
	"bullpen/app/internal/clock"
	"bullpen/app/internal/events"
	"bullpen/app/store"
	"bullpen/net/seats"
	"bullpen/net/tournament"
)

// A Conductor runs a tournament with nobody at the controls.
type Conductor struct {
	Players int           // how many must be there before it starts, or goes on after another day
	Rest    time.Duration // between rounds, unless the players are all bots
	// Begun and Played are told of each round as it starts and ends, with its number.
	Begun, Played func(results tournament.Results, round int)
	// Stalled is told each time that the tournament cannot be saved. It stands still until it can.
	Stalled func(error)
}

// Conduct runs my tournament to its end, and returns its results.
func (s *Service) Conduct(ctx context.Context, c Conductor) (store.Game, error) {
	for reported := 0; ; {
		o, err := s.await(ctx, func(o *Organising) bool {
			gathering := (o.Phase == tournament.Gathering || o.Held) && o.Available() < c.Players
			playing := o.Phase == tournament.Running && !o.Held && len(o.Questions()) == 0
			return o.Trouble != nil || !gathering && !playing
		})
		switch {
		case err != nil:
			return store.Game{}, err
		case o.Trouble != nil:
			c.Stalled(o.Trouble)
			_, err = s.await(ctx, func(o *Organising) bool { return o.Trouble == nil })
		case o.Phase == tournament.Over:
			return o.Record, nil
		case o.Phase == tournament.Break && reported < o.Round:
			reported = o.Round
			c.Played(*o.Record.Tournament, o.Round)
			if !o.OnlyBots() {
				err = clock.Pause(ctx, s.hub.Clock, c.Rest)
			}
		default:
			err = s.goOn(ctx, o)
			if now := s.Organising(); now != nil && now.Round > o.Round {
				c.Begun(*now.Record.Tournament, now.Round)
			}
		}
		if err != nil {
			return store.Game{}, err
		}
	}
}

// await returns my tournament once it satisfies a condition.
func (s *Service) await(ctx context.Context, done func(*Organising) bool) (*Organising, error) {
	o, err := hub.Await(ctx, s.hub, s.Organising, func(o *Organising) bool { return o == nil || done(o) })
	if err == nil && o == nil {
		err = hub.ErrClosed
	}
	return o, err
}

// goOn gives the orders that a tournament needs next. If it has rounds left and nobody to pair, it gives those who
// sit out one wait to come back.
func (s *Service) goOn(ctx context.Context, o *Organising) error {
	var orders []tournament.Event
	switch {
	case o.Held:
		orders = append(orders, tournament.Event{Kind: tournament.Resume})
	case o.Phase == tournament.Running:
		for _, b := range o.Questions() {
			orders = append(orders, b.Default())
		}
	case len(o.Next.Matches) > 0:
		orders = append(orders, tournament.Event{Kind: tournament.Start, Round: o.Next})
	default:
		paired := func(o *Organising) bool { return o == nil || len(o.Next.Matches) > 0 }
		if o.Remaining > 0 {
			_, back := hub.AwaitFor(ctx, s.hub, o.Plan.Wait.Duration(), s.Organising, paired)
			if back || ctx.Err() != nil {
				return ctx.Err()
			}
		}
		orders = append(orders, tournament.Event{Kind: tournament.End})
	}
	// An order that is refused has been overtaken, and a failure to save it shows as the Trouble.
	if err := s.Order(orders...); errors.Is(err, hub.ErrClosed) || errors.Is(err, seats.ErrOver) {
		return err
	}
	return nil
}

// Linger waits while the players of my finished tournament may still need me for its results.
func (s *Service) Linger(ctx context.Context) {
	if o := s.Organising(); o == nil || o.OnlyBots() {
		return
	}
	allTold := func(o *Organising) bool { return o == nil || o.Untold == 0 }
	hub.AwaitFor(ctx, s.hub, events.LingersAtMost, s.Organising, allTold)
	_ = clock.Pause(ctx, s.hub.Clock, events.LingersFor) // a stop only ends it sooner
}
