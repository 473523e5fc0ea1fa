// Package lan finds other players by mDNS, dials them, secures each connection by
// Noise and hands its stream to a mesh.
package lan

import (
	"context"
	"fmt"
	"log/slog"
	"net"
	"net/netip"
	"sync"
	"sync/atomic"
	"time"

	"github.com/libp2p/go-libp2p/core/crypto"
	"github.com/libp2p/go-libp2p/core/peer"
	"github.com/libp2p/go-libp2p/core/transport"

	"bullpen/net/mesh"
)

// defaultPort is where a player listens if it is free. The next few are tried
// after it, and then any.
const defaultPort = 24271

// Config is what a Node needs.
type Config struct {
	Key crypto.PrivKey
	Log *slog.Logger
	// Port, if not 0, is the only port to try.
	Port uint16
	// Passing leaves the default ports to players.
	Passing bool
	// Unlisted sends no mDNS. The node then links only to the addresses that it is given.
	Unlisted bool
	// Loopback keeps the node on 127.0.0.1, at any port and with no mDNS.
	Loopback bool
}

// A Node is this player on the network.
type Node struct {
	id       peer.ID
	mesh     *mesh.Mesh
	changed  func(Status)
	log      *slog.Logger
	upgrader transport.Upgrader
	listener net.Listener
	port     uint16
	loopback bool
	presence *presence     // nil without mDNS
	turn     chan struct{} // holds a token while a dial is in its handshake

	typedDials atomic.Int32 // calls of Dial under way

	ctx  context.Context //nolint:containedctx // it is the node's lifetime
	stop context.CancelFunc
	work sync.WaitGroup

	// reporting orders the calls of changed. It is taken before mu.
	reporting sync.Mutex

	mu         sync.Mutex // is taken before the mesh's own
	closing    bool
	dials      map[attempt]bool
	handshakes []netip.Addr
	outdated   sightings
	twins      sightings
	doubles    map[peer.ID][]netip.AddrPort
	launches   map[attempt]string // the mDNS instance last heard at each address of a peer
	ifaces     []iface
}

// Open opens the port of a node that hands its links to a mesh of the same key, and
// tells changed of the network, at the start and on every change. Nothing else happens before Start.
func Open(c Config, m *mesh.Mesh, changed func(Status)) (*Node, error) {
	id, err := peer.IDFromPrivateKey(c.Key)
	if err != nil {
		return nil, err
	}
	n := &Node{
		id:       id,
		mesh:     m,
		changed:  changed,
		log:      c.Log,
		loopback: c.Loopback,
		turn:     make(chan struct{}, 1),
		dials:    map[attempt]bool{},
		outdated: sightings{},
		twins:    sightings{},
		doubles:  map[peer.ID][]netip.AddrPort{},
		launches: map[attempt]string{},
	}
	n.upgrader, err = newUpgrader(c.Key)
	if err != nil {
		return nil, err
	}
	n.listener, err = openPort(c)
	if err != nil {
		return nil, err
	}
	n.port = netip.MustParseAddrPort(n.listener.Addr().String()).Port()
	n.ctx, n.stop = context.WithCancel(context.Background())
	if !c.Loopback && !c.Unlisted {
		n.presence = newPresence(n)
	}
	return n, nil
}

func openPort(c Config) (listener net.Listener, err error) {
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

// Port returns where the node listens.
func (n *Node) Port() uint16 { return n.port }

// Start begins to accept, announce and dial.
func (n *Node) Start() {
	n.spawn(n.accept)
	switch {
	case n.presence != nil:
		n.spawn(n.presence.run)
	case n.loopback:
		n.spawn(func() { n.setIfaces([]iface{loopbackIface}) })
	default:
		n.spawn(func() { n.setIfaces(Look().ifaces) })
	}
}

// Close sends what is queued on the node's links, says goodbye and returns when all has stopped.
func (n *Node) Close() {
	n.mu.Lock()
	n.closing = true
	n.mu.Unlock()
	n.stop()
	_ = n.listener.Close() // it fails only the second time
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

func (n *Node) interfaces() []iface {
	n.mu.Lock()
	defer n.mu.Unlock()
	return n.ifaces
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
