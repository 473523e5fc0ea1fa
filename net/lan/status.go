package lan

import (
	"errors"
	"maps"
	"net/netip"
	"slices"
	"time"

	"bullpen/net/mesh"
)

var errAddressGone = mesh.Lost(errors.New("my address has gone"))

// setIfaces takes a new list of interfaces, and closes the links whose address has gone.
func (n *Node) setIfaces(ifaces []iface) {
	n.mu.Lock()
	n.ifaces = ifaces
	n.mu.Unlock()
	for _, l := range n.mesh.Links() {
		if _, mine := l.Stream.(*conn); mine && len(ifaces) > 0 && !isMine(ifaces, l.Route.Local) {
			l.Close(errAddressGone)
		}
	}
	n.report()
}

// sightings are the addresses at which something was seen, and when it last was.
type sightings map[netip.Addr]time.Time

func (s sightings) list() []netip.Addr { return slices.SortedFunc(maps.Keys(s), netip.Addr.Compare) }

// sight lists an address for as long as it keeps answering.
func (n *Node) sight(s sightings, addr netip.Addr) {
	n.mu.Lock()
	_, known := s[addr]
	room := len(s) < mesh.MaxPeersPerAddress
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
		maps.DeleteFunc(s, func(_ netip.Addr, seen time.Time) bool {
			return time.Since(seen) > slowestQuestion+deafAfter
		})
		changed = changed || len(s) != before
	}
	n.mu.Unlock()
	if changed {
		n.report()
	}
}

func (n *Node) report() {
	n.reporting.Lock()
	defer n.reporting.Unlock()
	n.changed(n.status())
}

func (n *Node) status() Status {
	n.mu.Lock()
	defer n.mu.Unlock()
	status := statusOf(n.ifaces, n.port)
	status.Outdated, status.Twins = n.outdated.list(), n.twins.list()
	return status
}

// Look returns this machine's side of the network, and opens no port. So its Addrs have none.
func Look() Status {
	ifaces, _ := currentIfaces() // a system that lists none is Blind
	return statusOf(ifaces, 0)
}

func statusOf(ifaces []iface, port uint16) Status {
	status := Status{Known: true, ifaces: ifaces, own: ranked(ifaces)}
	for _, own := range status.own {
		status.Addrs = append(status.Addrs, netip.AddrPortFrom(own.Addr, port))
	}
	for _, f := range ifaces {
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

	ifaces []iface
	own    []ownAddr
}

// Offline reports whether only this machine can reach me.
func (s Status) Offline() bool {
	if len(s.Addrs) == 0 {
		return false
	}
	_, best := s.Behind(s.Addrs[0].Addr())
	return best >= ReachMachines
}

// Behind returns the interface of one of my addresses, and who is likely to reach it.
func (s Status) Behind(addr netip.Addr) (iface string, reach Reach) {
	if i := slices.IndexFunc(s.own, func(a ownAddr) bool { return a.Addr == addr }); i >= 0 {
		return s.own[i].iface, s.own[i].reach
	}
	if addr.IsLoopback() {
		return "", ReachNobody
	}
	return "", ReachLAN
}

// Blind reports whether the system lists no interface at all. Nobody can then be
// discovered, though addresses still work.
func (s Status) Blind() bool { return s.Known && len(s.Addrs) == 0 }

// Holds reports whether I still have my end of a route. An interface that stays up
// on another network does not.
func (s Status) Holds(r mesh.Route) bool {
	switch {
	case len(s.ifaces) == 0:
		return true
	case r.Local.IsValid():
		return isMine(s.ifaces, r.Local)
	case !r.Addr.IsValid() && !r.Slow():
		return true
	case r.Via != "":
		// A stored route lacks my address, so the peer's stands for our network.
		return slices.ContainsFunc(s.ifaces, func(f iface) bool { return f.Name == r.Via && f.leadsTo(r.Addr.Addr()) })
	}
	return !s.Offline()
}
