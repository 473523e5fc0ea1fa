// Package watching shows a player's duels to those who ask, and follows the duels of others.
package watching

import (
	"sync"

	"github.com/libp2p/go-libp2p/core/peer"

	"bullpen/app/duels"
	"bullpen/app/hub"
	"bullpen/net/lobby"
	"bullpen/net/wire"
)

// A Service is both sides of watching, for one player. Its methods are safe to call from any goroutine.
type Service struct {
	hub *hub.Hub

	sending sync.Mutex // keeps the viewers' frames in order, and is taken before mu

	mu           sync.Mutex
	broadcast    broadcast
	subscription *subscription // while I watch
}

// A Snapshot is the service at one moment. It never changes.
type Snapshot struct {
	Watchers int       // of the duel at my table
	Watching *Watching // nil unless I watch
}

// New adds the service to a hub, and subscribes it to that hub's duels. Unless it offers them, it only watches.
func New(h *hub.Hub, played *duels.Service, offers bool) *Service {
	w := &Service{hub: h, broadcast: newBroadcast()}
	service := hub.Service{
		Owns: func(f wire.Frame) bool {
			return f.Piece != nil || f.Watch != nil || f.Full || f.Audience != nil
		},
		Came:        func(p hub.Peer) { w.update(func() { w.forgetLink(p.ID) }) },
		Spoke:       w.spoke,
		Went:        w.went,
		PeerChanged: w.peerChanged,
		RoomChanged: w.roomChanged,
		Close:       w.close,
	}
	if offers {
		service.Feature = lobby.Watching
	}
	h.Register(service)
	played.Subscribe(w.duelStepped)
	return w
}

// Snapshot returns the present state.
func (w *Service) Snapshot() Snapshot {
	w.mu.Lock()
	defer w.mu.Unlock()
	s := Snapshot{Watching: w.subscription.watching()}
	w.hub.Read(func(room *lobby.Room) { s.Watchers = w.broadcast.watchers(room) })
	return s
}

// update makes a change under the lock, and publishes it.
func (w *Service) update(change func()) {
	w.mu.Lock()
	defer w.mu.Unlock()
	change()
	w.attendToViewers()
	w.hub.Publish()
}

// forgetLink ends the watching over a link, both ways. A watcher asks again on the next. The caller holds mu.
func (w *Service) forgetLink(id peer.ID) {
	w.broadcast.forget(id)
	if w.subscription != nil {
		delete(w.subscription.sources, id)
	}
}

// went lets the other player's account of a duel stand, now that this one has gone.
func (w *Service) went(id peer.ID) {
	w.update(func() {
		w.forgetLink(id)
		if s := w.subscription; s != nil {
			s.reconsider(id, w.hub.Clock.Now().Up)
			delete(s.witnesses, id)
		}
	})
}

func (w *Service) peerChanged(id peer.ID) {
	w.update(func() {
		p, connected := w.hub.Peer(id)
		if !connected {
			return
		}
		w.ask(p)
		if v := w.broadcast.viewers[p.ID]; v != nil && p.Blocked {
			w.watchedBy(p, v.Watch) // which refuses it now
		}
	})
}

func (w *Service) roomChanged() {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.attendToViewers()
}

func (w *Service) spoke(from peer.ID, f wire.Frame) error {
	if f.Piece != nil {
		return w.takePiece(from, *f.Piece)
	}
	if err := w.hub.Charge(from); err != nil {
		return err
	}
	sender, _ := w.hub.Peer(from)
	w.update(func() {
		switch {
		case f.Watch != nil:
			w.watchedBy(sender, *f.Watch)
		case f.Audience != nil:
			w.broadcast.theirCounts[from] = max(0, min(*f.Audience, maxViewers))
		default:
			w.refusedBy(from)
		}
	})
	return nil
}

// close gives the viewers the end of the last duel, as far as their links' queues hold it.
func (w *Service) close() {
	const rounds = 16
	w.mu.Lock()
	w.broadcast.closed = true
	w.broadcast.stopTimer()
	w.mu.Unlock()
	for range rounds {
		w.Flush()
	}
}
