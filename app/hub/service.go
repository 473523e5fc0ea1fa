package hub

import (
	"errors"

	"github.com/libp2p/go-libp2p/core/crypto"
	"github.com/libp2p/go-libp2p/core/peer"

	"bullpen/board/match"
	"bullpen/net/lobby"
	"bullpen/net/wire"
)

// A Service is one part of a player, as the hub knows it. Any of its functions may be nil. The hub
// calls them without its lock, and Came, Spoke and Went come in order for one peer.
type Service struct {
	// Feature is the word by which my hello offers the service's frames, if it has one.
	Feature lobby.Feature
	// Owns reports whether a frame is the service's.
	Owns func(wire.Frame) bool
	// FromOutside lets a peer that came by an invitation send those frames.
	FromOutside bool

	// Came reports a new link. If it replaces one, frames may have been lost.
	Came func(Peer)
	// Spoke takes a frame that the service owns. An error drops the peer for a while.
	Spoke func(from peer.ID, f wire.Frame) error
	// Went reports that a peer has no link any more.
	Went func(peer.ID)
	// PeerChanged reports a peer's hello, or that I have blocked or unblocked a peer. Two calls may
	// cross, so look the peer up under the service's own lock.
	PeerChanged func(peer.ID)
	// RoomChanged is called after every change of the room. It must be quick.
	RoomChanged func()
	// NetworkChanged reports a change of the local network. It must not wait.
	NetworkChanged func()
	// Close stops the service's work. The room no longer changes by then, but the links are still up.
	Close func()
}

// Register adds a service. Call it before the first link, and before Introduce.
func (h *Hub) Register(s Service) {
	h.services = append(h.services, s)
	if s.Feature != "" {
		h.features = append(h.features, s.Feature)
	}
}

// A DuelService plays the duels that the room agrees on. The hub calls it under its lock, so that nobody
// sees a table without its duel. So it must neither wait nor call the hub.
type DuelService interface {
	// SitDown begins a duel, in place of one that has ended.
	SitDown(Agreement) error
	// GetUp says that the player has left the table.
	GetUp()
}

// An Agreement is a duel that the room has agreed on.
type Agreement struct {
	lobby.Start
	Key      crypto.PrivKey // mine
	Opponent Peer           // zero if they have just gone
	Invited  bool
}

// SetDuelService names the hub's one DuelService. Call it before the first link.
func (h *Hub) SetDuelService(d DuelService) { h.duels = d }

// sitDown hands the duel service a new duel, or gets up again if that cannot begin. The caller holds mu.
func (h *Hub) sitDown(start lobby.Start) error {
	table, _ := h.room.Table()
	opponent, _ := h.peer(table.Opponent)
	err := h.duels.SitDown(Agreement{Start: start, Key: h.key, Opponent: opponent, Invited: table.Invited})
	if err != nil {
		h.room.Finish(match.Host)
		return errors.Join(err, h.room.Leave())
	}
	return nil
}
