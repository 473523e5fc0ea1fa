// Package inviting runs a player's invitation to a duel between homes, as its host or its guest.
package inviting

import (
	"context"
	"net/netip"
	"slices"
	"sync"

	"github.com/libp2p/go-libp2p/core/peer"

	"bullpen/app/duels"
	"bullpen/app/hub"
	"bullpen/app/store"
	"bullpen/net/duel"
	"bullpen/net/lobby"
	"bullpen/net/mailbox"
	"bullpen/net/mesh"
	"bullpen/net/portmap"
	"bullpen/net/wan"
	"bullpen/net/wire"
)

// A Store keeps what opens an invitation again after a restart.
type Store interface {
	Settings() store.Settings
	Invitation() (store.Invitation, error)
	SetInvitation(store.Invitation) error
	OpenDuels() ([]store.OpenDuel, error)
	Loans() ([]portmap.Loan, error)
	Owe(loan portmap.Loan, owed bool) error
}

// A Service runs one invitation at a time. Its methods are safe to call from any goroutine.
type Service struct {
	hub   *hub.Hub
	store Store
	// cutOff voids the duel at the table.
	cutOff   func() error
	repaying sync.WaitGroup

	// switching orders the opening and closing of invitations. A slow router may hold it for
	// seconds, so nothing else waits for it.
	switching sync.Mutex

	mu      sync.Mutex
	current *running // the last that was made or accepted; it is set under switching too
}

// An Invitation is one that I have made or accepted, from then until its last duel is settled and left.
type Invitation struct {
	wan.Invitation
	Hosting   bool
	Friend    lobby.Peer // a host has none before its guest has come
	Present   bool       // the friend is connected
	Way       mesh.Way   // and how
	Mail      mailbox.Status
	Spent     bool // it has started its duel
	Unsettled bool // one of its duels is
	Closed    bool // nothing is open or dialled for it any more
	Lapsed    bool // it has closed unused

	// These are the host's.
	Reachability wan.Reachability // 0 until the invitation can be sent
	RelayDown    bool
}

// Open reports whether it is mine, and waits for its duel. It may be nil.
func (i *Invitation) Open() bool { return i != nil && i.Hosting && !i.Spent && !i.Closed }

// Outdates reports whether a guest will now probably get in, but not by the link that was sent earlier.
func (i *Invitation) Outdates(sent Invitation) bool {
	unsent := func(a netip.AddrPort) bool { return !slices.Contains(sent.Addrs, a) }
	byRouterAlone := i.Reachability == wan.ByRouter && !i.Mail.Works()
	return i.Open() && i.Token == sent.Token && byRouterAlone && slices.ContainsFunc(i.Addrs, unsent)
}

// A node is a wan.Host or a wan.Guest.
type node interface {
	Port() uint16
	Learn(netip.AddrPort) bool
	Close()
}

// A running is an Invitation with its node. It has one goroutine, which looks after its end.
type running struct {
	token wan.Token
	node  node
	guest *wan.Guest    // the same, or nil if I host
	news  chan struct{} // has the goroutine look again
	done  chan struct{} // is closed once the node is

	// The service's lock guards the rest.
	Invitation
	site      wan.Site
	record    store.Invitation
	unsettled map[store.GameID]bool
	mailed    bool      // the duel at the table last went through the mailbox
	bySetting bool      // I host, and my consent to the mailbox is that of the settings
	settled   duel.Hash // the last of its duels to be so at the table
}

func newRunning(inv wan.Invitation, hosting bool) *running {
	return &running{
		token:      inv.Token,
		news:       make(chan struct{}, 1),
		done:       make(chan struct{}),
		Invitation: Invitation{Invitation: inv, Hosting: hosting},
		unsettled:  map[store.GameID]bool{},
	}
}

// wake never waits. The invitation may be nil.
func (r *running) wake() {
	if r == nil {
		return
	}
	select {
	case r.news <- struct{}{}:
	default:
	}
}

// New adds the service to a hub, and subscribes it to that hub's duels.
func New(h *hub.Hub, played *duels.Service, kept Store) *Service {
	s := &Service{hub: h, store: kept, cutOff: played.CutOff}
	h.Register(hub.Service{
		Owns:        func(f wire.Frame) bool { return f.Mapped.IsValid() },
		FromOutside: true,
		Came:        s.came,
		Spoke:       func(from peer.ID, f wire.Frame) error { return s.toldOf(from, f.Mapped) },
		RoomChanged: func() { s.running().wake() },
		Close: func() {
			s.Stop()
			s.repaying.Wait()
		},
	})
	played.Subscribe(s.duelStepped)
	return s
}

// Snapshot returns the last invitation that I made or accepted, or nil. It never changes.
func (s *Service) Snapshot() *Invitation {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.current == nil {
		return nil
	}
	shown := s.current.Invitation
	shown.Unsettled = len(s.current.unsettled) > 0
	// A peer has no features before its hello.
	if p, _ := s.hub.Peer(shown.Friend.ID); !shown.Closed && p.Features.Has(lobby.Challenges) {
		shown.Friend, shown.Present, shown.Way = p.Peer, true, p.Route.Way
	}
	return &shown
}

func (s *Service) running() *running {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.current
}

// update makes a change under the lock, and publishes it.
func (s *Service) update(change func()) {
	s.mu.Lock()
	defer s.mu.Unlock()
	change()
	s.current.wake()
	s.hub.Publish()
}

// duelStepped notes where a duel stands, if it is with my invitation's friend.
func (s *Service) duelStepped(p duels.Progress) {
	s.mu.Lock()
	defer s.mu.Unlock()
	r := s.current
	if r == nil || p.Opponent() != r.Friend.ID {
		return
	}
	if table, _ := s.hub.Table(); table.ID == p.ID {
		r.mailed = p.Record.Route.Way == mesh.Mailed
	}
	if id := p.Record.Game.ID; p.Settled {
		delete(r.unsettled, id)
		if table, _ := s.hub.Table(); table.ID == p.ID {
			r.settled = p.ID
		}
	} else if !p.Over {
		r.unsettled[id] = true
		r.Spent = r.Spent || p.Drawn
	}
	r.wake()
}

// keep saves a change to what brings the friend back. It is refused once the invitation has closed.
func (s *Service) keep(r *running, change func()) error {
	var before, after store.Invitation
	closed := false
	s.update(func() {
		if closed = r.Closed; closed {
			return
		}
		before = r.record
		change()
		r.record.Link, r.record.Friend = r.Link(), r.Friend.ID
		after = r.record
	})
	switch {
	case closed:
		return hub.ErrClosed
	case after == before:
		return nil
	}
	return s.store.SetInvitation(after)
}

// await waits for a condition while an invitation runs. If that is hung up, it counts as cancelled.
func (s *Service) await(ctx context.Context, r *running, done func(*Invitation) bool) (*Invitation, error) {
	over := func(i *Invitation) bool { return i.Token != r.token || i.Closed }
	shown, err := hub.Await(ctx, s.hub, s.Snapshot, func(i *Invitation) bool { return over(i) || done(i) })
	if err == nil && over(shown) {
		err = context.Canceled
	}
	return shown, err
}

func (s *Service) wanConfig(port uint16) wan.Config {
	return wan.Config{Key: s.hub.Key(), Log: s.hub.Log, Port: port, Loopback: s.hub.Loopback}
}
