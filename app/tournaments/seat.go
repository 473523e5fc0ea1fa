package tournaments

import (
	"github.com/libp2p/go-libp2p/core/peer"

	"bullpen/app/internal/events"
	"bullpen/app/store"
	"bullpen/net/duel"
	"bullpen/net/lobby"
	"bullpen/net/seats"
	"bullpen/net/tournament"
	"bullpen/net/wire"
)

// maxNonces is how many of its duels a seat remembers. No organiser gives a player so many.
const maxNonces = 1000

// A seat is my place in one tournament, as it runs. The entrant's lock guards it.
type seat struct {
	Entered
	entrant *Entrant
	record  store.Enlisted
	release func() // of its claim on the player; nil once that is given back

	anew      bool
	appointed appointment // as the room was last told
	shown     duel.Cursor // in the duel that the organiser has last been sent, on this link
	binder    tournament.Binder
	ending    bool // its results are on their way to the disk
	stopped   bool // and they are not final
	stopTimer func()
}

// An appointment is a duel that the room waits for. The zero one is none.
type appointment struct {
	pact     duel.Pact
	opponent lobby.Name // as the organiser shows them
}

func (s *seat) send(m tournament.Message) {
	if m.ID = s.Notice.ID; s.Own {
		s.entrant.hub.Warn("own tournament not heard", s.entrant.own.hear(s.Organiser.ID, m))
	} else {
		s.entrant.hub.Send(s.Organiser.ID, wire.Frame{Tournament: &m})
	}
}

// enter asks for my seat, which brings all that I have missed.
func (s *seat) enter() {
	s.Present, s.shown = false, duel.Cursor{}
	s.send(tournament.Message{Enter: &tournament.Entering{Anew: s.anew}})
}

// ask repeats my request, or looks for whoever is missing, and sets the timer to do so again. It takes the lock.
func (s *seat) ask() {
	e := s.entrant
	e.mu.Lock()
	defer e.mu.Unlock()
	if e.closed || e.seat != s {
		return
	}
	s.stopTimer = e.hub.Clock.After(events.AskEvery, s.ask)
	if !s.Seated() || s.ending {
		return
	}
	if _, linked := e.hub.Peer(s.Organiser.ID); !linked && !s.Own {
		e.hub.Seek(s.Organiser.ID, s.record.Addr)
	} else if !s.Present {
		s.enter()
	}
	s.seekOpponent()
	if e.hub.Clock.Now().Wall.Sub(s.record.Touched).Abs() > events.TouchEvery && s.Present {
		s.record.Touched = e.hub.Clock.Now().Wall
		record := s.record
		e.chores.Do(func() { e.hub.Warn("seat not saved", e.save(&record, nil)) })
	}
}

func (s *seat) seekOpponent() {
	h := s.entrant.hub
	if id := s.Opponent(h.Me()); id != "" {
		if _, linked := h.Peer(id); !linked {
			h.Seek(id, s.Match.Addr)
		}
	}
}

// vacate gives back the claim on the player, and any appointment.
func (s *seat) vacate() {
	s.appoint(appointment{})
	if s.release != nil {
		s.entrant.chores.Do(s.release)
		s.release = nil
	}
}

func (s *seat) appoint(a appointment) {
	if h := s.entrant.hub; a != s.appointed {
		s.appointed = a
		s.entrant.chores.Do(func() { h.Appoint(a.pact, a.opponent) })
	}
}

// follow has the room wait for my next duel, once both of us are ready for it.
func (s *seat) follow() {
	s.seekOpponent()
	if s.Ready() && s.Match.Stage == tournament.Meeting {
		s.appoint(appointment{pact: s.Match.Pact, opponent: s.Match.Opponent})
	} else {
		s.appoint(appointment{})
	}
}

// receive takes the organiser's message. An error means that it broke the protocol.
func (s *seat) receive(m tournament.Message) error {
	switch {
	case s.Record != nil || s.ending:
	case m.Sight != nil:
		return s.see(*m.Sight)
	case m.Sheet != nil:
		results, whole, err := s.binder.Add(*m.Sheet)
		if whole && err == nil {
			s.end(results)
		}
		return err
	case m.Knock != nil:
		m.Knock.Clean()
		s.Knock, s.Present = m.Knock, true
	case m.Refusal != "" && s.Refusal == "":
		s.refuse(m.Refusal)
	}
	return nil
}

