package play

import (
	"context"
	"net/netip"

	"github.com/libp2p/go-libp2p/core/peer"

	"bullpen/app/store"
	"bullpen/net/duel"
	"bullpen/net/lan"
	"bullpen/net/lobby"
)

// A Snapshot is the Arena at one moment. It never changes.
type Snapshot struct {
	Me      peer.ID
	Name    lobby.Name
	Network lan.Status
	Nearby  []Player

	Offer   *lobby.Offer // mine
	Joining peer.ID      // the host whose answer I await
	Refusal error        // why my last Join came to nothing
	Table   *Table       // nil in the lobby
	Trouble error        // why the profile cannot be written

	// Stale is closed when there is a newer snapshot.
	Stale <-chan struct{}
}

// A Player is someone else on the network.
type Player struct {
	lobby.Peer
	Addr  netip.AddrPort
	Score store.Score
}

// A Table is the duel being played, or just played.
type Table struct {
	duel.View
	Record       store.Duel
	Present      bool       // the opponent is connected
	Mine, Theirs lobby.Wish // for a rematch
}

// Snapshot returns the present state.
func (a *Arena) Snapshot() Snapshot {
	a.mu.Lock()
	defer a.mu.Unlock()
	s := Snapshot{
		Me: a.me, Name: a.config.Name, Network: a.status,
		Offer: a.room.Offer(), Joining: a.room.Joining(), Refusal: a.refusal, Trouble: a.trouble, Stale: a.changed,
	}
	for _, p := range a.room.Peers() {
		v := a.visitors[p.ID]
		if p.ID == a.cable.to {
			continue
		}
		if v.score == nil {
			score, _ := a.config.Profile.Score(p.ID) // the next save reports a damaged profile
			v.score = &score
		}
		s.Nearby = append(s.Nearby, Player{p, v.route.Addr, *v.score})
	}
	if seat := a.seat; seat != nil {
		s.Table = &Table{View: seat.view, Record: seat.record, Present: a.visitors[seat.record.Game.Opponent.ID] != nil}
		s.Table.Mine, s.Table.Theirs = a.room.Wishes()
	}
	return s
}

// Await returns the first snapshot that satisfies a condition, or the last one
// and the context's error.
func (a *Arena) Await(ctx context.Context, done func(Snapshot) bool) (Snapshot, error) {
	for {
		s := a.Snapshot()
		if done(s) {
			return s, nil
		}
		select {
		case <-s.Stale:
		case <-ctx.Done():
			return s, ctx.Err()
		}
	}
}
