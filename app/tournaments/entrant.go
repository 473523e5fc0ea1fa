package tournaments

import (
	"errors"
	"slices"
	"sync"

	"github.com/libp2p/go-libp2p/core/peer"

	"bullpen/app/duels"
	"bullpen/app/hub"
	"bullpen/app/internal/events"
	"bullpen/app/internal/serial"
	"bullpen/app/store"
	"bullpen/net/duel"
	"bullpen/net/lobby"
	"bullpen/net/seats"
	"bullpen/net/tournament"
	"bullpen/net/wire"
)

// A SeatStore keeps a player's seat from one run to the next.
type SeatStore interface {
	Enlisted() (store.Enlisted, error)
	SaveEnlisted(seat *store.Enlisted, results *store.Game) error
}

// EntrantConfig is what an Entrant needs.
type EntrantConfig struct {
	Duels *duels.Service
	Duel  func(store.GameID) (store.Duel, error) // reads one of those
	// Store is nil for a phone's guest, which enters anew whenever it runs, even in mid-duel.
	Store SeatStore
	// Onlooker keeps the feature out of my hello.
	Onlooker bool
}

// An Entrant is one player's seat in a tournament, and the tournaments that they could enter. It claims the player
// from the hub while it has a seat. Its methods are safe to call from any goroutine.
type Entrant struct {
	hub    *hub.Hub
	config EntrantConfig
	own    *Service // of the tournaments that I organise; a guest has none
	// chores is what may wait for the disk or changes the room, in order.
	chores serial.Queue

	mu      sync.Mutex
	seat    *seat // nil until I enter one, and once I have left it
	notices events.Notices[tournament.Notice]
	recent  []duels.Progress // the last step of each of my last few duels
	closed  bool
}

// NewEntrant adds one to a hub, and subscribes it to that hub's duels.
func NewEntrant(h *hub.Hub, c EntrantConfig) *Entrant {
	e := &Entrant{hub: h, config: c}
	service := hub.Service{
		Owns:  func(f wire.Frame) bool { return f.Tournament != nil && !f.Tournament.FromPlayer() },
		Came:  func(p hub.Peer) { e.relink(p.ID, &p) },
		Spoke: func(from peer.ID, f wire.Frame) error { return e.hear(from, *f.Tournament) },
		Went:  func(id peer.ID) { e.relink(id, nil) },
		Close: e.close,
	}
	if !c.Onlooker {
		service.Feature = lobby.Tournaments
	}
	h.Register(service)
	c.Duels.Subscribe(e.duelStepped)
	return e
}

// State returns the present one.
func (e *Entrant) State() State {
	e.mu.Lock()
	defer e.mu.Unlock()
	s := State{notices: e.notices}
	if e.seat != nil {
		s.Entered = new(e.seat.Entered)
	}
	return s
}

// change makes one under the lock, and publishes it.
func (e *Entrant) change(change func()) {
	e.mu.Lock()
	defer e.mu.Unlock()
	change()
	e.hub.Publish()
}

// note keeps a peer's notice, or with the zero one forgets it. The caller holds mu.
func (e *Entrant) note(from peer.ID, n tournament.Notice) {
	if e.notices[from] != n {
		e.notices = e.notices.With(from, n)
		e.hub.Publish()
	}
}

// Enter asks for a seat in the tournament of a player who is here, or in my own. The seat, or the refusal, shows in
// a later State. It returns once the request is on the disk.
func (e *Entrant) Enter(organiser peer.ID) error {
	e.chores.Flush() // the last seat may have yet to give back its claim
	p, _ := e.hub.Peer(organiser)
	n := e.State().TournamentOf(p.Peer)
	if organiser == e.hub.Me() && e.own.Organising().Open() {
		n = new(e.own.Organising().notice())
	}
	if n == nil {
		return seats.ErrOver
	}
	return e.enter(organiser, *n)
}

func (e *Entrant) enter(organiser peer.ID, n tournament.Notice) error {
	before := e.State().Entered
	switch {
	case before.Seated() && before.Notice.ID == n.ID:
		return nil
	case before.Stranded():
		e.hub.Warn("old seat not given up", e.Leave())
	}
	p, _ := e.hub.Peer(organiser)
	record := store.Enlisted{
		Notice: n, Organiser: store.Opponent{ID: organiser, Name: p.Name}, Addr: p.Route.Addr,
		Started: e.hub.Clock.Now().Wall,
	}
	release, err := e.claim(organiser)
	if err == nil {
		err = e.save(&record, nil)
	}
	if err != nil {
		release()
		return err
	}
	e.sit(record, release)
	return nil
}

// claim takes the player for a seat.
func (e *Entrant) claim(organiser peer.ID) (release func(), err error) {
	switch {
	case organiser == e.hub.Me(): // the tournament itself has them
		return func() {}, nil
	case e.config.Store == nil || e.inItsDuel():
		return e.hub.Reclaim(hub.Competing), nil
	}
	if release, err = e.hub.Claim(hub.Competing); release == nil {
		release = func() {}
	}
	return release, err
}

// inItsDuel reports whether I am still playing a duel of my last tournament.
func (e *Entrant) inItsDuel() bool {
	e.mu.Lock()
	defer e.mu.Unlock()
	isOn := func(p duels.Progress) bool { return !p.Over && e.seat.Has(p.Pact) }
	return e.seat != nil && slices.ContainsFunc(e.recent, isOn)
}

