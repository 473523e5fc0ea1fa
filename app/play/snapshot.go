package play

import (
	"context"
	"slices"

	"github.com/libp2p/go-libp2p/core/peer"

	"bullpen/app/duels"
	"bullpen/app/guests"
	"bullpen/app/hub"
	"bullpen/app/inviting"
	"bullpen/app/ladder"
	"bullpen/app/racing"
	"bullpen/app/serving"
	"bullpen/app/store"
	"bullpen/app/watching"
	"bullpen/net/lobby"
	"bullpen/net/race"
	"bullpen/net/tournament"
)

// A Snapshot is those of the hub and each service, side by side. It never changes.
type Snapshot struct {
	duels.Snapshot
	racing.State
	Cup        Cup
	Watch      watching.Snapshot
	Ladder     ladder.Snapshot
	Invitation *inviting.Invitation // nil until I make or accept one
	Port       *serving.Port        // nil while the web port is closed
	Phones     guests.Snapshot
	Nearby     []Peer // the computer opponent is not among them
}

// A Peer is someone else on the network, with what the services know of them.
type Peer struct {
	lobby.Peer
	Score      store.Score
	Race       *race.Notice       // that they organise
	Tournament *tournament.Notice // the same
}

// Organises reports whether the peer has a race or a tournament to join.
func (p Peer) Organises() bool { return p.Race != nil || p.Tournament != nil }

// Invites reports whether the peer has that, or an offer.
func (p Peer) Invites() bool { return p.Offer != nil || p.Organises() }

// Peer returns one of those nearby, or the friend of my invitation.
func (s Snapshot) Peer(id peer.ID) (Peer, bool) {
	if i := slices.IndexFunc(s.Nearby, func(p Peer) bool { return p.ID == id }); i >= 0 {
		return s.Nearby[i], true
	}
	if i := s.Invitation; i != nil && i.Present && i.Friend.ID == id {
		return Peer{Peer: i.Friend}, true
	}
	return Peer{}, false
}

// Snapshot returns the present state. The other services are at least as new as the duels.
func (p *Player) Snapshot() Snapshot {
	s := Snapshot{Snapshot: p.Duels.Snapshot()}
	s.State = p.Racing.State()
	s.Cup = Cup{Organising: p.Tournaments.Organising(), State: p.Entrant.State()}
	s.Port = p.Serving.Port()
	s.Phones = p.Guests.Snapshot()
	s.Watch = p.Watching.Snapshot()
	s.Ladder = p.Ladder.Snapshot(s.Snapshot)
	s.Invitation = p.Inviting.Snapshot()
	for _, other := range s.Peers {
		if !other.Route.ToComputer() {
			nearby := Peer{Peer: other.Peer, Score: s.Ladder.Scores[other.ID], Race: s.RaceOf(other.Peer)}
			nearby.Tournament = s.Cup.TournamentOf(other.Peer)
			s.Nearby = append(s.Nearby, nearby)
		}
	}
	return s
}

// Await returns the first snapshot that satisfies a condition, or the last one
// and the context's error or hub.ErrClosed.
func (p *Player) Await(ctx context.Context, done func(Snapshot) bool) (Snapshot, error) {
	return hub.Await(ctx, p.Hub, p.Snapshot, done)
}

func (s Snapshot) count(counts func(Peer) bool) (n int) {
	for _, p := range s.Nearby {
		if counts(p) {
			n++
		}
	}
	return n
}

// Offers counts those that wait in the lobby.
func (s Snapshot) Offers() int { return s.count(func(p Peer) bool { return p.Offer != nil }) }

// InEvent reports whether the player has a race or a tournament that goes on.
func (s Snapshot) InEvent() bool { return s.Racing() || s.Cup.Competing() }

// Joinable counts the events nearby that the player can join.
func (s Snapshot) Joinable() (races, tournaments int) {
	if s.InEvent() {
		return 0, 0
	}
	return s.count(func(p Peer) bool { return p.Race != nil && !p.Race.Locked }),
		s.count(func(p Peer) bool { return p.Tournament != nil && !p.Tournament.Locked })
}
