package racing

import (
	"net/netip"
	"slices"

	"bullpen/app/store"
	"bullpen/net/lan"
	"bullpen/net/race"
)

var localhost = netip.AddrFrom4([4]byte{127, 0, 0, 1})

// Organising is the race that I organise.
type Organising struct {
	race.Overview
	Me       race.Key          // of my own seat, should I take one
	Away     map[race.Key]bool // those who have no connection just now
	Record   store.Game        // the results so far
	OnlyBots bool              // everyone who has a seat is a bot
	Trouble  error             // why the race cannot be saved, and stands still

	// Addrs are where browsers may find it, the likeliest first, and Addr the one to show.
	Addrs []netip.AddrPort
	Addr  netip.AddrPort
	Code  string

	site store.RaceSite
}

// Address is what a player types, or with a scheme what the QR code holds.
func (o Organising) Address() string { return o.Addr.String() + "/" + o.Code }

// URL leads to the race's page.
func (o Organising) URL() string { return "http://" + o.Address() }

// Seated counts the players who have not left.
func (o Organising) Seated() (count int) {
	for _, r := range o.Runners {
		if !r.Gone {
			count++
		}
	}
	return count
}

func (o Organising) with(trouble error) *Organising {
	o.Trouble = trouble
	return &o
}

// on returns the race with the addresses that it has on a network.
func (o Organising) on(network lan.Status) *Organising {
	for _, addr := range o.hosts(network) {
		o.Addrs = append(o.Addrs, netip.AddrPortFrom(addr, o.site.Port))
	}
	switch picked := netip.AddrPortFrom(o.site.Shown, o.site.Port); {
	case slices.Contains(o.Addrs, picked):
		o.Addr = picked
	case len(o.Addrs) > 0:
		o.Addr = o.Addrs[0]
	default:
		o.Addr = netip.AddrPortFrom(localhost, o.site.Port)
	}
	return &o
}

// hosts lists the addresses of mine that a browser can use.
func (o Organising) hosts(network lan.Status) (addrs []netip.Addr) {
	if only := o.site.Host; only.IsValid() {
		return []netip.Addr{only}
	}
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
