package lan

import (
	"math/rand/v2"
	"net/netip"
	"slices"
	"strings"
	"time"

	"github.com/miekg/dns"
)

// The sections named here are those of RFC 6762.
const (
	recordTTL  = 120 // seconds, as hashicorp/mdns sets it
	oneShotTTL = 10  // 6.7

	// largestQuestion keeps a question in one Ethernet frame.
	largestQuestion = 1400
)

var serviceQuestion = dns.Question{Name: serviceName, Qtype: dns.TypePTR, Qclass: dns.ClassINET}

// question asks for every player but the known ones (7.1), as many as fit.
func question(known []string) *dns.Msg {
	m := &dns.Msg{Question: []dns.Question{serviceQuestion}}
	for _, instance := range known {
		header := dns.RR_Header{Name: serviceName, Rrtype: dns.TypePTR, Class: dns.ClassINET, Ttl: recordTTL}
		m.Answer = append(m.Answer, &dns.PTR{Hdr: header, Ptr: instance + "." + serviceName})
	}
	m.Truncate(largestQuestion)
	m.Compress, m.Truncated = true, false // the TC bit would promise a packet with the rest (7.2)
	return m
}

func response(records []dns.RR) *dns.Msg {
	return &dns.Msg{MsgHdr: dns.MsgHdr{Response: true, Authoritative: true}, Compress: true, Answer: records}
}

// respond answers a question from the beacon's own network.
func (b *beacon) respond(s socket, m *dns.Msg, from netip.AddrPort) {
	// Linux hands every socket on the port the packets of every interface.
	mine := isMine(b.ifaces, from.Addr())
	if b.iface.loopback() && !mine || !b.iface.loopback() && !b.iface.leadsTo(from.Addr()) {
		return
	}
	if !mine {
		b.mu.Lock()
		b.asked = time.Now()
		b.mu.Unlock()
	}
	switch records := b.answers(m); {
	case len(records) == 0:
	case from.Port() == mdnsPort:
		delay := 20*time.Millisecond + rand.N(100*time.Millisecond) //nolint:gosec // it spreads a room's answers (6)
		b.multicast(records, delay)
	case b.replies.Allow():
		reply := response(withTTL(records, oneShotTTL))
		reply.Id, reply.Question = m.Id, m.Question
		if packet, err := reply.Pack(); err == nil {
			_, _ = s.WriteToUDPAddrPort(packet, from) // the asker repeats its question
		}
	}
}

// answers returns my records that a message asks for, and does not list as known.
func (b *beacon) answers(m *dns.Msg) (records []dns.RR) {
	for _, q := range m.Question[:min(len(m.Question), maxQuestions)] {
		q.Name = strings.ToLower(q.Name)
		// The first record is the answer, and the others are what it points to.
		found := b.zone.Records(q)
		known := func(rr dns.RR) bool { return rr.Header().Ttl >= recordTTL/2 && dns.IsDuplicate(rr, found[0]) }
		if len(found) > 0 && !slices.ContainsFunc(m.Answer, known) {
			records = append(records, found...)
		}
	}
	return dns.Dedup(records, nil)
}

func withTTL(records []dns.RR, ttl uint32) []dns.RR {
	for _, rr := range records {
		rr.Header().Ttl = ttl
	}
	return records
}

func (b *beacon) announce() { b.multicast(b.zone.Records(serviceQuestion), 0) }

// multicast sends records after a delay, and at most once a second (6).
func (b *beacon) multicast(records []dns.RR, delay time.Duration) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.pending = dns.Dedup(append(b.pending, records...), nil)
	if b.timer == nil {
		b.timer = time.AfterFunc(max(delay, time.Until(b.sent.Add(time.Second))), b.flush)
	}
}

func (b *beacon) flush() {
	b.mu.Lock()
	defer b.mu.Unlock()
	if len(b.pending) > 0 {
		b.send(response(b.pending), true)
	}
	b.pending, b.timer, b.sent = nil, nil, time.Now()
}

// hush drops what is waiting to be multicast.
func (b *beacon) hush() {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.timer != nil {
		b.timer.Stop()
	}
	b.pending, b.timer = nil, nil
}

// goodbye takes my records out of other programs' caches (10.1).
func (b *beacon) goodbye() {
	b.hush()
	b.send(response(withTTL(b.zone.Records(serviceQuestion), 0)), true)
}
