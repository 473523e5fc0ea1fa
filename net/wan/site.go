package wan

import (
	"net/netip"
	"slices"
)

// A Reachability is the best way in that a host has, as far as it can tell by itself.
type Reachability int

// The ways in, the best first.
const (
	ByRouter    Reachability = iota + 1 // the router has mapped a port at a public address
	ByOwnAddr                           // this computer has a public IPv4 address
	ByForward                           // the player says that a port is forwarded
	ByRelay                             // the relay has a place
	ByMailbox                           // the mailbox answers, and has messages left
	NearMailbox                         // the mailbox answers, but is inside a home or a VPN
	ByIPv6                              // only a guest with IPv6 can try, and routers often keep it out
	SharedAddr                          // the router has mapped a port, but is behind another
	OnlyNearby                          // the same network or VPN
	Offline
)

// Likely reports whether a guest from anywhere will probably get in.
func (r Reachability) Likely() bool { return r > 0 && r <= ByMailbox }

// A Site is all that a player knows of where they are.
type Site struct {
	Ways
	Forwarded   []netip.AddrPort
	Own         []netip.Addr // on its interfaces, the likeliest first
	Outward     netip.Addr   // the one of those that leads to the internet, unless it is a VPN's
	Port        uint16
	NearMailbox bool
}

func (s Site) own(kind func(netip.Addr) bool) (addrs []netip.AddrPort) {
	for _, a := range s.Own {
		if kind(a) {
			addrs = append(addrs, netip.AddrPortFrom(a, s.Port))
		}
	}
	return addrs
}

func public4(a netip.Addr) bool { return Public(a) && a.Is4() }
func public6(a netip.Addr) bool { return Public(a) && a.Is6() }
func nearby(a netip.Addr) bool  { return !Public(a) && a.IsGlobalUnicast() }

func hasAddr(addrs []netip.AddrPort, kind func(netip.Addr) bool) bool {
	return slices.ContainsFunc(addrs, func(a netip.AddrPort) bool { return kind(a.Addr()) })
}

func (s Site) forwarded() bool { return hasAddr(s.Forwarded, Public) }

// NeedsRouter reports whether a port on the router would be a better way in than the site has.
func (s Site) NeedsRouter() bool {
	return !s.forwarded() && nearby(s.Outward)
}

// Reachability judges the site.
func (s Site) Reachability() Reachability {
	switch {
	case Public(s.Mapped.Addr()):
		return ByRouter
	case s.forwarded():
		return ByForward
	case Public(s.Outward):
		return ByOwnAddr
	case s.Reserved:
		return ByRelay
	case s.Mail.Works() && s.NearMailbox:
		return NearMailbox
	case s.Mail.Works():
		return ByMailbox
	case len(s.own(public6)) > 0:
		return ByIPv6
	case s.Mapped.IsValid():
		return SharedAddr
	case len(s.own(netip.Addr.IsGlobalUnicast)) > 0:
		return OnlyNearby
	}
	return Offline
}

// Open lists where a friend in another home may get in, with the router's port last.
func (s Site) Open() (addrs []netip.AddrPort) {
	own6 := s.own(public6)
	for _, a := range slices.Concat(s.Forwarded, own6[:min(1, len(own6))], s.outward(), []netip.AddrPort{s.Mapped}) {
		if dialable(a) && Public(a.Addr()) {
			addrs = append(addrs, a)
		}
	}
	return addrs
}

func (s Site) outward() []netip.AddrPort {
	return s.own(func(a netip.Addr) bool { return a == s.Outward })
}

// Addrs chooses the few that go into an invitation. Loopback is for a computer that has no other.
func (s Site) Addrs() []netip.AddrPort {
	first := func(count int, addrs []netip.AddrPort) []netip.AddrPort { return addrs[:min(count, len(addrs))] }
	var mapped []netip.AddrPort
	if dialable(s.Mapped) {
		mapped = append(mapped, s.Mapped)
	}
	// Of nearby addresses, the first is on the LAN and the last on a VPN, if there is one.
	near := s.own(nearby)
	near = append(slices.Clip(first(1, near)), near[max(0, len(near)-2):]...)
	var addrs []netip.AddrPort
	own4, own6 := s.own(public4), s.own(public6)
	if Public(s.Outward) {
		own4 = s.outward()
	}
	for _, a := range slices.Concat(s.Forwarded, mapped, first(1, own4), first(1, own6), near, own6) {
		if !slices.Contains(addrs, a) {
			addrs = append(addrs, a)
		}
	}
	if len(addrs) == 0 {
		return first(1, s.own(netip.Addr.IsLoopback))
	}
	return first(maxAddrs, addrs)
}
