package lan

import (
	"maps"
	"net/netip"
	"slices"
	"time"
)

// setFaces takes a new list of interfaces, and closes the links whose address has gone.
func (n *Node) setFaces(faces []face) {
	n.mu.Lock()
	n.faces = faces
	for _, l := range n.links {
		if l.route.Via != "" && faceOf(faces, l.local) == "" {
			l.close()
		}
	}
	n.mu.Unlock()
	n.report()
}

// noteOutdated lists a peer of another version for as long as it keeps announcing itself.
func (n *Node) noteOutdated(addr netip.Addr) {
	n.mu.Lock()
	_, known := n.outdated[addr]
	room := len(n.outdated) < maxPeersPerAddress
	if known || room {
		n.outdated[addr] = time.Now()
	}
	n.mu.Unlock()
	if !known && room {
		n.report()
	}
}

func (n *Node) expireOutdated() {
	n.mu.Lock()
	before := len(n.outdated)
	maps.DeleteFunc(n.outdated, func(_ netip.Addr, seen time.Time) bool { return time.Since(seen) > 2*slowestAnnouncement })
	changed := len(n.outdated) != before
	n.mu.Unlock()
	if changed {
		n.report()
	}
}

func (n *Node) report() {
	n.handling.Lock()
	defer n.handling.Unlock()
	n.mu.Lock()
	status := Status{Known: true, Outdated: slices.SortedFunc(maps.Keys(n.outdated), netip.Addr.Compare)}
	for _, addr := range ownAddrs(n.faces) {
		status.Addrs = append(status.Addrs, netip.AddrPortFrom(addr, n.port))
	}
	for _, f := range n.faces {
		status.Up = append(status.Up, f.Name)
	}
	n.mu.Unlock()
	n.handler.Changed(status)
}

// Status is this machine's side of the network.
type Status struct {
	Known    bool             // false until the node has looked
	Addrs    []netip.AddrPort // where I can be reached, the likeliest first
	Up       []string         // the interfaces that have a link and an address
	Outdated []netip.Addr     // peers of an incompatible version
}

// Offline reports whether only this machine can reach me.
func (s Status) Offline() bool { return len(s.Addrs) > 0 && s.Addrs[0].Addr().IsLoopback() }

// Blind reports whether the system lists no interface at all. Nobody can then be
// discovered, though addresses still work.
func (s Status) Blind() bool { return s.Known && len(s.Addrs) == 0 }
