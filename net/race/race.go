// Package race is a game in which everyone cracks the same number at once. A Race
// is the organiser's side, which knows the secrets, and an Entry is a player's, which checks them.
//
// It is pure. A step returns what is to be saved and whom to tell, and the caller does it.
package race

import (
	"errors"
	"fmt"
	"time"

	"bullpen/board/match"
	"bullpen/net/lobby"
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
	opening        Opening
	phase          Phase
	round          int    // the last to have begun, from 1
	used, allowed  Millis // of that round
	locked, madeUp bool

	seats      []*seat // in the order of joining
	byKey      map[Key]*seat
	removed    map[Key]bool
	given      map[Key]lobby.Name // by the organiser; a name stays given if its player leaves and comes back
	mends      map[Key]int
	admissions int
	standings  []Standing // nil until they are asked for again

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
		byKey:   map[Key]*seat{},
		removed: map[Key]bool{},
		given:   map[Key]lobby.Name{},
		mends:   map[Key]int{},
	}
	for i, e := range journal {
		r.used = e.Used
		if err := r.apply(e); err != nil {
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
	if r.phase == Running && r.used == r.allowed {
		_ = r.take(Event{Kind: EndRound}) // a round that runs can always end
	}
	err := r.take(e)
	if e.Kind == Guesses && err == nil {
		r.candidates(r.byKey[e.Key].in(e.Guess.Round)) // now, so that an Overview of a full room is no long pause
	}
	out := r.out
	r.out = Output{}
	if r.phase == Running {
		out.Wake = ((r.left()-1)%second + 1).Duration() // as the clock's reading changes
	}
	return out, err
}

func (r *Race) advance(now time.Duration) {
	gap := (now - r.last).Truncate(time.Millisecond)
	r.last += gap
	if r.phase == Running && r.stepped {
		r.used = min(r.allowed, r.used+Millis(min(gap, longestGap).Milliseconds()))
		r.out.TellAll = gap > longestGap // their clocks have run on
	}
	r.stepped = true
}

func (r *Race) left() Millis {
	if !r.phase.InRound() {
		return 0
	}
	return r.allowed - r.used
}

// errNoNews is for an event that is fine, and changes nothing.
var errNoNews = errors.New("no news")

func (r *Race) take(e Event) error {
	e.Used = r.used
	switch err := r.apply(e); {
	case errors.Is(err, errNoNews):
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
			return errNoNews
		}
		return nil
	case Joins:
		return r.join(e)
	case Guesses:
		return r.guess(e.Key, e.Guess)
	case Leaves, Mends, Remove, Rename:
		return r.changeSeat(e)
	}
	if r.phase == Over {
		return ErrOver
	}
	err := r.obey(e)
	r.out.TellAll = r.out.TellAll || err == nil
	return err
}

func (r *Race) obey(order Event) error {
	switch kind := order.Kind; {
	case kind == Start && !r.phase.InRound() && r.round < r.opening.Terms.Rounds:
		return r.start()
	case kind == Pause && r.phase == Running:
		r.phase = Paused
	case kind == Resume && r.phase == Paused:
		r.phase = Running
	case kind == AddTime && r.phase.InRound():
		r.allowed = min(r.allowed+millisOf(Extension), r.used+millisOf(match.MaxClock))
	case kind == EndRound && r.phase.InRound():
		r.closeRound()
	case kind == End:
		if r.phase.InRound() {
			r.closeRound()
		}
		r.phase = Over
		r.rescore()
	case kind == Lock:
		r.locked = order.On
	case kind == MadeUp:
		r.madeUp = order.On
		r.rescore()
	default:
		return ErrNotNow
	}
	return nil
}
