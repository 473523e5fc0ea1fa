package race

import (
	"time"

	"bullpen/board"
	"bullpen/net/lobby"
	"bullpen/net/seats"
)

// A race's door, seats and names are those of package seats, and these are its words for them.
type (
	// A Key names a player for one race.
	Key = seats.Key
	// A Kind says what an Event does.
	Kind = seats.Kind
	// An Origin is where a player comes from.
	Origin = seats.Origin
	// A Knock is a player who waits at the door.
	Knock = seats.Knock
	// A Refusal says why an event is not taken.
	Refusal = seats.Refusal
)

// The events of the hall.
const (
	Joins    = seats.Joins
	Leaves   = seats.Leaves
	Mends    = seats.Mends
	Remove   = seats.Remove
	Restore  = seats.Restore
	Rename   = seats.Rename
	Lock     = seats.Lock
	MadeUp   = seats.MadeUp
	Vet      = seats.Vet
	Pass     = seats.Pass
	Admit    = seats.Admit
	TurnAway = seats.TurnAway
)

// Guesses is a player's event, with a Key and a Guess.
const Guesses Kind = "guess"

// The organiser's orders.
const (
	Start      Kind = "start" // the next round, at once
	WarmUp     Kind = "warm-up"
	Count      Kind = "count" // down to a Start, or with On to a WarmUp
	Hold       Kind = "hold"  // calls the countdown off
	Pause      Kind = "pause"
	Resume     Kind = "resume"
	AddTime    Kind = "add-time"
	EndRound   Kind = "end-round"
	End        Kind = "end"
	HideBottom Kind = "hide-bottom" // On
	Help       Kind = "help"        // Key, Aid
)

// Tick only lets time pass.
const Tick Kind = "tick"

// An Event is one input of a race. Those that it has taken are its journal.
type Event struct {
	Kind Kind `json:"kind"`
	// These are as in seats.Event.
	Key   Key        `json:"key,omitempty"`
	Name  lobby.Name `json:"name,omitempty"`
	Alias lobby.Name `json:"alias,omitempty"`
	To    Key        `json:"to,omitempty"`
	From  Origin     `json:"from,omitzero"`
	On    bool       `json:"on,omitempty"`
	Anew  bool       `json:"-"`

	Aid   Aid   `json:"aid,omitempty"`
	Guess Guess `json:"guess,omitzero"`
	// Used is the round's time so far. Step sets it.
	Used Millis `json:"used_ms,omitempty"`
}

// Seating returns an event of the hall as one of a race.
func Seating(e seats.Event) Event {
	return Event{Kind: e.Kind, Key: e.Key, Name: e.Name, Alias: e.Alias, To: e.To, From: e.From, On: e.On, Anew: e.Anew}
}

func (e Event) seating() seats.Event {
	return seats.Event{
		Kind: e.Kind, Key: e.Key, Name: e.Name, Alias: e.Alias, To: e.To, From: e.From, On: e.On, Anew: e.Anew,
	}
}

// A Guess names its own place, so one that is sent twice counts once.
type Guess struct {
	Round int        `json:"round"` // from 1, or 0 for the warm-up
	Row   int        `json:"row"`   // from 1
	Code  board.Code `json:"code"`
}

// An Output is what a step asks of its caller: save, and only then tell.
type Output struct {
	Save []Event
	// Tell lists those whose Sight is to be sent. With TellAll, everyone's is.
	Tell    []Key
	TellAll bool
	// Scored says that the Results have changed.
	Scored bool
	// Wake, unless it is 0, is how soon the race needs a Tick.
	Wake time.Duration
}

// Then returns the output of two steps in a row.
func (o Output) Then(next Output) Output {
	return Output{
		Save:    append(o.Save, next.Save...),
		Tell:    append(o.Tell, next.Tell...),
		TellAll: o.TellAll || next.TellAll,
		Scored:  o.Scored || next.Scored,
		Wake:    next.Wake,
	}
}

// The refusals of the hall.
const (
	ErrLocked     = seats.ErrLocked
	ErrFull       = seats.ErrFull
	ErrRemoved    = seats.ErrRemoved
	ErrOver       = seats.ErrOver
	ErrNoSeat     = seats.ErrNoSeat
	ErrNotNow     = seats.ErrNotNow
	ErrMoved      = seats.ErrMoved
	ErrRestless   = seats.ErrRestless
	ErrTurnedAway = seats.ErrTurnedAway
	ErrWaiting    = seats.ErrWaiting
	ErrNoName     = seats.ErrNoName
	ErrNameFixed  = seats.ErrNameFixed
)

// The race's own refusals. A malformed guess gets the error of board.Rules.
const (
	ErrNobody Refusal = "nobody" // is there to start a round with
	ErrPaused Refusal = "paused"
	// ErrOlder refuses an aid for a player whose program could not show it.
	ErrOlder Refusal = "older"
)
