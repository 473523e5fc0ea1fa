package race

import (
	"time"

	"bullpen/board"
	"bullpen/net/lobby"
	"bullpen/net/seats"
)

// Guesses is a player's event, with a Key and a Guess.
const Guesses seats.Kind = "guess"

// The organiser's orders.
const (
	Start      seats.Kind = "start" // the next round, at once
	WarmUp     seats.Kind = "warm-up"
	Count      seats.Kind = "count" // down to a Start, or with On to a WarmUp
	Hold       seats.Kind = "hold"  // calls the countdown off
	Pause      seats.Kind = "pause"
	Resume     seats.Kind = "resume"
	AddTime    seats.Kind = "add-time"
	EndRound   seats.Kind = "end-round"
	End        seats.Kind = "end"
	HideBottom seats.Kind = "hide-bottom" // On
	Help       seats.Kind = "help"        // Key, Aid
)

// Tick only lets time pass.
const Tick seats.Kind = "tick"

// An Event is one input of a race. Those that it has taken are its journal.
type Event struct {
	Kind seats.Kind `json:"kind"`
	// These are as in seats.Event.
	Key   seats.Key    `json:"key,omitempty"`
	Name  lobby.Name   `json:"name,omitempty"`
	Alias lobby.Name   `json:"alias,omitempty"`
	To    seats.Key    `json:"to,omitempty"`
	From  seats.Origin `json:"from,omitzero"`
	On    bool         `json:"on,omitempty"`
	Anew  bool         `json:"-"`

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
	Tell    []seats.Key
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

// The race's own refusals. A malformed guess gets the error of board.Rules.
const (
	ErrNobody seats.Refusal = "nobody" // is there to start a round with
	ErrPaused seats.Refusal = "paused"
	// ErrOlder refuses an aid for a player whose program could not show it.
	ErrOlder seats.Refusal = "older"
)
