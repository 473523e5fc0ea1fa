package lan

import (
	"bytes"
	"net/netip"
	"unsafe"

	"golang.org/x/sys/windows"
)

var getIPNetTable2 = windows.NewLazySystemDLL("iphlpapi.dll").NewProc("GetIpNetTable2")

// A neighbourRow is a MIB_IPNET_ROW2.
type neighbourRow struct {
	family  uint16
	_       uint16 // the port
	ipv4    [4]byte
	ipv6    [16]byte
	_, _    uint32 // the scope and the interface's index
	_       uint64 // the interface's LUID
	adapter [windows.IF_MAX_PHYS_ADDRESS_LENGTH]byte
	length  uint32
	_       [3]uint32 // the state, the flags and a time
}

// A neighbourTable is a MIB_IPNET_TABLE2.
type neighbourTable struct {
	count uint32
	_     uint32
	first neighbourRow
}

func readNeighbours() (neighbours, error) {
	if err := getIPNetTable2.Find(); err != nil {
		return nil, err
	}
	var table *neighbourTable
	if status, _, _ := getIPNetTable2.Call(windows.AF_UNSPEC, uintptr(unsafe.Pointer(&table))); status != 0 {
		return nil, windows.Errno(status)
	}
	defer windows.FreeMibTable(unsafe.Pointer(table))
	known := neighbours{}
	for _, row := range unsafe.Slice(&table.first, table.count) {
		addr := netip.AddrFrom16(row.ipv6)
		if row.family == windows.AF_INET {
			addr = netip.AddrFrom4(row.ipv4)
		}
		// An address that was sought on another interface is listed there with zeros.
		if adapter := row.adapter[:min(int(row.length), len(row.adapter))]; len(bytes.Trim(adapter, "\x00")) > 0 {
			known[addr] = bytes.Clone(adapter)
		}
	}
	return known, nil
}
