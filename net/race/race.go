// Package race is a game in which everyone cracks a number at once. A Race
// is the organiser's side, which knows the secrets, and an Entry is a player's, which checks them.
//
// It is pure. A step returns what is to be saved and whom to tell, and the caller does it.
package race

import (
	"cmp"
	"errors"
	"fmt"
	"time"

	"bullpen/board/match"
	"bullpen/net/seats"
)

// A Phase is where a race stands.
type Phase string

// The phases. There is a Break after the last round too, for its lesson.
const (
	Gathering Phase = "gathering"
	Running   Phase = "running"
	Paused    Phase = "paused"
	Break     Phase = "break"
	Over      Phase = "over"
)

// InRound reports whether a round has begun and not ended.
func (p Phase) InRound() bool { return p == Running || p == Paused }

// longestGap is the most time that passes between two steps. A longer gap is an organiser
// that was asleep or stuck, when nobody could play.
const longestGap = 2 * time.Second

// A Race is the organiser's side of one.
type Race struct {
	opening       Opening
	hall          *seats.Hall[play]
	decks         map[int]*deck // by round
	phase         Phase
	round         int    // the last to have begun, from 1
	used, allowed Millis // of that round
	warmedUp      bool

	hidesBottom bool

	ranking *ranking // nil until it is asked for again

	// These are not in the journal.
	waited    Millis // for those who are away
	countdown Millis
	countsTo  seats.Kind

	stepped bool
	last    time.Duration // how far the caller's clock has been counted
	out     Output
}

// Replay returns a race as its journal has left it, or with no events a new one.
// Its clock goes on from the next step.
func Replay(o Opening, journal []Event) (*Race, error) {
	if !o.playable() {
		return nil, errors.New("not the opening of a race")
	}
	r := &Race{
		opening: o,
		phase:   Gathering,
		decks:   map[int]*deck{},
	}
	r.hall = r.newHall()
	for i, e := range journal {
		r.used = e.Used
		if err := r.apply(e); err != nil && !errors.Is(err, seats.ErrNoNews) {
			return nil, fmt.Errorf("event %d of the race: %w", i+1, err)
		}
	}
	r.out = Output{}
	return r, nil
}

// Step takes an event at a time, on any clock that never goes back. Time passes even if the
// event is refused, so the output is to be carried out whatever the error.
func (r *Race) Step(now time.Duration, e Event) (Output, error) {
	r.advance(now)
	err := r.receive(e)
	if e.Kind == Guesses && err == nil {
		// Now, so that an Overview of a full room is no long pause.
		r.candidates(r.hall.Seat(e.Key).Play.runs[e.Guess.Round])
	}
	out := r.out
	r.out = Output{}
	if shown := cmp.Or(r.countdown, r.left()); r.phase == Running || r.countdown > 0 {
		out.Wake = ((shown-1)%second + 1).Duration() // as the clock's reading changes
	}
	return out, err
}

// advance lets time pass, and does what that brings about.
func (r *Race) advance(now time.Duration) {
	gap := (now - r.last).Truncate(time.Millisecond)
	passed, stepped := Millis(min(gap, longestGap).Milliseconds()), r.stepped
	r.last, r.stepped = r.last+gap, true
	switch {
	case !stepped:
	case r.countdown > 0:
		if r.countdown = max(0, r.countdown-passed); r.countdown == 0 {
			r.out.TellAll = true
			_ = r.take(Event{Kind: r.countsTo}) // if everyone has left meanwhile, nothing starts
		}
	case r.phase == Running:
		r.used, r.waited = min(r.allowed, r.used+passed), r.waited+passed
		r.out.TellAll = gap > longestGap // their clocks have run on
		if !r.waitsForAbsent() {
			r.waited = 0
		}
	}
	if r.phase == Running && (r.used == r.allowed || r.waited >= awayWait) {
		_ = r.take(Event{Kind: EndRound}) // a round that runs can always end
	}
}

// receive takes what the journal has no need of, and passes on the rest.
func (r *Race) receive(e Event) error {
	switch e.Kind {
	case seats.Joins, seats.Admit, seats.TurnAway, seats.Leaves:
		return r.hall.Receive(e.seating())
	case Count:
		if e.On {
			return r.count(WarmUp)
		}
		return r.count(Start)
	case Hold:
		r.countdown, r.out.TellAll = 0, true
		return nil
	}
	return r.take(e)
}

func (r *Race) tell(key seats.Key) { r.out.Tell = append(r.out.Tell, key) }

func (r *Race) left() Millis {
	if !r.phase.InRound() {
		return 0
	}
	return r.allowed - r.used
}

func (r *Race) take(e Event) error {
	e.Used = r.used
	switch err := r.apply(e); {
	case errors.Is(err, seats.ErrNoNews):
		return nil
	case err != nil:
		return err
	}
	r.out.Save = append(r.out.Save, e)
	return nil
}

func (r *Race) apply(e Event) error {
	switch e.Kind {
	case Tick:
		if r.phase != Running {
			return seats.ErrNoNews
		}
		return nil
	case Guesses:
		return r.guess(e.Key, e.Guess)
	case Help:
		return r.help(r.hall.Seat(e.Key), e.Aid)
	case seats.Joins, seats.Leaves, seats.Mends, seats.Remove, seats.Restore, seats.Rename,
		seats.Pass, seats.Lock, seats.MadeUp, seats.Vet, seats.Reseat, seats.Evict:
		return r.changeSeats(e)
	}
	if r.phase == Over {
		return seats.ErrOver
	}
	err := r.obey(e)
	r.out.TellAll = r.out.TellAll || err == nil
	return err
}

func (r *Race) obey(order Event) error {
	switch kind := order.Kind; {
	case (kind == Start || kind == WarmUp) && r.mayBegin(kind):
		return r.begin(kind)
	case kind == Pause && r.phase == Running:
		r.phase = Paused
	case kind == Resume && r.phase == Paused:
		r.phase, r.waited = Running, 0
	case kind == AddTime && r.phase.InRound():
		r.allowed = min(r.allowed+millisOf(Extension), r.used+millisOf(match.MaxClock))
	case kind == EndRound && r.phase.InRound():
		r.closeRound()
	case kind == End:
		if r.phase.InRound() {
			r.closeRound()
		}
		r.phase, r.countdown = Over, 0
		r.hall.Close()
		r.rescore()
	case kind == HideBottom:
		r.hidesBottom = order.On
		r.rescore()
	default:
		return seats.ErrNotNow
	}
	return nil
}
