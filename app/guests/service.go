// Package guests runs a player for each phone that comes to the web port. Each is a peer with a key
// of its own, so its duels are the ordinary ones. Its page gets words, and sends back moves.
package guests

import (
	"cmp"
	"context"
	"maps"
	"net/netip"
	"slices"
	"sync"
	"time"

	"github.com/libp2p/go-libp2p/core/peer"

	"bullpen/app/duels"
	"bullpen/app/hub"
	"bullpen/app/internal/serial"
	"bullpen/app/store"
	"bullpen/app/web"
	"bullpen/board/match"
	"bullpen/net/lobby"
	"bullpen/net/tournament"
)

// A Port is where phones come in.
type Port interface {
	Serve(web.Kind, web.Game, netip.AddrPort) error
	// Pass names the present opening.
	Pass() web.Pass
}

// Config is what a Service needs.
type Config struct {
	Port    Port
	Profile *store.Profile
	// Tournament, if set, returns the plan of the host's, or the zero one if none is open.
	Tournament func() tournament.Plan
	// Hurry has the guests' computer opponents move at once.
	Hurry bool
}

// A Service is one host's guests. Its methods are safe to call from any goroutine.
type Service struct {
	host    *hub.Hub
	config  Config
	endings endings
	grading serial.Queue // one review at a time, so that a core stays free for the duels

	// switching orders the starting and stopping of guests, and is held over the disk.
	switching  sync.Mutex
	stopRoster func() // of the goroutine that keeps the roster
	// linking keeps two guests from laying a pipe to each other at once.
	linking sync.Mutex

	// mu is taken last, and nothing is called under it.
	mu     sync.Mutex
	open   bool
	terms  match.Terms
	guests map[store.SubprofileName]*guest // those that a browser plays
	byID   map[peer.ID]*guest              // those too that have left or been removed, and have a duel to settle
	pages  map[store.SubprofileName]int    // how many of a browser's are awake
	roster *roster
	// doorChanged is closed when the roster changes, as it does soon after a browser has joined.
	doorChanged chan struct{}
}

// A Snapshot is the service at one moment. It never changes.
type Snapshot struct {
	Open    bool
	Guests  []Guest // by name
	Trouble error   // why a guest's duel cannot be saved
}

// A Guest is the player of one phone.
type Guest struct {
	ID      peer.ID
	Name    lobby.Name
	Present bool // its page is awake
	Dueling bool
	AtTable bool // in a duel, or at its ending

	trouble error
}

// Guest returns one of them.
func (s Snapshot) Guest(id peer.ID) (Guest, bool) {
	if i := slices.IndexFunc(s.Guests, func(g Guest) bool { return g.ID == id }); i >= 0 {
		return s.Guests[i], true
	}
	return Guest{}, false
}

// Dueling reports whether any guest is in a duel.
func (s Snapshot) Dueling() bool {
	return slices.ContainsFunc(s.Guests, func(g Guest) bool { return g.Dueling })
}

// Duelists counts the guests who are in a duel, or are looking at its ending.
func (s Snapshot) Duelists() (count int) {
	for _, g := range s.Guests {
		if g.Dueling || g.AtTable && g.Present {
			count++
		}
	}
	return count
}

// New adds the service to a host's hub. It has no guests before Open.
func New(host *hub.Hub, c Config) *Service {
	if c.Tournament == nil {
		c.Tournament = func() (none tournament.Plan) { return none }
	}
	s := &Service{
		host:        host,
		config:      c,
		endings:     endings{clock: host.Clock},
		stopRoster:  func() {},
		guests:      map[store.SubprofileName]*guest{},
		byID:        map[peer.ID]*guest{},
		pages:       map[store.SubprofileName]int{},
		roster:      &roster{},
		doorChanged: make(chan struct{}),
	}
	host.Register(hub.Service{Came: s.came, NetworkChanged: s.wakeAll, Close: s.close})
	return s
}

// Open lets phones duel on some terms, and goes on with the duels that guests have left unfinished.
// If listen has an address, that is the only one which they can reach.
func (s *Service) Open(terms match.Terms, listen netip.AddrPort) error {
	if err := terms.Validate(); err != nil {
		return err
	}
	s.SetTerms(terms)
	if err := s.Start(); err != nil {
		return err
	}
	err := s.config.Port.Serve(web.KindDuel, s, listen)
	if err != nil {
		s.Stop()
	}
	return err
}