func (s *seat) see(sight tournament.Sight) error {
	e := s.entrant
	if err := sight.Check(s.Notice, e.hub.Me()); err != nil {
		return err
	}
	if !s.Seated() { // the organiser has undone a refusal
		e.chores.Try(s.enterAgain)
		return nil
	}
	first := !s.Present
	s.Sight, s.At, s.Knock, s.Present = sight, e.hub.Clock.Now(), nil, true
	if s.Unfinished() && !s.Has(s.Match.Pact) && len(s.nonces) < maxNonces {
		s.nonces = append(s.nonces, s.Match.Pact.Nonce)
	}
	if !s.Unfinished() || s.Match.Slot != s.ready { // the organiser has forgotten it too
		s.ready = tournament.Slot{}
	}
	if first {
		s.catchUp()
	}
	s.follow()
	return nil
}

// waitsFor reports whether a notice is that of the tournament going on, soon after the stop that the seat still shows.
func (s *seat) waitsFor(from peer.ID, n tournament.Notice) bool {
	return s.stopped && from == s.Organiser.ID && n.ID == s.Notice.ID &&
		!events.Abandoned(s.entrant.hub, s.record.Touched)
}

// enterAgain replaces a seat that was refused or stopped, unless the player has gone on to something else. It takes
// the lock.
func (s *seat) enterAgain() {
	if now := s.entrant.State().Entered; now != nil && !now.Seated() && now.Notice.ID == s.Notice.ID {
		_ = s.entrant.enter(s.Organiser.ID, s.Notice) // it is refused if they are busy
	}
}

// catchUp repeats what the organiser may have lost with the last link, or with its last run.
func (s *seat) catchUp() {
	e, held := s.entrant, false
	for _, p := range e.recent {
		s.show(p.Record.Saved.Receipt)
		held = held || s.Unfinished() && p.ID == s.Match.Duel
	}
	if s.Ready() {
		s.send(tournament.Message{Ready: new(s.ready)})
	}
	if held || !s.Unfinished() || s.Match.Duel == (duel.Hash{}) {
		return
	}
	id := store.GameID(s.Match.Duel.String())
	e.chores.Try(func() {
		if d, err := e.config.Duel(id); err == nil { // or else it was another key's
			e.change(func() { s.show(d.Saved.Receipt) })
		}
	})
}

// show sends the organiser what it lacks of a duel, if that is one of the tournament's.
func (s *seat) show(r duel.Receipt) {
	if !s.Seated() || !s.Present || !s.Has(r.Pact) {
		return
	}
	for len(r.Events) > 0 && s.shown.Behind(r) {
		s.send(tournament.Message{Piece: s.shown.Next(r)})
	}
}

func (s *seat) refuse(why seats.Refusal) {
	e := s.entrant
	s.Refusal, s.Knock = why, nil
	s.vacate()
	if why == seats.ErrOver && e.notices[s.Organiser.ID].ID == s.Notice.ID {
		e.note(s.Organiser.ID, tournament.Notice{})
	}
	e.chores.Do(func() { e.hub.Warn("seat not given up", e.save(nil, nil)) })
}

// end puts the results in History, and then shows them. An organiser's own seat adds nothing there.
func (s *seat) end(results tournament.Results) {
	e := s.entrant
	results.Me, s.ending, s.stopped = results.Number(e.hub.Me()), true, !results.Finished
	g := store.TournamentGame(store.TournamentID(s.Notice.ID), s.record.Started, results)
	s.vacate()
	e.chores.Do(func() {
		if s.Own {
			e.hub.Warn("seat not given up", e.save(nil, nil))
		} else {
			e.hub.Warn("tournament not saved", e.save(nil, &g))
		}
		e.change(func() { s.Record, s.Knock = &g, nil })
	})
}
