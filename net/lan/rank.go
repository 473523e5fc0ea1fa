package lan

import (
	"cmp"
	"net/netip"
	"regexp"
	"slices"
	"strings"
)

// A Reach says who is likely to reach an address. The lower, the better.
type Reach int

// The reaches.
const (
	ReachLAN      Reach = iota // a friend on the same Wi-Fi or cable
	ReachVPN                   // a friend in the same VPN
	ReachMachines              // this computer's own virtual machines and containers
	ReachNobody                // the system itself
)

// No system says what an interface is for, so it is told by its name. Those of
// Windows are the friendly ones, of which Windows translates only the common words.
var (
	machineNames = regexp.MustCompile(`(?i)^(docker|podman|cni|lx[cd]br|incusbr|virbr|vnet|vmnet|vmenet|vboxnet|vnic` +
		`|br-[0-9a-f]{12}$|veth[0-9a-f]{6}|bridge1\d\d$)` +
		`|^vEthernet \((Default Switch|WSL|nat\)|DockerNAT)|VMware Network Adapter|VirtualBox Host-Only`)
	vpnNames = regexp.MustCompile(`(?i)^(tun|tap|utun|wg|zt|feth|ham\d|ipsec|ppp)` +
		`|VPN|ZeroTier|Hamachi|Tailscale|WireGuard|NordLynx`)
	systemNames = regexp.MustCompile(`^(awdl|llw|anpi|nan)\d|Loopback`)
	// The hardware addresses of VirtualBox's and VMware's host adapters, which Windows may call "Ethernet 2".
	machineHardware = []string{"0a:00:27:", "00:50:56:c0:"}
)

// chipHardware is that of the link between a Mac and its own T2 chip, which is called en5 or the like.
const chipHardware = "ac:de:48:00:11:22"

// reach guesses who is behind one of the interface's addresses.
func (f iface) reach(addr netip.Addr) Reach {
	hardware := f.HardwareAddr.String()
	madeBy := func(maker string) bool { return strings.HasPrefix(hardware, maker) }
	switch {
	case f.loopback(), systemNames.MatchString(f.Name), hardware == chipHardware:
		return ReachNobody
	case machineNames.MatchString(f.Name), slices.ContainsFunc(machineHardware, madeBy):
		return ReachMachines
	case !f.local() && addr.IsLinkLocalUnicast(): // a Mac always has a few such tunnels
		return ReachNobody
	case !f.local(), vpnNames.MatchString(f.Name):
		return ReachVPN
	}
	return ReachLAN
}

// An ownAddr is one of my addresses, and where it leads.
type ownAddr struct {
	netip.Addr
	iface string
	reach Reach
}

// ranked lists my addresses, those that a friend is likeliest to reach first.
func ranked(ifaces []iface) (addrs []ownAddr) {
	for _, f := range ifaces {
		for _, p := range f.prefixes {
			addrs = append(addrs, ownAddr{Addr: p.Addr(), iface: f.Name, reach: f.reach(p.Addr())})
		}
	}
	// An address that no router gave is a last resort, and IPv4 is the easier to read out.
	form := func(a ownAddr) (rank int) {
		if a.IsLinkLocalUnicast() {
			rank += 2
		}
		if a.Is6() {
			rank++
		}
		return rank
	}
	slices.SortStableFunc(addrs, func(a, b ownAddr) int {
		return cmp.Or(cmp.Compare(a.reach, b.reach), cmp.Compare(form(a), form(b)))
	})
	return addrs
}

// ownAddrs lists my addresses, the likeliest first, and not where they lead.
func ownAddrs(ifaces []iface) (addrs []netip.Addr) {
	for _, a := range ranked(ifaces) {
		addrs = append(addrs, a.Addr)
	}
	return addrs
}
