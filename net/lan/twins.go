package lan

import (
	"context"
	"errors"
	"maps"
	"net/netip"
	"slices"
	"time"

	"github.com/libp2p/go-libp2p/core/peer"
	"github.com/libp2p/go-yamux/v5"

	"bullpen/net/mesh"
)

// Machines that are cloned from one disk share a key. A twin is another program
// with my key. A double is a second program with the key of a peer that I have a link to.

var errDouble = errors.New("the peer has a live link from another place")

// checkTwin dials a record that bears my ID. Anyone can send one, so only a
// handshake makes a twin.
func (n *Node) checkTwin(addrs []netip.AddrPort) {
	if len(addrs) == 0 {
		return
	}
	n.mu.Lock()
	_, known := n.twins[addrs[0].Addr()]
	n.mu.Unlock()
	if known {
		n.sight(n.twins, addrs[0].Addr())
	} else {
		n.approach(n.id, addrs[:1], 0)
	}
}

// metMyKey tells a twin from myself, given a connection that I dialled.
func (n *Node) metMyKey(at netip.AddrPort) error {
	n.mu.Lock()
	myPort := isMine(n.ifaces, at.Addr()) && at.Port() == n.port
	// A public address may be my router's, and lead back to me.
	public := !onLink(n.ifaces, at.Addr()) && !at.Addr().IsPrivate()
	n.mu.Unlock()
	if myPort || public {
		return ErrSelf
	}
	n.sight(n.twins, at.Addr())
	return ErrTwin
}

// mayBeMyself reports whether a connection that comes in may be my own dial.
func (n *Node) mayBeMyself(from netip.Addr) bool {
	n.mu.Lock()
	defer n.mu.Unlock()
	return isMine(n.ifaces, from) || n.typedDials.Load() > 0
}

// forgetTwin reports whether a new link's peer is a twin that has taken a key of its
// own, and if so no longer lists it.
func (n *Node) forgetTwin(l *mesh.Link) bool {
	n.mu.Lock()
	defer n.mu.Unlock()
	before, at := len(n.twins), l.Route.Addr
	maps.DeleteFunc(n.twins, func(addr netip.Addr, _ time.Time) bool {
		return addr == at.Addr() || n.launchAt(l.Peer, netip.AddrPortFrom(addr, at.Port())) != ""
	})
	return len(n.twins) < before
}

// noteLaunch remembers which addresses of a peer belong to one running program.
func (n *Node) noteLaunch(r record) {
	n.mu.Lock()
	defer n.mu.Unlock()
	if len(n.launches) > mesh.MaxPeers*maxAddrs {
		clear(n.launches)
	}
	for _, addr := range r.addrs {
		n.launches[attempt{peer: r.id, addr: netip.AddrPortFrom(addr, r.port)}] = r.instance
	}
}

// launchAt returns the instance at an address of a peer, or "". The caller holds mu.
func (n *Node) launchAt(id peer.ID, at netip.AddrPort) string {
	return n.launches[attempt{peer: id, addr: netip.AddrPortFrom(at.Addr().WithZone(""), at.Port())}]
}

// oneMeeting reports whether two links of a peer may be one program's, that dialled or
// was dialled at two addresses at once.
func (n *Node) oneMeeting(old *mesh.Link, c mesh.Conn) bool {
	n.mu.Lock()
	defer n.mu.Unlock()
	first, second := n.launchAt(c.Peer, old.Route.Addr), n.launchAt(c.Peer, c.Route.Addr)
	return old.Overlaps(c.Begun) && (first == second || first == "" || second == "")
}

// refusesDouble reports whether c comes from another place than the peer's link,
// while that is alive. It waits to find out.
func (n *Node) refusesDouble(ctx context.Context, c mesh.Conn) bool {
	if n.isDouble(c.Peer, c.Route.Addr) {
		return true
	}
	old := n.mesh.Link(c.Peer)
	if old == nil || old.Route.Addr == c.Route.Addr || n.oneMeeting(old, c) || n.mesh.Stale(old) {
		return false
	}
	// A peer that means c to replace the old link closes that between the two pings.
	if !n.answersPing(ctx, old) || !sleep(ctx, 250*time.Millisecond) || !n.answersPing(ctx, old) {
		// A third link may have taken its place meanwhile.
		return ctx.Err() == nil && n.mesh.Link(c.Peer) != old && n.refusesDouble(ctx, c)
	}
	n.log.Info("second link refused", "peer", c.Peer, "addr", c.Route.Addr)
	old.Doubt(false)
	n.mu.Lock()
	defer n.mu.Unlock()
	if len(n.doubles[c.Peer]) < mesh.MaxPeers {
		n.doubles[c.Peer] = append(n.doubles[c.Peer], c.Route.Addr)
	}
	return true
}

// isDouble reports whether a double of a peer was met at one of some addresses.
// It is kept out while the peer has its link, and my opponent's until the duel is
// settled: in an outage it would take the opponent's place, and deny the duel.
func (n *Node) isDouble(id peer.ID, addrs ...netip.AddrPort) bool {
	n.mu.Lock()
	defer n.mu.Unlock()
	maps.DeleteFunc(n.doubles, func(id peer.ID, _ []netip.AddrPort) bool {
		return n.mesh.Link(id) == nil && !n.mesh.Favours(id)
	})
	return slices.ContainsFunc(addrs, func(addr netip.AddrPort) bool { return slices.Contains(n.doubles[id], addr) })
}

// answersPing uses yamux's own ping, which every version answers.
func (n *Node) answersPing(ctx context.Context, l *mesh.Link) bool {
	var session *yamux.Session
	answered := make(chan bool, 1)
	ping := func() {
		_, err := session.Ping()
		answered <- err == nil
	}
	if c, mine := l.Stream.(*conn); !mine || !c.session.As(&session) || !n.spawn(ping) {
		return false
	}
	ctx, cancel := context.WithTimeout(ctx, pingTimeout)
	defer cancel()
	select {
	case ok := <-answered:
		return ok
	case <-ctx.Done():
		return false
	}
}
