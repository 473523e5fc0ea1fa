package lan

import (
	"net"
	"net/netip"
	"slices"
	"strconv"
)

// An iface is a network interface that has a link and an address.
type iface struct {
	net.Interface
	prefixes []netip.Prefix
}

var loopbackIface = iface{
	Interface: net.Interface{Name: "loopback", Flags: net.FlagLoopback},
	prefixes:  []netip.Prefix{netip.MustParsePrefix("127.0.0.1/8")},
}

func currentIfaces() ([]iface, error) {
	all, err := net.Interfaces()
	var ifaces []iface
	for _, ifc := range all {
		if ifc.Flags&net.FlagUp == 0 || ifc.Flags&(net.FlagRunning|net.FlagLoopback) == 0 {
			continue
		}
		f := iface{Interface: ifc}
		addrs, _ := ifc.Addrs() // an interface that has just gone has none
		for _, addr := range addrs {
			if prefix, err := netip.ParsePrefix(addr.String()); err == nil {
				f.prefixes = append(f.prefixes, prefix)
			}
		}
		if len(f.prefixes) > 0 {
			ifaces = append(ifaces, f)
		}
	}
	return ifaces, err
}

func (f iface) equal(g iface) bool { return f.Index == g.Index && slices.Equal(f.prefixes, g.prefixes) }

// local reports whether the interface is on a shared medium. A VPN's tunnel is not,
// and nothing is announced into it.
func (f iface) local() bool {
	return f.Flags&net.FlagPointToPoint == 0 && f.Flags&(net.FlagMulticast|net.FlagLoopback) != 0
}

func (f iface) loopback() bool { return f.Flags&net.FlagLoopback != 0 }

// leadsTo reports whether an address is on the interface's network.
func (f iface) leadsTo(addr netip.Addr) bool {
	if zone := addr.Zone(); zone != "" && zone != f.Name && zone != strconv.Itoa(f.Index) {
		return false
	}
	return slices.ContainsFunc(f.prefixes, func(p netip.Prefix) bool { return p.Contains(addr.WithZone("")) })
}

// ifaceOf returns the name of the interface that has an address, or "".
func ifaceOf(ifaces []iface, addr netip.Addr) string {
	for _, f := range ifaces {
		if slices.ContainsFunc(f.prefixes, func(p netip.Prefix) bool { return p.Addr() == addr.WithZone("") }) {
			return f.Name
		}
	}
	return ""
}

// isMine reports whether a packet's source is this machine.
func isMine(ifaces []iface, addr netip.Addr) bool {
	return addr.IsUnspecified() || addr.IsLoopback() || ifaceOf(ifaces, addr) != ""
}

// via returns the name of the interface that joins two addresses with no router between, or "".
func via(ifaces []iface, local, remote netip.Addr) string {
	name := ifaceOf(ifaces, local)
	if slices.ContainsFunc(ifaces, func(f iface) bool { return f.Name == name && f.leadsTo(remote) }) {
		return name
	}
	return ""
}

// onLink reports whether an address is on one of my own networks.
func onLink(ifaces []iface, addr netip.Addr) bool {
	return slices.ContainsFunc(ifaces, func(f iface) bool { return f.local() && f.leadsTo(addr.WithZone("")) })
}

// listedOn returns the addresses for my record on one interface. Its own come first, as
// a record may be cut short, and loopback's go to loopback alone.
func listedOn(f iface, ifaces []iface) []netip.Addr {
	others := slices.DeleteFunc(slices.Clone(ifaces), func(g iface) bool { return g.Name == f.Name || g.loopback() })
	return append(ownAddrs([]iface{f}), ownAddrs(others)...)
}
