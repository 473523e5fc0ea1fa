package wan

import (
	"errors"
	"time"

	"github.com/libp2p/go-libp2p/core/network"
	"github.com/libp2p/go-libp2p/core/peer"
	"github.com/libp2p/go-libp2p/core/transport"
	"github.com/libp2p/go-libp2p/p2p/protocol/circuitv2/relay"
	manet "github.com/multiformats/go-multiaddr/net"
	"golang.org/x/time/rate"
)

// RelayPort is where a relay listens unless it is told otherwise.
const RelayPort = 24290

// A duel sends a few hundred bytes a second, so these suit a long evening of them, and little else.
// docs/relay.md lists them for whoever runs a relay.
var relayResources = relay.Resources{
	Limit:          &relay.RelayLimit{Duration: 4 * time.Hour, Data: 16 << 20},
	ReservationTTL: time.Hour, MaxReservations: 512, MaxReservationsPerIP: 64, MaxReservationsPerASN: 256,
	MaxCircuits: 4, BufferSize: 2048,
}

const relayBytesPerSecond, relayBurst = 32 << 10, 256 << 10 // from each connection

// A Server is libp2p's circuit relay. What it carries is encrypted between the two players.
type Server struct {
	stack   *stack
	service *relay.Relay
	port    uint16
}

// Serve starts a relay. It dials nobody.
func Serve(c Config) (*Server, error) { return serve(c, relayResources) }

func serve(c Config, resources relay.Resources) (*Server, error) {
	stack, err := newStack(c.Key, relayCaps, &gate{})
	if err != nil {
		return nil, err
	}
	s := &Server{stack: stack}
	if err := s.start(c, resources); err != nil {
		return nil, errors.Join(err, stack.Close())
	}
	return s, nil
}

func (s *Server) start(c Config, resources relay.Resources) error {
	public, err := s.stack.upgrader(nil)
	if err != nil {
		return err
	}
	if err := s.stack.addTCP(pacedUpgrader{public}); err != nil {
		return err
	}
	s.service, err = relay.New(s.stack, relay.WithResources(resources))
	if err != nil {
		return err
	}
	s.port, err = s.stack.listen(c)
	if err != nil {
		return errors.Join(err, s.service.Close())
	}
	return nil
}

// ID returns the relay's key, as its name holds it.
func (s *Server) ID() peer.ID { return s.stack.ID() }

// Port returns where the relay listens.
func (s *Server) Port() uint16 { return s.port }

// Close ends every circuit.
func (s *Server) Close() error { return errors.Join(s.service.Close(), s.stack.Close()) }

// A pacedUpgrader reads no faster than the relay's rate from each connection that comes in.
// libp2p's limits have no rate.
type pacedUpgrader struct{ transport.Upgrader }

func (u pacedUpgrader) GateMaListener(l manet.Listener) transport.GatedMaListener {
	return pacedListener{u.Upgrader.GateMaListener(l)}
}

type pacedListener struct{ transport.GatedMaListener }

func (l pacedListener) Accept() (manet.Conn, network.ConnManagementScope, error) {
	c, scope, err := l.GatedMaListener.Accept()
	if err != nil {
		return nil, nil, err
	}
	return pace(c), scope, nil
}

type pacedConn struct {
	manet.Conn
	pace *rate.Limiter
}

func pace(c manet.Conn) pacedConn {
	return pacedConn{Conn: c, pace: rate.NewLimiter(relayBytesPerSecond, relayBurst)}
}

func (c pacedConn) Read(p []byte) (int, error) {
	n, err := c.Conn.Read(p[:min(len(p), relayBytesPerSecond/8)]) // so that no wait is long
	time.Sleep(c.pace.ReserveN(time.Now(), n).Delay())
	return n, err
}
