package meeting

import (
	"context"
	"errors"

	"github.com/libp2p/go-libp2p/core/peer"

	"bullpen/app/hub"
	"bullpen/app/racing"
	"bullpen/net/duel"
	"bullpen/net/lan"
	"bullpen/net/race"
)

// PursueRace enters the race of the player at an address, or with no address the first one found that
// is not locked. It passes over the race named by except, and returns once the player has asked for a seat.
func PursueRace(ctx context.Context, h *hub.Hub, races *racing.Service, address lan.Address, except duel.Hash) error {
	type prospect struct {
		seated    bool
		lost      bool
		organiser peer.ID
	}
	q := &quarry{hub: h, address: address}
	look := func() prospect {
		room, state := h.Snapshot(), races.State()
		if room.Claim == hub.ChangingKey {
			return prospect{}
		}
		// A seat from an earlier run must not hold the player back, unless its race is still there.
		found := prospect{seated: state.Racing() && !state.Stranded(), lost: q.lost(room)}
		for _, p := range room.Peers {
			notice := state.RaceOf(p.Peer)
			open := notice != nil && notice.ID != except && (!notice.Locked || !q.anyone())
			if open && q.is(p.ID) && found.organiser == "" {
				found.organiser = p.ID
			}
		}
		return found
	}
	for {
		found, err := hub.Await(ctx, h, look, func(p prospect) bool { return p != prospect{} })
		if err != nil || found.seated {
			return err
		}
		if found.organiser == "" {
			if err := q.reach(ctx); err != nil {
				return err
			}
			continue
		}
		err = races.Enter(found.organiser)
		if !errors.Is(err, race.ErrOver) && !errors.Is(err, hub.ErrChangingKey) {
			return err
		}
	}
}
