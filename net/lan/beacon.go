package lan

import (
	"errors"
	"io"
	"log"
	"net"
	"net/netip"
	"sync"

	"github.com/hashicorp/mdns"
	"github.com/miekg/dns"
	"golang.org/x/net/ipv4"
	"golang.org/x/net/ipv6"
)

var groups = map[string]*net.UDPAddr{
	"udp4": {IP: net.IPv4(224, 0, 0, 251), Port: 5353},
	"udp6": {IP: net.ParseIP("ff02::fb"), Port: 5353},
}

// A beacon is mDNS on one interface. hashicorp/mdns holds the records and answers
// questions. The beacon asks and announces for itself, because that library
// never announces, and cannot ask without a default route.
type beacon struct {
	server  *mdns.Server
	zone    *mdns.MDNSService
	sockets []socket
	readers sync.WaitGroup
}

// A socket sends to the mDNS group of one IP version.
type socket struct {
	*net.UDPConn
	group *net.UDPAddr
	// shared is the one on port 5353, which announcements come from and go to.
	// Questions go from a port of their own, so that the replies reach this process.
	shared bool
}

func newBeacon(f face, instance string, r record, heard func(record, netip.Addr)) (*beacon, error) {
	var ips []net.IP
	networks := map[string]bool{}
	for _, p := range f.prefixes {
		ips = append(ips, p.Addr().AsSlice())
		networks["udp4"] = networks["udp4"] || p.Addr().Is4()
		networks["udp6"] = networks["udp6"] || p.Addr().Is6() && !p.Addr().IsLoopback()
	}
	zone, err := mdns.NewMDNSService(instance, service, "", instance+".local.", int(r.port), ips, r.txt())
	if err != nil {
		return nil, err
	}
	b := &beacon{zone: zone}
	if b.server, err = mdns.NewServer(&mdns.Config{Zone: zone, Iface: &f.Interface, Logger: log.New(io.Discard, "", 0)}); err != nil {
		return nil, err
	}
	for network, present := range networks {
		if present {
			err = errors.Join(err, b.open(f, network))
		}
	}
	for _, s := range b.sockets {
		b.readers.Go(func() { s.read(heard) })
	}
	return b, err
}

func (b *beacon) open(f face, network string) error {
	shared, err := net.ListenMulticastUDP(network, &f.Interface, groups[network])
	if err != nil {
		return err
	}
	b.sockets = append(b.sockets, socket{shared, groups[network], true})
	own, err := net.ListenUDP(network, nil)
	if err != nil {
		return err
	}
	b.sockets = append(b.sockets, socket{own, groups[network], false})

	// Looping packets back is how two profiles on one machine find each other.
	for _, conn := range []*net.UDPConn{shared, own} {
		if network == "udp4" {
			p := ipv4.NewPacketConn(conn)
			err = errors.Join(err, p.SetMulticastInterface(&f.Interface), p.SetMulticastLoopback(true), p.SetMulticastTTL(255))
		} else {
			p := ipv6.NewPacketConn(conn)
			err = errors.Join(err, p.SetMulticastInterface(&f.Interface), p.SetMulticastLoopback(true), p.SetMulticastHopLimit(255))
		}
	}
	return err
}

func (s socket) read(heard func(record, netip.Addr)) {
	packet := make([]byte, 9000) // the most that mDNS allows
	for {
		n, from, err := s.ReadFromUDPAddrPort(packet)
		if errors.Is(err, net.ErrClosed) {
			return
		}
		if r, ok := recordIn(packet[:max(n, 0)]); ok && err == nil {
			heard(r, from.Addr().Unmap())
		}
	}
}

func (b *beacon) ask() {
	b.send(&dns.Msg{Question: []dns.Question{{Name: serviceName, Qtype: dns.TypePTR, Qclass: dns.ClassINET}}})
}

// announce multicasts my records. That passes a firewall that stops replies.
func (b *beacon) announce() { b.send(b.announcement()) }

func (b *beacon) announcement() *dns.Msg {
	records := b.zone.Records(dns.Question{Name: serviceName, Qtype: dns.TypePTR})
	return &dns.Msg{MsgHdr: dns.MsgHdr{Response: true, Authoritative: true}, Compress: true, Answer: records}
}

func (b *beacon) send(m *dns.Msg) {
	packet, err := m.Pack()
	if err != nil {
		return // it cannot: every name and string in it is short ASCII
	}
	for _, s := range b.sockets {
		if s.shared == m.Response {
			// It fails while an address is new or going, and the next round repeats it.
			_, _ = s.WriteToUDP(packet, s.group)
		}
	}
}

// goodbye takes my records out of other programs' caches.
func (b *beacon) goodbye() {
	m := b.announcement()
	for _, rr := range m.Answer {
		rr.Header().Ttl = 0
	}
	b.send(m)
}

func (b *beacon) close() {
	_ = b.server.Shutdown()
	for _, s := range b.sockets {
		_ = s.Close()
	}
	b.readers.Wait()
}
