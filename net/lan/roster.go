package lan

import (
	"context"
	"errors"
	"io"
	"maps"
	"net/netip"
	"sync"
	"time"

	"github.com/libp2p/go-libp2p/core/peer"
)

var errRefused = errors.New("the peer is kept out")

// establish opens a secured connection's stream, trades ports on it and makes it
// the peer's link. On any error the connection is closed.
func (n *Node) establish(ctx context.Context, l *link, open func(context.Context) error) error {
	err := errRefused
	if n.admits(l) {
		err = open(ctx)
	}
	if err == nil {
		err = n.tradePorts(ctx, l)
	}
	if err == nil && !n.refusesDouble(ctx, l) && n.register(l) {
		return nil
	}
	l.close()
	_ = l.conn.Close()
	return err
}

func (n *Node) tradePorts(ctx context.Context, l *link) error {
	defer context.AfterFunc(ctx, l.close)()
	mine, _ := encodeFrame(Frame{Port: n.port})
	if _, err := l.stream.Write(mine); err != nil {
		return err
	}
	theirs, err := readFrame(l.stream)
	l.route.Addr = netip.AddrPortFrom(l.remote, theirs.Port)
	return err
}

// admits reports whether there is room for a link's peer.
func (n *Node) admits(l *link) bool {
	n.mu.Lock()
	defer n.mu.Unlock()
	return n.hasRoom(l)
}

func (n *Node) hasRoom(l *link) bool {
	if n.closing || time.Now().Before(n.shunned[l.peer]) {
		return false
	}
	neighbours := 0
	for _, other := range n.links {
		if other.remote == l.remote {
			neighbours++
		}
	}
	return l.peer == n.opponent || n.links[l.peer] != nil || len(n.links) < maxPeers && neighbours < maxPeersPerAddress
}

// register makes l the peer's link and serves it, unless the one there is wins.
func (n *Node) register(l *link) bool {
	n.handling.Lock()
	defer n.handling.Unlock()
	n.mu.Lock()
	old := n.links[l.peer]
	// Two dials that cross leave the one by the lesser ID, on both sides. Any
	// other second link means that the first is dead.
	crossed := old != nil && old.dialled != l.dialled && old.overlaps(l) && !old.isClosed()
	if !n.hasRoom(l) || crossed && old.dialled == (n.id < l.peer) {
		n.mu.Unlock()
		return false
	}
	n.links[l.peer], l.born = l, time.Now()
	l.route.Via, l.route.Local = via(n.faces, l.local, l.remote), l.local
	wasTwin := n.forgetTwin(l)
	n.work.Go(func() { n.serve(l) })
	n.mu.Unlock()

	if old != nil {
		old.close()
	}
	n.log.Info("connected", "peer", l.peer, "addr", l.route.Addr, "via", l.route.Via, "dialled", l.dialled)
	if wasTwin {
		n.handler.Changed(n.status())
	}
	n.handler.Connected(l.peer, l.route)
	return true
}

// unregister reports whether l was still the peer's link.
func (n *Node) unregister(l *link) bool {
	n.handling.Lock()
	defer n.handling.Unlock()
	n.mu.Lock()
	current := n.links[l.peer] == l
	if current {
		delete(n.links, l.peer)
		n.forgetDoubles(l.peer)
	}
	n.mu.Unlock()
	if current {
		n.handler.Gone(l.peer)
	}
	return current
}

// shun drops a peer that broke a limit, and keeps it out for a while.
func (n *Node) shun(l *link, why error) {
	n.log.Warn("peer dropped", "peer", l.peer, "addr", l.remote, "why", why)
	n.mu.Lock()
	now := time.Now()
	maps.DeleteFunc(n.shunned, func(_ peer.ID, until time.Time) bool { return now.After(until) })
	n.shunned[l.peer] = now.Add(shunFor)
	n.mu.Unlock()
	l.close()
}

// serve runs a link until it fails.
func (n *Node) serve(l *link) {
	var helpers sync.WaitGroup
	l.keepAlive()
	helpers.Go(func() {
		if err := l.refuseStreams(); errors.Is(err, errStreams) {
			n.shun(l, err)
		}
	})
	offence, err := l.readFrames(func(f Frame) error {
		n.handling.Lock()
		defer n.handling.Unlock()
		if n.link(l.peer) != l {
			return nil
		}
		return n.handler.Received(l.peer, f)
	})
	if offence {
		n.shun(l, err)
	}
	l.close()
	_ = l.conn.Close()
	helpers.Wait()
	l.writer.Wait()
	if n.unregister(l) && !offence && !errors.Is(err, io.EOF) {
		n.log.Info("link lost", "peer", l.peer, "err", err)
		n.approach(l.peer, []netip.AddrPort{l.route.Addr}, time.Second)
	}
}
