// Package lan finds other players by mDNS and keeps one libp2p stream to each.
// It has the program's only sockets to other machines.
package lan

import (
	"context"
	"fmt"
	"log/slog"
	"maps"
	"net"
	"net/netip"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/libp2p/go-libp2p/core/crypto"
	"github.com/libp2p/go-libp2p/core/peer"
	"github.com/libp2p/go-libp2p/core/transport"
)

// defaultPort is where a player listens if it is free. The next few are tried
// after it, and then any.
const defaultPort = 24271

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

// A Route is how a peer was reached.
type Route struct {
	Addr netip.AddrPort `json:"addr"` // where it listens
	Via  string         `json:"via"`  // the name of my interface, if the peer is on its network
	// Local is my own end. It is not stored.
	Local netip.Addr `json:"-"`
}

// Config is what a Node needs.
type Config struct {
	Key     crypto.PrivKey
	Handler Handler
	Log     *slog.Logger
	// Port, if not 0, is the only port to try.
	Port uint16
	// Passing leaves the default ports to players.
	Passing bool
	// Loopback keeps the node on 127.0.0.1, at any port and with no mDNS.
	Loopback bool
}

// A Node is this player on the network.
type Node struct {
	id       peer.ID
	handler  Handler
	log      *slog.Logger
	upgrader transport.Upgrader
	listener net.Listener
	port     uint16
	presence *presence     // nil on loopback
	turn     chan struct{} // holds a token while a dial is in its handshake

	typedDials atomic.Int32 // calls of Dial under way

	ctx  context.Context //nolint:containedctx // it is the node's lifetime
	stop context.CancelFunc
	work sync.WaitGroup

	// handling orders the calls of the handler. It is taken before mu.
	handling sync.Mutex

	mu         sync.Mutex
	closing    bool
	links      map[peer.ID]*link
	dials      map[attempt]bool
	handshakes []netip.Addr
	shunned    map[peer.ID]time.Time
	outdated   sightings
	twins      sightings
	doubles    map[peer.ID][]netip.AddrPort
	launches   map[attempt]string // the mDNS instance last heard at each address of a peer
	faces      []face
	opponent   peer.ID // gets in however full the room is
}

// Listen opens the node's port. Nothing else happens before Start.
func Listen(c Config) (*Node, error) {
	id, err := peer.IDFromPrivateKey(c.Key)
	if err != nil {
		return nil, err
	}
	n := &Node{
		id: id, handler: c.Handler, log: c.Log, turn: make(chan struct{}, 1),
		links: map[peer.ID]*link{}, dials: map[attempt]bool{}, shunned: map[peer.ID]time.Time{},
		outdated: sightings{}, twins: sightings{}, doubles: map[peer.ID][]netip.AddrPort{}, launches: map[attempt]string{},
	}
	if n.upgrader, err = newUpgrader(c.Key); err != nil {
		return nil, err
	}
	if n.listener, err = listen(c); err != nil {
		return nil, err
	}
	n.port = netip.MustParseAddrPort(n.listener.Addr().String()).Port()
	n.ctx, n.stop = context.WithCancel(context.Background())
	if !c.Loopback {
		n.presence = newPresence(n)
	}
	return n, nil
}

func listen(c Config) (listener net.Listener, err error) {
	host, ports := "", []uint16{c.Port}
	if c.Loopback {
		host = "127.0.0.1"
	} else if c.Port == 0 && !c.Passing {
		ports = []uint16{defaultPort, defaultPort + 1, defaultPort + 2, defaultPort + 3, 0}
	}
	config := net.ListenConfig{KeepAlive: -1}
	for _, port := range ports {
		if listener, err = config.Listen(context.Background(), "tcp", fmt.Sprint(host, ":", port)); err == nil {
			break
		}
	}
	return listener, err
}

// Start begins to accept, announce and dial.
func (n *Node) Start() {
	n.spawn(n.accept)
	if n.presence != nil {
		n.spawn(n.presence.run)
	} else {
		n.spawn(func() { n.setFaces([]face{loopbackFace}) })
	}
}

// Close sends what is queued, says goodbye and returns when all has stopped.
func (n *Node) Close() {
	n.mu.Lock()
	n.closing = true
	links := slices.Collect(maps.Values(n.links))
	n.mu.Unlock()

	n.stop()
	_ = n.listener.Close()
	for _, l := range links {
		l.send(nil)
		defer time.AfterFunc(300*time.Millisecond, l.close).Stop()
	}
	n.work.Wait()
}

// spawn runs f unless the node is closing, and reports whether it did.
func (n *Node) spawn(f func()) bool {
	n.mu.Lock()
	defer n.mu.Unlock()
	if !n.closing {
		n.work.Go(f)
	}
	return !n.closing
}

// Send queues a frame for a peer. With no link, the frame is dropped.
func (n *Node) Send(to peer.ID, f Frame) {
	l := n.link(to)
	if l == nil {
		return
	}
	frame, err := encodeFrame(f)
	if err != nil {
		n.log.Error("frame not sent", "err", err)
		return
	}
	l.send(frame)
}

func (n *Node) link(id peer.ID) *link {
	n.mu.Lock()
	defer n.mu.Unlock()
	return n.links[id]
}

// sleep reports whether the span passed before the context ended.
func sleep(ctx context.Context, span time.Duration) bool {
	select {
	case <-time.After(span):
		return true
	case <-ctx.Done():
		return false
	}
}
