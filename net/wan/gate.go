package wan

import (
	"net/netip"
	"slices"
	"sync"
	"time"

	"github.com/libp2p/go-libp2p/core/control"
	"github.com/libp2p/go-libp2p/core/network"
	"github.com/libp2p/go-libp2p/core/peer"
	ma "github.com/multiformats/go-multiaddr"
)

// A gate decides where the swarm may dial. Left alone, it would dial whatever a peer or a
// relay tells it of. It is libp2p's connection gater, and its filter for hole punching.
type gate struct {
	relay Relay

	mu     sync.Mutex
	friend peer.ID // the other player, once that is known
	addrs  []netip.AddrPort
	told   []netip.AddrPort // by the friend, since the invitation
	// learnt holds the addresses that the friend has named, and until when each may be punched.
	learnt map[netip.AddrPort]time.Time
}

// admit makes a peer the friend if there is none yet, and reports whether it is the friend.
func (g *gate) admit(id peer.ID) bool {
	g.mu.Lock()
	defer g.mu.Unlock()
	if g.friend == "" && id != g.relay.ID {
		g.friend = id
	}
	return id == g.friend
}

// admitted returns the friend, or "".
func (g *gate) admitted() peer.ID {
	g.mu.Lock()
	defer g.mu.Unlock()
	return g.friend
}

// learn reports whether an address fits among the few that the friend may name. The caller holds mu.
func (g *gate) learn(a netip.AddrPort, until time.Time) bool {
	_, known := g.learnt[a]
	hasRoom := known || len(g.learnt) < maxLearnt
	if !dialable(a) || !Public(a.Addr()) || !hasRoom {
		return false
	}
	g.learnt[a] = until
	return true
}

func (g *gate) tell(a netip.AddrPort) bool {
	g.mu.Lock()
	defer g.mu.Unlock()
	news := !slices.Contains(g.told, a) && !slices.Contains(g.addrs, a) && g.learn(a, g.learnt[a])
	if news {
		g.told = append(g.told, a)
	}
	return news
}

// direct returns where the friend listens.
func (g *gate) direct() []netip.AddrPort {
	g.mu.Lock()
	defer g.mu.Unlock()
	return slices.Concat(g.addrs, g.told)
}

// FilterRemote takes one of the friend's addresses for a hole: a player has been seen at no more.
func (g *gate) FilterRemote(id peer.ID, addrs []ma.Multiaddr) []ma.Multiaddr {
	if len(addrs) == 0 || !g.admit(id) {
		return nil
	}
	g.mu.Lock()
	defer g.mu.Unlock()
	if at := addrPortOf(addrs[0]); g.learn(at, time.Now().Add(punchWindow)) {
		return []ma.Multiaddr{multiaddrOf(at)}
	}
	return nil
}

func (g *gate) FilterLocal(id peer.ID, addrs []ma.Multiaddr) []ma.Multiaddr {
	if !g.admit(id) {
		return nil
	}
	return addrs
}

func (g *gate) InterceptAddrDial(id peer.ID, addr ma.Multiaddr) bool {
	at := addrPortOf(addr)
	if id == g.relay.ID {
		return !isCircuit(addr) && slices.Contains(g.relay.Addrs, at)
	}
	g.mu.Lock()
	defer g.mu.Unlock()
	switch {
	case id != g.friend:
		return false
	case isCircuit(addr):
		return g.relay.ID != "" && addr.Equal(g.relay.circuit())
	}
	named := slices.Contains(g.addrs, at) || slices.Contains(g.told, at)
	return at.IsValid() && (named || time.Now().Before(g.learnt[at]))
}

// circuit returns the address of a peer behind the relay.
func (r Relay) circuit() ma.Multiaddr { return ma.StringCast("/p2p/" + r.ID.String() + "/p2p-circuit") }

// Who may come in is up to the token and the caps.

func (*gate) InterceptPeerDial(peer.ID) bool              { return true }
func (*gate) InterceptAccept(network.ConnMultiaddrs) bool { return true }

func (*gate) InterceptSecured(network.Direction, peer.ID, network.ConnMultiaddrs) bool { return true }

func (*gate) InterceptUpgraded(network.Conn) (bool, control.DisconnectReason) { return true, 0 }
