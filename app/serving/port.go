package serving

import (
	"net/netip"
	"slices"

	"bullpen/app/store"
	"bullpen/app/web"
	"bullpen/net/lan"
)

var localhost = netip.AddrFrom4([4]byte{127, 0, 0, 1})

// A Port is the open web port at one moment. It never changes.
type Port struct {
	// Addrs are where browsers may find it, the likeliest first, and Addr the one to show.
	Addrs []netip.AddrPort
	Addr  netip.AddrPort
	Code  web.Code
}

// Address is what a player types.
func (p Port) Address() string { return p.Addr.String() + "/" + string(p.Code) }

// URL leads to the page, and is what the QR code holds.
func (p Port) URL() string { return "http://" + p.Address() }

// portOn returns a port with the addresses that it has on a network.
func portOn(network lan.Status, record store.WebPort) *Port {
	p := &Port{Code: web.Code(record.Code)}
	hosts := usable(network)
	if record.Host.IsValid() {
		hosts = []netip.Addr{record.Host}
	}
	for _, addr := range hosts {
		p.Addrs = append(p.Addrs, netip.AddrPortFrom(addr, record.Port))
	}
	switch picked := netip.AddrPortFrom(record.Shown, record.Port); {
	case slices.Contains(p.Addrs, picked):
		p.Addr = picked
	case len(p.Addrs) > 0:
		p.Addr = p.Addrs[0]
	default:
		p.Addr = netip.AddrPortFrom(localhost, record.Port)
	}
	return p
}

// usable lists the addresses of mine that a browser on another machine can use.
func usable(network lan.Status) (addrs []netip.Addr) {
	for _, own := range network.Addrs {
		addr := own.Addr()
		_, reach := network.Behind(addr)
		needsZone := addr.Is6() && addr.IsLinkLocalUnicast() // which a browser does not take
		if reach != lan.ReachNobody && !needsZone {
			addrs = append(addrs, addr)
		}
	}
	return addrs
}
