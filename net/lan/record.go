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

// recordIn finds a player's record in an mDNS packet. Other services, questions
// and goodbyes have none.
func recordIn(packet []byte) (record, bool) {
	var m dns.Msg
	if m.Unpack(packet) != nil || !m.Response {
		return record{}, false
	}
	for _, rr := range slices.Concat(m.Answer, m.Extra) {
		if txt, ok := rr.(*dns.TXT); ok && txt.Hdr.Ttl > 0 && strings.HasSuffix(strings.ToLower(txt.Hdr.Name), "."+serviceName) {
			return parseRecord(txt.Txt)
		}
	}
	return record{}, false
}

// reach lists where to dial the peer whose record came from an address. They are
// all on my own networks, so that a record cannot send me anywhere else.
func (r record) reach(from netip.Addr, faces []face) []netip.AddrPort {
	sameMachine := from.IsUnspecified() || faceOf(faces, from) != ""
	var addrs []netip.AddrPort
	for _, addr := range append([]netip.Addr{from}, r.addrs...) {
		// Docker gives every machine the same address, which from here leads to mine.
		mine := addr.IsLoopback() || faceOf(faces, addr) != ""
		needsZone := addr.Is6() && addr.IsLinkLocalUnicast() && addr.Zone() == ""
		if target := netip.AddrPortFrom(addr, r.port); onLink(faces, addr) && mine == sameMachine && !needsZone && !slices.Contains(addrs, target) {
			addrs = append(addrs, target)
		}
	}
	addrs = addrs[:min(len(addrs), 4)]
	// The address that serves is the one shown, and an IPv4 one is easier to read out.
	slices.SortStableFunc(addrs, func(a, b netip.AddrPort) int { return a.Addr().BitLen() - b.Addr().BitLen() })
	return addrs
}
