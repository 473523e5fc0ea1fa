package meeting

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/libp2p/go-libp2p/core/peer"

	"bullpen/app/hub"
	"bullpen/app/internal/clock"
	"bullpen/board/match"
	"bullpen/net/lobby"
)

// ErrNamesakes says that several players here go by the name that was given.
var ErrNamesakes = errors.New("several players have that name")

// gatherWait is how long the room is given to show itself, before a name is taken to mean a stranger.
const gatherWait = time.Second

// A Summons is a challenge to a player who is known by name.
type Summons struct {
	Who   lobby.Query
	Terms match.Terms
	// Played are those whom I have played. Of namesakes, one of them is meant.
	Played []lobby.Named
}

// named lists those in the room who are meant, and reports whether I have played them.
func (m Summons) named(s hub.Snapshot) (named []lobby.Peer, familiar bool) {
	var peers []lobby.Peer
	for _, p := range s.Peers {
		if !p.Route.ToComputer() {
			peers = append(peers, p.Peer)
		}
	}
	return m.Who.Among(peers, m.Played)
}

func requestFrom(s hub.Snapshot, id peer.ID) (q lobby.Request, asks bool) {
	if i := slices.IndexFunc(s.Requests, func(q lobby.Request) bool { return q.From == id }); i >= 0 {
		return s.Requests[i], true
	}
	return lobby.Request{}, false
}

// due reports whether there is anything to do.
func (m Summons) due(s hub.Snapshot) bool {
	named, _ := m.named(s)
	switch {
	case s.AtTable != nil, len(named) > 1:
		return true
	case held(s), len(named) == 0:
		return false
	}
	if theirs, asks := requestFrom(s, named[0].ID); asks {
		return s.Traits.Bot || theirs.Terms == m.Terms // a person is asked about other terms
	}
	return !named[0].Playing
}

// Summon challenges one player once they are here and not playing, and again if that
// lapses. It returns once I am in a duel, or they have declined.
func Summon(ctx context.Context, h *hub.Hub, m Summons) error {
	// Without this wait, a copy could win by being the first to connect.
	hub.AwaitFor(ctx, h, gatherWait, h.Snapshot, func(s hub.Snapshot) bool {
		_, familiar := m.named(s)
		return familiar || s.AtTable != nil
	})
	for {
		s, err := hub.Await(ctx, h, h.Snapshot, m.due)
		if err != nil || s.AtTable != nil {
			return err
		}
		named, _ := m.named(s)
		if len(named) > 1 {
			return ErrNamesakes
		}
		if theirs, asks := requestFrom(s, named[0].ID); asks {
			err = h.Admit(theirs)
		} else {
			err = challenge(ctx, h, named[0].ID, m.Terms)
		}
		if err != nil && !Overtaken(err) {
			return err
		}
	}
}

// challenge waits for the answer, and returns it if the player has declined. One who is busy is given a second.
func challenge(ctx context.Context, h *hub.Hub, to peer.ID, terms match.Terms) error {
	if err := h.Challenge(to, terms); err != nil {
		return err
	}
	s, err := hub.Await(ctx, h, h.Snapshot, func(s hub.Snapshot) bool { return s.Bid.To == "" })
	declined, isDeclined := errors.AsType[*lobby.DeclinedError](s.Refusal)
	switch {
	case err != nil || !isDeclined:
		return err
	case declined.Reason == lobby.Busy:
		return clock.Pause(ctx, h.Clock, time.Second)
	}
	return declined
}
