package lan

import (
	"fmt"
	"net"
	"net/netip"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/hashicorp/mdns"
	"github.com/miekg/dns"

	"bullpen/net/mesh"
)

func ethernet(name string, prefixes ...string) iface {
	f := iface{Interface: net.Interface{Name: name, Flags: net.FlagMulticast}}
	for _, p := range prefixes {
		f.prefixes = append(f.prefixes, netip.MustParsePrefix(p))
	}
	return f
}

func testIfaces() []iface {
	return []iface{loopbackIface, ethernet("docker0", "172.17.0.1/16"), ethernet("eth0", "192.168.1.5/24", "fe80::5/64")}
}

func TestWhereARecordLeads(t *testing.T) {
	for name, c := range map[string]struct{ from, listed, want string }{
		"a neighbour":                 {"192.168.1.9", "203.0.113.7 172.17.0.1 127.0.0.1 192.168.1.8 192.168.1.9 fe80::9", "[192.168.1.9:9 192.168.1.8:9]"},
		"a neighbour by IPv6":         {"fe80::9%eth0", "192.168.1.9 fe80::9", "[192.168.1.9:9 [fe80::9%eth0]:9]"},
		"a neighbour that lists none": {"192.168.1.9", "", "[192.168.1.9:9]"},
		"another profile here":        {"192.168.1.5", "192.168.1.5 172.17.0.1 127.0.0.1", "[192.168.1.5:9 172.17.0.1:9 127.0.0.1:9]"},
		"behind a reflector":          {"192.168.1.1", "192.168.2.9 10.0.0.9 fe80::9", "[192.168.2.9:9]"},
		"behind one by IPv6":          {"fe80::1%eth0", "192.168.2.9 fe80::9", "[192.168.2.9:9]"},
		"a neighbour, reflected":      {"192.168.1.1", "192.168.1.9", "[192.168.1.9:9]"},
		"reflected by this machine":   {"192.168.1.5", "172.17.0.2", "[172.17.0.2:9]"},
		"a public address":            {"192.168.1.1", "203.0.113.7", "[]"},
		"from afar":                   {"203.0.113.7", "10.0.0.9 203.0.113.7", "[]"},
	} {
		r := record{port: 9}
		for _, addr := range strings.Fields(c.listed) {
			r.addrs = append(r.addrs, netip.MustParseAddr(addr))
		}
		if got := fmt.Sprint(r.targets(netip.MustParseAddr(c.from), testIfaces())); got != c.want {
			t.Errorf("%s: got %s, want %s", name, got, c.want)
		}
	}
}

func TestLoopbackIsListedOnLoopbackAlone(t *testing.T) {
	ifaces := testIfaces()
	for i, want := range []string{"[127.0.0.1 192.168.1.5 fe80::5 172.17.0.1]", "[172.17.0.1 192.168.1.5 fe80::5]", "[192.168.1.5 fe80::5 172.17.0.1]"} {
		if got := fmt.Sprint(listedOn(ifaces[i], ifaces)); got != want {
			t.Errorf("on %s: %s", ifaces[i].Name, got)
		}
	}
	if got := fmt.Sprint(ownAddrs(ifaces)); got != "[192.168.1.5 fe80::5 172.17.0.1 127.0.0.1]" {
		t.Errorf("my addresses: %s", got)
	}
}

func TestARouteIsLostWithItsAddress(t *testing.T) {
	live := mesh.Route{Addr: netip.MustParseAddrPort("192.168.1.9:9"), Via: "eth0", Local: netip.MustParseAddr("192.168.1.5")}
	stored, routed := mesh.Route{Addr: live.Addr, Via: "eth0"}, mesh.Route{Addr: netip.MustParseAddrPort("10.0.0.9:9")}
	for name, c := range map[string]struct {
		ifaces []iface
		want   string // live, stored, stored and routed, the computer
	}{
		"as it was":          {testIfaces(), "true true true true"},
		"on a new subnet":    {[]iface{loopbackIface, ethernet("eth0", "10.9.0.5/24")}, "false false true true"},
		"with a new address": {[]iface{loopbackIface, ethernet("eth0", "192.168.1.6/24")}, "false true true true"},
		"unplugged":          {[]iface{loopbackIface}, "false false false true"},
		"blind":              {nil, "true true true true"},
	} {
		s := (&Node{ifaces: c.ifaces}).status()
		if got := fmt.Sprint(s.Holds(live), s.Holds(stored), s.Holds(routed), s.Holds(mesh.Route{})); got != c.want {
			t.Errorf("%s: %s", name, got)
		}
	}
}

