package hub

import (
	"cmp"
	"errors"

	"github.com/libp2p/go-libp2p/core/peer"
	"golang.org/x/time/rate"

	"bullpen/app/internal/clock"
	"bullpen/net/lobby"
	"bullpen/net/mesh"
	"bullpen/net/seats"
	"bullpen/net/wire"
)

// A costly frame costs more than its size: a new name, offer or challenge, which is drawn; a word on
// an old duel, which is read from the disk; a request to watch or to race; or what I did not ask for.
const (
	costlyPerSecond = 20
	CostlyBurst     = 500
)

// ErrCostly is why a peer that sends too many costly frames is dropped.
var ErrCostly = errors.New("too many costly frames")

// A Peer is a connected player, and how they are reached.
type Peer struct {
	lobby.Peer
	Route   mesh.Route
	Machine mesh.Machine
}

// Origin returns where the peer comes from, as the door of a race or a tournament counts its players.
func (p Peer) Origin() (from seats.Origin) {
	if p.Route.Addr.IsValid() {
		from.Address = seats.Network(p.Route.Addr.Addr()).String()
	}
	from.Machine = cmp.Or(string(p.Machine), from.Address, p.ID.String())
	return from
}

// A contact is what the hub keeps of a peer beside the room.
type contact struct {
	costly  *rate.Limiter // it outlasts a link that another replaces
	route   mesh.Route
	machine mesh.Machine
}

// Peer returns one who is connected, even before their hello, or from outside.
func (h *Hub) Peer(id peer.ID) (p Peer, connected bool) {
	h.mu.Lock()
	defer h.mu.Unlock()
	return h.peer(id)
}

func (h *Hub) peer(id peer.ID) (p Peer, connected bool) {
	known, connected := h.room.Peer(id)
	if !connected {
		return Peer{}, false
	}
	return h.locate(known), true
}

// Peers lists everyone in the room who has said hello, the oldest offer first.
func (h *Hub) Peers() []Peer {
	h.mu.Lock()
	defer h.mu.Unlock()
	return h.peers()
}

func (h *Hub) peers() (peers []Peer) {
	for _, p := range h.room.Peers() {
		peers = append(peers, h.locate(p))
	}
	return peers
}

func (h *Hub) locate(p lobby.Peer) Peer {
	c := h.contacts[p.ID]
	return Peer{Peer: p, Route: c.route, Machine: c.machine}
}

// Charge counts a costly frame against a peer, and returns ErrCostly past the limit.
func (h *Hub) Charge(from peer.ID) error {
	h.mu.Lock()
	defer h.mu.Unlock()
	return h.charge(from)
}

func (h *Hub) charge(from peer.ID) error {
	if c := h.contacts[from]; c != nil && !clock.Allows(h.Clock, c.costly) {
		return ErrCostly
	}
	return nil
}

// links is the hub as the mesh calls it, on each peer's own goroutine.
type links struct{ *Hub }

func (h links) Connected(id peer.ID, route mesh.Route) {
	var came Peer
	err := h.Change(func(room *lobby.Room) error {
		c := h.contacts[id]
		if c == nil {
			c = &contact{costly: rate.NewLimiter(costlyPerSecond, CostlyBurst)}
			h.contacts[id] = c
		}
		c.route = route
		if l := h.mesh.Link(id); l != nil {
			c.machine = l.Machine
		}
		origin := lobby.Origin{Outside: true}
		if route.Way == "" {
			origin = lobby.Origin{Machine: lobby.Machine(c.machine)}
		}
		room.Connected(id, origin)
		came, _ = h.peer(id)
		return nil
	})
	if err != nil {
		return // the link came as the hub closed
	}
	for _, s := range h.services {
		if s.Came != nil {
			s.Came(came)
		}
	}
}

func (h links) Gone(id peer.ID) {
	h.update(func(room *lobby.Room) {
		delete(h.contacts, id)
		room.Gone(id)
	})
	for _, s := range h.services {
		if s.Went != nil {
			s.Went(id)
		}
	}
}

func (h links) Received(from peer.ID, f wire.Frame) error {
	if err := h.deliver(from, f); !errors.Is(err, ErrClosed) { // that is no fault of the peer's
		return err
	}
	return nil
}

// deliver gives a frame to the service that owns it, and any other to the room.
func (h links) deliver(from peer.ID, f wire.Frame) error {
	h.mu.Lock()
	sender, connected := h.room.Peer(from)
	closed := h.closed
	h.mu.Unlock()
	if closed || !connected {
		return ErrClosed
	}
	for _, s := range h.services {
		heard := s.FromOutside || !sender.Outside
		if heard && s.Owns != nil && s.Owns(f) {
			return s.Spoke(from, f)
		}
	}
	err := h.Change(func(room *lobby.Room) error { return h.toRoom(room, from, f.Message) })
	if err == nil && f.Hello != nil {
		h.peerChanged(from)
	}
	return err
}

// toRoom plays a peer's message. The caller holds mu.
func (h links) toRoom(room *lobby.Room, from peer.ID, m lobby.Message) error {
	asksMe := m.Challenge != nil || m.Accept != nil && room.Admission() == lobby.WhileAtDesk
	if asksMe || m.Hello != nil || m.Say != "" || m.Meet != nil {
		if err := h.charge(from); err != nil {
			return err
		}
	}
	err := room.Receive(from, m)
	if errors.Is(err, lobby.ErrTaken) {
		h.refusal = err
		return nil
	}
	return err
}

func (h *Hub) peerChanged(id peer.ID) {
	for _, s := range h.services {
		if s.PeerChanged != nil {
			s.PeerChanged(id)
		}
	}
}
