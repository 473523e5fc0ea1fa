package racing

import (
	"context"
	"errors"
	"net/netip"
	"time"

	"bullpen/app/hub"
	"bullpen/app/internal/clock"
	"bullpen/app/internal/events"
	"bullpen/app/store"
	"bullpen/net/race"
	"bullpen/net/seats"
)

const rescanWait = time.Minute

// A Conductor runs a race with nobody at the controls.
type Conductor struct {
	Players int           // how many must join before it starts
	Rest    time.Duration // between rounds, unless the players are all bots
	// Played is told of each round as it ends.
	Played func(race.Played)
	// Moved is told of each new address. The race then waits a while for the browsers to scan again.
	Moved func()
	// Stalled is told the first time that the race cannot be saved. The race stands still until it can.
	Stalled func(error)
}

// Conduct runs my race to its end, and returns its results.
func (r *Service) Conduct(ctx context.Context, c Conductor) (store.Game, error) {
	var (
		stalled bool
		address netip.Addr
	)
	for reported := 0; ; {
		o, err := r.awaitOrganising(ctx, func(o *Organising) bool {
			if o.Trouble != nil {
				return !stalled
			}
			gathering := o.Phase == race.Gathering && o.Seated() < c.Players
			return o.Address != address || o.Phase != race.Running && !gathering && o.Countdown == 0
		})
		if err != nil {
			return store.Game{}, err
		}
		if o.Trouble != nil {
			stalled = true
			c.Stalled(o.Trouble)
			continue
		}
		if o.Address != address {
			if address.IsValid() {
				c.Moved()
			}
			address = o.Address
			hub.AwaitFor(ctx, r.hub, rescanWait, r.State, func(s State) bool {
				return s.Organising == nil || s.Organising.AllBack()
			})
			continue
		}
		for rounds := o.Record.Race.Rounds; reported < len(rounds); reported++ {
			c.Played(rounds[reported])
		}
		if o.Phase == race.Over {
			return o.Record, nil
		}
		if err := r.goOn(ctx, o, c.Rest); err != nil {
			return store.Game{}, err
		}
	}
}

// awaitOrganising returns my race once it satisfies a condition.
func (r *Service) awaitOrganising(ctx context.Context, done func(*Organising) bool) (*Organising, error) {
	s, err := hub.Await(ctx, r.hub, r.State, func(s State) bool { return s.Organising == nil || done(s.Organising) })
	if err == nil && s.Organising == nil {
		err = hub.ErrClosed
	}
	return s.Organising, err
}

// goOn gives the order that a race between rounds needs next. A failure to save it shows as the race's Trouble.
func (r *Service) goOn(ctx context.Context, o *Organising, rest time.Duration) error {
	order := race.Count
	if o.OnlyBots {
		order = race.Start
	}
	switch {
	case o.Phase == race.Paused:
		order = race.Resume
	case o.Round == o.Terms.Rounds:
		order = race.End
	case o.Phase == race.Break && !o.OnlyBots:
		if err := clock.Pause(ctx, r.hub.Clock, rest); err != nil {
			return err
		}
	}
	err := r.Order(race.Event{Kind: order})
	if errors.Is(err, race.ErrNobody) {
		err = r.Order(race.Event{Kind: race.End})
	}
	if _, refused := errors.AsType[seats.Refusal](err); refused || errors.Is(err, hub.ErrClosed) {
		return err
	}
	return nil
}

// Linger waits while the browsers that had a seat in my finished race may still need the web port.
func (r *Service) Linger(ctx context.Context) {
	o, _ := r.sides()
	if o == nil {
		return
	}
	if seated, _ := o.feeds.audience(); seated == 0 {
		return
	}
	for range events.LingersAtMost / events.LingersFor {
		err := clock.Pause(ctx, r.hub.Clock, events.LingersFor)
		if _, unaware := o.feeds.audience(); err != nil || unaware == 0 {
			return
		}
	}
}
