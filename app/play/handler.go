package play

import (
	"errors"
	"maps"
	"slices"
	"sync"

	"github.com/libp2p/go-libp2p/core/peer"
	"golang.org/x/time/rate"

	"bullpen/app/store"
	"bullpen/net/duel"
	"bullpen/net/lobby"
	"bullpen/net/mesh"
	"bullpen/net/race"
	"bullpen/net/wire"
)

const (
	// A costly frame costs more than its size: a new name, offer or challenge, which is drawn;
	// a word on an old duel, which is read from the disk; a request to watch or to race; or what I did not ask for.
	costlyPerSecond, costlyBurst = 20, 500
	// maxSettled is how many old duels are brought up at one meeting.
	maxSettled = 20
)

var errCostly = errors.New("too many costly frames")

// A contact is a connected peer. The arena's lock guards its fields.
type contact struct {
	costly, cards *rate.Limiter
	score         store.Score
	scoring       sync.Mutex // keeps an older reading of the score from landing on a newer

	// These are of its present link, whose own goroutine may read the route without the lock.
	route                  mesh.Route
	machine                mesh.Machine
	trade                  *trade
	audience, toldAudience int          // how many watch it, and how many I have said watch me
	race                   *race.Notice // the one that it organises
	toldRace               race.Notice  // mine, as I last told it
}

func (a *Arena) contact(id peer.ID) *contact {
	a.mu.Lock()
	defer a.mu.Unlock()
	return a.contacts[id]
}

// rescore reads my record against a peer from the profile, if that peer is here.
func (a *Arena) rescore(id peer.ID) {
	c := a.contact(id)
	if c == nil {
		return
	}
	c.scoring.Lock()
	defer c.scoring.Unlock()
	score, err := a.config.Profile.Score(id)
	a.logError("score not read", err)
	a.update(func() { c.score = score })
}

func (a *Arena) rescoreAll() {
	a.mu.Lock()
	ids := slices.Collect(maps.Keys(a.contacts))
	a.mu.Unlock()
	for _, id := range ids {
		a.rescore(id)
	}
}

// handler is the Arena as the mesh calls it, on each peer's own goroutine.
type handler struct{ *Arena }

func (a handler) Connected(id peer.ID, route mesh.Route) {
	a.update(func() {
		if a.contacts[id] == nil {
			a.contacts[id] = &contact{costly: rate.NewLimiter(costlyPerSecond, costlyBurst), cards: rate.NewLimiter(cardsPerSecond, cardBurst)}
		}
		c := a.contacts[id]
		c.route, c.trade, c.audience, c.toldAudience = route, &trade{}, 0, 0
		c.race, c.toldRace = nil, race.Notice{}
		if l := a.mesh.Link(id); l != nil {
			c.machine = l.Machine
		}
		a.forgetWatching(id)
		if route.Way == "" {
			a.room.Locate(id, lobby.Machine(c.machine))
			a.room.Connected(id)
		} else {
			a.room.ConnectedOutside(id)
			a.tellOfMapping()
		}
	})
	if _, e := a.races(); e != nil && e.organiser == id {
		e.reconnect(route)
	}
	a.rescore(id)
	var playing store.GameID
	a.background("duel not taken up", func(s *session) error {
		if s.opponent != id {
			return nil
		}
		playing = store.GameID(s.id.String())
		return s.reconnect(route)
	})
	a.logError("old duels not settled", a.settleWith(id, playing))
}

// settleWith brings up the duels that I have not settled with a peer, but for the one being played.
func (a handler) settleWith(id peer.ID, playing store.GameID) error {
	open, err := a.config.duelStore().OpenDuels()
	open = slices.DeleteFunc(open, func(d store.OpenDuel) bool {
		return d.Opponent != id || d.ID == playing || !d.Over && !a.config.Duels()
	})
	for _, d := range open[:min(len(open), maxSettled)] {
		err = errors.Join(err, a.inStoredDuel(d.ID, func(s *session, _ progress) error { return s.play(duel.Hail{}) }))
	}
	return err
}

func (a handler) Gone(id peer.ID) {
	a.update(func() {
		delete(a.contacts, id)
		a.forgetWatching(id)
		a.loseWitness(id)
		a.room.Gone(id)
		if a.organiser != nil {
			a.organiser.recount()
		}
	})
}

