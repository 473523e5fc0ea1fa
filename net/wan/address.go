package wan

import (
	"context"
	"errors"
	"net"
	"net/netip"
	"net/url"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"bullpen/net/mailbox"

	"github.com/libp2p/go-libp2p/core/peer"
	ma "github.com/multiformats/go-multiaddr"
	manet "github.com/multiformats/go-multiaddr/net"
)

// The reasons for which a player's text names no way in.
var (
	ErrEndpoint   = errors.New("not a host and a port")
	ErrRelayName  = errors.New("not the TCP address and key of a relay")
	ErrNotPublic  = errors.New("a forwarded port's address is not a public one")
	ErrNoSuchHost = errors.New("the name has no address")
)

// An Endpoint is a name or an IP address, and a TCP port. The zero Endpoint is none.
type Endpoint struct {
	Host string
	Port uint16
}

var hostName = regexp.MustCompile(`(?i)^([a-z0-9_-]+\.)*[a-z][a-z0-9-]*\.?$`)

// ParseEndpoint reads HOST:PORT as a player types it.
func ParseEndpoint(text string) (Endpoint, error) {
	host, port, err := net.SplitHostPort(strings.TrimSpace(text))
	number, notPort := strconv.ParseUint(port, 10, 16)
	if err != nil || notPort != nil || number == 0 {
		return Endpoint{}, ErrEndpoint
	}
	ip, _ := netip.ParseAddr(host) // a name gives the zero address, which is not dialable
	if !dialable(netip.AddrPortFrom(ip, uint16(number))) && !hostName.MatchString(host) {
		return Endpoint{}, ErrEndpoint
	}
	return Endpoint{Host: host, Port: uint16(number)}, nil
}

// ParseForwarded reads a forwarded port. It refuses the address that a router has inside the home.
func ParseForwarded(text string) (Endpoint, error) {
	e, err := ParseEndpoint(text)
	if ip, notIP := netip.ParseAddr(e.Host); notIP == nil && !Public(ip.Unmap()) {
		return Endpoint{}, ErrNotPublic
	}
	return e, err
}

// Resolve returns the endpoint's addresses. An invitation holds those, so a guest looks up no name.
func (e Endpoint) Resolve(ctx context.Context) (addrs []netip.AddrPort, err error) {
	ctx, cancel := context.WithTimeout(ctx, handshakeTimeout)
	defer cancel()
	ips, _ := net.DefaultResolver.LookupNetIP(ctx, "ip", e.Host) // it then gives none
	for _, ip := range ips {
		addr := netip.AddrPortFrom(ip.Unmap(), e.Port)
		sameVersion := func(a netip.AddrPort) bool { return a.Addr().Is4() == addr.Addr().Is4() }
		if dialable(addr) && !slices.ContainsFunc(addrs, sameVersion) {
			addrs = append(addrs, addr)
		}
	}
	if len(addrs) == 0 {
		return nil, ErrNoSuchHost
	}
	return addrs, nil
}

// A RelayName is a relay as its owner gives it out. The zero RelayName is none.
type RelayName struct {
	Endpoint
	ID peer.ID
}

var relayName = regexp.MustCompile(`/(?:ip4|ip6|dns|dns4|dns6)/([^/\s]+)/tcp/(\d+)/p2p/([0-9A-Za-z]+)`)

// ParseRelay finds a relay's multiaddress in a text, such as the line that the relay printed.
func ParseRelay(text string) (RelayName, error) {
	parts := relayName.FindStringSubmatch(text)
	if parts == nil {
		return RelayName{}, ErrRelayName
	}
	at, err := ParseEndpoint(net.JoinHostPort(parts[1], parts[2]))
	id, notID := peer.Decode(parts[3])
	if err != nil || notID != nil || !isPeerID(id) {
		return RelayName{}, ErrRelayName
	}
	return RelayName{Endpoint: at, ID: id}, nil
}

