package wan

import (
	"context"
	"errors"
	"time"

	"github.com/libp2p/go-libp2p/core/network"
	"github.com/libp2p/go-libp2p/core/peer"
	rcmgr "github.com/libp2p/go-libp2p/p2p/host/resource-manager"
	"github.com/libp2p/go-libp2p/p2p/protocol/circuitv2/client"
	ma "github.com/multiformats/go-multiaddr"

	"bullpen/net/mesh"
)

// HostOptions say how a Host lets its guest in.
type HostOptions struct {
	Options
	// Guest, if set, has been admitted already.
	Guest peer.ID
	// Admit is told of the guest before each of its links. An error keeps it out.
	Admit func(peer.ID) error
}

// A Host waits for the guest of one invitation.
type Host struct {
	*node
	invitation Invitation
	onAdmit    func(peer.ID) error
}

// OpenHost opens a port for an invitation, which needs no addresses yet. Nothing else happens before Start.
func OpenHost(c Config, m *mesh.Mesh, inv Invitation, o HostOptions) (*Host, error) {
	n, err := newNode(c, m, inv.Token, &gate{relay: inv.Relay, friend: o.Guest}, o.Options)
	if err != nil {
		return nil, err
	}
	h := &Host{node: n, invitation: inv, onAdmit: o.Admit}
	n.stack.swarm.Notify(&network.NotifyBundle{ConnectedF: h.connected})
	h.port, err = n.stack.listen(c)
	if err != nil {
		n.Close()
		return nil, err
	}
	return h, nil
}

// Start lets the guest in, and asks the router, the relay and the mailbox for their ways.
func (h *Host) Start() {
	h.stack.SetStreamHandler(protocolID, func(s network.Stream) {
		if !h.spawn(func() { h.welcome(s) }) {
			_ = s.Reset()
		}
	})
	ways := []func(reporter){func(report reporter) { report(func(*Ways) {}) }} // so a host with no other is told too
	if h.options.Router != nil {
		ways = append(ways, h.keepMapping)
	}
	if h.invitation.Relay.ID != "" {
		ways = append(ways, h.keepReservation)
	}
	if inv := h.invitation; inv.Mailbox != "" {
		ways = append(ways, h.keepMailbox(inv.Mailbox, inv.Terms.Grace.Duration(), h.admit))
		h.spawn(h.callBack)
	}
	h.tally.untried = len(ways)
	for _, way := range ways {
		h.keep(true, way)
	}
}

// callBack dials the addresses that the guest has named, while there is no direct connection. The guest
// then opens its link on that.
func (h *Host) callBack() {
	for since := time.Now(); h.backOff(since, h.lead); {
		l := h.mesh.Link(h.gate.admitted())
		if inOneRoom := l != nil && l.Route.Way == ""; inOneRoom || h.hasDirect() || len(h.gate.direct()) == 0 {
			since = time.Now()
		} else {
			h.dialDirect()
		}
	}
}

// admit lets in the first who has the token, and that one again.
func (h *Host) admit(guest peer.ID) error {
	if !h.gate.admit(guest) {
		return ErrTaken
	}
	return h.onAdmit(guest)
}

// keepReservation holds a place on the relay. That goes with its connection, and is renewed at half its life.
func (h *Host) keepReservation(report reporter) {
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
		if !h.backOff(held, nil) {
			return
		}
	}
}

func (h *Host) reserve() (_ network.Conn, renewal time.Time, _ error) {
	ctx, cancel := context.WithTimeout(h.ctx, handshakeTimeout)
	defer cancel()
	conn, err := h.dialRelay(ctx) // no result: a return would clear that under the function below
	if err != nil {
		return nil, time.Time{}, err
	}
	defer context.AfterFunc(ctx, func() { _ = conn.Close() })() // libp2p would wait a minute for the answer
	place, err := client.Reserve(ctx, h.stack, peer.AddrInfo{ID: h.invitation.Relay.ID})
	if err != nil {
		return nil, time.Time{}, err
	}
	// The end is by the relay's clock, which mine may be far behind.
	const latest = 10 * time.Minute
	return conn, time.Now().Add(min(time.Until(place.Expiration)/2, latest)), nil
}

// connected gives anyone else who has the token just the time to hear that the invitation is taken.
func (h *Host) connected(_ network.Network, c network.Conn) {
	if id := c.RemotePeer(); id != h.invitation.Relay.ID && !h.gate.admit(id) {
		time.AfterFunc(handshakeTimeout, func() { _ = c.Close() })
	}
}

// welcome takes a guest's stream. The guest's answer makes it their link: it may have a better one, on the LAN.
func (h *Host) welcome(s network.Stream) {
	guest := s.Conn().RemotePeer()
	err := h.admit(guest)
	if errors.Is(err, ErrTaken) {
		_ = s.ResetWithError(codeTaken)
		return
	}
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
