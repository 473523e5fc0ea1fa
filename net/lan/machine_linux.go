package lan

import (
	"net/netip"
	"syscall"

	"golang.org/x/sys/unix"
)

func readNeighbours() (neighbours, error) {
	table, err := syscall.NetlinkRIB(unix.RTM_GETNEIGH, unix.AF_UNSPEC)
	if err != nil {
		return nil, err
	}
	messages, err := syscall.ParseNetlinkMessage(table)
	known := neighbours{}
	for _, m := range messages {
		if m.Header.Type != unix.RTM_NEWNEIGH || len(m.Data) < unix.SizeofNdMsg {
			continue
		}
		m.Header.Type = unix.RTM_NEWROUTE // Go reads the attributes of a route, whose header is as long
		attributes, _ := syscall.ParseNetlinkRouteAttr(&m)
		values := map[uint16][]byte{}
		for _, a := range attributes {
			values[a.Attr.Type] = a.Value
		}
		if addr, ok := netip.AddrFromSlice(values[unix.NDA_DST]); ok && len(values[unix.NDA_LLADDR]) > 0 {
			known[addr] = values[unix.NDA_LLADDR]
		}
	}
	return known, err
}
