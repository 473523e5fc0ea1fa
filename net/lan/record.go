package lan

import (
	"net/netip"
	"slices"
	"strconv"
	"strings"

	"github.com/libp2p/go-libp2p/core/peer"
	"github.com/miekg/dns"
)

const (
	service     = "_bullpen._tcp"
	serviceName = service + ".local."
	maxAddrs    = 12 // in one record
)

// A record is what a peer says of itself in its TXT record. It is ASCII, as
// other bytes do not survive mDNS libraries, so the player's name is not in it.
type record struct {
	instance string // its mDNS name, which is new at each launch
	versions []string
	id       peer.ID
	port     uint16
	addrs    []netip.Addr
}

func (r record) txt() []string {
	txt := []string{"v=" + strings.Join(r.versions, ","), "id=" + r.id.String(), "port=" + strconv.Itoa(int(r.port))}
	for _, addr := range r.addrs[:min(len(r.addrs), maxAddrs)] {
		txt = append(txt, "a="+addr.String())
	}
	return txt
}

// parseRecord skips what it does not understand, and reports whether enough is left.
func parseRecord(txt []string) (r record, ok bool) {
	for _, field := range txt {
		switch key, value, _ := strings.Cut(field, "="); key {
		case "v":
			r.versions = strings.Split(value, ",")
		case "id":
			r.id, _ = peer.Decode(value)
		case "port":
			if port, err := strconv.ParseUint(value, 10, 16); err == nil {
				r.port = uint16(port)
			}
		case "a":
			if addr, err := netip.ParseAddr(value); err == nil && addr.Zone() == "" && len(r.addrs) < maxAddrs {
				r.addrs = append(r.addrs, addr.Unmap())
			}
		}
	}
	return r, len(r.versions) > 0 && (!r.compatible() || r.id != "" && r.port != 0)
}

func (r record) compatible() bool { return slices.Contains(r.versions, version) }

// recordsIn finds the players' records in an mDNS message: a reflector may send
// several at once. Other services, questions and goodbyes have none.
func recordsIn(m *dns.Msg) (records []record) {
	for _, rr := range slices.Concat(m.Answer, m.Extra) {
		txt, isTXT := rr.(*dns.TXT)
		instance, ours := strings.CutSuffix(strings.ToLower(rr.Header().Name), "."+serviceName)
		if !m.Response || !isTXT || !ours || txt.Hdr.Ttl == 0 {
			continue
		}
		if r, ok := parseRecord(txt.Txt); ok {
			r.instance = instance
			records = append(records, r)
		}
	}
	return records
}

// reflected reports whether a record came by way of another machine than its
// peer's, such as a router that repeats mDNS between its networks.
func (r record) reflected(from netip.Addr) bool {
	return len(r.addrs) > 0 && !from.IsUnspecified() && !slices.Contains(r.addrs, from.WithZone(""))
}

// sender returns the peer's own address, given the packet's source.
func (r record) sender(from netip.Addr) netip.Addr {
	if r.reflected(from) {
		return r.addrs[0]
	}
	return from
}

// disowns reports whether the record shows its peer not to be at an address.
func (r record) disowns(at netip.AddrPort) bool {
	listed := at.Addr().IsLoopback() || slices.Contains(r.addrs, at.Addr().WithZone(""))
	return len(r.addrs) < maxAddrs && (r.port != at.Port() || !listed)
}

// targets lists where to dial the peer whose record came from an address. So that a
// record cannot send me just anywhere, they are all on my own networks, but for one
// private address behind a reflector.
func (r record) targets(from netip.Addr, ifaces []iface) []netip.AddrPort {
	sender := r.sender(from)
	sameMachine := isMine(ifaces, from) && isMine(ifaces, sender)
	var addrs []netip.AddrPort
	behindReflector := onLink(ifaces, from) && !onLink(ifaces, sender) && !isMine(ifaces, sender)
	if sender.IsPrivate() && behindReflector {
		addrs = append(addrs, netip.AddrPortFrom(sender, r.port))
	}
	for _, addr := range append([]netip.Addr{sender}, r.addrs...) {
		// Docker gives every machine the same address, which from here leads to mine.
		mine := addr.IsLoopback() || ifaceOf(ifaces, addr) != ""
		needsZone := addr.Is6() && addr.IsLinkLocalUnicast() && addr.Zone() == ""
		usable := onLink(ifaces, addr) && mine == sameMachine && !needsZone
		if target := netip.AddrPortFrom(addr, r.port); usable && !slices.Contains(addrs, target) {
			addrs = append(addrs, target)
		}
	}
	addrs = addrs[:min(len(addrs), 4)]
	// The address that serves is the one shown, and an IPv4 one is easier to read out.
	slices.SortStableFunc(addrs, func(a, b netip.AddrPort) int { return a.Addr().BitLen() - b.Addr().BitLen() })
	return addrs
}
