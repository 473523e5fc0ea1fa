package lan

import (
	"net"
	"net/netip"
	"testing"
)

func TestAComputerIsOneMachineAtAllItsAddresses(t *testing.T) {
	laptop, other, hidden := net.HardwareAddr{2, 1, 1, 1, 1, 1}, net.HardwareAddr{2, 2, 2, 2, 2, 2}, net.HardwareAddr{2, 0, 0, 0, 0, 0}
	known := neighbours{}
	for addr, adapter := range map[string]net.HardwareAddr{
		"10.0.0.2": laptop, "10.0.0.3": laptop, "fe80::2": laptop, "10.0.0.4": other, "fe80::4": other, "10.0.0.5": hidden, "10.0.0.6": hidden,
	} {
		known[netip.MustParseAddr(addr)] = adapter
	}
	for addrs, same := range map[[2]string]bool{
		{"10.0.0.2", "10.0.0.3"}: true, {"10.0.0.2", "fe80::2%eth0"}: true, {"fd00:1::7", "fd00:1::8"}: true,
		{"10.0.0.2", "10.0.0.4"}: false, {"fe80::2%eth0", "fe80::4%eth0"}: false, {"10.0.0.5", "10.0.0.6"}: false, {"10.1.0.7", "10.1.0.8"}: false,
	} {
		if a, b := machineAt(netip.MustParseAddr(addrs[0]), known), machineAt(netip.MustParseAddr(addrs[1]), known); (a == b) != same {
			t.Errorf("%v are %s and %s", addrs, a, b)
		}
	}
}
