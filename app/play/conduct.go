package play

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"bullpen/app/store"
	"bullpen/net/race"
)

// Conduct runs my race with nobody at the controls, and returns its results. It starts once there are
// so many players, and rests between rounds unless they are all bots. It reports each round as it ends.
func (a *Arena) Conduct(ctx context.Context, players int, rest time.Duration, report func(race.Played)) (store.Game, error) {
	for reported := 0; ; {
		s, err := a.Await(ctx, func(s Snapshot) bool {
			o := s.Organising
			return o == nil || o.Trouble != nil || o.Phase != race.Running && (o.Phase != race.Gathering || o.Seated() >= players)
		})
		o := s.Organising
		if err != nil || o == nil || o.Trouble != nil {
			return store.Game{}, cmp.Or(err, cmp.Or(o, &Organising{}).Trouble, ErrClosed)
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
		case o.Phase == race.Break && !s.onlyBotsRace():
			err = a.pause(ctx, rest)
		}
		if err == nil {
			err = a.Order(race.Event{Kind: order})
		}
		if errors.Is(err, race.ErrNobody) {
			err = a.Order(race.Event{Kind: race.End})
		}
		if err != nil {
			return store.Game{}, err
		}
	}
}

func (s Snapshot) onlyBotsRace() bool {
	bots := map[race.Key]bool{}
	for _, p := range s.Nearby {
		bots[peerKey(p.ID)] = p.Bot
	}
	return !slices.ContainsFunc(s.Organising.Runners, func(r race.Runner) bool { return !r.Gone && !bots[r.Key] })
}
