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
		if len(faces) > 0 && !isMine(faces, l.local) {
			l.close()
		}
	}
	n.mu.Unlock()
	n.report()
}

// sightings are the addresses at which something was seen, and when it last was.
type sightings map[netip.Addr]time.Time

func (s sightings) list() []netip.Addr { return slices.SortedFunc(maps.Keys(s), netip.Addr.Compare) }

// sight lists an address for as long as it keeps answering.
func (n *Node) sight(s sightings, addr netip.Addr) {
	n.mu.Lock()
	_, known := s[addr]
	room := len(s) < maxPeersPerAddress
	if known || room {
		s[addr] = time.Now()
	}
	n.mu.Unlock()
	if !known && room {
		n.report()
	}
}

func (n *Node) expireSightings() {
	changed := false
	n.mu.Lock()
	for _, s := range []sightings{n.outdated, n.twins} {
		before := len(s)
		maps.DeleteFunc(s, func(_ netip.Addr, seen time.Time) bool { return time.Since(seen) > slowestQuestion+deafAfter })
		changed = changed || len(s) != before
	}
	n.mu.Unlock()
	if changed {
		n.report()
	}
}

func (n *Node) report() {
	n.handling.Lock()
	defer n.handling.Unlock()
	n.handler.Changed(n.status())
}

func (n *Node) status() Status {
	n.mu.Lock()
	defer n.mu.Unlock()
	status := Status{Known: true, Outdated: n.outdated.list(), Twins: n.twins.list(), faces: n.faces}
	for _, addr := range ownAddrs(n.faces) {
		status.Addrs = append(status.Addrs, netip.AddrPortFrom(addr, n.port))
	}
	for _, f := range n.faces {
		status.Up = append(status.Up, f.Name)
	}
	return status
}

// Status is this machine's side of the network.
type Status struct {
	Known    bool             // false until the node has looked
	Addrs    []netip.AddrPort // where I can be reached, the likeliest first
	Up       []string         // the interfaces that have a link and an address
	Outdated []netip.Addr     // peers of an incompatible version
	Twins    []netip.Addr     // other programs that have my key

	faces []face
}

// Offline reports whether only this machine can reach me.
func (s Status) Offline() bool { return len(s.Addrs) > 0 && s.Addrs[0].Addr().IsLoopback() }

// Blind reports whether the system lists no interface at all. Nobody can then be
// discovered, though addresses still work.
func (s Status) Blind() bool { return s.Known && len(s.Addrs) == 0 }

// Holds reports whether I still have my end of a route. An interface that stays up
// on another network does not.
func (s Status) Holds(r Route) bool {
	switch {
	case !r.Addr.IsValid() || len(s.faces) == 0:
		return true
	case r.Local.IsValid():
		return isMine(s.faces, r.Local)
	case r.Via != "":
		// A stored route lacks my address, so the peer's stands for our network.
		return slices.ContainsFunc(s.faces, func(f face) bool { return f.Name == r.Via && f.leadsTo(r.Addr.Addr()) })
	}
	return !s.Offline()
}
