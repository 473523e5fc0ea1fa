package lan

import (
	"errors"
	"net"
	"net/netip"
	"sync"
	"time"

	"github.com/hashicorp/mdns"
	"github.com/miekg/dns"
	"golang.org/x/net/ipv4"
	"golang.org/x/net/ipv6"
	"golang.org/x/time/rate"
)

const mdnsPort = 5353

var groups = map[string]*net.UDPAddr{
	"udp4": {IP: net.IPv4(224, 0, 0, 251), Port: mdnsPort},
	"udp6": {IP: net.ParseIP("ff02::fb"), Port: mdnsPort},
}

// A beacon is mDNS on one interface. hashicorp/mdns holds the records and picks
// those that answer a question. The beacon has the sockets, because that library's
// never announce, answer by unicast alone, ignore known answers, answer for every
// interface alike, and cannot ask without a default route.
type beacon struct {
	iface   iface
	ifaces  []iface
	zone    *mdns.MDNSService
	sockets []socket
	readers sync.WaitGroup
	replies *rate.Limiter // by unicast

	mu      sync.Mutex
	pending []dns.RR    // to multicast when the timer fires
	timer   *time.Timer // set while there are some
	sent    time.Time   // when records were last multicast
	asked   time.Time   // when another machine's question last came in
}

// A socket sends to the mDNS group of one IP version.
type socket struct {
	*net.UDPConn
	group *net.UDPAddr
	// shared is the one on port 5353. One-shot questions go from a port of their
	// own, so that the replies reach this process.
	shared bool
}

func newBeacon(f iface, ifaces []iface, r record, heard func(record, netip.Addr)) (*beacon, error) {
	var ips []net.IP
	networks := map[string]bool{}
	for _, p := range f.prefixes {
		ips = append(ips, p.Addr().AsSlice())
		networks["udp4"] = networks["udp4"] || p.Addr().Is4()
		networks["udp6"] = networks["udp6"] || p.Addr().Is6() && !p.Addr().IsLoopback()
	}
	zone, err := mdns.NewMDNSService(r.instance, service, "", r.instance+".local.", int(r.port), ips, r.txt())
	if err != nil {
		return nil, err
	}
	b := &beacon{iface: f, ifaces: ifaces, zone: zone, replies: rate.NewLimiter(repliesPerSecond, repliesPerSecond)}
	for network, present := range networks {
		if present {
			err = errors.Join(err, b.open(network))
		}
	}
	for _, s := range b.sockets {
		b.readers.Go(func() { b.read(s, heard) })
	}
	return b, err
}

func (b *beacon) open(network string) error {
	system := &b.iface.Interface
	shared, err := net.ListenMulticastUDP(network, system, groups[network])
	if err != nil {
		return err
	}
	b.sockets = append(b.sockets, socket{UDPConn: shared, group: groups[network], shared: true})
	own, err := net.ListenUDP(network, nil)
	if err != nil {
		return err
	}
	b.sockets = append(b.sockets, socket{UDPConn: own, group: groups[network], shared: false})

	// Looping packets back is how two profiles on one machine find each other.
	for _, conn := range []*net.UDPConn{shared, own} {
		if network == "udp4" {
			p := ipv4.NewPacketConn(conn)
			err = errors.Join(err,
				p.SetMulticastInterface(system), p.SetMulticastLoopback(true), p.SetMulticastTTL(255))
		} else {
			p := ipv6.NewPacketConn(conn)
			err = errors.Join(err,
				p.SetMulticastInterface(system), p.SetMulticastLoopback(true), p.SetMulticastHopLimit(255))
		}
	}
	return err
}

func (b *beacon) read(s socket, heard func(record, netip.Addr)) {
	packet := make([]byte, 9000) // the most that mDNS allows
	for {
		n, from, err := s.ReadFromUDPAddrPort(packet)
		if errors.Is(err, net.ErrClosed) {
			return
		}
		var m dns.Msg
		if err != nil || m.Unpack(packet[:n]) != nil {
			continue
		}
		if m.Opcode != dns.OpcodeQuery || m.Rcode != dns.RcodeSuccess {
			continue
		}
		if !m.Response && s.shared {
			b.respond(s, &m, netip.AddrPortFrom(from.Addr().Unmap(), from.Port()))
		}
		for _, r := range recordsIn(&m) {
			heard(r, from.Addr().Unmap())
		}
	}
}

// send multicasts a message, from the shared port or from the beacon's own.
func (b *beacon) send(m *dns.Msg, shared bool) {
	packet, err := m.Pack()
	if err != nil {
		return // it cannot: every name in it is mine, or came out of a packet
	}
	for _, s := range b.sockets {
		if s.shared == shared {
			// It fails while an address is new or going, and the next round repeats it.
			_, _ = s.WriteToUDP(packet, s.group)
		}
	}
}

// deaf reports whether a firewall may be keeping multicast from me.
func (b *beacon) deaf() bool {
	b.mu.Lock()
	defer b.mu.Unlock()
	return !b.iface.loopback() && time.Since(b.asked) > deafAfter
}

func (b *beacon) close() {
	for _, s := range b.sockets {
		_ = s.Close()
	}
	b.readers.Wait()
	b.hush()
}
