package play

import (
	"errors"
	"reflect"
	"sync"
	"time"

	"github.com/libp2p/go-libp2p/core/peer"

	"bullpen/app/store"
	"bullpen/board"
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

// stranded reports whether I have a seat whose organiser does not answer. Another race may take its place.
func (s Snapshot) stranded() bool {
	return s.Entered != nil && !s.Entered.Ended() && !s.Entered.Own && !s.Entered.Present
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
		if e.record.Entry = next; next.Number != before.Number {
			e.record.Notes = notepad.Pad{}
		}
		// What is lost here, the organiser tells again.
		if before.Left = next.Left; !reflect.DeepEqual(before, next) || e.refusal != "" {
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

// EnterRace asks for a seat in the race of a player who is here, or in my own. The seat, or the refusal, shows in a later Snapshot.
func (a *Arena) EnterRace(organiser peer.ID) error {
	a.setup.Lock()
	defer a.setup.Unlock()
	s := a.Snapshot()
	record := store.Entered{Organiser: store.Opponent{ID: organiser, Name: s.Name}, Started: a.config.Clock.Now().Wall}
	switch p, _ := s.Player(organiser); {
	case s.Entered != nil && !s.Entered.Ended() && (s.Entered.Own && organiser == s.Me || p.Race != nil && p.Race.ID == s.Entered.ID):
		return nil
	case organiser == s.Me && s.Organising != nil:
		a.stopEntrant()
		record.Entry = race.Enter(s.Organising.Notice)
	case p.Race == nil:
		return race.ErrOver
	default:
		if s.stranded() {
			a.logError("old seat not given up", a.leaveRace())
		}
		if err := a.makeWayForRace(); err != nil {
			return err
		}
		record.Entry, record.Organiser.Name, record.Addr = race.Enter(*p.Race), p.Name, p.Addr
	}
	record.Touched = record.Started
	if err := a.config.Profile.SaveEntered(&record, nil); err != nil {
		return err
	}
	a.startEntrant(record)
	return nil
}

func (a *Arena) newEntrant(record store.Entered) *entrant {
	return &entrant{arena: a, id: record.Entry.ID, organiser: record.Organiser.ID, own: record.Organiser.ID == a.me, record: record, at: a.config.Clock.Now(), stopTimer: func() {}}
}

// startEntrant takes a seat. The caller holds setup.
func (a *Arena) startEntrant(record store.Entered) {
	e := a.newEntrant(record)
	shown := e.shown()
	a.update(func() { a.entrant, a.entered = e, shown })
	e.ask()
}

// ResumeSeat is ResumeRace for the profile's seat in a race. Call it after that, since the race may be its own.
func (a *Arena) ResumeSeat() error {
	a.setup.Lock()
	defer a.setup.Unlock()
	record, err := a.config.Profile.Entered()
	switch {
	case errors.Is(err, store.ErrNoGame):
		return nil
	case err != nil:
		return err
	case record.Organiser.ID == a.me && a.organiser == nil, record.Organiser.ID != a.me && a.abandoned(record.Touched):
		return a.newEntrant(record).save(record, true)
	}
	a.startEntrant(record)
	return nil
}

// stopEntrant leaves a seat that is not given up in the profile. The caller holds setup.
func (a *Arena) stopEntrant() {
	if e := a.entrant; e != nil {
		e.mu.Lock()
		e.stopped = true
		e.stopTimer()
		e.mu.Unlock()
		a.update(func() { a.entrant, a.entered = nil, nil })
	}
}

// LeaveRace gives up my seat. My points stay, and I may enter again.
func (a *Arena) LeaveRace() error {
	a.setup.Lock()
	defer a.setup.Unlock()
	return a.leaveRace()
}

func (a *Arena) leaveRace() error {
	e := a.entrant
	if e == nil {
		return nil
	}
	a.stopEntrant()
	if e.shown().Ended() {
		return nil
	}
	a.sendRace(e.organiser, race.Message{ID: e.id, Leave: true})
	return e.save(e.record, true)
}

func (a *Arena) inRace(move func(*store.Entered) error) error {
	_, e := a.races()
	if e == nil {
		return race.ErrNoSeat
	}
	return e.move(move)
}

// RaceGuess makes a guess in the round. Its answer shows in a later Snapshot.
func (a *Arena) RaceGuess(code board.Code) error {
	return a.inRace(func(r *store.Entered) (err error) {
		r.Entry, err = r.Entry.Guess(code)
		return err
	})
}

// RaceNote replaces my notes on the round.
func (a *Arena) RaceNote(notes notepad.Pad) error {
	return a.inRace(func(r *store.Entered) error {
		r.Notes = notes
		return nil
	})
}
