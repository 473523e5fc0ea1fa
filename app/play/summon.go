package play

import (
	"context"
	"errors"
	"slices"
	"time"

	"bullpen/board/match"
	"bullpen/net/lobby"
)

// ErrNamesakes says that several players here go by the name that was given.
var ErrNamesakes = errors.New("several players have that name")

// gatherWait is how long the room is given to show itself, before a name is taken to mean a stranger.
const gatherWait = time.Second

func (s Snapshot) peers() (peers []lobby.Peer) {
	for _, p := range s.Nearby {
		peers = append(peers, p.Peer)
	}
	return peers
}

// Summon challenges one player once they are here and not playing, and again if that
// lapses. It returns once I am in a duel, or they have declined.
func (a *Arena) Summon(ctx context.Context, who lobby.Query, terms match.Terms) error {
	played, err := a.config.Profile.Played()
	if err != nil {
		return err
	}
	a.awaitFor(ctx, gatherWait, func(s Snapshot) bool { // or a copy could win by being the first to connect
		_, familiar := who.Among(s.peers(), played)
		return familiar || s.Table != nil
	})
	for {
		var (
			named   []lobby.Peer
			theirs  *lobby.Request
			refusal error
		)
		s, err := a.Await(ctx, func(s Snapshot) bool {
			named, _ = who.Among(s.peers(), played)
			theirs = nil
			if s.Table != nil || len(named) != 1 {
				return s.Table != nil || len(named) > 1
			}
			if i := slices.IndexFunc(s.Requests, func(q lobby.Request) bool { return q.From == named[0].ID }); i >= 0 {
				theirs = &s.Requests[i]
				return a.config.Role == AsBot || theirs.Terms == terms // a person is asked about other terms
			}
			return !named[0].Playing
		})
		switch {
		case err != nil || s.Table != nil:
			return err
		case len(named) > 1:
			return ErrNamesakes
		case theirs != nil:
			err = a.Admit(*theirs)
		default:
			err = a.Challenge(named[0].ID, terms)
		}
		if err == nil {
			s, err = a.Await(ctx, func(s Snapshot) bool { return s.Joining == "" })
			refusal = s.Refusal
		}
		if err != nil && !errors.Is(err, lobby.ErrWithdrawn) && !errors.Is(err, lobby.ErrBusy) {
			return err
		}
		if declined, ok := errors.AsType[*lobby.DeclinedError](refusal); ok {
			if declined.Reason != lobby.Busy {
				return declined
			}
			_ = a.pause(ctx, time.Second) // the next Await reports the context's end
		}
	}
}
