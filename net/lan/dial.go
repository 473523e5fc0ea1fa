package lan

import (
	"context"
	"errors"
	"net"
	"net/netip"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/libp2p/go-libp2p/core/network"
	"github.com/libp2p/go-libp2p/core/peer"

	"bullpen/net/mesh"
)

// The reasons for which an address cannot be joined, beside ErrIncompatible.
var (
	ErrAddress     = errors.New("not a host name or address")
	ErrUnreachable = errors.New("nobody answers at that address")
	ErrSelf        = errors.New("that address is this player's own")
	ErrTwin        = errors.New("the player at that address has this player's key")
)

// An Address is a host name or an IP address, with a port.
type Address string

// ParseAddress reads HOST or HOST:PORT as a player types it.
func ParseAddress(text string) (Address, error) {
	text = strings.TrimSpace(text)
	host, port, err := net.SplitHostPort(text)
	if err != nil {
		host, port = strings.Trim(text, "[]"), strconv.Itoa(defaultPort)
	}
	if number, err := strconv.ParseUint(port, 10, 16); err != nil || number == 0 {
		return "", ErrAddress
	}
	if _, err := netip.ParseAddr(host); err != nil && !isHostName(host) {
		return "", ErrAddress
	}
	return Address(net.JoinHostPort(host, port)), nil
}

// isHostName reports whether a text has only the characters of a name, and is no mistyped IPv4 address.
func isHostName(text string) bool {
	const numeric = "0123456789."
	allowed := strings.Trim(strings.ToLower(text), numeric+"abcdefghijklmnopqrstuvwxyz-_") == ""
	return allowed && strings.Trim(text, numeric) != ""
}

// Dial links to whoever is at an address that the player gave, on any network.
func (n *Node) Dial(ctx context.Context, address Address) (peer.ID, error) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	defer context.AfterFunc(n.ctx, cancel)()
	n.typedDials.Add(1)
	defer n.typedDials.Add(-1)
	id, err := n.dial(ctx, "", withZones(address, n.interfaces()))
	explained := errors.Is(err, ErrIncompatible) || errors.Is(err, ErrSelf) || errors.Is(err, ErrTwin)
	if err != nil && !explained {
		n.log.Info("dial failed", "addr", address, "err", err)
		err = ErrUnreachable
	}
	return id, err
}

// withZones tries an IPv6 link-local address on each interface, as its owner
// cannot know what mine are called.
func withZones(address Address, ifaces []iface) []Address {
	addr, err := netip.ParseAddrPort(string(address))
	if err != nil || !addr.Addr().Is6() || !addr.Addr().IsLinkLocalUnicast() {
		return []Address{address}
	}
	var zoned []Address
	for _, f := range ifaces {
		zoned = append(zoned, Address(netip.AddrPortFrom(addr.Addr().WithZone(f.Name), addr.Port()).String()))
	}
	return zoned
}

// Seek tries to reach a peer that has gone quiet: where it last was, and by mDNS.
// Call it each second for as long as that lasts.
func (n *Node) Seek(id peer.ID, last netip.AddrPort) {
	if n.mesh.Wants(id) {
		n.approach(id, []netip.AddrPort{last}, 0)
		if n.presence != nil {
			n.presence.call()
		}
	}
}

// approach dials a peer after a wait, unless it has a good link by then. It
// reports whether that is news: false if those dials are under way already.
func (n *Node) approach(id peer.ID, addrs []netip.AddrPort, wait time.Duration) (news bool) {
	for i, addr := range addrs {
		key, double := attempt{peer: id, addr: addr}, n.isDouble(id, addr)
		n.mu.Lock()
		tooMany := len(n.dials) >= maxHandshakes && !n.mesh.Favours(id) || len(n.dials) >= 2*maxHandshakes
		due := addr.IsValid() && !n.dials[key] && !double && !tooMany
		if due {
			n.dials[key] = true
		}
		n.mu.Unlock()
		if due {
			// The first address usually serves, and then the others are never dialled.
			news = n.spawn(func() { n.try(key, wait+time.Duration(i)*250*time.Millisecond) })
		}
	}
	return news
}

// An attempt is a dial that is due or under way.
type attempt struct {
	peer peer.ID
	addr netip.AddrPort
}

func (n *Node) try(a attempt, wait time.Duration) {
	if sleep(n.ctx, wait) && n.mesh.Wants(a.peer) {
		if _, err := n.dial(n.ctx, a.peer, []Address{Address(a.addr.String())}); err != nil {
			n.log.Debug("dial failed", "addr", a.addr, "err", err)
			sleep(n.ctx, 500*time.Millisecond) // so that announcements cannot make me hammer an address
		}
	}
	n.mu.Lock()
	defer n.mu.Unlock()
	delete(n.dials, a)
}

// takeTurn waits until no other dial is in its handshake, and returns what ends the
// turn. When a whole room starts at once, handshakes side by side would repeat
// each other, and on a busy machine all run out of time. My opponent never waits.
func (n *Node) takeTurn(ctx context.Context, id peer.ID) (end func()) {
	if n.mesh.Favours(id) {
		return func() {}
	}
	select {
	case n.turn <- struct{}{}:
		end = sync.OnceFunc(func() { <-n.turn })
		time.AfterFunc(longestTurn, end)
		return end
	case <-ctx.Done():
		return func() {}
	}
}

// dial links to the first of the addresses that answers. Given an ID, it gives
// up if that peer has got a new link meanwhile.
func (n *Node) dial(ctx context.Context, expected peer.ID, addresses []Address) (peer.ID, error) {
	ctx, cancel := context.WithTimeout(ctx, handshakeTimeout)
	defer cancel()
	before, failure := n.mesh.Link(expected), ErrUnreachable
	for _, address := range addresses {
		raw, err := (&net.Dialer{Timeout: dialTimeout, KeepAlive: -1}).DialContext(ctx, "tcp", string(address))
		if err != nil {
			failure = err
			continue
		}
		if expected != "" {
			defer n.takeTurn(ctx, expected)()
			if now := n.mesh.Link(expected); now != nil && now != before {
				return expected, raw.Close()
			}
		}
		c, err := n.secure(ctx, raw, network.DirOutbound)
		if errors.Is(err, errMyKey) {
			err = n.metMyKey(addrPortOf(raw.RemoteAddr()))
		}
		if err != nil {
			failure = err
			continue
		}
		// The peer takes a connection for a link only once it has a stream.
		if now := n.mesh.Link(c.peer); now != nil && expected != "" && (now != before || c.peer != expected) {
			c.release()
			return c.peer, nil
		}
		err = n.establish(ctx, c, c.openStream)
		if errors.Is(err, mesh.ErrCrossed) || errors.Is(err, errDouble) {
			err = nil // the peer has a link, though not this one
		}
		return c.peer, err
	}
	return "", failure
}
