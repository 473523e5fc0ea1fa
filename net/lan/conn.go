package lan

import (
	"context"
	"errors"
	"net"
	"net/netip"
	"time"

	"github.com/libp2p/go-libp2p/core/network"
	"github.com/libp2p/go-libp2p/core/peer"
	"github.com/libp2p/go-libp2p/core/transport"

	"bullpen/net/mesh"
	"bullpen/net/wire"
)

// A conn is a secured connection to a peer. Once it has its one stream, it is a mesh.Stream.
type conn struct {
	network.MuxedStream
	raw     net.Conn
	session transport.CapableConn
	streams int

	peer    peer.ID
	dialled bool
	begun   time.Time // when TCP connected
}

// Close ends the session and its stream, and never waits for a dead peer.
func (c *conn) Close() error { return c.raw.Close() }

func (c *conn) abort() { _ = c.Close() }

// release closes the connection, and waits for its session to stop.
func (c *conn) release() {
	c.abort()
	_ = c.session.Close() // it reports the socket that was just closed
}

func addrPortOf(addr net.Addr) netip.AddrPort {
	parsed, _ := netip.ParseAddrPort(addr.String()) // a TCP or UDP address always parses
	return netip.AddrPortFrom(parsed.Addr().Unmap(), parsed.Port())
}

func addrOf(addr net.Addr) netip.Addr { return addrPortOf(addr).Addr() }

// establish opens a secured connection's stream, trades ports on it and hands it to
// the mesh. If it does not become the peer's link, it is closed.
func (n *Node) establish(ctx context.Context, c *conn, open func(context.Context) error) error {
	l, err := n.handOver(ctx, c, open)
	if err != nil {
		n.log.Debug("link refused", "peer", c.peer, "why", err)
		c.release()
		return err
	}
	if !n.spawn(func() { n.watch(c, l) }) {
		n.watch(c, l) // the node is closing, so that ends at once
	}
	if n.forgetTwin(l) {
		n.report()
	}
	return nil
}

func (n *Node) handOver(ctx context.Context, c *conn, open func(context.Context) error) (*mesh.Link, error) {
	local, remote := addrOf(c.raw.LocalAddr()), addrOf(c.raw.RemoteAddr())
	if err := n.mesh.Admits(c.peer, remote); err != nil {
		return nil, err
	}
	if err := open(ctx); err != nil {
		return nil, err
	}
	port, err := c.tradePorts(ctx, n.port)
	if err != nil {
		return nil, err
	}
	route := mesh.Route{Addr: netip.AddrPortFrom(remote, port), Via: via(n.interfaces(), local, remote), Local: local}
	candidate := mesh.Conn{
		Stream:  c,
		Peer:    c.peer,
		Route:   route,
		Machine: n.machineOf(local, route.Addr),
		Dialled: c.dialled,
		Begun:   c.begun,
	}
	if n.refusesDouble(ctx, candidate) {
		return nil, errDouble
	}
	if err := n.ctx.Err(); err != nil {
		return nil, err
	}
	return n.mesh.Add(candidate)
}

func (c *conn) tradePorts(ctx context.Context, mine uint16) (theirs uint16, err error) {
	defer context.AfterFunc(ctx, c.abort)()
	frame, _ := wire.Encode(wire.Frame{Port: mine}) // it is small
	if _, err := c.Write(frame); err != nil {
		return 0, err
	}
	first, err := wire.Read(c)
	return first.Port, err
}

// watch looks after a link's connection until it ends, and dials again if it was lost.
func (n *Node) watch(c *conn, l *mesh.Link) {
	defer context.AfterFunc(n.ctx, l.Finish)()
	if err := c.refuseStreams(); errors.Is(err, errStreams) {
		l.Close(mesh.Offence(err))
	}
	why := l.Wait()
	c.release()
	if errors.Is(why, mesh.ErrLost) {
		n.approach(l.Peer, []netip.AddrPort{l.Route.Addr}, time.Second)
	}
}
