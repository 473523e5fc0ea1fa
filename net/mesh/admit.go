package mesh

import (
	"errors"
	"io"
	"maps"
	"net/netip"
	"time"

	"github.com/libp2p/go-libp2p/core/peer"

	"bullpen/net/wire"
)

// Admits says why a peer at an address would be refused, so that a transport can
// spare itself the rest of a handshake.
func (m *Mesh) Admits(id peer.ID, from netip.Addr) error {
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.refusal(id, from)
}

// refusal says why a peer has no place, or nil. A pipe has no address, and always has one. The caller holds mu.
func (m *Mesh) refusal(id peer.ID, from netip.Addr) error {
	switch {
	case m.closed:
		return ErrClosed
	case time.Now().Before(m.shunned[id]):
		return ErrShunned
	case id == m.favoured || m.links[id] != nil || !from.IsValid():
		return nil
	case len(m.links) >= MaxPeers:
		return ErrFull
	}
	neighbours := 0
	for _, l := range m.links {
		if l.Route.Addr.Addr() == from {
			neighbours++
		}
	}
	if neighbours >= MaxPeersPerAddress {
		return ErrCrowded
	}
	return nil
}

// Add makes a connection the peer's link, and returns once the handler knows. The
// mesh owns the stream from then on, and closes it at once if it is refused.
func (m *Mesh) Add(c Conn) (*Link, error) {
	l, old, err := m.register(c)
	if err != nil {
		_ = c.Stream.Close() // the refusal is the news
		return nil, err
	}
	if old != nil {
		old.Close(ErrReplaced)
		<-old.done
	}
	m.log.Info("connected", "peer", c.Peer, "addr", c.Route.Addr, "via", c.Route.Via,
		"dialled", c.Dialled, "way", c.Route.Way)
	l.keepAlive()
	m.handler.Connected(c.Peer, c.Route)
	go m.serve(l)
	return l, nil
}

func (m *Mesh) register(c Conn) (l, old *Link, err error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if err := m.refusal(c.Peer, c.Route.Addr.Addr()); err != nil {
		return nil, nil, err
	}
	old = m.links[c.Peer]
	alike := old != nil && old.Route.Slow() == c.Route.Slow()
	if old != nil && !alike && c.Route.Slow() && old.err() == nil {
		return nil, nil, ErrSlower
	}
	// Two dials that cross leave the one by the lesser ID, on both sides. Any
	// other second link means that the first is dead.
	crossed := alike && old.Dialled != c.Dialled && old.Overlaps(c.Begun) && old.err() == nil
	if crossed && old.Dialled == (m.me < c.Peer) {
		return nil, nil, ErrCrossed
	}
	l = &Link{Conn: c, born: time.Now(), done: make(chan struct{})}
	m.links[c.Peer] = l
	m.serving.Add(1)
	return l, old, nil
}

// serve runs a link until it ends.
func (m *Mesh) serve(l *Link) {
	defer m.serving.Done()
	defer close(l.done)
	l.Close(l.readFrames(func(f wire.Frame) error { return m.handler.Received(l.Peer, f) }))
	l.writer.Wait()
	why := l.err()
	if errors.Is(why, ErrOffence) {
		m.shun(l, why)
	} else if errors.Is(why, ErrLost) {
		m.log.Info("link lost", "peer", l.Peer, "err", why)
	}
	if m.holds(l) {
		m.handler.Gone(l.Peer)
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.links[l.Peer] == l {
		delete(m.links, l.Peer)
	}
}

// holds reports whether no other link has replaced l.
func (m *Mesh) holds(l *Link) bool {
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.links[l.Peer] == l
}

// shun keeps out a peer that broke a limit, for a while.
func (m *Mesh) shun(l *Link, why error) {
	m.mu.Lock()
	now := time.Now()
	maps.DeleteFunc(m.shunned, func(_ peer.ID, until time.Time) bool { return now.After(until) })
	m.shunned[l.Peer] = now.Add(shunFor)
	m.mu.Unlock()
	m.log.Warn("peer dropped", "peer", l.Peer, "addr", l.Route.Addr, "why", why)
}

// blame says whose fault a failed read is.
func blame(err error) error {
	switch {
	case errors.Is(err, io.EOF):
		return ErrLeft
	case errors.Is(err, wire.ErrTooBig), errors.Is(err, wire.ErrMalformed):
		return Offence(err)
	}
	return Lost(err)
}
