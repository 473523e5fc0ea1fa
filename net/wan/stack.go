// Package wan joins two players in different homes, for one invitation: directly, through a relay and then a
// punched hole, or through a mailbox. It hands their stream to a mesh. It is also that relay.
//
// The connections are libp2p's. What is here is whom it may talk to, and when.
package wan

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/netip"

	"bullpen/net/mesh"

	"github.com/libp2p/go-libp2p/core/connmgr"
	"github.com/libp2p/go-libp2p/core/crypto"
	"github.com/libp2p/go-libp2p/core/peer"
	"github.com/libp2p/go-libp2p/core/pnet"
	"github.com/libp2p/go-libp2p/core/sec"
	"github.com/libp2p/go-libp2p/core/transport"
	"github.com/libp2p/go-libp2p/gologshim"
	basichost "github.com/libp2p/go-libp2p/p2p/host/basic"
	"github.com/libp2p/go-libp2p/p2p/host/eventbus"
	"github.com/libp2p/go-libp2p/p2p/host/peerstore/pstoremem"
	rcmgr "github.com/libp2p/go-libp2p/p2p/host/resource-manager"
	"github.com/libp2p/go-libp2p/p2p/muxer/yamux"
	"github.com/libp2p/go-libp2p/p2p/net/swarm"
	"github.com/libp2p/go-libp2p/p2p/net/upgrader"
	"github.com/libp2p/go-libp2p/p2p/security/noise"
	"github.com/libp2p/go-libp2p/p2p/transport/tcp"
	ma "github.com/multiformats/go-multiaddr"
)

// Config is what a host, a guest and a relay all need.
type Config struct {
	Key crypto.PrivKey
	Log *slog.Logger
	// Port is where to listen, or 0 for any.
	Port uint16
	// Loopback listens on 127.0.0.1 alone.
	Loopback bool
}

// A stack is a libp2p host on TCP, Noise and yamux. It is put together by hand, since
// libp2p.New brings every transport, and makes the program 9 MB larger.
type stack struct {
	*basichost.BasicHost
	swarm *swarm.Swarm
	key   crypto.PrivKey
}

func newStack(key crypto.PrivKey, limits caps, gate connmgr.ConnectionGater) (*stack, error) {
	gologshim.SetDefaultHandler(slog.DiscardHandler) // or strangers could write to the player's terminal
	id, err := peer.IDFromPrivateKey(key)
	if err != nil {
		return nil, err
	}
	peers, err := pstoremem.NewPeerstore()
	if err != nil {
		return nil, err
	}
	limiter, options := limits.options()
	resources, err := rcmgr.NewResourceManager(limiter, options...)
	if err := errors.Join(err, peers.AddPrivKey(id, key), peers.AddPubKey(id, key.GetPublic())); err != nil {
		return nil, err
	}
	bus := eventbus.NewBus()
	conns, err := swarm.NewSwarm(id, peers, bus,
		swarm.WithResourceManager(resources),
		swarm.WithConnectionGater(gate),
		swarm.WithDialRanker(swarm.NoDelayDialRanker),
		swarm.WithIPv6BlackHoleSuccessCounter(nil),
		swarm.WithMultiaddrResolver(noNames{}),
	)
	if err != nil {
		return nil, err
	}
	// Identify tells a peer only where it was seen from, and none of my addresses.
	h, err := basichost.NewHost(conns, &basichost.HostOpts{
		EventBus: bus, UserAgent: "bullpen", NegotiationTimeout: handshakeTimeout, DisableSignedPeerRecord: true,
		AddrsFactory: func([]ma.Multiaddr) []ma.Multiaddr { return nil },
	})
	if err != nil {
		return nil, err
	}
	h.Start()
	return &stack{BasicHost: h, swarm: conns, key: key}, nil
}

// noNames keeps the swarm from looking up the names that a peer may tell it.
type noNames struct{}

func (noNames) ResolveDNSAddr(context.Context, peer.ID, ma.Multiaddr, int, int) ([]ma.Multiaddr, error) {
	return nil, ErrNoSuchHost
}

func (noNames) ResolveDNSComponent(context.Context, ma.Multiaddr, int) ([]ma.Multiaddr, error) {
	return nil, ErrNoSuchHost
}

// upgrader secures connections. With a key, they are those of a libp2p private network.
func (s *stack) upgrader(key pnet.PSK) (transport.Upgrader, error) {
	muxer := *yamux.DefaultTransport
	muxer.EnableKeepAlive, muxer.KeepAliveInterval, muxer.ConnectionWriteTimeout = true, pingAfter, pingTimeout
	muxer.MaxStreamWindowSize = muxer.InitialStreamWindowSize
	muxers := []upgrader.StreamMuxer{{ID: yamux.ID, Muxer: &muxer}}
	security, err := noise.New(noise.ID, s.key, muxers)
	if err != nil {
		return nil, err
	}
	timeout := upgrader.WithAcceptTimeout(handshakeTimeout)
	return upgrader.New([]sec.SecureTransport{security}, muxers, key, s.swarm.ResourceManager(), nil, timeout)
}

func (s *stack) addTCP(u transport.Upgrader) error {
	t, err := tcp.NewTCPTransport(u, s.swarm.ResourceManager(), nil, tcp.WithConnectionTimeout(connectTimeout))
	if err != nil {
		return err
	}
	return s.swarm.AddTransport(t)
}

// listen opens one port for both versions of IP, and returns it.
func (s *stack) listen(c Config) (uint16, error) {
	host, ips := "", []netip.Addr{netip.IPv4Unspecified(), netip.IPv6Unspecified()}
	if c.Loopback {
		host, ips = "127.0.0.1", []netip.Addr{netip.MustParseAddr("127.0.0.1")}
	}
	// libp2p would share the port with another program, and each would get some of the connections.
	probe, err := new(net.ListenConfig).Listen(context.Background(), "tcp", fmt.Sprint(host, ":", c.Port))
	if err != nil {
		return 0, &mesh.ListenError{Err: err}
	}
	port := netip.MustParseAddrPort(probe.Addr().String()).Port()
	_ = probe.Close() // nothing was written to it
	var addrs []ma.Multiaddr
	for _, ip := range ips {
		addrs = append(addrs, multiaddrOf(netip.AddrPortFrom(ip, port)))
	}
	if err := s.swarm.Listen(addrs...); err != nil { // only if all of them fail
		return 0, &mesh.ListenError{Err: err}
	}
	return port, nil
}
