package racing

import (
	"context"
	"errors"
	"time"

	"bullpen/app/hub"
	"bullpen/app/internal/clock"
	"bullpen/app/store"
	"bullpen/net/race"
)

// Conduct runs my race with nobody at the controls, and returns its results. It starts once there are
// so many players, and rests between rounds unless they are all bots. It reports each round as it ends.
func (r *Service) Conduct(
	ctx context.Context, players int, rest time.Duration, report func(race.Played),
) (store.Game, error) {
	for reported := 0; ; {
		o, err := r.awaitOrder(ctx, players)
		if err != nil {
			return store.Game{}, err
		}
		for rounds := o.Record.Race.Rounds; reported < len(rounds); reported++ {
			report(rounds[reported])
		}
		order := race.Start
		switch {
		case o.Phase == race.Over:
			return o.Record, nil
		case o.Phase == race.Paused:
			order = race.Resume
		case o.Round == o.Terms.Rounds:
			order = race.End
		case o.Phase == race.Break && !o.OnlyBots:
			err = clock.Pause(ctx, r.hub.Clock, rest)
		}
		if err == nil {
			err = r.Order(race.Event{Kind: order})
		}
		if errors.Is(err, race.ErrNobody) {
			err = r.Order(race.Event{Kind: race.End})
		}
		if err != nil {
			return store.Game{}, err
		}
	}
}

// awaitOrder returns my race once it is neither in a round nor short of players.
func (r *Service) awaitOrder(ctx context.Context, players int) (*Organising, error) {
	s, err := hub.Await(ctx, r.hub, r.State, func(s State) bool {
		o := s.Organising
		if o == nil || o.Trouble != nil {
			return true
		}
		gathering := o.Phase == race.Gathering && o.Seated() < players
		return o.Phase != race.Running && !gathering
	})
	switch {
	case err != nil:
		return nil, err
	case s.Organising == nil:
		return nil, hub.ErrClosed
	}
	return s.Organising, s.Organising.Trouble
}
