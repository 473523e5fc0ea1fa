package racing

import (
	"errors"

	"github.com/libp2p/go-libp2p/core/peer"

	"bullpen/app/hub"
	"bullpen/app/internal/events"
	"bullpen/app/store"
	"bullpen/board"
	"bullpen/board/notepad"
	"bullpen/net/race"
	"bullpen/net/seats"
)

// Enter asks for a seat in the race of a player who is here, or in my own. The seat, or the refusal,
// shows in a later State.
func (r *Service) Enter(organiser peer.ID) error {
	r.switching.Lock()
	defer r.switching.Unlock()
	if organiser == r.hub.Me() {
		return r.enterOwn()
	}
	s := r.State()
	p, _ := r.hub.Peer(organiser)
	notice := s.RaceOf(p.Peer)
	switch {
	case notice == nil:
		return seats.ErrOver
	case s.Seat() != nil && s.Entered.ID == notice.ID:
		return nil
	case s.Stranded():
		r.hub.Warn("old seat not given up", r.leave())
	}
	release, err := r.claim()
	if err != nil {
		return err
	}
	who := store.Opponent{ID: organiser, Name: p.Name}
	return r.takeSeat(store.Entered{Entry: race.Enter(*notice), Organiser: who, Addr: p.Route.Addr}, release)
}

// enterOwn seats an organiser in their own race. The caller holds switching.
func (r *Service) enterOwn() error {
	s := r.State()
	if s.Seat() != nil && s.Entered.Own {
		return nil
	}
	if s.Organising == nil {
		return seats.ErrOver
	}
	r.stopEntrant()
	me := r.hub.Snapshot()
	record := store.Entered{Entry: race.Enter(s.Organising.Notice), Organiser: store.Opponent{ID: me.Me, Name: me.Name}}
	return r.takeSeat(record, func() {}) // the race itself has the claim
}

// takeSeat saves a new seat, and asks for it. The caller holds switching.
func (r *Service) takeSeat(record store.Entered, release func()) error {
	now := r.hub.Clock.Now().Wall
	record.Started, record.Touched = now, now
	if err := r.store.SaveEntered(&record, nil); err != nil {
		release()
		return err
	}
	r.newEntrant(record).start(release)
	return nil
}

// ResumeSeat takes up the store's seat in a race, or gives up one whose race is gone or has lain for long.
// Call it after ResumeRace, since the race may be my own.
func (r *Service) ResumeSeat() error {
	r.switching.Lock()
	defer r.switching.Unlock()
	if r.State().Seat() != nil {
		return nil // the store's is the one that has just been taken
	}
	r.stopEntrant()
	record, err := r.store.Entered()
	if errors.Is(err, store.ErrNoGame) {
		return nil
	}
	if err != nil {
		return err
	}
	switch e := r.newEntrant(record); {
	case e.own && r.organiser == nil, !e.own && events.Abandoned(r.hub, record.Touched):
		return e.giveUp()
	case e.own:
		e.start(func() {})
	default:
		e.start(r.hub.Reclaim(hub.Racing))
	}
	return nil
}

// stopEntrant leaves a seat that is not given up in the store. The caller holds switching.
func (r *Service) stopEntrant() {
	if r.entrant != nil {
		r.entrant.stop()
		r.update(func() { r.entrant, r.entered = nil, nil })
	}
}

// Leave gives up my seat. My points stay, and I may enter again.
func (r *Service) Leave() error {
	r.switching.Lock()
	defer r.switching.Unlock()
	return r.leave()
}

func (r *Service) leave() error {
	e := r.entrant
	r.stopEntrant()
	if e == nil || e.ended() {
		return nil
	}
	r.send(e.organiser, race.Message{ID: e.id, Leave: true})
	return e.giveUp()
}

func (r *Service) move(move func(*store.Entered) error) error {
	_, e := r.sides()
	if e == nil {
		return seats.ErrNoSeat
	}
	return e.move(move)
}

// Guess makes a guess in a round, unless the next has begun. Its answer shows in a later State.
func (r *Service) Guess(round int, code board.Code) error {
	return r.move(func(seat *store.Entered) (err error) {
		if seat.Entry.Number != round {
			return seats.ErrNotNow
		}
		seat.Entry, err = seat.Entry.Guess(code)
		return err
	})
}

// Note replaces my notes on a round, unless the next has begun.
func (r *Service) Note(round int, notes notepad.Pad) error {
	return r.move(func(seat *store.Entered) error {
		if seat.Entry.Number == round {
			seat.Notes = notes
		}
		return nil
	})
}
