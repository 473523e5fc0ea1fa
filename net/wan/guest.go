package wan

import (
	"context"
	"errors"
	"net/netip"
	"slices"
	"time"

	"github.com/libp2p/go-libp2p/core/network"
	"github.com/libp2p/go-libp2p/core/sec"
	"github.com/multiformats/go-multistream"

	"bullpen/net/mesh"
)

// The reasons for which a guest cannot get in.
var (
	ErrOwn        = errors.New("the invitation is this player's own")
	ErrTaken      = errors.New("the invitation has admitted someone else")
	ErrLapsed     = errors.New("the invitation has lapsed")
	ErrImpostor   = errors.New("the one who answers lacks the host's key")
	ErrNoRelay    = errors.New("the relay does not answer")
	ErrNotWaiting = errors.New("the relay answers, and the host is not there")
	ErrClosedHome = errors.New("the invitation has no address outside its host's network")
	ErrOnlyIPv6   = errors.New("the invitation's only public addresses are IPv6, and do not answer")
	ErrSilent     = errors.New("the host's public address does not answer")
)

// A Guest keeps the best link that it can to the host of one invitation.
type Guest struct {
	*node
	invitation Invitation
	admitted   bool // the host has welcomed me in this run
}

// OpenGuest makes ready to accept an invitation. Nothing is dialled before Join or Stay.
func OpenGuest(c Config, m *mesh.Mesh, inv Invitation) (*Guest, error) {
	if inv.Host.MatchesPrivateKey(c.Key) {
		return nil, ErrOwn
	}
	n, err := newNode(c, m, inv.Token, &gate{relay: inv.Relay, friend: inv.Host, addrs: inv.Addrs})
	if err != nil {
		return nil, err
	}
	if inv.Relay.ID != "" {
		// A hole can be punched only for a port that the relay has seen me dial from,
		// and libp2p dials from where it listens.
		if _, err := n.stack.listen(c); err != nil {
			c.Log.Warn("no hole can be punched", "err", err)
		}
	}
	return &Guest{node: n, invitation: inv}, nil
}

// Remap takes the host's word that its router has given it another port, and reports whether that is news.
func (g *Guest) Remap(at netip.AddrPort) bool { return g.gate.remap(at) }

// Join returns once the host has let me in, or with the reason why it has not.
func (g *Guest) Join(ctx context.Context) error {
	defer context.AfterFunc(ctx, g.stop)()
	for start := time.Now(); ; {
		err := g.attempt()
		switch mismatch := new(sec.ErrPeerIDMismatch); {
		case err == nil:
			return nil
		case errors.Is(err, &network.StreamError{ErrorCode: codeTaken, Remote: true}):
			return ErrTaken
		case errors.As(err, mismatch) && mismatch.Expected == g.invitation.Host:
			return ErrImpostor
		case time.Since(start) > joinPatience:
			g.log.Info("host not reached", "err", err)
			return g.diagnose()
		}
		if !g.backOff(start) {
			return context.Canceled
		}
	}
}

// diagnose names the likeliest reason for which nobody has answered.
func (g *Guest) diagnose() error {
	inv := g.invitation
	switch {
	case time.Now().After(inv.Lapses):
		return ErrLapsed
	case g.stack.swarm.Connectedness(inv.Relay.ID) == network.Connected:
		return ErrNotWaiting
	case inv.Relay.ID != "":
		return ErrNoRelay
	case hasAddr(inv.Addrs, public4):
		return ErrSilent
	case hasAddr(inv.Addrs, public6):
		return ErrOnlyIPv6
	}
	return ErrClosedHome
}

// Stay keeps the link until Close: it dials when that is lost, and moves it from the relay to a direct connection.
func (g *Guest) Stay() {
	g.spawn(func() {
		var improved time.Time
		for linked, running := time.Now(), true; running; {
			l := g.mesh.Link(g.invitation.Host)
			relayed := l != nil && l.Route.Way == mesh.Relayed
			if l == nil || !g.admitted || relayed && g.hasDirect() {
				if err := g.attempt(); err != nil {
					g.log.Debug("host not reached", "err", err)
					running = g.backOff(linked)
					continue
				}
			}
			linked = time.Now()
			if relayed && time.Since(improved) > improveEvery {
				improved = linked
				g.spawn(g.dialDirect)
			}
			running = g.pause(leastPause)
		}
	})
}

func (g *Guest) hasDirect() bool {
	direct := func(c network.Conn) bool { return !isCircuit(c.RemoteMultiaddr()) }
	return slices.ContainsFunc(g.stack.swarm.ConnsToPeer(g.invitation.Host), direct)
}

// dialDirect tries the host's own addresses again, since the swarm gives them up as soon as the relay has got through.
func (g *Guest) dialDirect() {
	ctx := network.WithForceDirectDial(g.ctx, "a better way")
	_, _ = g.dial(ctx, g.invitation.Host, multiaddrsOf(g.gate.direct())) // Stay sees what comes of it
}

// attempt tries all the ways at once, and opens a link on the best connection that there is.
func (g *Guest) attempt() error {
	ctx, cancel := context.WithTimeout(network.WithAllowLimitedConn(g.ctx, "a duel"), attemptTimeout)
	defer cancel()
	host, addrs := g.invitation.Host, multiaddrsOf(g.gate.direct())
	if relay := g.invitation.Relay; relay.ID != "" {
		g.prepare(relay.ID, multiaddrsOf(relay.Addrs))
		addrs = append(addrs, relay.circuit())
	}
	conn, err := g.dial(ctx, host, addrs)
	if err != nil {
		return err
	}
	if err := g.open(ctx, conn); err != nil {
		_ = conn.Close()
		return err
	}
	return nil
}

func (g *Guest) open(ctx context.Context, conn network.Conn) error {
	s, err := conn.NewStream(ctx)
	if err != nil {
		return err
	}
	choose := func(s network.Stream) error { return multistream.SelectProtoOrFail(protocolID, s) }
	if err := g.exchange(s, choose, readPing); err != nil {
		return err
	}
	g.admitted = true
	if l := g.mesh.Link(g.invitation.Host); l != nil && l.Route.Way == "" {
		return conn.Close() // we are in one room, and its link serves
	}
	if err := g.exchange(s, sendPing); err != nil {
		return err
	}
	return g.link(s, true)
}
