package lan

import (
	"context"
	"maps"
	"net/netip"
	"slices"
	"time"

	"github.com/libp2p/go-libp2p/core/peer"
	"github.com/libp2p/go-yamux/v5"
)

// Machines that are cloned from one disk share a key. A twin is another program
// with my key. A double is a second program with the key of a peer that I have a link to.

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
	// A public address may be my router's, and lead back to me.
	self := isMine(n.faces, at.Addr()) && at.Port() == n.port || !onLink(n.faces, at.Addr()) && !at.Addr().IsPrivate()
	n.mu.Unlock()
	if self {
		return ErrSelf
	}
	n.sight(n.twins, at.Addr())
	return ErrTwin
}

// mayBeMyself reports whether a connection that comes in may be my own dial.
func (n *Node) mayBeMyself(from netip.Addr) bool {
	n.mu.Lock()
	defer n.mu.Unlock()
	return isMine(n.faces, from) || n.typedDials.Load() > 0
}

// forgetTwin reports whether a new link's peer is a twin that has taken a key of its
// own, and if so no longer lists it. The caller holds mu.
func (n *Node) forgetTwin(l *link) bool {
	before := len(n.twins)
	maps.DeleteFunc(n.twins, func(addr netip.Addr, _ time.Time) bool {
		return addr == l.remote || n.launchAt(l.peer, netip.AddrPortFrom(addr, l.route.Addr.Port())) != ""
	})
	return len(n.twins) < before
}

// noteLaunch remembers which addresses of a peer belong to one running program.
func (n *Node) noteLaunch(r record) {
	n.mu.Lock()
	defer n.mu.Unlock()
	if len(n.launches) > maxPeers*maxAddrs {
		clear(n.launches)
	}
	for _, addr := range r.addrs {
		n.launches[attempt{r.id, netip.AddrPortFrom(addr, r.port)}] = r.instance
	}
}

// launchAt returns the instance at an address of a peer, or "". The caller holds mu.
func (n *Node) launchAt(id peer.ID, at netip.AddrPort) string {
	return n.launches[attempt{id, netip.AddrPortFrom(at.Addr().WithZone(""), at.Port())}]
}

// oneMeeting reports whether two links of a peer may be one program's, that dialled or
// was dialled at two addresses at once.
func (n *Node) oneMeeting(old, l *link) bool {
	n.mu.Lock()
	defer n.mu.Unlock()
	first, second := n.launchAt(l.peer, old.route.Addr), n.launchAt(l.peer, l.route.Addr)
	return old.overlaps(l) && (first == second || first == "" || second == "")
}

// refusesDouble reports whether l comes from another place than the peer's link,
// while that is alive. It waits to find out.
func (n *Node) refusesDouble(ctx context.Context, l *link) bool {
	if n.isDouble(l.peer, l.route.Addr) {
		return true
	}
	old := n.link(l.peer)
	if old == nil || old.route.Addr == l.route.Addr || n.oneMeeting(old, l) || n.gaveUpOn(old) {
		return false
	}
	// A peer that means l to replace the old link closes that between the two pings.
	if !n.answersPing(ctx, old) || !sleep(ctx, 250*time.Millisecond) || !n.answersPing(ctx, old) {
		// A third link may have taken its place meanwhile.
		return ctx.Err() == nil && n.link(l.peer) != old && n.refusesDouble(ctx, l)
	}
	n.log.Info("second link refused", "peer", l.peer, "addr", l.route.Addr)
	old.doubted.Store(false)
	n.mu.Lock()
	defer n.mu.Unlock()
	if n.links[l.peer] == old && len(n.doubles[l.peer]) < maxPeers {
		n.doubles[l.peer] = append(n.doubles[l.peer], l.route.Addr)
	}
	return true
}

// isDouble reports whether a double of a peer was met at one of some addresses.
// It is kept out while the peer has its link, and my opponent's until the duel is
// settled: in an outage it would take the opponent's place, and deny the duel.
func (n *Node) isDouble(id peer.ID, addrs ...netip.AddrPort) bool {
	n.mu.Lock()
	defer n.mu.Unlock()
	return slices.ContainsFunc(addrs, func(addr netip.AddrPort) bool { return slices.Contains(n.doubles[id], addr) })
}

// forgetDoubles lets a peer's doubles in, if there is no longer a reason not to. The caller holds mu.
func (n *Node) forgetDoubles(id peer.ID) {
	if n.links[id] == nil && id != n.opponent {
		delete(n.doubles, id)
	}
}

// answersPing uses yamux's own ping, which every version answers.
func (n *Node) answersPing(ctx context.Context, l *link) bool {
	var session *yamux.Session
	answered := make(chan bool, 1)
	ping := func() {
		_, err := session.Ping()
		answered <- err == nil
	}
	if !l.conn.As(&session) || !n.spawn(ping) {
		return false
	}
	ctx, cancel := context.WithTimeout(ctx, staleAfter)
	defer cancel()
	select {
	case ok := <-answered:
		return ok
	case <-ctx.Done():
		return false
	}
}
