package meeting

import (
	"context"
	"errors"

	"github.com/libp2p/go-libp2p/core/peer"

	"bullpen/app/hub"
	"bullpen/app/racing"
	"bullpen/app/tournaments"
	"bullpen/net/duel"
	"bullpen/net/lan"
	"bullpen/net/lobby"
	"bullpen/net/seats"
)

// An event is a race or a tournament, to one who is after a seat.
type event struct {
	// seated reports whether I have one. A seat from an earlier run counts only if its event is still there.
	seated func() bool
	// of returns the one that a peer organises, or the zero ID.
	of    func(lobby.Peer) (id duel.Hash, locked bool)
	enter func(organiser peer.ID) error
}

// PursueRace enters the race of the player at an address, or with no address the first one found that
// is not locked. It passes over the race named by except, and returns once the player has asked for a seat.
func PursueRace(ctx context.Context, h *hub.Hub, races *racing.Service, address lan.Address, except duel.Hash) error {
	return event{
		seated: func() bool {
			state := races.State()
			return state.Racing() && !state.Stranded()
		},
		of: func(p lobby.Peer) (id duel.Hash, locked bool) {
			if n := races.State().RaceOf(p); n != nil {
				return n.ID, n.Locked
			}
			return id, false
		},
		enter: races.Enter,
	}.pursue(ctx, &quarry{hub: h, address: address}, except)
}

// PursueTournament does for a tournament what PursueRace does for a race.
func PursueTournament(
	ctx context.Context, h *hub.Hub, entrant *tournaments.Entrant, address lan.Address, except duel.Hash,
) error {
	return event{
		seated: func() bool {
			e := entrant.State().Entered
			return e != nil && e.Refusal == "" && e.Notice.ID != except && (!e.Stranded() || h.Claimed() == hub.Dueling)
		},
		of: func(p lobby.Peer) (id duel.Hash, locked bool) {
			if n := entrant.State().TournamentOf(p); n != nil {
				return n.ID, n.Locked
			}
			return id, false
		},
		enter: entrant.Enter,
	}.pursue(ctx, &quarry{hub: h, address: address}, except)
}

func (e event) pursue(ctx context.Context, q *quarry, except duel.Hash) error {
	type prospect struct {
		seated    bool
		lost      bool
		organiser peer.ID
	}
	look := func() prospect {
		room := q.hub.Snapshot()
		if room.Claim == hub.ChangingKey {
			return prospect{}
		}
		found := prospect{seated: e.seated(), lost: q.lost(room)}
		for _, p := range room.Peers {
			id, locked := e.of(p.Peer)
			open := id != duel.Hash{} && id != except && (!locked || !q.anyone())
			if open && q.is(p.ID) && found.organiser == "" {
				found.organiser = p.ID
			}
		}
		return found
	}
	for {
		found, err := hub.Await(ctx, q.hub, look, func(p prospect) bool { return p != prospect{} })
		if err != nil || found.seated {
			return err
		}
		if found.organiser == "" {
			if err := q.reach(ctx); err != nil {
				return err
			}
			continue
		}
		err = e.enter(found.organiser)
		if !errors.Is(err, seats.ErrOver) && !errors.Is(err, hub.ErrChangingKey) {
			return err
		}
	}
}
