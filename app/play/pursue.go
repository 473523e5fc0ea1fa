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
			_ = a.Join(s.Nearby[i].ID, *s.Nearby[i].Offer) // if it is taken, there may be another
			continue
		}
		if host, err = a.findSoon(ctx, address); err != nil {
			return err
		}
		hello, cancel := context.WithTimeout(ctx, joinTimeout)
		_, _ = a.Await(hello, func(s Snapshot) bool { return slices.ContainsFunc(s.Nearby, there) })
		cancel()
	}
}

func (a *Arena) findSoon(ctx context.Context, address lan.Address) (peer.ID, error) {
	for start := time.Now(); ; {
		id, err := a.Find(ctx, address)
		if !errors.Is(err, lan.ErrUnreachable) || time.Since(start) > patience {
			return id, err
		}
		if err := pause(ctx, 250*time.Millisecond); err != nil {
			return "", err
		}
	}
}

func pause(ctx context.Context, span time.Duration) error {
	select {
	case <-time.After(span):
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}
