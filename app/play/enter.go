package play

import (
	"errors"

	"github.com/libp2p/go-libp2p/core/peer"

	"bullpen/app/store"
	"bullpen/board"
	"bullpen/board/notepad"
	"bullpen/net/race"
)

// EnterRace asks for a seat in the race of a player who is here, or in my own. The seat, or the refusal, shows in a later Snapshot.
func (a *Arena) EnterRace(organiser peer.ID) error {
	a.setup.Lock()
	defer a.setup.Unlock()
	s := a.Snapshot()
	record := store.Entered{Organiser: store.Opponent{ID: organiser, Name: s.Name}, Started: a.config.Clock.Now().Wall}
	switch p, _ := s.Player(organiser); {
	case s.Seat() != nil && (s.Entered.Own && organiser == s.Me || p.Race != nil && p.Race.ID == s.Entered.ID):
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
