package lan

import (
	"cmp"
	"net"
	"net/netip"
	"slices"
	"strings"
)

// A face is a network interface that has a link and an address.
type face struct {
	net.Interface
	prefixes []netip.Prefix
}

var loopbackFace = face{
	net.Interface{Name: "loopback", Flags: net.FlagLoopback},
	[]netip.Prefix{netip.MustParsePrefix("127.0.0.1/8")},
}

func currentFaces() ([]face, error) {
	all, err := net.Interfaces()
	var faces []face
	for _, ifc := range all {
		if ifc.Flags&net.FlagUp == 0 || ifc.Flags&(net.FlagRunning|net.FlagLoopback) == 0 {
			continue
		}
		f := face{Interface: ifc}
		addrs, _ := ifc.Addrs() // an interface that has just gone has none
		for _, addr := range addrs {
			if prefix, err := netip.ParsePrefix(addr.String()); err == nil {
				f.prefixes = append(f.prefixes, prefix)
			}
		}
		if len(f.prefixes) > 0 {
			faces = append(faces, f)
		}
	}
	return faces, err
}

func (f face) equal(g face) bool { return f.Index == g.Index && slices.Equal(f.prefixes, g.prefixes) }

// local reports whether the face is on a shared medium. A VPN's tunnel is not,
// and nothing is announced into it.
func (f face) local() bool {
	return f.Flags&net.FlagPointToPoint == 0 && f.Flags&(net.FlagMulticast|net.FlagLoopback) != 0
}

// virtual guesses from its name whether the face leads only to containers,
// virtual machines or a VPN.
func (f face) virtual() bool {
	return !f.local() || slices.ContainsFunc([]string{"docker", "br-", "veth", "virbr", "vmnet", "vbox", "tun", "tap", "wg", "zt"},
		func(prefix string) bool { return strings.HasPrefix(strings.ToLower(f.Name), prefix) })
}

// faceOf returns the name of the face that has an address, or "".
func faceOf(faces []face, addr netip.Addr) string {
	for _, f := range faces {
		if slices.ContainsFunc(f.prefixes, func(p netip.Prefix) bool { return p.Addr() == addr.WithZone("") }) {
			return f.Name
		}
	}
	return ""
}

// onLink reports whether an address is on one of my own networks.
func onLink(faces []face, addr netip.Addr) bool {
	return slices.ContainsFunc(faces, func(f face) bool {
		return f.local() && slices.ContainsFunc(f.prefixes, func(p netip.Prefix) bool { return p.Contains(addr.WithZone("")) })
	})
}

// ownAddrs lists my addresses, those that a friend is likeliest to reach first.
func ownAddrs(faces []face) []netip.Addr {
	ranks := map[netip.Addr]int{}
	var addrs []netip.Addr
	for _, f := range faces {
		for _, p := range f.prefixes {
			addr := p.Addr()
			for _, worse := range []bool{addr.IsLoopback(), f.virtual(), addr.Is6(), addr.IsLinkLocalUnicast()} {
				if ranks[addr] *= 2; worse {
					ranks[addr]++
				}
			}
			addrs = append(addrs, addr)
		}
	}
	slices.SortStableFunc(addrs, func(a, b netip.Addr) int { return cmp.Compare(ranks[a], ranks[b]) })
	return addrs
}
