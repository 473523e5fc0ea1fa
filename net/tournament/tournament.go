// Package tournament is the organiser's side of one: its seats, its rounds and its table. The duels are ordinary
// ones between the players, of which it reads only the signed events.
//
// It is pure. A Tournament queues what is to be saved, and the caller collects it before it tells anyone.
package tournament

import (
	"errors"
	"fmt"
	"slices"

	"github.com/libp2p/go-libp2p/core/peer"

	"bullpen/board/pairing"
	"bullpen/net/duel"
	"bullpen/net/seats"
)

// A Phase is where a tournament stands.
type Phase string

// The phases. There is a Break after the last round too, for a play-off and for corrections.
const (
	Gathering Phase = "gathering"
	Running   Phase = "running"
	Break     Phase = "break"
	Stopped   Phase = "stopped"
	Over      Phase = "over"
)

// Open reports whether players can come.
func (p Phase) Open() bool { return p != Stopped && p != Over }

type seat = seats.Seat[player]

// A player is what a tournament keeps at a seat. It stays with the seat, should that go to another key.
type player struct {
	number  pairing.Player
	id      peer.ID
	played  bool // they have had a match or a rest
	out     bool // they are not to be paired
	outs    int  // how often they have been set so
	awaited bool // they have not come back since a Stop
}

// A Tournament is the organiser's side of one.
type Tournament struct {
	opening  Opening
	hall     *seats.Hall[player]
	players  []*seat // by number, less 1; those too who have lost their seats
	format   Format  // from the first round on
	rounds   []Round
	annulled map[duel.Hash]bool // duels that count for nothing, whatever they prove

	stopped, held, over bool

	// These are not in the journal.
	tables  []table // one for each match of the last round
	outage  outage
	derived *derived
	out     Output
}

// Recall returns a tournament as its journal has left it, or with no events a new one. Each wait begins again.
func Recall(o Opening, journal []Event) (*Tournament, error) {
	if err := o.Plan.Validate(); err != nil {
		return nil, err
	}
	t := &Tournament{opening: o, annulled: map[duel.Hash]bool{}}
	t.hall = seats.New(seats.Hooks[player]{
		Most:    t.mostPlayers,
		Take:    func(e seats.Event) error { return t.take(Seating(e)) },
		Played:  func(s *seat) bool { return s.Play.played },
		Sat:     t.sat,
		Changed: func() {}, // each event that is taken drops what is derived
	}, nil)
	for i, e := range journal {
		if err := t.apply(e); err != nil && !errors.Is(err, seats.ErrNoNews) {
			return nil, fmt.Errorf("event %d of the tournament: %w", i+1, err)
		}
	}
	if len(journal) > 0 {
		t.noteOutage()
	}
	return t, nil
}

func (t *Tournament) mostPlayers() int {
	if t.opening.Plan.System == pairing.RoundRobin || t.format.System == pairing.RoundRobin {
		return MaxCircle
	}
	return MaxPlayers
}

func (t *Tournament) sat(s *seat) {
	if s.Play.number == pairing.Nobody {
		t.players = append(t.players, s)
		s.Play.number = pairing.Player(len(t.players))
	}
	s.Play.id, _ = peer.Decode(string(s.Key)) // it comes from KeyOf
	s.Play.out, s.Play.awaited = false, false
}

// seatOf returns a player's, or nil.
func (t *Tournament) seatOf(p pairing.Player) *seat {
	if p < 1 || int(p) > len(t.players) {
		return nil
	}
	return t.players[p-1]
}

// seated reports whether a player still has their seat, and has not left it.
func (t *Tournament) seated(s *seat) bool { return t.hall.Seat(s.Key) == s && !s.Gone }

// Phase returns the tournament's.
func (t *Tournament) Phase() Phase {
	switch {
	case t.over:
		return Over
	case t.stopped:
		return Stopped
	case len(t.rounds) == 0:
		return Gathering
	case t.lastRound().Over():
		return Break
	}
	return Running
}

func (t *Tournament) lastRound() Round {
	if len(t.rounds) == 0 {
		return Round{}
	}
	return t.rounds[len(t.rounds)-1]
}

// Attend says who has no connection just now. The tournament keeps the map.
func (t *Tournament) Attend(away map[seats.Key]bool) { t.hall.Attend(away) }

// Collect returns what has been queued since the last call.
func (t *Tournament) Collect() Output {
	out := t.out
	t.out = Output{}
	return out
}

