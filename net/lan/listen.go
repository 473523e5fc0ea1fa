package lan

import (
	"net/netip"
	"sync"

	"github.com/libp2p/go-libp2p/core/peer"

	"bullpen/net/mesh"
	"bullpen/net/wire"
)

// A Frame is a wire.Frame, for a Handler.
type Frame wire.Frame

// A Route is a mesh.Route, for a Handler and as a profile stores it.
type Route struct {
	Addr netip.AddrPort `json:"addr"` // where it listens
	Via  string         `json:"via"`  // the name of my interface, if the peer is on its network
	// Local is my own end. It is not stored.
	Local netip.Addr `json:"-"`
	Way   mesh.Way   `json:"way,omitempty"`
}

// A Handler learns what happens on the network. Its methods are called one at a
// time, and may call the Node's, except for Close.
type Handler interface {
	// Connected reports a new link. If it replaces one, frames may have been lost.
	Connected(peer.ID, Route)
	// Received takes a frame. An error drops the peer for a while.
	Received(peer.ID, Frame) error
	// Gone reports that a peer's link has closed.
	Gone(peer.ID)
	// Changed reports the state of the network, at the start and on every change.
	Changed(Status)
}

// Listen is Open for a program that has no other transport: the node has a mesh of
// its own, which reports to the Config's Handler.
func Listen(c Config) (*Node, error) {
	id, err := peer.IDFromPrivateKey(c.Key)
	if err != nil {
		return nil, err
	}
	h := &serialHandler{to: c.Handler}
	return Open(c, mesh.New(id, h, c.Log), h.changed)
}

// Send queues a frame for a peer. With no link, the frame is dropped.
func (n *Node) Send(to peer.ID, f Frame) { n.mesh.Send(to, wire.Frame(f)) }

// Favour names my opponent, who gets in however full the room is.
func (n *Node) Favour(id peer.ID) { n.mesh.Favour(id) }

// A serialHandler passes a mesh's calls to a Handler, one at a time.
type serialHandler struct {
	mu sync.Mutex
	to Handler
}

func (h *serialHandler) Connected(id peer.ID, route mesh.Route) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.to.Connected(id, Route(route))
}

func (h *serialHandler) Received(id peer.ID, f wire.Frame) error {
	h.mu.Lock()
	defer h.mu.Unlock()
	return h.to.Received(id, Frame(f))
}

func (h *serialHandler) Gone(id peer.ID) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.to.Gone(id)
}

func (h *serialHandler) changed(s Status) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.to.Changed(s)
}
