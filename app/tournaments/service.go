// Package tournaments runs a player's side of a tournament: organising one, having a seat in one, or both. Each
// player is a peer, a phone's guest too, and their duels are the ordinary ones.
package tournaments

import (
	"errors"
	"net/netip"
	"slices"
	"sync"

	"github.com/libp2p/go-libp2p/core/peer"

	"bullpen/app/hub"
	"bullpen/app/internal/events"
	"bullpen/app/internal/fresh"
	"bullpen/app/store"
	"bullpen/app/text"
	"bullpen/net/duel"
	"bullpen/net/lobby"
	"bullpen/net/seats"
	"bullpen/net/tournament"
	"bullpen/net/wire"
)

// A Store keeps the tournaments that a player organises.
type Store interface {
	Hosted() ([]store.Hosted, error)
	Journal(duel.Hash) ([]tournament.Event, error)
	SaveHosted(h store.Hosted, events []tournament.Event, results *store.Game) error
	CloseHosted(id duel.Hash, results *store.Game) error
	Game(store.GameID) (store.Game, error)
	Season(title lobby.Name) ([]tournament.Results, error)
}

// Config is what a Service needs.
type Config struct {
	Store Store
	// Seat is the player's own, for an organiser who plays too.
	Seat *Entrant
	// Phone returns where one of the player's guests has its browser, if a peer is one.
	Phone func(peer.ID) (netip.Prefix, bool)
}

// A Venue is where a tournament is held.
type Venue struct {
	// Texts make up names for those whose own are yet to be passed.
	Texts *text.Catalog
	// Hosted says that someone is at the controls, to pass names and give seats back.
	Hosted bool
}

// A Service is the tournaments that one player organises. It claims the player from the hub while one is open. Its
// methods are safe to call from any goroutine, and return once their effect is on the disk.
type Service struct {
	hub    *hub.Hub
	config Config

	// switching orders the opening and closing of tournaments, and is held over the disk.
	switching sync.Mutex

	mu         sync.Mutex
	organiser  *organiser // is set under switching too
	organising *Organising
	told       events.Told[tournament.Notice]
}

// New adds the service to a hub.
func New(h *hub.Hub, c Config) *Service {
	s := &Service{hub: h, config: c, told: events.Told[tournament.Notice]{}}
	c.Seat.own = s
	h.Register(hub.Service{
		Owns:        func(f wire.Frame) bool { return f.Tournament != nil && f.Tournament.FromPlayer() },
		Came:        func(p hub.Peer) { s.forgetLink(p.ID) },
		Spoke:       func(from peer.ID, f wire.Frame) error { return s.hear(from, *f.Tournament) },
		Went:        s.forgetLink,
		PeerChanged: s.peerChanged,
		Close:       s.close,
	})
	return s
}

// Organising returns the tournament that I organise, or nil. One that has ended or stopped stays until it is put away.
func (s *Service) Organising() *Organising {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.organising
}

// Plan returns that of my tournament, or the zero one if none is open.
func (s *Service) Plan() tournament.Plan { return s.Organising().notice().Plan }

func (s *Service) current() *organiser {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.organiser
}

// Open opens a new tournament to the lobby, and to my guests.
func (s *Service) Open(plan tournament.Plan, v Venue) error {
	if err := plan.Validate(); err != nil {
		return err
	}
	s.switching.Lock()
	defer s.switching.Unlock()
	release, err := s.hub.Claim(hub.Competing)
	if err != nil {
		return err
	}
	s.hub.Warn("unplayed tournament not dropped", s.dropUnplayed())
	record := store.Hosted{Opening: tournament.Opening{ID: fresh.Hash(), Plan: plan}, Started: s.hub.Clock.Now().Wall}
	return s.start(record, v, release)
}

// dropUnplayed forgets the tournaments that were left before their first round, lest a later start take one up.
func (s *Service) dropUnplayed() error {
	all, err := s.Unfinished()
	for _, h := range all {
		if h.Round == 0 && !h.Stopped {
			err = errors.Join(err, s.config.Store.CloseHosted(h.Opening.ID, nil))
		}
	}
	return err
}

// Unfinished lists my tournaments that can go on, the last first. It reads the disk.
func (s *Service) Unfinished() ([]store.Hosted, error) { return s.config.Store.Hosted() }

// GoOn opens one of those again. Its players get their seats back as they come.
func (s *Service) GoOn(id duel.Hash, v Venue) error {
	s.switching.Lock()
	defer s.switching.Unlock()
	all, err := s.Unfinished()
	i := slices.IndexFunc(all, func(h store.Hosted) bool { return h.Opening.ID == id })
	if err != nil || i < 0 {
		return errors.Join(err, seats.ErrOver)
	}
	release, err := s.hub.Claim(hub.Competing)
	if err != nil {
		return err
	}
	return s.start(all[i], v, release)
}

