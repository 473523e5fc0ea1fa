package lan

import (
	"net"
	"net/netip"
	"slices"

	"bullpen/net/mesh"
)

// machineOf names the computer at the other end of a connection. One on my own network goes by its adapter's hardware
// address, since it may have any number of IP addresses, and a router hands those on to others. The connection
// has just put it in the system's table of neighbours.
func (n *Node) machineOf(local netip.Addr, remote netip.AddrPort) mesh.Machine {
	addr := remote.Addr()
	switch {
	case n.presence == nil: // it is on loopback alone or unlisted, where each node stands for a computer
		return mesh.Machine(remote.String())
	case addr == local || isMine(n.interfaces(), addr):
		return mesh.ThisMachine
	}
	neighbours, err := readNeighbours()
	if err != nil {
		n.log.Debug("no table of neighbours", "err", err)
	}
	return machineAt(addr, neighbours)
}

// neighbours is the hardware addresses that the system has learnt, by IP address with no zone.
type neighbours map[netip.Addr]net.HardwareAddr

func machineAt(addr netip.Addr, known neighbours) mesh.Machine {
	const ipv6Network = 64
	addr = addr.WithZone("")
	adapter := known[addr].String()
	// Apple's systems may give the last of these for every neighbour.
	unknown := slices.Contains([]string{"", "00:00:00:00:00:00", "02:00:00:00:00:00"}, adapter)
	switch {
	case !unknown:
		return mesh.Machine(adapter)
	case addr.Is6() && !addr.IsLinkLocalUnicast(): // beyond a router, one computer may use a whole network
		return mesh.Machine(netip.PrefixFrom(addr, ipv6Network).Masked().String())
	}
	return mesh.Machine(addr.String())
}