func TestQuestionsComeFurtherApartAndAnnouncementsStop(t *testing.T) {
	var asked, announced []int
	for second := range 200 {
		r := roundAt(time.Duration(second) * time.Second)
		if r.ask {
			asked = append(asked, second)
		}
		if r.announce {
			announced = append(announced, second)
		}
	}
	if !slices.Equal(asked, []int{0, 1, 3, 7, 15, 31, 63, 123, 183}) || !slices.Equal(announced, []int{0, 1, 3}) {
		t.Errorf("asked at %v, and announced at %v", asked, announced)
	}
}

func testBeacon(tb testing.TB, instance string) *beacon {
	tb.Helper()
	zone, err := mdns.NewMDNSService(instance, service, "", instance+".local.", 9, []net.IP{net.IPv4(192, 168, 1, 5)}, sampleTXT)
	if err != nil {
		tb.Fatal(err)
	}
	return &beacon{zone: zone}
}

// sent returns a message as it comes off the wire, and its size there.
func sent(tb testing.TB, m *dns.Msg) (*dns.Msg, int) {
	tb.Helper()
	packet, err := m.Pack()
	m = new(dns.Msg)
	if err != nil || m.Unpack(packet) != nil {
		tb.Fatal(err)
	}
	return m, len(packet)
}

func TestAFullRoomIsKnownInOnePacketAndOnlyStrangersAnswer(t *testing.T) {
	var known []string
	for i := range mesh.MaxPeers {
		known = append(known, fmt.Sprintf("peer%04d", i))
	}
	m, size := sent(t, question(known))
	if size > largestQuestion || m.Truncated {
		t.Errorf("%d bytes, truncated %t", size, m.Truncated)
	}
	for instance, want := range map[string]int{known[0]: 0, known[49]: 0, known[mesh.MaxPeers-1]: 1, "stranger": 1} {
		if got := recordsIn(response(testBeacon(t, instance).answers(m))); len(got) != want {
			t.Errorf("%s answers %v", instance, got)
		}
	}
	m.Answer[0].Header().Ttl = recordTTL/2 - 1
	if len(testBeacon(t, known[0]).answers(m)) == 0 {
		t.Error("a record that is about to expire is not renewed")
	}
}

func announcement(name string, ttl uint32, txt ...string) *dns.Msg {
	return response([]dns.RR{&dns.TXT{Hdr: dns.RR_Header{Name: name, Rrtype: dns.TypeTXT, Class: dns.ClassINET, Ttl: ttl}, Txt: txt}})
}

var sampleTXT = []string{"v=1", "id=12D3KooWK99VoVxNE7XzyBwXEzW7xhK7Gpv85r9F3V3fyKSUKPH5", "port=24271", "a=192.168.1.9", "new=thing"}

func TestOnlyALivePlayersRecordIsHeard(t *testing.T) {
	player := announcement("x."+serviceName, 120, sampleTXT...)
	for name, c := range map[string]struct {
		message *dns.Msg
		want    int
	}{
		"a player":        {player, 1},
		"two players":     {response(slices.Concat(player.Answer, player.Answer)), 2},
		"a newer player":  {announcement("x."+serviceName, 120, "v=2"), 1},
		"a known answer":  {&dns.Msg{Answer: player.Answer}, 0},
		"a goodbye":       {announcement("x."+serviceName, 0, sampleTXT...), 0},
		"another service": {announcement("x._ipp._tcp.local.", 120, sampleTXT...), 0},
		"no ID":           {announcement("x."+serviceName, 120, "v=1", "port=1"), 0},
	} {
		if got := recordsIn(c.message); len(got) != c.want {
			t.Errorf("%s: heard %v", name, got)
		}
	}
}

func FuzzRecord(f *testing.F) {
	for _, m := range []*dns.Msg{
		announcement("x."+serviceName, 120, sampleTXT...), question([]string{"x"}),
		announcement(`\000\..`+serviceName, 120, "v=2,1", "id=", "port=65536", "a=::ffff:1.2.3.4", "a=fe80::1%x", "="),
	} {
		packet, _ := m.Pack()
		f.Add(packet)
	}
	b := testBeacon(f, "x")
	f.Fuzz(func(t *testing.T, packet []byte) {
		var m dns.Msg
		if m.Unpack(packet) != nil {
			return
		}
		sent(t, response(b.answers(&m)))
		for _, r := range recordsIn(&m) {
			sent(t, question([]string{r.instance}))
			again, _ := parseRecord(r.txt())
			again.instance = r.instance
			if !reflect.DeepEqual(again, r) {
				t.Errorf("%+v comes back as %+v", r, again)
			}
			for _, addr := range r.targets(netip.MustParseAddr("192.168.1.8"), testIfaces()) {
				if !addr.Addr().IsPrivate() {
					t.Errorf("it would dial %v", addr)
				}
			}
		}
	})
}
