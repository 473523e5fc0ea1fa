package wan

import (
	"context"
	"log/slog"
	"net/netip"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/libp2p/go-libp2p/core/event"
	"github.com/libp2p/go-libp2p/core/network"
	"github.com/libp2p/go-libp2p/core/peer"
	"github.com/libp2p/go-libp2p/core/transport"
	"github.com/libp2p/go-libp2p/p2p/protocol/circuitv2/client"
	"github.com/libp2p/go-libp2p/p2p/protocol/holepunch"
	ma "github.com/multiformats/go-multiaddr"
	manet "github.com/multiformats/go-multiaddr/net"

	"bullpen/net/mesh"
)

// A node is what a Host and a Guest have in common: a stack for one invitation.
//
// The token is the key of a libp2p private network of two. So without it a connection
// gets noise and is closed: no key, no protocol's name, and no costly handshake.
type node struct {
	stack    *stack
	gate     *gate
	mesh     *mesh.Mesh
	log      *slog.Logger
	token    Token
	options  Options
	loopback bool
	port     uint16 // where it listens, if it does
	tally    tally
	stir     chan struct{} // holds a token when a connection has come or gone
	lead     chan struct{} // and when the friend has called, or has named an address

	ctx  context.Context //nolint:containedctx // it is the node's lifetime
	stop context.CancelFunc
	work sync.WaitGroup

	mu      sync.Mutex
	closing bool
}

func newNode(c Config, m *mesh.Mesh, token Token, g *gate, o Options) (*node, error) {
	g.learnt = map[netip.AddrPort]time.Time{}
	s, err := newStack(c.Key, playerCaps, g)
	if err != nil {
		return nil, err
	}
	n := &node{
		stack:    s,
		gate:     g,
		mesh:     m,
		log:      c.Log,
		token:    token,
		options:  o,
		loopback: c.Loopback,
		stir:     make(chan struct{}, 1),
		lead:     make(chan struct{}, 1),
	}
	n.ctx, n.stop = context.WithCancel(context.Background())
	s.swarm.Notify(&network.NotifyBundle{ConnectedF: n.stirred, DisconnectedF: n.stirred})
	if err := n.addTransports(token); err != nil {
		n.Close()
		return nil, err
	}
	return n, nil
}

func (n *node) addTransports(token Token) error {
	private, err := n.stack.upgrader(token.networkKey())
	if err != nil {
		return err
	}
	public, err := n.stack.upgrader(nil)
	if err != nil {
		return err
	}
	relay := n.gate.relay.ID
	if err := n.stack.addTCP(relayPass{Upgrader: private, public: public, relay: relay}); err != nil {
		return err
	}
	if relay == "" {
		return nil
	}
	sightings, err := n.stack.EventBus().Subscribe(new(event.EvtPeerIdentificationCompleted))
	if err != nil {
		return err
	}
	n.spawn(func() { n.punch(sightings) })
	return client.AddTransport(n.stack, private)
}

// A relayPass secures a connection to the relay as libp2p's public ones are, and any other as a private one.
type relayPass struct {
	transport.Upgrader
	public transport.Upgrader
	relay  peer.ID
}

func (r relayPass) Upgrade(
	ctx context.Context, t transport.Transport, c manet.Conn,
	dir network.Direction, p peer.ID, scope network.ConnManagementScope,
) (transport.CapableConn, error) {
	if p == r.relay {
		return r.public.Upgrade(ctx, t, c, dir, p, scope)
	}
	return r.Upgrader.Upgrade(ctx, t, c, dir, p, scope)
}

