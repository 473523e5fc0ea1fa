// Package mesh keeps one link to each peer, over any stream that a transport hands
// it. It admits, queues, pings and limits. It knows nothing of games or sockets.
package mesh

import (
	"log/slog"
	"maps"
	"net/netip"
	"slices"
	"sync"
	"time"

	"github.com/libp2p/go-libp2p/core/peer"

	"bullpen/net/wire"
)

// A Handler learns what peers do. Its calls about one peer come one at a time and
// in order, and hold up no other peer. They may use the Mesh, except for Add and Close.
type Handler interface {
	// Connected reports a new link. If it replaces one, frames may have been lost.
	Connected(peer.ID, Route)
	// Received takes a frame other than a ping. An error drops the peer for a while.
	Received(peer.ID, wire.Frame) error
	// Gone reports that a peer's link has closed, and that none has replaced it.
	Gone(peer.ID)
}

// A Route is how a peer was reached. That of a pipe to the computer opponent is empty. A profile stores it as JSON.
type Route struct {
	Addr  netip.AddrPort `json:"addr"`          // where it listens
	Via   string         `json:"via"`           // the name of my interface, if the peer is on its network
	Local netip.Addr     `json:"-"`             // my own end
	Way   Way            `json:"way,omitempty"` // empty unless the peer came by an invitation
	// Phone says that the link is a pipe, and that one end is played from a browser.
	Phone bool `json:"phone,omitempty"`
	// Pace is set for a slow link: it can afford a word this often. The mesh neither pings it nor
	// times it out, and any other link takes its place.
	Pace time.Duration `json:"pace,omitempty"`
}

// A Machine is the same for the peers that run on one computer, as far as a transport can tell.
type Machine string

// ThisMachine is my own.
const ThisMachine Machine = "this"

// A Way is how a link by invitation runs.
type Way string

// The ways.
const (
	Direct  Way = "direct"
	Relayed Way = "relayed" // the Route's Addr is the relay's
	Mailed  Way = "mailed"  // it has no Addr
)

// Slow reports whether the link has a Pace.
func (r Route) Slow() bool { return r.Pace > 0 }

// ToComputer reports whether the link is that between a player and their computer opponent.
func (r Route) ToComputer() bool { return r == Route{} }

// A Mesh is one player's links. Its methods are safe to call from any goroutine,
// and only Add and Close ever wait.
type Mesh struct {
	me      peer.ID
	handler Handler
	log     *slog.Logger
	serving sync.WaitGroup

	mu       sync.Mutex
	closed   bool
	links    map[peer.ID]*Link // one stays until the handler is done with it
	shunned  map[peer.ID]time.Time
	favoured peer.ID
}

// New returns a mesh with no links.
func New(me peer.ID, h Handler, log *slog.Logger) *Mesh {
	return &Mesh{me: me, handler: h, log: log, links: map[peer.ID]*Link{}, shunned: map[peer.ID]time.Time{}}
}

// Close sends what is queued, and returns when the handler has heard the last of every link.
func (m *Mesh) Close() {
	m.mu.Lock()
	m.closed = true
	m.mu.Unlock()
	for _, l := range m.Links() {
		l.Finish()
	}
	m.serving.Wait()
}

// Send queues a frame for a peer. With no link, the frame is dropped.
func (m *Mesh) Send(to peer.ID, f wire.Frame) {
	l := m.Link(to)
	if l == nil {
		return
	}
	frame, err := wire.Encode(f)
	if err != nil {
		m.log.Error("frame not sent", "err", err)
		return
	}
	l.send(frame)
}

// Link returns a peer's open link, or nil.
func (m *Mesh) Link(id peer.ID) *Link {
	m.mu.Lock()
	defer m.mu.Unlock()
	if l := m.links[id]; l != nil && l.err() == nil {
		return l
	}
	return nil
}

// Links lists every link.
func (m *Mesh) Links() []*Link {
	m.mu.Lock()
	defer m.mu.Unlock()
	return slices.Collect(maps.Values(m.links))
}

// Favour names my opponent, or with "" nobody. It gets in however full the room is.
func (m *Mesh) Favour(id peer.ID) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.favoured = id
}

// Favours reports whether a peer is my opponent.
func (m *Mesh) Favours(id peer.ID) bool {
	m.mu.Lock()
	defer m.mu.Unlock()
	return id == m.favoured
}

// Stale reports whether a link has gone quiet. Only my opponent sends often enough
// for a short silence to mean anything.
func (m *Mesh) Stale(l *Link) bool { return m.Favours(l.Peer) && l.quiet() > staleAfter }

// Wants reports whether a peer needs a new link.
func (m *Mesh) Wants(id peer.ID) bool {
	l := m.Link(id)
	return l == nil || l.Route.Slow() || l.doubted.Load() || m.Stale(l)
}

// A ListenError is a failure to open a port.
type ListenError struct{ Err error }

func (e *ListenError) Error() string { return e.Err.Error() }
