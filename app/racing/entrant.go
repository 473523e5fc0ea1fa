package racing

import (
	"reflect"
	"sync"
	"time"

	"github.com/libp2p/go-libp2p/core/peer"

	"bullpen/app/internal/events"
	"bullpen/app/store"
	"bullpen/board/notepad"
	"bullpen/net/duel"
	"bullpen/net/mesh"
	"bullpen/net/race"
	"bullpen/net/seats"
)

// Entered is my seat in a race.
type Entered struct {
	race.Entry
	Organiser store.Opponent
	Own       bool // I am the organiser too
	Present   bool // the organiser has answered on the link that we have now
	Notes     notepad.Pad
	At        duel.Instant  // when Left was true
	Refusal   seats.Refusal // why I have no seat after all
	Started   time.Time
}

// Ended reports whether nothing more will come of the race.
func (e Entered) Ended() bool { return e.Phase == race.Over || e.Refusal != "" }

// Record returns the race as History has it.
func (e Entered) Record() store.Game { return store.RaceGame(e.ID, e.Started, e.Results()) }

// LeftAt returns the round's time at a later moment.
func (e Entered) LeftAt(now duel.Instant) time.Duration {
	if e.Phase != race.Running {
		return e.Left.Duration()
	}
	return e.Left.Less(now.Up - e.At.Up).Duration()
}

// CountdownAt returns how long it is until a round starts, at a later moment.
func (e Entered) CountdownAt(now duel.Instant) time.Duration {
	return e.Countdown.Less(now.Up - e.At.Up).Duration()
}

// An entrant is my seat in a race, as it runs. It saves before it sends.
type entrant struct {
	service   *Service
	id        duel.Hash
	organiser peer.ID
	own       bool
	release   func() // of its claim on the player

	mu        sync.Mutex // is taken before the service's
	record    store.Entered
	at        duel.Instant
	answered  bool
	refusal   seats.Refusal
	stopped   bool
	stopTimer func()
}

func (r *Service) newEntrant(record store.Entered) *entrant {
	return &entrant{
		service:   r,
		id:        record.Entry.ID,
		organiser: record.Organiser.ID,
		own:       record.Organiser.ID == r.hub.Me(),
		record:    record,
		at:        r.hub.Clock.Now(),
		stopTimer: func() {},
	}
}

// start shows the seat, and asks for it. The caller holds the service's switching.
func (e *entrant) start(release func()) {
	r, shown := e.service, e.shown()
	e.release = release
	r.update(func() { r.entrant, r.entered = e, shown })
	e.ask()
}

func (e *entrant) stop() {
	e.mu.Lock()
	e.stopped = true
	e.stopTimer()
	e.mu.Unlock()
	e.release()
}

func (e *entrant) shown() *Entered {
	return &Entered{
		Entry:     e.record.Entry,
		Organiser: e.record.Organiser,
		Own:       e.own,
		Present:   e.answered,
		Notes:     e.record.Notes,
		At:        e.at,
		Refusal:   e.refusal,
		Started:   e.record.Started,
	}
}

func (e *entrant) ended() bool { return e.shown().Ended() }

// change runs f under the lock and publishes, and then sends what f returns.
func (e *entrant) change(f func() (*race.Message, error)) error {
	e.mu.Lock()
	if e.stopped {
		e.mu.Unlock()
		return nil
	}
	m, err := f()
	shown := e.shown()
	if shown.Ended() {
		e.release()
	}
	e.service.update(func() { e.service.entered = shown })
	e.mu.Unlock()
	if m != nil {
		e.service.send(e.organiser, *m)
	}
	return err
}

// results returns the race as History is to have it. An organiser's own seat adds nothing there.
func (e *entrant) results(r store.Entered) *store.Game {
	if e.own {
		return nil
	}
	return new(store.RaceGame(e.id, r.Started, r.Entry.Results()))
}

// save stores the seat. History gets each round that has ended.
func (e *entrant) save(r store.Entered) error {
	var results *store.Game
	if !r.Entry.Phase.InRound() {
		results = e.results(r)
	}
	r.Touched = e.service.hub.Clock.Now().Wall
	return e.service.store.SaveEntered(&r, results)
}

// giveUp forgets the seat, and leaves its results in History.
func (e *entrant) giveUp() error { return e.service.store.SaveEntered(nil, e.results(e.record)) }

// outstanding returns what the organiser has yet to answer, or nil. The caller holds mu.
func (e *entrant) outstanding() *race.Message {
	switch entry := e.record.Entry; {
	case e.ended():
	case !e.answered:
		return &race.Message{ID: e.id, Enter: true}
	case entry.Pending != race.Guess{} && entry.Phase == race.Running:
		return &race.Message{ID: e.id, Guess: &entry.Pending}
	}
	return nil
}

// ask repeats what is outstanding, or looks for the organiser, and sets the timer to do so again.
func (e *entrant) ask() {
	r := e.service
	e.mu.Lock()
	m, addr := e.outstanding(), e.record.Addr
	over := e.stopped || e.ended()
	if !over {
		e.stopTimer = r.hub.Clock.After(events.AskEvery, e.ask)
	}
	e.mu.Unlock()
	if over {
		return
	}
	if !r.reaches(e.organiser) {
		r.hub.Seek(e.organiser, addr)
	}
	if m != nil {
		r.send(e.organiser, *m)
	}
}

// reconnect asks for my seat again on a new link, which brings all that I have missed.
func (e *entrant) reconnect(route mesh.Route) {
	_ = e.change(func() (*race.Message, error) { // it returns no error
		e.answered, e.record.Addr = e.ended(), route.Addr
		return e.outstanding(), nil
	})
}

// receive takes the organiser's message. An error means that it broke the protocol.
func (e *entrant) receive(m race.Message) error {
	return e.change(func() (_ *race.Message, err error) {
		before, next := e.record.Entry, e.record.Entry
		switch {
		case e.ended():
			return nil, nil
		case m.Sight != nil:
			next, err = before.See(*m.Sight)
			e.answered, e.at = err == nil, e.service.hub.Clock.Now()
		case m.Past != nil:
			next, err = before.SeePast(*m.Past)
		default:
			e.refusal = m.Refusal
		}
		if err != nil {
			return nil, err
		}
		e.record.Entry = next
		if next.Number != before.Number {
			e.record.Notes = notepad.Pad{}
		}
		before.Left, before.Countdown = next.Left, next.Countdown // a clock alone is not worth a save
		if e.ended() {
			err = e.giveUp()
		} else if !reflect.DeepEqual(before, next) {
			err = e.save(e.record)
		}
		e.service.hub.Warn("race not saved", err) // what that loses is told again
		if m.Sight == nil {
			return nil, nil
		}
		return e.outstanding(), nil
	})
}

// move saves the record as a move leaves it, and only then takes it.
func (e *entrant) move(f func(*store.Entered) error) error {
	return e.change(func() (*race.Message, error) {
		next := e.record
		if e.ended() {
			return nil, seats.ErrOver
		}
		if err := f(&next); err != nil {
			return nil, err
		}
		if err := e.save(next); err != nil {
			return nil, err
		}
		e.record = next
		return e.outstanding(), nil
	})
}
