// Package hub is what a player's services share: the key, the links, the room, and what the player
// is doing now. It tells the services that a peer came, spoke or went, and knows none of them by name.
package hub

import (
	"errors"
	"log/slog"
	"slices"
	"sync"
	"time"

	"github.com/libp2p/go-libp2p/core/crypto"
	"github.com/libp2p/go-libp2p/core/peer"

	"bullpen/app/internal/clock"
	"bullpen/app/internal/fresh"
	"bullpen/app/store"
	"bullpen/net/lan"
	"bullpen/net/lobby"
	"bullpen/net/mesh"
	"bullpen/net/wire"
)

// ErrClosed says that the player has been closed.
var ErrClosed = errors.New("the player is closed")

// An Identity is who a player is, and whom they keep away.
type Identity struct {
	Key    crypto.PrivKey
	Name   lobby.Name
	Blocks []store.Block
}

// Config is what a Hub needs.
type Config struct {
	Identity
	Log   *slog.Logger
	Clock clock.Clock
	// Features are those of the lobby that the player offers. Each service adds its own.
	Features []lobby.Feature
	// Port and Loopback are as in lan.Config.
	Port     uint16
	Loopback bool
	// Unlisted keeps the player out of mDNS, and off the usual ports.
	Unlisted bool
}

// A Hub is one player among its peers. It opens no socket before Connect, and touches no disk.
// Its methods are safe to call from any goroutine.
//
// A service may read the hub and send while it holds its own lock. It must let go of that before
// it changes the room, since the hub then calls the services.
type Hub struct {
	Log   *slog.Logger
	Clock clock.Clock
	// Loopback says that every transport keeps to 127.0.0.1.
	Loopback bool

	// These are set before the first link.
	services []Service
	features []lobby.Feature
	duels    DuelService

	changes signal
	network network

	// mu is never held while waiting for the disk or a peer.
	mu       sync.Mutex
	key      crypto.PrivKey
	me       peer.ID
	room     *lobby.Room
	mesh     *mesh.Mesh
	contacts map[peer.ID]*contact
	status   lan.Status
	claims   claims
	blocks   []store.Block
	refusal  error // why my last bid came to nothing
	closed   bool

	timerDue  time.Duration // the room's deadline for which the timer is set
	stopTimer func()
}

// New returns a hub with no services and no links.
func New(c Config) *Hub {
	h := &Hub{
		Log:       c.Log,
		Clock:     c.Clock,
		Loopback:  c.Loopback,
		features:  slices.Clone(c.Features),
		network:   network{port: c.Port, unlisted: c.Unlisted},
		contacts:  map[peer.ID]*contact{},
		room:      lobby.NewRoom("", "", fresh.Hash),
		stopTimer: func() {},
	}
	h.become(c.Identity)
	return h
}

// become makes the player a new one, with an empty room and no links. The caller holds mu.
func (h *Hub) become(who Identity) {
	h.key, h.status = who.Key, lan.Status{}
	h.me, _ = peer.IDFromPrivateKey(who.Key) // an Ed25519 key always has an ID
	h.room, h.mesh = h.room.Renewed(h.me, who.Name), mesh.New(h.me, links{h}, h.Log)
	h.blocks = who.Blocks
	for _, b := range who.Blocks {
		h.room.Block(b.ID, true)
	}
}

// Close stops the services in the order of their registration, and then leaves the network.
func (h *Hub) Close() {
	h.mu.Lock()
	h.closed = true
	h.stopTimer()
	h.mu.Unlock()
	h.Publish()
	for _, s := range h.services {
		if s.Close != nil {
			s.Close()
		}
	}
	h.endLinks()
}

// Closed reports whether Close has been called.
func (h *Hub) Closed() bool {
	h.mu.Lock()
	defer h.mu.Unlock()
	return h.closed
}

// Key returns the player's private key.
func (h *Hub) Key() crypto.PrivKey {
	h.mu.Lock()
	defer h.mu.Unlock()
	return h.key
}

// Me returns the ID of the player's key.
func (h *Hub) Me() peer.ID {
	h.mu.Lock()
	defer h.mu.Unlock()
	return h.me
}

// Mesh returns the links, to which a transport hands its streams. A new key has a new mesh.
func (h *Hub) Mesh() *mesh.Mesh {
	h.mu.Lock()
	defer h.mu.Unlock()
	return h.mesh
}

// Send queues a frame for a peer. With no link, the frame is dropped.
func (h *Hub) Send(to peer.ID, f wire.Frame) { h.Mesh().Send(to, f) }

// Read lets a service look at the room. It must change nothing there, and not call the hub meanwhile.
func (h *Hub) Read(look func(*lobby.Room)) {
	h.mu.Lock()
	defer h.mu.Unlock()
	look(h.room)
}

// Change makes one change to the room, carries out what the room then asks for, and tells the
// services. The change must not call the hub.
func (h *Hub) Change(change func(*lobby.Room) error) error {
	err := h.apply(change)
	if errors.Is(err, ErrClosed) {
		return err
	}
	for _, s := range h.services {
		if s.RoomChanged != nil {
			s.RoomChanged()
		}
	}
	h.Publish()
	return err
}

func (h *Hub) apply(change func(*lobby.Room) error) error {
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.closed {
		return ErrClosed
	}
	now := h.Clock.Now().Up
	h.room.Advance(now)
	_, wasAtTable := h.room.Table()
	err := change(h.room)

	effects := h.room.Collect()
	if effects.Refusal != nil {
		h.refusal = effects.Refusal
	}
	for _, letter := range effects.Send {
		h.mesh.Send(letter.To, wire.Frame{Message: letter.Message})
	}
	if effects.Start != nil {
		err = h.sitDown(*effects.Start)
	}
	if _, atTable := h.room.Table(); wasAtTable && !atTable {
		h.duels.GetUp()
	}
	if h.claim() != Free {
		h.claims.interrupt()
	}
	h.setTimer(now)
	return err
}

// update makes a change that cannot fail. A closed hub ignores it.
func (h *Hub) update(change func(*lobby.Room)) {
	h.Warn("change not made", h.Change(func(room *lobby.Room) error {
		change(room)
		return nil
	}))
}

// setTimer sets it for the room's next deadline. The caller holds mu.
func (h *Hub) setTimer(now time.Duration) {
	next := h.room.Deadline()
	if next == h.timerDue {
		return
	}
	h.stopTimer()
	h.timerDue = next
	if next > 0 {
		h.stopTimer = h.Clock.After(next-now, func() { h.update(func(*lobby.Room) { h.timerDue = 0 }) })
	}
}

// Warn logs an error that has no caller to go to. Being closed is no such error.
func (h *Hub) Warn(what string, err error) {
	if err != nil && !errors.Is(err, ErrClosed) {
		h.Log.Warn(what, "err", err)
	}
}