// punch runs libp2p's hole punching, from when the relay has said where it sees me.
func (n *node) punch(sightings event.Subscription) {
	defer sightings.Close() //nolint:errcheck // it never fails
	var (
		seenAt  atomic.Pointer[ma.Multiaddr]
		service *holepunch.Service
	)
	for {
		select {
		case <-n.ctx.Done():
			return
		case e := <-sightings.Out():
			seen, _ := e.(event.EvtPeerIdentificationCompleted)
			if seen.Peer != n.gate.relay.ID || !Public(addrPortOf(seen.ObservedAddr).Addr()) {
				continue
			}
			seenAt.Store(&seen.ObservedAddr)
		}
		if service == nil {
			mine := func() []ma.Multiaddr { return []ma.Multiaddr{*seenAt.Load()} }
			// The service has all that it checks for, so it starts.
			service, _ = holepunch.NewService(n.stack, n.stack.IDService(), mine, holepunch.WithAddrFilter(n.gate))
			defer service.Close() //nolint:errcheck // it never fails
		}
	}
}

func (n *node) stirred(_ network.Network, c network.Conn) {
	poke(n.stir)
	if c.Stat().Direction == network.DirInbound && !c.IsClosed() {
		poke(n.lead)
	}
}

func poke(signal chan struct{}) {
	select {
	case signal <- struct{}{}:
	default:
	}
}

// Port returns where the node listens, or 0.
func (n *node) Port() uint16 { return n.port }

// Learn takes the friend's word on where it can be called, and reports whether that is news.
func (n *node) Learn(at netip.AddrPort) bool {
	news := n.gate.tell(at)
	if news {
		poke(n.lead)
	}
	return news
}

func (n *node) hasDirect() bool {
	direct := func(c network.Conn) bool { return !isCircuit(c.RemoteMultiaddr()) }
	return slices.ContainsFunc(n.stack.swarm.ConnsToPeer(n.gate.admitted()), direct)
}

// dialDirect tries the friend's own addresses, which the swarm gives up as soon as a relay has got through.
func (n *node) dialDirect() {
	ctx := network.WithForceDirectDial(n.ctx, "a better way")
	_, _ = n.dial(ctx, n.gate.admitted(), multiaddrsOf(n.gate.direct())) // the guest sees what comes of it
}

// prepare tells the swarm where a peer is, for one attempt. The pace is the caller's, and not the swarm's.
func (n *node) prepare(id peer.ID, addrs []ma.Multiaddr) {
	n.stack.Peerstore().AddAddrs(id, addrs, attemptTimeout)
	n.stack.swarm.Backoff().Clear(id)
}

// dial connects to a peer, unless it is connected.
func (n *node) dial(ctx context.Context, id peer.ID, addrs []ma.Multiaddr) (network.Conn, error) {
	n.prepare(id, addrs)
	return n.stack.swarm.DialPeer(ctx, id)
}

func (n *node) dialRelay(ctx context.Context) (network.Conn, error) {
	return n.dial(ctx, n.gate.relay.ID, multiaddrsOf(n.gate.relay.Addrs))
}

// pause waits for a span, or until a connection has come or gone. It reports whether the node still runs.
func (n *node) pause(span time.Duration) bool {
	select {
	case <-time.After(span):
	case <-n.stir:
	case <-n.ctx.Done():
	}
	return n.ctx.Err() == nil
}

// backOff waits after a failure, the longer the longer it has lasted, or for news. It reports whether the node runs.
func (n *node) backOff(since time.Time, news <-chan struct{}) bool {
	select {
	case <-news:
	case <-time.After(min(max(leastPause, time.Since(since)/10), longestPause)):
	case <-n.ctx.Done():
	}
	return n.ctx.Err() == nil
}

// spawn runs f unless the node is closing, and reports whether it did.
func (n *node) spawn(f func()) bool {
	n.mu.Lock()
	defer n.mu.Unlock()
	if !n.closing {
		n.work.Go(f)
	}
	return !n.closing
}

// Close sends what is queued on the link, gives the router its port back, and returns when all has stopped.
func (n *node) Close() {
	n.mu.Lock()
	n.closing = true
	n.mu.Unlock()
	n.stop()
	n.work.Wait()
	_ = n.stack.Close() // it only logs
}
