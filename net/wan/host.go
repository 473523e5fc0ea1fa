package wan

import (
	"context"
	"errors"
	"net/netip"
	"sync"
	"time"

	"github.com/libp2p/go-libp2p/core/network"
	"github.com/libp2p/go-libp2p/core/peer"
	rcmgr "github.com/libp2p/go-libp2p/p2p/host/resource-manager"
	"github.com/libp2p/go-libp2p/p2p/net/nat"
	"github.com/libp2p/go-libp2p/p2p/protocol/circuitv2/client"
	ma "github.com/multiformats/go-multiaddr"

	"bullpen/net/mesh"
)

// HostOptions say how a Host lets its guest in.
type HostOptions struct {
	Token Token
	Relay Relay
	// Map asks the router for a port, by UPnP or NAT-PMP.
	Map bool
	// Guest, if set, has been admitted already.
	Guest peer.ID
	// Admit is told of the guest before each of its links. An error keeps it out.
	Admit func(peer.ID) error
	// Changed is told of the ways in: once each has had its first try, and then on every change.
	Changed func(Ways)
}

// Ways are the ways in that a Host has been given by others.
type Ways struct {
	Mapped   netip.AddrPort // by the router, whose own address may not be public
	Reserved bool           // the relay takes calls for it
}

// A Host waits for the guest of one invitation.
type Host struct {
	*node
	options HostOptions
	port    uint16

	reporting sync.Mutex // guards the rest, and orders the calls of Changed
	ways      Ways
	untried   int
}

// OpenHost opens a port. Nothing else happens before Start.
func OpenHost(c Config, m *mesh.Mesh, o HostOptions) (*Host, error) {
	n, err := newNode(c, m, o.Token, &gate{relay: o.Relay, friend: o.Guest})
	if err != nil {
		return nil, err
	}
	h := &Host{node: n, options: o, untried: 2}
	n.stack.swarm.Notify(&network.NotifyBundle{ConnectedF: h.connected})
	h.port, err = n.stack.listen(c)
	if err != nil {
		n.Close()
		return nil, err
	}
	return h, nil
}

// Port returns where the host listens.
func (h *Host) Port() uint16 { return h.port }

// Start lets the guest in, and asks the router and the relay for their ways.
func (h *Host) Start() {
	h.stack.SetStreamHandler(protocolID, func(s network.Stream) {
		if !h.spawn(func() { h.welcome(s) }) {
			_ = s.Reset()
		}
	})
	h.spawn(func() { h.keep(h.options.Map, h.keepMapping) })
	h.spawn(func() { h.keep(h.options.Relay.ID != "", h.keepReservation) })
}

// keep runs one way in, if it is wanted. Its first report, or its end, ends its first try.
func (h *Host) keep(wanted bool, run func(report func(change func(*Ways)))) {
	tried := false
	report := func(change func(*Ways)) {
		h.reporting.Lock()
		defer h.reporting.Unlock()
		before, first := h.ways, !tried
		change(&h.ways)
		if first {
			tried, h.untried = true, h.untried-1
		}
		if h.untried == 0 && (first || h.ways != before) && h.ctx.Err() == nil {
			h.options.Changed(h.ways)
		}
	}
	if wanted {
		run(report)
	}
	report(func(*Ways) {})
}

// keepMapping holds a port on the router. libp2p renews it, and takes it back on Close.
func (h *Host) keepMapping(report func(func(*Ways))) {
	ctx, cancel := context.WithTimeout(h.ctx, mappingTimeout)
	defer cancel()
	router, err := nat.DiscoverNAT(ctx)
	if err != nil {
		h.log.Info("no router maps ports", "err", err)
		return
	}
	defer router.Close() //nolint:errcheck // it never fails
	// A request that is cut short could leave a mapping that libp2p does not know of.
	ctx, cancel = context.WithTimeout(context.WithoutCancel(h.ctx), mappingTimeout)
	defer cancel()
	_ = router.AddMapping(ctx, "tcp", int(h.port)) // a refusal shows as no mapping, and is tried again
	for tick := time.Tick(nat.CacheTime); h.ctx.Err() == nil; {
		at, _ := router.GetMapping("tcp", int(h.port))
		report(func(w *Ways) { w.Mapped = netip.AddrPortFrom(at.Addr().Unmap(), at.Port()) })
		select {
		case <-tick:
		case <-h.ctx.Done():
		}
	}
}

// keepReservation holds a place on the relay. That goes with its connection, and is renewed at half its life.
func (h *Host) keepReservation(report func(func(*Ways))) {
	for held := time.Now(); ; {
		conn, renewal, err := h.reserve()
		report(func(w *Ways) { w.Reserved = err == nil })
		if err != nil {
			h.log.Debug("no place on the relay", "err", err)
		} else {
			for running := true; running && !conn.IsClosed() && time.Now().Before(renewal); {
				running = h.pause(time.Until(renewal))
			}
			held = time.Now()
		}
		if !h.backOff(held) {
			return
		}
	}
}

func (h *Host) reserve() (conn network.Conn, renewal time.Time, err error) {
	ctx, cancel := context.WithTimeout(h.ctx, handshakeTimeout)
	defer cancel()
	conn, err = h.dialRelay(ctx)
	if err != nil {
		return nil, time.Time{}, err
	}
	defer context.AfterFunc(ctx, func() { _ = conn.Close() })() // libp2p would wait a minute for the answer
	place, err := client.Reserve(ctx, h.stack, peer.AddrInfo{ID: h.options.Relay.ID})
	if err != nil {
		return nil, time.Time{}, err
	}
	// The end is by the relay's clock, which mine may be far behind.
	const latest = 10 * time.Minute
	return conn, time.Now().Add(min(time.Until(place.Expiration)/2, latest)), nil
}

// connected gives anyone else who has the token just the time to hear that the invitation is taken.
func (h *Host) connected(_ network.Network, c network.Conn) {
	if id := c.RemotePeer(); id != h.options.Relay.ID && !h.gate.admit(id) {
		time.AfterFunc(handshakeTimeout, func() { _ = c.Close() })
	}
}

// welcome takes a guest's stream. The guest's answer makes it their link: it may have a better one, on the LAN.
func (h *Host) welcome(s network.Stream) {
	guest := s.Conn().RemotePeer()
	if !h.gate.admit(guest) {
		_ = s.ResetWithError(codeTaken)
		return
	}
	err := h.options.Admit(guest)
	if err == nil {
		err = h.exchange(s, sendPing, readPing)
	}
	if err == nil {
		h.keepPlace(s.Conn().RemoteMultiaddr()[:1])
		err = h.link(s, false)
	}
	if err != nil {
		h.log.Debug("guest not linked", "peer", guest, "err", err)
		_ = s.Reset()
	}
}

// keepPlace lets the guest's address, or its relay's, in again however many strangers are at the port.
func (h *Host) keepPlace(ip ma.Multiaddr) {
	places := rcmgr.GetAllowlist(h.stack.swarm.ResourceManager())
	_ = errors.Join(places.Remove(ip), places.Add(ip)) // both take any IP address, and Add would list one twice
}