// Step takes an order, or a player's request for a seat. The error is a seats.Refusal.
func (t *Tournament) Step(e Event) error {
	defer t.forfeitLeavers()
	switch now := t.derive(); {
	case t.over, t.stopped && e.Kind != GoOn && e.Kind != End:
		return seats.ErrOver
	case e.Kind == Seats:
		return t.receive(e.Seats)
	case e.Kind == AddTime:
		t.addTime()
		return nil
	case e.Kind == Start && !sameRound(e.Round, now.next), e.Kind == PlayOff && !sameRound(e.Round, now.playOff):
		return seats.ErrNotNow // it is no longer what the organiser saw
	case e.Kind == Start && len(t.rounds) == 0:
		e.Format = now.format
	case e.Kind == Rule && t.playing(e.Slot): // its players would be left in it
		return seats.ErrNotNow
	case e.Kind == begins || e.Kind == ends || e.Kind == returns:
		return seats.ErrNotNow
	}
	return t.take(e)
}

func sameRound(a, b pairing.Round) bool {
	return a.Rest == b.Rest && slices.Equal(a.Matches, b.Matches)
}

// receive hands an event to the hall. A player who asks for their seat again is back, and has yet to say Ready.
func (t *Tournament) receive(e seats.Event) error {
	if err := t.hall.Receive(e); err != nil {
		return err
	}
	s := t.hall.Seat(e.Key)
	if s == nil || e.Kind != seats.Joins && e.Kind != seats.Admit {
		return nil
	}
	if at, side := t.tableOf(s); at != nil {
		if at.ready[side] {
			at.spare()
		}
		at.ready[side], at.accounts[side] = false, nil
	}
	return t.take(Event{Kind: returns, Player: s.Play.number})
}

// take plays an event, and adds it to the journal.
func (t *Tournament) take(e Event) error {
	switch err := t.apply(e); {
	case errors.Is(err, seats.ErrNoNews):
		return nil
	case err != nil:
		return err
	}
	t.out.Save, t.out.Scored = append(t.out.Save, e), t.out.Scored || e.Kind != begins
	return nil
}

func (t *Tournament) apply(e Event) (err error) {
	switch e.Kind {
	case Seats:
		err = t.hall.Apply(e.Seats)
	case SitOut, returns:
		err = t.changePlayer(e)
	case Start, PlayOff:
		err = t.begin(e)
	case begins, ends, Rule, Replay, Forfeit:
		err = t.changeDuel(e)
	default:
		err = t.obey(e.Kind)
	}
	if err == nil {
		t.derived = nil
		t.layTables()
	}
	return err
}

func (t *Tournament) changePlayer(e Event) error {
	s := t.seatOf(e.Player)
	if s == nil {
		return seats.ErrNoSeat
	}
	before := s.Play
	if s.Play.awaited = false; e.Kind == SitOut {
		s.Play.out = e.On
	}
	if s.Play.out && !before.out {
		s.Play.outs++
	}
	if s.Play == before {
		return seats.ErrNoNews
	}
	return nil
}

func (t *Tournament) obey(order Kind) error {
	switch {
	case order == Stop:
		t.stopped, t.held, t.tables = true, true, nil
		for _, s := range t.players {
			s.Play.awaited, s.Play.out = true, false
		}
	case order == GoOn && t.stopped:
		t.stopped = false
	case order == Resume && t.held:
		t.held = false
	case order == End:
		t.over = true
		t.hall.Close()
	default:
		return seats.ErrNotNow
	}
	return nil
}

// begin starts a round.
func (t *Tournament) begin(e Event) error {
	if phase := t.Phase(); phase != Gathering && phase != Break || len(e.Round.Matches) == 0 {
		return seats.ErrNotNow
	}
	r := Round{Rest: e.Round.Rest, PlayOff: e.Kind == PlayOff}
	for _, m := range e.Round.Matches {
		if t.seatOf(m.Players[0]) == nil || t.seatOf(m.Players[1]) == nil {
			return seats.ErrNoSeat
		}
		r.Matches = append(r.Matches, Match{Players: m.Players, Duels: make([]Duel, 2)})
	}
	for _, s := range t.players {
		s.Play.played = s.Play.played || r.Of(s.Play.number) >= 0 || r.Rest == s.Play.number
	}
	if len(t.rounds) == 0 {
		t.format = e.Format
	}
	t.rounds, t.tables, t.held = append(t.rounds, r), nil, false
	if scored, _ := histories(t.rounds); t.format.System == pairing.RoundRobin {
		madeUp := scored.MadeUpRests()
		for i := range scored {
			t.rounds[i].MadeUp = slices.Contains(madeUp, t.rounds[i].Rest)
		}
	}
	return nil
}