// Start undoes Stop.
func (s *Service) Start() error {
	s.switching.Lock()
	defer s.switching.Unlock()
	if s.host.Closed() {
		return hub.ErrClosed
	}
	if s.Snapshot().Open {
		return nil
	}
	unsettled, err := s.config.Profile.UnsettledGuests()
	if err != nil {
		return err
	}
	s.update(func() { s.open = true })
	for _, record := range unsettled {
		s.host.Warn("guest not resumed", s.start(record, web.Visitor{}))
	}
	ctx, cancel := context.WithCancel(context.Background())
	stale := s.refreshRoster()
	var keeping sync.WaitGroup
	keeping.Go(func() { s.keepRoster(ctx, stale) })
	s.stopRoster = func() {
		cancel()
		keeping.Wait()
	}
	return nil
}

// Stop returns once no guest is running. An unfinished duel stays in its guest's subprofile.
func (s *Service) Stop() {
	s.switching.Lock()
	defer s.switching.Unlock()
	s.update(func() { s.open = false })
	s.stopRoster()
	var stopping sync.WaitGroup
	for _, g := range s.running() {
		stopping.Go(func() { s.stop(g) })
	}
	stopping.Wait()
}

func (s *Service) close() {
	s.Stop()
	s.grading.Close()
	s.endings.close()
}

// SetTerms sets those on which guests play from now on. It ignores any that are not valid.
func (s *Service) SetTerms(terms match.Terms) {
	if terms.Validate() == nil {
		s.update(func() { s.terms = terms })
	}
}

func isSettled(s duels.Snapshot) bool { return s.Table == nil || s.Table.Settled }

// LetSettle gives the host's duel with a guest a moment to settle, if it has just ended. Call it before Stop.
func (s *Service) LetSettle() {
	table, _ := s.host.Table()
	if g := s.withID(table.Opponent); g != nil && table.Over {
		hub.AwaitFor(g.life, g.Hub, time.Second, g.Duels.Snapshot, isSettled)
	}
}

// Unfinished reports whether a guest has a duel that the next start would go on with. It goes by what is saved,
// since a Snapshot trails that by a moment.
func (s *Service) Unfinished() bool {
	return slices.ContainsFunc(s.running(), func(g *guest) bool {
		open, err := g.kept.OpenDuels()
		g.Hub.Warn("open duels not read", err)
		return err != nil || slices.ContainsFunc(open, func(d store.OpenDuel) bool { return !d.Over })
	})
}

// Snapshot returns the present state.
func (s *Service) Snapshot() Snapshot {
	s.mu.Lock()
	defer s.mu.Unlock()
	now := Snapshot{Open: s.open}
	for _, g := range s.guests {
		now.Guests = append(now.Guests, g.listed)
		now.Trouble = cmp.Or(now.Trouble, g.listed.trouble)
	}
	slices.SortFunc(now.Guests, func(a, b Guest) int { return byName(a.Name, a.ID, b.Name, b.ID) })
	return now
}

// update makes a change under the lock, and publishes it.
func (s *Service) update(change func()) {
	s.mu.Lock()
	change()
	s.mu.Unlock()
	s.host.Publish()
}

func (s *Service) running() []*guest {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Collect(maps.Values(s.byID))
}

// at returns the guest that a browser plays, or nil.
func (s *Service) at(b web.Browser) *guest {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.guests[subprofileOf(b)]
}

// withID returns a running guest, or nil.
func (s *Service) withID(id peer.ID) *guest {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.byID[id]
}

// came wakes the guests when a player is found on the network, with whom one may have a duel to settle.
func (s *Service) came(p hub.Peer) {
	if p.Route.Addr.IsValid() {
		s.wakeAll()
	}
}

func (s *Service) wakeAll() {
	for _, g := range s.running() {
		g.Hub.Publish()
	}
}

func subprofileOf(b web.Browser) store.SubprofileName { return store.GuestName(string(b)) }
