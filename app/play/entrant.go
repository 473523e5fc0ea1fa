package play

import (
	"reflect"
	"sync"
	"time"

	"github.com/libp2p/go-libp2p/core/peer"

	"bullpen/app/store"
	"bullpen/board/notepad"
	"bullpen/net/duel"
	"bullpen/net/mesh"
	"bullpen/net/race"
)

// askEvery is how often a player repeats what the organiser has not answered, and looks for one who is missing.
const askEvery = time.Second

// Entered is my seat in a race.
type Entered struct {
	race.Entry
	Organiser store.Opponent
	Own       bool // I am the organiser too
	Present   bool // the organiser has answered on the link that we have now
	Notes     notepad.Pad
	At        duel.Instant // when Left was true
	Refusal   race.Refusal // why I have no seat after all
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

// Seat returns Entered while that race goes on for me, and otherwise nil.
func (s Snapshot) Seat() *Entered {
	if s.Entered == nil || s.Entered.Ended() {
		return nil
	}
	return s.Entered
}

// stranded reports whether I have a seat whose organiser does not answer. Another race may take its place.
func (s Snapshot) stranded() bool {
	return s.Seat() != nil && !s.Entered.Own && !s.Entered.Present
}

// An entrant is the session of my seat in a race. It saves before it sends.
type entrant struct {
	arena     *Arena
	id        duel.Hash
	organiser peer.ID
	own       bool

	mu        sync.Mutex
	record    store.Entered
	at        duel.Instant
	answered  bool
	refusal   race.Refusal
	stopped   bool
	stopTimer func()
}

func (e *entrant) shown() *Entered {
	r := e.record
	return &Entered{r.Entry, r.Organiser, e.own, e.answered, r.Notes, e.at, e.refusal, r.Started}
}

// change runs f under the lock and publishes, and then sends what f returns.
func (e *entrant) change(f func() (*race.Message, error)) error {
	e.mu.Lock()
	if e.stopped {
		e.mu.Unlock()
		return nil
	}
	m, err := f()
	shown := e.shown()
	e.arena.update(func() { e.arena.entered = shown })
	e.mu.Unlock()
	if m != nil {
		e.arena.sendRace(e.organiser, *m)
	}
	return err
}

// save stores the seat, or forgets one that is given up. History gets each round that has ended. The caller holds mu.
func (e *entrant) save(r store.Entered, givenUp bool) error {
	var results *store.Game
	if !e.own && (givenUp || !r.Entry.Phase.InRound()) {
		results = new(store.RaceGame(e.id, r.Started, r.Entry.Results()))
	}
	if givenUp {
		return e.arena.config.Profile.SaveEntered(nil, results)
	}
	r.Touched = e.arena.config.Clock.Now().Wall
	return e.arena.config.Profile.SaveEntered(&r, results)
}

// outstanding returns what the organiser has yet to answer, or nil. The caller holds mu.
func (e *entrant) outstanding() *race.Message {
	switch entry := e.record.Entry; {
	case e.shown().Ended():
	case !e.answered:
		return &race.Message{ID: e.id, Enter: true}
	case entry.Pending != race.Guess{} && entry.Phase == race.Running:
		return &race.Message{ID: e.id, Guess: &entry.Pending}
	}
	return nil
}

// ask repeats what is outstanding, or looks for the organiser, and sets the timer to do so again.
func (e *entrant) ask() {
	a := e.arena
	e.mu.Lock()
	m, addr := e.outstanding(), e.record.Addr
	over := e.stopped || e.shown().Ended()
	if !over {
		e.stopTimer = a.config.Clock.After(askEvery, e.ask)
	}
	e.mu.Unlock()
	if over {
		return
	}
	a.mu.Lock()
	if !e.own && a.contacts[e.organiser] == nil && a.node != nil && !a.closed {
		a.node.Seek(e.organiser, addr)
	}
	a.mu.Unlock()
	if m != nil {
		a.sendRace(e.organiser, *m)
	}
}

// reconnect asks for my seat again on a new link, which brings all that I have missed.
func (e *entrant) reconnect(route mesh.Route) {
	_ = e.change(func() (*race.Message, error) {
		e.answered, e.record.Addr = e.shown().Ended(), route.Addr
		return e.outstanding(), nil
	})
}

// receive takes the organiser's message. An error means that it broke the protocol.
func (e *entrant) receive(m race.Message) error {
	return e.change(func() (_ *race.Message, err error) {
		before, next := e.record.Entry, e.record.Entry
		switch {
		case e.shown().Ended():
			return nil, nil
		case m.Sight != nil:
			next, err = before.See(*m.Sight)
			e.answered, e.at = err == nil, e.arena.config.Clock.Now()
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
		before.Left = next.Left // the clock alone is not worth a save, and what a failed one loses is told again
		if !reflect.DeepEqual(before, next) || e.refusal != "" {
			e.arena.logError("race not saved", e.save(e.record, e.shown().Ended()))
		}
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
		if e.shown().Ended() {
			return nil, race.ErrOver
		}
		if err := f(&next); err != nil {
			return nil, err
		}
		if err := e.save(next, false); err != nil {
			return nil, err
		}
		e.record = next
		return e.outstanding(), nil
	})
}
