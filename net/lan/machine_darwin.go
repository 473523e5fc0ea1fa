package lan

import (
	"net/netip"
	"syscall"

	"golang.org/x/net/route"
)

// readNeighbours takes the routes whose gateway is a hardware address, as arp and ndp do.
func readNeighbours() (neighbours, error) {
	table, err := route.FetchRIB(syscall.AF_UNSPEC, syscall.NET_RT_FLAGS, syscall.RTF_LLINFO)
	if err != nil {
		return nil, err
	}
	messages, err := route.ParseRIB(route.RIBTypeRoute, table)
	known := neighbours{}
	for _, message := range messages {
		m, ok := message.(*route.RouteMessage)
		if !ok || len(m.Addrs) <= syscall.RTAX_GATEWAY {
			continue
		}
		adapter, ok := m.Addrs[syscall.RTAX_GATEWAY].(*route.LinkAddr)
		if !ok || len(adapter.Addr) == 0 {
			continue
		}
		switch to := m.Addrs[syscall.RTAX_DST].(type) {
		case *route.Inet4Addr:
			known[netip.AddrFrom4(to.IP)] = adapter.Addr
		case *route.Inet6Addr:
			known[netip.AddrFrom16(to.IP)] = adapter.Addr
		}
	}
	return known, err
}
