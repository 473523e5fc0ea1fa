package hub

import (
	"context"
	"slices"
	"sync"
	"time"

	"github.com/libp2p/go-libp2p/core/peer"

	"bullpen/app/internal/clock"
	"bullpen/app/store"
	"bullpen/net/lan"
	"bullpen/net/lobby"
)

// A Snapshot is the hub at one moment. It never changes.
type Snapshot struct {
	Me       peer.ID
	Name     lobby.Name
	Features lobby.Features
	Traits   lobby.Traits // as I tell them to the room
	Claim    Claim
	Network  lan.Status
	Peers    []Peer // in the room, the oldest offer first
	Blocks   []store.Block

	Offer     *lobby.Offer // mine
	Admission lobby.Admission
	Bid       lobby.Bid       // mine, until it is answered; zero if there is none
	Refusal   error           // why my last bid came to nothing
	Requests  []lobby.Request // that wait for my consent
	Missed    []lobby.Request
	// AtTable is the room's side of the duel being played or just played, and nil in the lobby.
	AtTable  *lobby.Table
	Opponent *Peer // at that table, while connected

	// Stale is closed when the hub or any service has a newer snapshot.
	Stale <-chan struct{}
}

// Peer returns one of those in the room.
func (s Snapshot) Peer(id peer.ID) (Peer, bool) {
	if i := slices.IndexFunc(s.Peers, func(p Peer) bool { return p.ID == id }); i >= 0 {
		return s.Peers[i], true
	}
	return Peer{}, false
}

// Snapshot returns the present state. Take it before those of the services, so that its Stale covers them.
func (h *Hub) Snapshot() Snapshot {
	stale := h.changes.next()
	h.mu.Lock()
	defer h.mu.Unlock()
	s := Snapshot{
		Me:        h.me,
		Name:      h.room.Name(),
		Features:  h.room.Features(),
		Traits:    h.room.Traits(),
		Claim:     h.claim(),
		Network:   h.status,
		Peers:     h.peers(),
		Blocks:    h.blocks,
		Offer:     h.room.Offer(),
		Admission: h.room.Admission(),
		Bid:       h.room.Bid(),
		Refusal:   h.refusal,
		Requests:  h.room.Requests(),
		Missed:    h.room.Missed(),
		Stale:     stale,
	}
	if table, present := h.room.Table(); present {
		s.AtTable = &table
		if opponent, connected := h.peer(table.Opponent); connected {
			s.Opponent = &opponent
		}
	}
	return s
}

// Table returns the room's side of the duel being played or just played, if there is one.
func (h *Hub) Table() (t lobby.Table, present bool) {
	h.mu.Lock()
	defer h.mu.Unlock()
	return h.room.Table()
}

// Publish makes the last Snapshot stale. A service calls it when its own state has changed, under any lock.
func (h *Hub) Publish() { h.changes.fire() }

// A signal wakes everyone who waits for the next change.
type signal struct {
	mu      sync.Mutex
	changed chan struct{} // nil while nobody has asked
}

func (s *signal) next() <-chan struct{} {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.changed == nil {
		s.changed = make(chan struct{})
	}
	return s.changed
}

func (s *signal) fire() {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.changed != nil {
		close(s.changed)
		s.changed = nil
	}
}

// await asks a condition after each change, and once more as the context ends, until it holds.
func (h *Hub) await(ctx context.Context, holds func() bool) error {
	for {
		stale, closed := h.changes.next(), h.Closed()
		if holds() {
			return nil
		}
		if closed {
			return ErrClosed
		}
		if err := ctx.Err(); err != nil {
			return err
		}
		select {
		case <-stale:
		case <-ctx.Done():
		}
	}
}

// Await takes a snapshot of the hub or a service after each change, and returns the first that
// satisfies a condition. Otherwise it returns the last, and the context's error or ErrClosed.
func Await[S any](ctx context.Context, h *Hub, take func() S, done func(S) bool) (last S, err error) {
	err = h.await(ctx, func() bool {
		last = take()
		return done(last)
	})
	return last, err
}

// AwaitFor waits as Await does, for a span at the most, and reports whether the condition came to hold.
func AwaitFor[S any](ctx context.Context, h *Hub, span time.Duration, take func() S, done func(S) bool) (S, bool) {
	ctx, cancel := clock.Within(ctx, h.Clock, span)
	defer cancel()
	last, err := Await(ctx, h, take, done)
	return last, err == nil
}
