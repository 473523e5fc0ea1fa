package play

import (
	"errors"

	"github.com/libp2p/go-libp2p/core/peer"

	"bullpen/net/lobby"
	"bullpen/net/race"
	"bullpen/net/wire"
)

// races returns my sides of a race, each of which may be nil.
func (a *Arena) races() (*organiser, *entrant) {
	a.mu.Lock()
	defer a.mu.Unlock()
	return a.organiser, a.entrant
}

// raceOf returns the race that a peer organises, unless I have blocked that peer.
func (c *contact) raceOf(p lobby.Peer) *race.Notice {
	if p.Blocked {
		return nil
	}
	return c.race
}

// showRace publishes my race, and tells the room if its notice has changed. The caller holds mu.
func (a *Arena) showRace(o *Organising) {
	before := a.organising
	a.organising = o
	if before == nil || before.Notice != o.Notice || before.Phase != o.Phase {
		for _, p := range a.room.Peers() {
			a.tellOfRace(p)
		}
	}
}

// tellOfRace brings a peer's notice of my race up to date. The caller holds mu.
func (a *Arena) tellOfRace(p lobby.Peer) {
	var notice race.Notice
	if o := a.organising; o != nil && o.Phase != race.Over && !p.Blocked {
		notice = o.Notice
	}
	c := a.contacts[p.ID]
	if notice == c.toldRace || !p.Features.Has(lobby.Races) {
		return
	}
	m := race.Message{ID: notice.ID, Notice: &notice}
	if notice == (race.Notice{}) {
		m = race.Message{ID: c.toldRace.ID, Closed: true}
	}
	c.toldRace = notice
	a.mesh.Send(p.ID, wire.Frame{Race: &m})
}

// sendRace sends a message to a peer, or to my own other side. The caller holds no lock.
func (a *Arena) sendRace(to peer.ID, m race.Message) {
	a.mu.Lock()
	me, links, o := a.me, a.mesh, a.organiser
	a.mu.Unlock()
	switch {
	case to != me:
		links.Send(to, wire.Frame{Race: &m})
	case !m.FromPlayer():
		a.logError("own race not followed", a.toEntrant(me, m))
	case o != nil: // the organiser's goroutine may be the sender, so nobody waits for it
		o.own.do(func() { _ = a.toOrganiser(me, m) }) // it refuses only peers
	default:
		a.sendRace(me, race.Message{ID: m.ID, Refusal: race.ErrOver})
	}
}

func (a handler) toRace(from peer.ID, m race.Message) error {
	switch {
	case m.Notice != nil, m.Closed:
		return a.do(func() error {
			a.contacts[from].race = nil
			if m.Notice != nil {
				if err := m.Notice.Validate(); err != nil {
					return err
				}
			}
			a.contacts[from].race = m.Notice
			return a.charge(from)
		})
	case m.FromPlayer():
		return a.toOrganiser(from, m)
	}
	return a.toEntrant(from, m)
}

// chargeRace counts a frame of a race that is not a guess, or not an answer to one.
func (a *Arena) chargeRace(from peer.ID) error {
	a.mu.Lock()
	defer a.mu.Unlock()
	if from == a.me {
		return nil
	}
	return handler{a}.charge(from)
}

// toOrganiser plays a player's message, and returns once it is saved.
func (a *Arena) toOrganiser(from peer.ID, m race.Message) error {
	a.mu.Lock()
	o, own, blocked, name := a.organiser, from == a.me, a.room.Blocks(from), a.name
	p, _ := a.room.Peer(from)
	a.mu.Unlock()
	if !own {
		name = p.Name
	}
	var refusal error
	switch e := (race.Event{Kind: race.Leaves, Key: peerKey(from)}); {
	case o != nil && o.id != m.ID:
		refusal = race.ErrOver
	case o == nil:
		// A stored race is about to be taken up, and saying otherwise would send its players away.
		if stored, err := a.config.Profile.Organised(); err != nil || stored.Opening.ID != m.ID {
			refusal = race.ErrOver
		}
	case m.Guess != nil:
		e.Kind, e.Guess = race.Guesses, *m.Guess
		if o.play(e) == nil {
			return nil
		}
	case m.Enter && !own && !p.Features.Has(lobby.Races):
		// It has overtaken the hello that names the player, who will ask again.
	case m.Enter && blocked:
		refusal = race.ErrLocked
	case m.Enter:
		e.Kind, e.On, e.Name, e.Alias = race.Joins, own, name, lobby.Name(o.texts.NewName(NewRandom()))
		if name == "" {
			e.Name = e.Alias
		}
		refusal = o.play(e)
	default:
		_ = o.play(e) // one who is not there has left
	}
	if why, refused := errors.AsType[race.Refusal](refusal); refused && !m.Leave {
		a.sendRace(from, race.Message{ID: m.ID, Refusal: why})
	}
	return a.chargeRace(from)
}

func (a *Arena) toEntrant(from peer.ID, m race.Message) error {
	if _, e := a.races(); e != nil && e.organiser == from && e.id == m.ID {
		return e.receive(m)
	}
	return a.chargeRace(from)
}
