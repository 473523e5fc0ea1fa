// Package racing runs a player's side of a race: organising one for browsers and peers, having a
// seat in one, or both.
package racing

import (
	"net/netip"
	"sync"

	"github.com/libp2p/go-libp2p/core/peer"

	"bullpen/app/hub"
	"bullpen/app/internal/events"
	"bullpen/app/store"
	"bullpen/app/web"
	"bullpen/net/lobby"
	"bullpen/net/race"
	"bullpen/net/wire"
)

// A Store keeps the race that a player organises, and their seat in one.
type Store interface {
	Organised() (store.Organised, error)
	OpenRace(store.Organised) error
	Classes() ([]store.Class, error)
	SaveRace(times store.RaceTimes, events []race.Event, results *store.Game) error
	CloseRace(results *store.Game) error
	Entered() (store.Entered, error)
	SaveEntered(seat *store.Entered, results *store.Game) error
}

// A WebPort serves a race to browsers.
type WebPort interface {
	Serve(kind web.Kind, game web.Game, listen netip.AddrPort) error
	Serves(web.Kind) bool
	// Addresses has the one that is shown first. It is nil while the port is closed.
	Addresses() []netip.Addr
}

// A Service is one player's races. It claims the player from the hub until the race ends. Its
// methods are safe to call from any goroutine, and return once their effect is on the disk.
type Service struct {
	hub   *hub.Hub
	store Store
	port  WebPort

	// switching orders the starting and stopping of the two sides, and is held over their disk and sockets.
	switching sync.Mutex

	mu         sync.Mutex
	organiser  *organiser // is set under switching too, as the entrant is
	organising *Organising
	entrant    *entrant
	entered    *Entered
	notices    events.Notices[race.Notice] // of the races that peers organise
	told       events.Told[race.Notice]
}

// A State is the service at one moment. It never changes.
type State struct {
	Organising *Organising // nil unless I have a race, or have not put its results away
	Entered    *Entered    // nil unless I have asked for a seat in one
	notices    events.Notices[race.Notice]
}

// RaceOf returns the race that a peer organises, or nil. That of one whom I have blocked is left out.
func (s State) RaceOf(p lobby.Peer) *race.Notice {
	return s.notices.Of(p)
}

// Racing reports whether I organise a race that has not ended, or have a seat in one.
func (s State) Racing() bool {
	return s.Organising != nil && s.Organising.Phase != race.Over || s.Seat() != nil
}

// Seat returns Entered while that race goes on for me, and otherwise nil.
func (s State) Seat() *Entered {
	if s.Entered == nil || s.Entered.Ended() {
		return nil
	}
	return s.Entered
}

// Stranded reports whether I have a seat whose organiser does not answer. Another race may take its place.
func (s State) Stranded() bool { return s.Seat() != nil && !s.Entered.Own && !s.Entered.Present }

// New adds the service to a hub. Unless it offers races, it takes part in none but those that it organises.
func New(h *hub.Hub, kept Store, port WebPort, offers bool) *Service {
	r := &Service{
		hub:   h,
		store: kept,
		port:  port,
		told:  events.Told[race.Notice]{},
	}
	service := hub.Service{
		Owns:        func(f wire.Frame) bool { return f.Race != nil },
		Came:        r.came,
		Spoke:       func(from peer.ID, f wire.Frame) error { return r.hear(from, *f.Race) },
		Went:        r.went,
		PeerChanged: r.peerChanged,
		Close:       r.close,
	}
	if offers {
		service.Feature = lobby.Races
		h.Register(hub.Service{Feature: lobby.Lessons})
	}
	h.Register(service)
	return r
}

// State returns the present one.
func (r *Service) State() State {
	r.mu.Lock()
	defer r.mu.Unlock()
	s := State{notices: r.notices}
	if r.organising != nil {
		s.Organising = new(*r.organising)
		if l := r.organiser.feeds.lessonNow(); l != nil && l.Round == s.Organising.Round {
			s.Organising.Lesson = l
		}
	}
	if r.entered != nil {
		s.Entered = new(*r.entered)
		s.Entered.Present = s.Entered.Present && r.reaches(s.Entered.Organiser.ID)
	}
	return s
}

// reaches reports whether a player is connected, or is myself.
func (r *Service) reaches(id peer.ID) bool {
	_, connected := r.hub.Peer(id)
	return connected || id == r.hub.Me()
}

// update makes a change under the lock, and publishes it.
func (r *Service) update(change func()) {
	r.mu.Lock()
	defer r.mu.Unlock()
	change()
	r.hub.Publish()
}

// sides returns mine, each of which may be nil.
func (r *Service) sides() (*organiser, *entrant) {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.organiser, r.entrant
}

// PutAway forgets a race that has ended, mine or another's. History keeps its results.
func (r *Service) PutAway() error {
	r.switching.Lock()
	defer r.switching.Unlock()
	if r.State().Racing() {
		return hub.ErrRacing
	}
	r.stopOrganiser()
	r.stopEntrant()
	return nil
}

// claim takes the player for a new race, and puts away one that has ended. The caller holds switching.
func (r *Service) claim() (release func(), err error) {
	release, err = r.hub.Claim(hub.Racing)
	if err == nil {
		r.stopOrganiser()
		r.stopEntrant()
	}
	return release, err
}

// close leaves a race that has not ended in the store.
func (r *Service) close() {
	r.switching.Lock()
	defer r.switching.Unlock()
	r.stopOrganiser()
	r.stopEntrant()
}
