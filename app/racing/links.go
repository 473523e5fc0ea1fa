package racing

import (
	"errors"

	"github.com/libp2p/go-libp2p/core/peer"

	"bullpen/app/hub"
	"bullpen/app/internal/events"
	"bullpen/net/lobby"
	"bullpen/net/race"
	"bullpen/net/seats"
	"bullpen/net/wire"
)

func (r *Service) came(p hub.Peer) {
	r.forgetLink(p.ID)
	if _, e := r.sides(); e != nil && e.organiser == p.ID {
		e.reconnect(p.Route)
	}
}

func (r *Service) went(id peer.ID) {
	r.forgetLink(id)
	if o, _ := r.sides(); o != nil {
		o.recount()
	}
}

func (r *Service) forgetLink(id peer.ID) {
	r.update(func() {
		r.notices = r.notices.With(id, race.Notice{})
		delete(r.told, id)
	})
}

func (r *Service) peerChanged(id peer.ID) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if p, connected := r.hub.Peer(id); connected {
		r.notify(p)
	}
}

// show publishes my race, and tells the room if its notice has changed. The caller holds mu.
func (r *Service) show(o *Organising) {
	before := r.organising
	r.organising = o
	if before == nil || before.Notice != o.Notice || before.Phase != o.Phase {
		for _, p := range r.hub.Peers() {
			r.notify(p)
		}
	}
}

// notify brings a peer's notice of my race up to date. The caller holds mu.
func (r *Service) notify(p hub.Peer) {
	var notice race.Notice
	o := r.organising
	// Three digits would make a program that knows no lessons drop the link.
	if o != nil && o.Phase != race.Over && (!o.Terms.Short() || p.Features.Has(lobby.Lessons)) {
		notice = o.Notice
	}
	notice, told, news := r.told.Update(p.Peer, lobby.Races, notice)
	if !news {
		return
	}
	m := race.Message{ID: notice.ID, Notice: &notice}
	if notice == (race.Notice{}) {
		m = race.Message{ID: told.ID, Closed: true}
	}
	r.hub.Send(p.ID, wire.Frame{Race: &m})
}

// send sends a message to a peer, or to my own other side. The caller holds no lock.
func (r *Service) send(to peer.ID, m race.Message) {
	o, _ := r.sides()
	switch me := r.hub.Me(); {
	case to != me:
		r.hub.Send(to, wire.Frame{Race: &m})
	case !m.FromPlayer():
		r.hub.Warn("own race not followed", r.toEntrant(me, m))
	case o != nil: // the organiser's goroutine may be the sender, so nobody waits for it
		o.own.Do(func() { _ = r.toOrganiser(me, m) }) // only a peer is charged
	default:
		r.send(me, race.Message{ID: m.ID, Refusal: seats.ErrOver})
	}
}

// hear takes a peer's message. Any but a guess, or an answer to one, is costly.
func (r *Service) hear(from peer.ID, m race.Message) error {
	switch {
	case m.Notice != nil:
		if err := m.Notice.Validate(); err != nil {
			return err
		}
		r.update(func() { r.notices = r.notices.With(from, *m.Notice) })
	case m.Closed:
		r.update(func() { r.notices = r.notices.With(from, race.Notice{}) })
	case m.FromPlayer():
		return r.toOrganiser(from, m)
	default:
		return r.toEntrant(from, m)
	}
	return r.hub.Charge(from)
}

// toOrganiser plays a player's message, and returns once it is saved.
func (r *Service) toOrganiser(from peer.ID, m race.Message) error {
	var refusal error
	switch o, _ := r.sides(); {
	case o != nil && o.id != m.ID:
		refusal = seats.ErrOver
	case o == nil:
		// A stored race is about to be taken up, and saying otherwise would send its players away.
		if stored, err := r.store.Organised(); err != nil || stored.Opening.ID != m.ID {
			refusal = seats.ErrOver
		}
	case m.Guess != nil:
		if o.play(race.Event{Kind: race.Guesses, Key: seats.KeyOf(from), Guess: *m.Guess}) == nil {
			return nil
		}
	case m.Enter:
		refusal = r.seat(o, from)
	default:
		_ = o.play(race.Event{Kind: seats.Leaves, Key: seats.KeyOf(from)}) // one who is not there has left
	}
	if why, refused := errors.AsType[seats.Refusal](refusal); refused && !m.Leave {
		r.send(from, race.Message{ID: m.ID, Refusal: why})
	}
	return r.hub.Charge(from)
}

// seat lets a peer into my race, or myself.
func (r *Service) seat(o *organiser, id peer.ID) error {
	join, ok := events.Joining(r.hub, id, lobby.Races, o.venue.Texts)
	if !ok {
		return nil
	}
	if p, _ := r.hub.Peer(id); p.Blocked {
		return seats.ErrLocked
	}
	return o.play(race.Seating(join))
}

func (r *Service) toEntrant(from peer.ID, m race.Message) error {
	if _, e := r.sides(); e != nil && e.organiser == from && e.id == m.ID {
		return e.receive(m)
	}
	return r.hub.Charge(from)
}
