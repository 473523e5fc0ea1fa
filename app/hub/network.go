package hub

import (
	"context"
	"net/netip"
	"sync"
	"sync/atomic"

	"github.com/libp2p/go-libp2p/core/peer"

	"bullpen/net/lan"
	"bullpen/net/lobby"
	"bullpen/net/mesh"
)

// network is the player's node on the local network.
type network struct {
	port     uint16
	unlisted bool
	node     atomic.Pointer[lan.Node] // nil while there is none

	// mu is taken before the hub's, and held only while a socket opens or closes.
	mu     sync.Mutex
	wanted bool // Connect has been called, and did not fail
	paused bool // the key is being changed
}

// Connect goes on the local network, unless the player is there already.
func (h *Hub) Connect() error {
	h.network.mu.Lock()
	defer h.network.mu.Unlock()
	h.network.wanted = true
	err := h.openNode()
	h.network.wanted = err == nil
	return err
}

// Disconnect leaves the local network until the next Connect. Other links stay.
func (h *Hub) Disconnect() {
	h.network.mu.Lock()
	defer h.network.mu.Unlock()
	h.network.wanted = false
	if node := h.network.node.Swap(nil); node != nil {
		node.Close()
		h.update(func(*lobby.Room) { h.status = lan.Status{} })
	}
}

// openNode starts the node if it is wanted, and not running. The caller holds network.mu.
func (h *Hub) openNode() error {
	n := &h.network
	if h.Closed() {
		return ErrClosed
	}
	if !n.wanted || n.paused || n.node.Load() != nil {
		return nil
	}
	config := lan.Config{
		Key: h.Key(), Log: h.Log, Port: n.port, Loopback: h.Loopback, Unlisted: n.unlisted, Passing: n.unlisted,
	}
	node, err := lan.Open(config, h.Mesh(), h.networkChanged)
	if err != nil {
		return &mesh.ListenError{Err: err}
	}
	node.Start()
	n.node.Store(node)
	h.Publish()
	return nil
}

// endLinks ends every link, and keeps the node from starting.
func (h *Hub) endLinks() {
	h.network.mu.Lock()
	h.network.paused = true
	node := h.network.node.Swap(nil)
	h.network.mu.Unlock()
	if node != nil {
		node.Close()
	}
	h.Mesh().Close()
}

func (h *Hub) networkChanged(status lan.Status) {
	h.update(func(*lobby.Room) { h.status = status })
	for _, s := range h.services {
		if s.NetworkChanged != nil {
			s.NetworkChanged()
		}
	}
}

// Network returns what is known of the local network.
func (h *Hub) Network() lan.Status {
	h.mu.Lock()
	defer h.mu.Unlock()
	return h.status
}

// YieldPort runs open with the local network off a port, and then brings that back on the next.
func (h *Hub) YieldPort(port uint16, open func() error) error {
	h.network.mu.Lock()
	defer h.network.mu.Unlock()
	node := h.network.node.Load()
	if node == nil || node.Port() != port {
		return open()
	}
	h.network.node.Store(nil)
	node.Close()
	err := open()
	h.Warn("the local network is not back", h.openNode())
	return err
}

// Find connects to whoever is at an address, so that their offer is listed.
func (h *Hub) Find(ctx context.Context, address lan.Address) (peer.ID, error) {
	if err := h.Connect(); err != nil {
		return "", err
	}
	// What the node makes of a link, its route and whether it is a twin's, depends on my own addresses.
	var node *lan.Node
	err := h.await(ctx, func() bool {
		node = h.network.node.Load()
		return node != nil && h.Network().Known
	})
	if err != nil {
		return "", err
	}
	return node.Dial(ctx, address)
}

// Seek looks for a missing peer on the local network, and at the address where it last was. It never waits.
func (h *Hub) Seek(id peer.ID, last netip.AddrPort) {
	if node := h.network.node.Load(); node != nil {
		node.Seek(id, last)
	}
}

// ChangeKey ends every link, and makes the player the one that change returns, even with an error.
// The caller holds the claim ChangingKey. The local network stays off until reconnect is called.
func (h *Hub) ChangeKey(change func() (Identity, error)) (reconnect func() error, err error) {
	h.endLinks()
	who, err := change()
	h.update(func(*lobby.Room) { h.become(who) })
	h.Log.Info("key changed", "id", h.Me(), "err", err)
	return func() error {
		h.network.mu.Lock()
		defer h.network.mu.Unlock()
		h.network.paused = false
		return h.openNode()
	}, err
}
