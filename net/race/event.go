package race

import (
	"time"

	"bullpen/board"
	"bullpen/net/lobby"
)

// A Key names a player for one race. The caller has proved whose it is.
type Key string

// A Kind says what an Event does.
type Kind string

// The events that a player brings about.
const (
	Joins   Kind = "join"  // Key, From, Name, Alias, Anew; On for one whom the organiser vouches for
	Guesses Kind = "guess" // Key, Guess
	Leaves  Kind = "leave" // Key
	Mends   Kind = "mend"  // Key, Name: the player's own
)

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
	Remove     Kind = "remove"      // Key
	Rename     Kind = "rename"      // Key, Name
	Lock       Kind = "lock"        // On
	MadeUp     Kind = "made-up"     // On
	HideBottom Kind = "hide-bottom" // On
	Vet        Kind = "vet"         // On: a typed name shows once it is passed
	Pass       Kind = "pass"        // Key, and the Name that was seen
	Help       Kind = "help"        // Key, Aid
	Restore    Kind = "restore"     // Key: undoes a Remove
	Admit      Kind = "admit"       // the Key of a Knock, the Name that was seen, and Anew
	TurnAway   Kind = "turn-away"   // the Key of a Knock
)

// What the door does, as the journal has it.
const (
	Reseat Kind = "reseat" // Key, To, From
	Evict  Kind = "evict"  // Key
)

// Tick only lets time pass.
const Tick Kind = "tick"

// An Event is one input of a race. Those that it has taken are its journal.
type Event struct {
	Kind  Kind       `json:"kind"`
	Key   Key        `json:"key,omitempty"`
	Name  lobby.Name `json:"name,omitempty"`
	Alias lobby.Name `json:"alias,omitempty"` // made up
	To    Key        `json:"to,omitempty"`
	From  Origin     `json:"from,omitzero"`
	Aid   Aid        `json:"aid,omitempty"`
	// Anew asks for a new seat, even if one has the name.
	Anew     bool  `json:"-"`
	admitted bool  // the organiser has answered its Knock
	Guess    Guess `json:"guess,omitzero"`
	On       bool  `json:"on,omitempty"`
	// Used is the round's time so far. Step sets it.
	Used Millis `json:"used_ms,omitempty"`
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

// A Refusal says why an event is not taken. Its text is its name in frames.
type Refusal string

func (r Refusal) Error() string { return string(r) }

// The refusals. A malformed guess gets the error of board.Rules.
const (
	ErrLocked     Refusal = "locked"
	ErrFull       Refusal = "full"
	ErrRemoved    Refusal = "removed"
	ErrOver       Refusal = "over" // or there is no such race
	ErrNoName     Refusal = "no-name"
	ErrNoSeat     Refusal = "no-seat"
	ErrNobody     Refusal = "nobody" // is there to start a round with
	ErrPaused     Refusal = "paused"
	ErrNotNow     Refusal = "not-now"     // the round, or the row, is not the one being played
	ErrMoved      Refusal = "moved"       // the seat has gone to another browser
	ErrRestless   Refusal = "restless"    // the player has come back too often
	ErrTurnedAway Refusal = "turned-away" // from the door; it may knock again
	ErrWaiting    Refusal = "waiting"     // at the door

	// ErrOlder refuses an aid for a player whose program could not show it.
	ErrOlder Refusal = "older"
	// ErrNameFixed refuses a Mends, which no peer can send.
	ErrNameFixed Refusal = "name-fixed"
)