// forgetWatching ends the watching over a link, both ways. A watcher asks again on the next. The caller holds mu.
func (a handler) forgetWatching(id peer.ID) {
	delete(a.gallery.viewers, id)
	if a.seat != nil {
		delete(a.seat.sources, id)
	}
}

func (a handler) Received(from peer.ID, f wire.Frame) (err error) {
	c := a.contact(from)
	if c == nil {
		return nil // its link came after the arena had closed
	}
	switch {
	case f.Duel != nil:
		err = a.toDuel(from, f.Duel.Duel, *f.Duel)
	case f.Unknown != nil:
		err = a.toDuel(from, *f.Unknown, duel.Unknown{})
	case f.Mapped.IsValid():
		err = a.toLine(from, f.Mapped)
	case c.route.Way != "": // a peer from outside has no part in all that follows but the last
		err = a.toRoom(from, f.Message)
	case f.Piece != nil:
		err = a.toSeat(from, *f.Piece)
	case f.Watch != nil, f.Full, f.Audience != nil:
		err = a.toGallery(from, f)
	case f.Card != nil:
		err = a.toCards(from, *f.Card)
	case f.Deal != nil:
		err = a.toDeal(from, *f.Deal)
	case f.Hand != nil:
		err = a.toHand(from, *f.Hand)
	case f.Race != nil:
		err = a.toRace(from, *f.Race)
	default:
		err = a.toRoom(from, f.Message)
	}
	if errors.Is(err, ErrClosed) {
		return nil // that is no fault of the peer's
	}
	return err
}

// charge counts a costly frame against a peer. The caller holds mu.
func (a handler) charge(from peer.ID) error {
	if !a.contacts[from].costly.Allow() {
		return errCostly
	}
	return nil
}

func (a handler) toRoom(from peer.ID, m lobby.Message) error {
	return a.do(func() error {
		if m.Hello != nil || m.Challenge != nil || m.Say != "" || m.Accept != nil && a.room.Asking() {
			if err := a.charge(from); err != nil {
				return err
			}
		}
		err := a.room.Receive(from, m)
		if errors.Is(err, lobby.ErrTaken) {
			a.refusal, err = err, nil
		}
		if err == nil && m.Hello != nil {
			p, _ := a.room.Peer(from)
			a.meet(p)
			a.askToWatch(p)
			a.tellOfRace(p)
		}
		return err
	})
}

func (a handler) toGallery(from peer.ID, f wire.Frame) error {
	return a.do(func() error {
		if err := a.charge(from); err != nil {
			return err
		}
		switch src := a.seat.source(from); {
		case f.Watch != nil:
			a.watchedBy(from, *f.Watch)
		case f.Audience != nil:
			a.contacts[from].audience = max(0, min(*f.Audience, maxViewers))
		case src != nil:
			a.refusedSeat(from, src)
		}
		return nil
	})
}

// toDuel plays a peer's word on a duel. Nobody but its opponent can touch one.
func (a handler) toDuel(from peer.ID, id duel.Hash, in duel.Input) error {
	playing, err := a.admitWord(from, id)
	if err != nil {
		return err
	}
	_, disowns := in.(duel.Unknown)
	return a.inDuel(id, func(s *session) error {
		p, err := s.load()
		switch {
		case err == nil && s.opponent == from && !a.config.Duels() && !p.view.Over:
			// Nobody is here to move. To the duel I am as missing as if nothing ran.
		case err == nil && s.opponent == from:
			if disowns && p.record.Settled && !playing {
				return nil
			}
			return s.play(in)
		case errors.As(err, new(*store.Error)) && !errors.Is(err, store.ErrNoGame):
			// It may well be there. Saying otherwise would end it for good.
			a.logError("duel not read", err)
		case !disowns:
			a.deny(from, id)
		}
		return nil
	})
}

// admitWord reports whether a duel is the one that I am playing with a peer, and charges for any other.
func (a handler) admitWord(from peer.ID, id duel.Hash) (playing bool, err error) {
	a.mu.Lock()
	defer a.mu.Unlock()
	if a.closed {
		return false, ErrClosed
	}
	if s := a.table(); s != nil && s.id == id && s.opponent == from {
		return true, nil
	}
	return false, a.charge(from)
}

// deny says that I have no record of a duel, unless its Admit may be on the way.
func (a handler) deny(to peer.ID, id duel.Hash) {
	a.mu.Lock()
	defer a.mu.Unlock()
	if !a.room.Awaits(to) {
		a.mesh.Send(to, wire.Frame{Unknown: &id})
	}
}
