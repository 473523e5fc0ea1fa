package lan

import (
	"net"
	"net/netip"
	"slices"
	"strings"
	"testing"
)

// machine returns the status of a machine with these interfaces: "name | kind or hardware address | prefixes".
func machine(t *testing.T, lines ...string) Status {
	t.Helper()
	n := &Node{port: 24271}
	for _, line := range lines {
		parts := strings.Split(line, " | ")
		f := iface{Interface: net.Interface{Name: parts[0], Flags: net.FlagMulticast}}
		f.Flags |= map[string]net.Flags{"loopback": net.FlagLoopback, "tunnel": net.FlagPointToPoint}[parts[1]]
		f.HardwareAddr, _ = net.ParseMAC(parts[1])
		for prefix := range strings.FieldsSeq(parts[2]) {
			f.prefixes = append(f.prefixes, netip.MustParsePrefix(prefix))
		}
		n.ifaces = append(n.ifaces, f)
	}
	return n.status()
}

func TestEachSystemsOwnInterfacesAreNoNetwork(t *testing.T) {
	for system, c := range map[string]struct {
		idle       []string // with no cable and no Wi-Fi
		vpns, lans []string
	}{
		"macOS": {
			idle: []string{
				"lo0 | loopback | 127.0.0.1/8 ::1/128 fe80::1/64", "en5 | ac:de:48:00:11:22 | fe80::aede:48ff:fe00:1122/64", "anpi0 | - | fe80::a/64",
				"awdl0 | - | fe80::b/64", "llw0 | - | fe80::b/64", "utun0 | tunnel | fe80::c/64", "bridge100 | - | 192.168.64.1/24", "vnic0 | - | 10.211.55.2/24",
			},
			vpns: []string{"utun4 | tunnel", "feth2731 | -"}, lans: []string{"en0 | -", "bridge0 | -"},
		},
		"Windows": {
			idle: []string{
				"VMware Network Adapter VMnet8 | - | 192.168.80.1/24", "VirtualBox Host-Only Network | - | 192.168.56.1/24",
				"Ethernet 2 | 0a:00:27:00:00:0b | 192.168.57.1/24", "vEthernet (Default Switch) | - | 172.20.0.1/20",
				"vEthernet (WSL (Hyper-V firewall)) | - | 172.28.0.1/20", "Loopback Pseudo-Interface 1 | loopback | ::1/128 127.0.0.1/8",
			},
			vpns: []string{"ZeroTier One [8056c2e21c000001] | -", "Hamachi | -", "Radmin VPN | -", "Tailscale | -", "OpenVPN TAP-Windows6 | -"},
			lans: []string{"Wi-Fi | -", "Беспроводная сеть | -", "Ethernet | 08:00:27:12:34:56", "vEthernet (External) | -", "Ethernet0 | 00:50:56:8a:00:01"},
		},
		"Linux": {
			idle: []string{
				"lo | loopback | 127.0.0.1/8 ::1/128", "docker0 | - | 172.17.0.1/16", "br-3f2a9c1d7b04 | - | 172.18.0.1/16", "veth1a2b3c4 | - | fe80::d/64",
				"virbr0 | - | 192.168.122.1/24", "vboxnet0 | - | 192.168.56.1/24", "lxdbr0 | - | 10.9.0.1/24",
			},
			vpns: []string{"wg0 | tunnel", "tailscale0 | tunnel", "ztks5abcde | -"}, lans: []string{"wlp3s0 | -", "br-lan | -", "br0 | -", "veth0 | -"},
		},
	} {
		if s := machine(t, c.idle...); !s.Offline() {
			t.Errorf("%s with no network is at %v", system, s.Addrs[0])
		}
		for _, vpn := range c.vpns {
			up := slices.Concat(c.idle, []string{vpn + " | 10.147.17.5/24"})
			if s := machine(t, up...); s.Offline() || s.Addrs[0].String() != "10.147.17.5:24271" {
				t.Errorf("%s with %s is at %v", system, vpn, s.Addrs[0])
			}
			for _, lan := range c.lans {
				s := machine(t, append(up, lan+" | fe80::5/64 2001:db8::5/64 192.168.1.5/24")...)
				if name, reach := s.Behind(s.Addrs[0].Addr()); s.Addrs[0].String() != "192.168.1.5:24271" || reach != ReachLAN || !strings.HasPrefix(lan, name) {
					t.Errorf("%s with %s and %s is at %v", system, vpn, lan, s.Addrs[0])
				}
			}
		}
	}
}

func TestABareCableIsANetworkButAnAddressFromARouterIsBetter(t *testing.T) {
	cable := "Ethernet | - | fe80::7/64 169.254.3.7/16"
	if s := machine(t, "docker0 | - | 172.17.0.1/16", cable); s.Offline() || s.Addrs[0].Addr().String() != "169.254.3.7" {
		t.Errorf("got %v", s.Addrs)
	}
	if s := machine(t, cable, "Wi-Fi | - | 2001:db8::5/64"); s.Addrs[0].Addr().String() != "2001:db8::5" {
		t.Errorf("got %v", s.Addrs)
	}
}
