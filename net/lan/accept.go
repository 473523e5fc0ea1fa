package lan

import (
	"context"
	"errors"
	"net"
	"net/netip"
	"slices"
	"time"

	"github.com/libp2p/go-libp2p/core/network"
)

func (n *Node) accept() {
	for n.ctx.Err() == nil {
		raw, err := n.listener.Accept()
		if err != nil {
			sleep(n.ctx, 100*time.Millisecond) // out of file descriptors, or closed
			continue
		}
		if !n.beginHandshake(addrOf(raw.RemoteAddr())) || !n.spawn(func() { n.greet(raw) }) {
			_ = raw.Close()
		}
	}
}

func (n *Node) beginHandshake(from netip.Addr) bool {
	n.mu.Lock()
	defer n.mu.Unlock()
	same := 0
	for _, addr := range n.handshakes {
		if addr == from {
			same++
		}
	}
	if len(n.handshakes) >= maxHandshakes || same >= maxHandshakesPerIP {
		return false
	}
	n.handshakes = append(n.handshakes, from)
	return true
}

// greet takes a connection that a peer has opened.
func (n *Node) greet(raw net.Conn) {
	from := addrOf(raw.RemoteAddr())
	ctx, cancel := context.WithTimeout(n.ctx, handshakeTimeout)
	defer cancel()
	mayBeMyself := n.mayBeMyself(from)
	c, err := n.secure(ctx, raw, network.DirInbound)
	switch {
	case err == nil:
		_ = n.establish(ctx, c, c.acceptStream) // it logs a refusal, and the dialler acts on it
	case errors.Is(err, errMyKey) && !mayBeMyself:
		n.sight(n.twins, from)
	}
	n.mu.Lock()
	defer n.mu.Unlock()
	i := slices.Index(n.handshakes, from)
	n.handshakes = slices.Delete(n.handshakes, i, i+1)
}
