package play

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/libp2p/go-libp2p/core/peer"

	"bullpen/net/lan"
)

// patience is how long an address may stay unreachable before Pursue gives up.
const patience = 10 * time.Second

// Pursue accepts the offer at an address, or with no address the first one
// found. It returns once the player is in a duel.
func (a *Arena) Pursue(ctx context.Context, address lan.Address) error {
	var host peer.ID
	there := func(p Player) bool { return p.ID == host }
	wanted := func(p Player) bool { return p.Offer != nil && (address == "" || there(p)) }
	for {
		s, err := a.Await(ctx, func(s Snapshot) bool {
			lost := address != "" && !slices.ContainsFunc(s.Nearby, there)
			return s.Table != nil || s.Joining == "" && (lost || slices.ContainsFunc(s.Nearby, wanted))
		})
		if err != nil || s.Table != nil {
			return err
		}
		if i := slices.IndexFunc(s.Nearby, wanted); i >= 0 {
			// If it is taken, there may be another.
			if err := a.Join(s.Nearby[i].ID, *s.Nearby[i].Offer); errors.Is(err, ErrClosed) {
				return err
			}
			continue
		}
		host, err = a.findSoon(ctx, address)
		if err != nil {
			return err
		}
		a.awaitFor(ctx, joinTimeout, func(s Snapshot) bool { return slices.ContainsFunc(s.Nearby, there) })
	}
}

func (a *Arena) findSoon(ctx context.Context, address lan.Address) (peer.ID, error) {
	for start := a.config.Clock.Now(); ; {
		id, err := a.Find(ctx, address)
		if !errors.Is(err, lan.ErrUnreachable) || a.config.Clock.Now().Sub(start) > patience {
			return id, err
		}
		if err := a.pause(ctx, 250*time.Millisecond); err != nil {
			return "", err
		}
	}
}
