package play

import (
	"context"
	"net/netip"
	"time"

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

	computerOffer *lobby.Offer // the computer is not listed as nearby
	closed        bool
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
		Me: a.me, Name: a.name, Network: a.status,
		Offer: a.room.Offer(), Joining: a.room.Joining(), Refusal: a.refusal, Trouble: a.trouble, Stale: a.changed, closed: a.closed,
	}
	for _, p := range a.room.Peers() {
		if c := a.contacts[p.ID]; c.route.InProcess() {
			s.computerOffer = p.Offer
		} else {
			s.Nearby = append(s.Nearby, Player{p, c.route.Addr, c.score})
		}
	}
	if t := a.table(); t != nil {
		s.Table = &Table{View: t.shown.view, Record: t.shown.record, Present: a.contacts[t.opponent] != nil}
		s.Table.Mine, s.Table.Theirs = a.room.Wishes()
	}
	return s
}

// Await returns the first snapshot that satisfies a condition, or the last one
// and the context's error or ErrClosed.
func (a *Arena) Await(ctx context.Context, done func(Snapshot) bool) (Snapshot, error) {
	for {
		s := a.Snapshot()
		if done(s) {
			return s, nil
		}
		if s.closed {
			return s, ErrClosed
		}
		select {
		case <-s.Stale:
		case <-ctx.Done():
			return s, ctx.Err()
		}
	}
}

// awaitFor is Await for a span at the most. The caller sees from the snapshot how that went.
func (a *Arena) awaitFor(ctx context.Context, span time.Duration, done func(Snapshot) bool) Snapshot {
	ctx, cancel := a.within(ctx, span)
	defer cancel()
	s, _ := a.Await(ctx, done)
	return s
}