// isPeerID reports whether an ID can stand in a multiaddress, which takes fewer kinds of hash than package peer.
func isPeerID(id peer.ID) bool {
	const longest = 64 // bytes; a key of more than 42 is named by its hash
	_, err := ma.NewMultiaddr("/p2p/" + id.String())
	return err == nil && len(id) <= longest
}

// String returns the relay's multiaddress.
func (r RelayName) String() string {
	kind := "dns"
	if ip, err := netip.ParseAddr(r.Host); err == nil && ip.Is4() {
		kind = "ip4"
	} else if err == nil {
		kind = "ip6"
	}
	return "/" + kind + "/" + r.Host + "/tcp/" + strconv.Itoa(int(r.Port)) + "/p2p/" + r.ID.String()
}

// dialable leaves out what no friend can be at: a group, or a link-local address,
// where a cloud's machine has its secrets.
func dialable(a netip.AddrPort) bool {
	return a.Port() != 0 && a.Addr().Zone() == "" && (a.Addr().IsGlobalUnicast() || a.Addr().IsLoopback())
}

// inner are the ranges that look public and are not.
var inner = []netip.Prefix{
	netip.MustParsePrefix("0.0.0.0/8"),
	netip.MustParsePrefix("25.0.0.0/8"),    // Hamachi's
	netip.MustParsePrefix("26.0.0.0/8"),    // Radmin VPN's
	netip.MustParsePrefix("100.64.0.0/10"), // a provider's, for homes that share one address, and Tailscale's
	netip.MustParsePrefix("192.0.0.0/24"),  // IPv4 inside IPv6
	netip.MustParsePrefix("198.18.0.0/15"), // for benchmarks, and so some proxies' tunnels
	netip.MustParsePrefix("240.0.0.0/4"),
	netip.MustParsePrefix("2620:9b::/96"), // Hamachi's
}

// Public reports whether the whole internet has a route to an address.
func Public(a netip.Addr) bool {
	holds := func(p netip.Prefix) bool { return p.Contains(a) }
	return a.IsGlobalUnicast() && !a.IsPrivate() && !slices.ContainsFunc(inner, holds)
}

var localName = regexp.MustCompile(`^[^.]+$|\.(local|lan|internal|home\.arpa)$`)

// Near reports whether a mailbox's very name shows that no other home can reach it. A name is not looked up,
// since a server's owner often has it lead to an inner address from inside.
func Near(server mailbox.Server) bool {
	at, _ := url.Parse(string(server)) // a server is a URL
	if ip, err := netip.ParseAddr(at.Hostname()); err == nil {
		return !Public(ip.Unmap())
	}
	return localName.MatchString(at.Hostname())
}

func multiaddrOf(a netip.AddrPort) ma.Multiaddr {
	addr, _ := manet.FromNetAddr(net.TCPAddrFromAddrPort(a)) // every IP address has one
	return addr
}

func multiaddrsOf(addrs []netip.AddrPort) (all []ma.Multiaddr) {
	for _, a := range addrs {
		all = append(all, multiaddrOf(a))
	}
	return all
}

// addrPortOf returns the TCP address that a multiaddress begins with, or the zero one.
func addrPortOf(addr ma.Multiaddr) netip.AddrPort {
	if len(addr) < 2 {
		return netip.AddrPort{}
	}
	isIP := addr[0].Code() == ma.P_IP4 || addr[0].Code() == ma.P_IP6
	if !isIP || addr[1].Code() != ma.P_TCP {
		return netip.AddrPort{}
	}
	// The multiaddress has checked both parts.
	at, _ := netip.ParseAddrPort(net.JoinHostPort(addr[0].Value(), addr[1].Value()))
	return netip.AddrPortFrom(at.Addr().Unmap(), at.Port())
}

func isCircuit(addr ma.Multiaddr) bool {
	return slices.ContainsFunc(addr, func(c ma.Component) bool { return c.Code() == ma.P_CIRCUIT })
}
