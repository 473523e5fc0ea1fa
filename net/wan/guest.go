package wan

import (
	"cmp"
	"context"
	"errors"
	"sync"
	"sync/atomic"
	"time"

	"github.com/libp2p/go-libp2p/core/network"
	"github.com/libp2p/go-libp2p/core/sec"
	"github.com/multiformats/go-multistream"

	"github.com/libp2p/go-libp2p/core/peer"

	"bullpen/net/mailbox"
	"bullpen/net/mesh"
)

// The reasons for which a guest cannot get in.
var (
	ErrOwn        = errors.New("the invitation is this player's own")
	ErrTaken      = mailbox.ErrTaken
	ErrLapsed     = errors.New("the invitation has lapsed")
	ErrImpostor   = errors.New("the one who answers lacks the host's key")
	ErrNoRelay    = errors.New("the relay does not answer")
	ErrNotWaiting = errors.New("the relay or the mailbox answers, and the host is not there")
	ErrClosedHome = errors.New("the invitation has no address outside its host's network")
	ErrOnlyIPv6   = errors.New("the invitation's only public addresses are IPv6, and do not answer")
	ErrSilent     = errors.New("the host's public address does not answer")
)

// A Guest keeps the best link that it can to the host of one invitation.
type Guest struct {
	*node
	invitation Invitation
	started    sync.Once
	admitted   atomic.Bool // the host has welcomed me in this run
	verdict    chan error  // holds the first, for Join
}

// OpenGuest makes ready to accept an invitation. Nothing is dialled before Join or Stay.
func OpenGuest(c Config, m *mesh.Mesh, inv Invitation, o Options) (*Guest, error) {
	if inv.Host.MatchesPrivateKey(c.Key) {
		return nil, ErrOwn
	}
	n, err := newNode(c, m, inv.Token, &gate{relay: inv.Relay, friend: inv.Host, addrs: inv.Addrs}, o)
	if err != nil {
		return nil, err
	}
	// A hole can be punched only for a port that the relay has seen me dial from, and libp2p dials from where it
	// listens. Through a mailbox, the host can be told where that is.
	if inv.Relay.ID != "" || inv.Mailbox != "" {
		if n.port, err = n.stack.listen(c); err != nil {
			c.Log.Warn("the host cannot call back", "err", err)
		}
	}
	return &Guest{node: n, invitation: inv, verdict: make(chan error, 1)}, nil
}

// Join returns once the host has let me in, or with the reason why it has not. Either way I then Stay.
func (g *Guest) Join(ctx context.Context) error {
	g.Stay()
	select {
	case err := <-g.verdict:
		return err
	case <-ctx.Done():
	case <-g.ctx.Done():
	}
	return context.Canceled
}

func (g *Guest) conclude(err error) {
	select {
	case g.verdict <- err:
	default:
	}
}

// welcomed takes a link through the mailbox, if it is the host's.
func (g *Guest) welcomed(host peer.ID) error {
	if host != g.invitation.Host {
		return ErrImpostor
	}
	g.admitted.Store(true)
	g.conclude(nil)
	return nil
}

// Stay keeps the link until Close: it dials when that is lost, and moves it to a better way when there is one.
func (g *Guest) Stay() {
	g.started.Do(func() {
		if inv := g.invitation; inv.Mailbox != "" {
			g.keep(false, g.keepMailbox(inv.Mailbox, inv.Terms.Grace.Duration(), g.welcomed))
		}
		g.spawn(g.keepLink)
	})
}

func (g *Guest) keepLink() {
	var improved time.Time
	// My own router is asked only once the host's has failed, and only a host with a mailbox calls back.
	askRouter := sync.OnceFunc(func() {
		if g.options.Router != nil && g.invitation.Mailbox != "" && g.port != 0 {
			g.keep(false, g.keepMapping)
		}
	})
	for linked, running := time.Now(), true; running; {
		var way mesh.Way
		l := g.mesh.Link(g.invitation.Host)
		if l != nil {
			way = l.Route.Way
		}
		if way == mesh.Mailed || way == mesh.Relayed {
			askRouter()
		}
		if l == nil || !g.admitted.Load() || way == mesh.Mailed || way == mesh.Relayed && g.hasDirect() {
			err := g.attempt()
			g.judge(err, linked)
			if err != nil {
				running = g.backOff(linked, g.lead)
				continue
			}
		}
		linked = time.Now()
		if way == mesh.Relayed && time.Since(improved) > improveEvery {
			improved = linked
			g.spawn(g.dialDirect)
		}
		running = g.pause(leastPause)
	}
}

// judge gives Join its verdict, if an attempt has settled that.
func (g *Guest) judge(err error, since time.Time) {
	mismatch, isMismatch := errors.AsType[sec.ErrPeerIDMismatch](err)
	switch mail := g.mail(); {
	case err == nil:
		g.conclude(nil)
	case errors.Is(err, &network.StreamError{ErrorCode: codeTaken, Remote: true}), errors.Is(mail.Trouble, ErrTaken):
		g.conclude(ErrTaken)
	case isMismatch && mismatch.Expected == g.invitation.Host:
		g.conclude(ErrImpostor)
	case mail.Works() && time.Since(since) <= mailPatience:
	case time.Since(since) > joinPatience && g.ctx.Err() == nil:
		g.log.Debug("host not reached", "err", err)
		g.conclude(g.diagnose())
	}
}

func (g *Guest) mail() mailbox.Status {
	g.tally.mu.Lock()
	defer g.tally.mu.Unlock()
	return g.tally.ways.Mail
}

// diagnose names the likeliest reason for which nobody has answered.
func (g *Guest) diagnose() error {
	inv, mail := g.invitation, g.mail()
	switch {
	case time.Now().After(inv.Lapses):
		return ErrLapsed
	case mail.Works(), g.stack.swarm.Connectedness(inv.Relay.ID) == network.Connected:
		return ErrNotWaiting
	case inv.Mailbox != "":
		return cmp.Or(mail.Trouble, mailbox.ErrDown)
	case inv.Relay.ID != "":
		return ErrNoRelay
	case hasAddr(inv.Addrs, public4):
		return ErrSilent
	case hasAddr(inv.Addrs, public6):
		return ErrOnlyIPv6
	}
	return ErrClosedHome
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
	g.admitted.Store(true)
	if l := g.mesh.Link(g.invitation.Host); l != nil && l.Route.Way == "" {
		return conn.Close() // we are in one room, and its link serves
	}
	if err := g.exchange(s, sendPing); err != nil {
		return err
	}
	return g.link(s, true)
}