// Resume takes up the tournament that was open when the program last stopped, unless it has lain for long.
func (s *Service) Resume(v Venue) error {
	s.switching.Lock()
	defer s.switching.Unlock()
	all, err := s.Unfinished()
	if err != nil || len(all) == 0 || s.Organising().Open() ||
		all[0].Stopped || events.Abandoned(s.hub, all[0].Touched) {
		return err
	}
	return s.start(all[0], v, s.hub.Reclaim(hub.Competing))
}

// start runs a tournament in place of one that has ended. The caller holds switching, and the claim.
func (s *Service) start(record store.Hosted, v Venue, release func()) error {
	s.stop()
	o, err := s.newOrganiser(record, v, release)
	if err == nil {
		s.update(func() { s.organiser = o })
		err = o.flush()
	}
	if err != nil {
		s.stop()
		release()
		return err
	}
	s.hub.Log.Info("tournament opened", "id", o.id, "round", record.Round)
	return nil
}

// stop leaves a tournament that has not ended in the store. The caller holds switching.
func (s *Service) stop() {
	if o := s.current(); o != nil {
		o.close()
		s.update(func() { s.organiser, s.organising = nil, nil })
	}
}

func (s *Service) close() {
	s.switching.Lock()
	defer s.switching.Unlock()
	s.stop()
}

// PutAway forgets my tournament, once it has ended or stopped. History keeps its results.
func (s *Service) PutAway() error {
	s.switching.Lock()
	defer s.switching.Unlock()
	if s.Organising().Open() {
		return hub.ErrCompeting
	}
	s.stop()
	return nil
}

// Order gives my tournament some of the organiser's orders. It returns the first refusal.
func (s *Service) Order(orders ...tournament.Event) error {
	o := s.current()
	if o == nil {
		return seats.ErrOver
	}
	return o.order(orders)
}

// update makes a change under the lock, and publishes it.
func (s *Service) update(change func()) {
	s.mu.Lock()
	defer s.mu.Unlock()
	change()
	s.hub.Publish()
}

// show publishes my tournament, and tells the room if its notice has changed.
func (s *Service) show(o *Organising) {
	s.update(func() {
		before := s.organising
		if s.organising = o; before.notice() != o.notice() {
			for _, p := range s.hub.Peers() {
				s.notify(p)
			}
		}
	})
}

// notify brings a peer's notice of my tournament up to date. The caller holds mu.
func (s *Service) notify(p hub.Peer) {
	notice, told, news := s.told.Update(p.Peer, lobby.Tournaments, s.organising.notice())
	if !news {
		return
	}
	m := tournament.Message{ID: notice.ID, Notice: &notice}
	if notice == (tournament.Notice{}) {
		m = tournament.Message{ID: told.ID, Closed: true}
	}
	s.hub.Send(p.ID, wire.Frame{Tournament: &m})
}

// send sends a message to a player, who may be myself.
func (s *Service) send(to peer.ID, m tournament.Message) {
	if to == s.hub.Me() {
		s.hub.Warn("own tournament not followed", s.config.Seat.hear(to, m))
	} else {
		s.hub.Send(to, wire.Frame{Tournament: &m})
	}
}

func (s *Service) forgetLink(id peer.ID) {
	s.mu.Lock()
	delete(s.told, id)
	o := s.organiser
	s.mu.Unlock()
	if o != nil {
		o.forget(id)
	}
}

func (s *Service) peerChanged(id peer.ID) {
	s.mu.Lock()
	p, connected := s.hub.Peer(id)
	if connected {
		s.notify(p)
	}
	o := s.organiser
	s.mu.Unlock()
	if o != nil && connected {
		o.followName(p)
	}
}

// hear takes a player's message. Any is costly but a piece that goes on with a duel.
func (s *Service) hear(from peer.ID, m tournament.Message) error {
	if m.Piece == nil || m.Piece.Pact != nil {
		if err := s.hub.Charge(from); err != nil {
			return err
		}
	}
	if o := s.current(); o != nil && o.id == m.ID {
		return o.hear(from, m)
	}
	if m.Enter != nil && from != s.hub.Me() {
		s.answerLate(from, m.ID)
	}
	return nil
}

// answerLate answers a player who asks after a tournament that is not running. One who has missed its end gets the
// table, under the names that they would have seen then.
func (s *Service) answerLate(to peer.ID, id duel.Hash) {
	all, err := s.Unfinished()
	aboutToResume := func(h store.Hosted) bool {
		return h.Opening.ID == id && !h.Stopped && !events.Abandoned(s.hub, h.Touched)
	}
	if err != nil || slices.ContainsFunc(all, aboutToResume) {
		return // saying otherwise would send its players away
	}
	if g, err := s.config.Store.Game(store.TournamentID(id)); err == nil && g.Tournament.Number(to) != 0 {
		s.sendSheets(to, id, g.Tournament.Public().Sheets())
		return
	}
	s.send(to, tournament.Message{ID: id, Refusal: seats.ErrOver})
}

func (s *Service) sendSheets(to peer.ID, id duel.Hash, sheets []tournament.Sheet) {
	for i := range sheets {
		s.send(to, tournament.Message{ID: id, Sheet: &sheets[i]})
	}
}
