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

// Summon challenges one player once they are here and not playing, and again if that
// lapses. It returns once I am in a duel, or they have declined.
func (a *Arena) Summon(ctx context.Context, who lobby.Query, terms match.Terms) error {
	for {
		var (
			named   []Player
			theirs  *lobby.Request
			refusal error
		)
		s, err := a.Await(ctx, func(s Snapshot) bool {
			named, theirs = slices.DeleteFunc(slices.Clone(s.Nearby), func(p Player) bool { return !who.Matches(p.Peer) }), nil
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