// Resume takes up the store's seat, or gives up one that has lain for long. Call it once my own tournament, if I have
// one, has been resumed.
func (e *Entrant) Resume() error {
	record, err := e.config.Store.Enlisted()
	switch mine := record.Organiser.ID == e.hub.Me(); {
	case errors.Is(err, store.ErrNoGame) || e.State().Entered.Seated():
		return nil
	case err != nil:
		return err
	case mine && e.own.Organising().notice().ID != record.Notice.ID, !mine && events.Abandoned(e.hub, record.Touched):
		return e.save(nil, nil)
	case mine:
		e.sit(record, func() {})
	default:
		e.sit(record, e.hub.Reclaim(hub.Competing))
	}
	return nil
}

func (e *Entrant) save(record *store.Enlisted, results *store.Game) error {
	if e.config.Store == nil {
		return nil
	}
	if record != nil {
		record.Touched = e.hub.Clock.Now().Wall
	}
	return e.config.Store.SaveEnlisted(record, results)
}

// sit takes a seat in place of any other, and asks for it.
func (e *Entrant) sit(record store.Enlisted, release func()) {
	s := &seat{entrant: e, record: record, release: release, stopTimer: func() {}}
	s.Entered = Entered{Notice: record.Notice, Organiser: record.Organiser, Own: record.Organiser.ID == e.hub.Me()}
	e.change(func() {
		if e.seat != nil {
			e.seat.vacate()
		}
		e.seat = s
	})
	s.ask()
}

// Leave gives up my seat, or puts away a tournament that has ended. My points stay, and I may enter again. It is
// refused in mid-duel.
func (e *Entrant) Leave() error {
	if e.State().Entered.Seated() && e.hub.Claimed() == hub.Dueling {
		return lobby.ErrBusy
	}
	var seated bool
	e.change(func() {
		if seated = e.seat != nil && e.seat.Seated(); seated {
			e.seat.send(tournament.Message{Leave: true})
		}
		if e.seat != nil {
			e.seat.vacate()
		}
		e.seat = nil
	})
	e.chores.Flush()
	if !seated {
		return nil
	}
	return e.save(nil, nil)
}

// atSeat makes a move of a player who has a seat.
func (e *Entrant) atSeat(move func(*seat) error) (err error) {
	e.change(func() {
		if err = seats.ErrNoSeat; e.seat != nil && e.seat.Seated() {
			err = move(e.seat)
		}
	})
	return err
}

// Ready says that I wait for the duel that the player saw. It begins once my opponent has said the same.
func (e *Entrant) Ready(slot tournament.Slot) error {
	if e.hub.Claimed() == hub.Dueling {
		return lobby.ErrBusy
	}
	return e.atSeat(func(s *seat) error {
		if s.Match == nil || s.Match.Slot != slot {
			return seats.ErrNotNow
		}
		s.ready = slot
		s.send(tournament.Message{Ready: &slot})
		s.follow()
		return nil
	})
}

// SitOut asks not to be paired from the next round on, or to be paired again.
func (e *Entrant) SitOut(out bool) error {
	return e.atSeat(func(s *seat) error {
		if !s.Present {
			return lobby.ErrNoAnswer
		}
		s.send(tournament.Message{Out: &out})
		return nil
	})
}

// Anew asks for a seat of my own, in place of a namesake's.
func (e *Entrant) Anew() error {
	return e.atSeat(func(s *seat) error {
		s.anew = true
		s.send(tournament.Message{Leave: true})
		s.enter()
		return nil
	})
}

// relink says that a peer has a new link, or with nil none.
func (e *Entrant) relink(id peer.ID, p *hub.Peer) {
	e.mu.Lock()
	defer e.mu.Unlock()
	e.note(id, tournament.Notice{})
	if s := e.seat; s != nil && s.Organiser.ID == id {
		s.Present, s.shown = false, duel.Cursor{}
		if p != nil && s.Seated() {
			s.record.Addr = p.Route.Addr
			s.enter()
		}
		e.hub.Publish()
	}
}

// hear takes an organiser's message. An error means that it broke the protocol.
func (e *Entrant) hear(from peer.ID, m tournament.Message) error {
	e.mu.Lock()
	defer e.mu.Unlock()
	s := e.seat
	mine := s != nil && s.Organiser.ID == from && s.Notice.ID == m.ID
	switch {
	case m.Notice != nil:
		if err := m.Notice.Check(); err != nil {
			return err
		}
		e.note(from, *m.Notice)
		if s != nil && e.config.Store != nil && s.waitsFor(from, *m.Notice) { // a guest comes along by itself
			e.chores.Try(s.enterAgain)
		}
	case m.Closed:
		e.note(from, tournament.Notice{})
	case mine:
		defer e.hub.Publish()
		return s.receive(m)
	}
	return e.hub.Charge(from)
}

// duelStepped keeps a duel's last step, and shows it to the organiser if it is the tournament's.
func (e *Entrant) duelStepped(p duels.Progress) {
	const kept = 4
	e.mu.Lock()
	defer e.mu.Unlock()
	if p.Trouble != nil {
		return // an event that is not on the disk could be lost, and another signed in its place
	}
	e.recent = append(slices.DeleteFunc(e.recent, func(other duels.Progress) bool { return other.ID == p.ID }), p)
	e.recent = slices.Delete(e.recent, 0, max(0, len(e.recent)-kept))
	if e.seat != nil {
		e.seat.show(p.Record.Saved.Receipt)
	}
}

func (e *Entrant) close() {
	e.mu.Lock()
	e.closed = true
	if e.seat != nil {
		e.seat.stopTimer()
	}
	e.mu.Unlock()
	e.chores.Close()
}
