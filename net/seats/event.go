package seats

import (
	"github.com/libp2p/go-libp2p/core/peer"

	"bullpen/net/lobby"
)

// A Key names a player for one game. The caller has proved whose it is.
type Key string

// KeyOf returns the key of a peer's seat.
func KeyOf(id peer.ID) Key { return Key(id.String()) }

// A Kind says what an Event does.
type Kind string

// The events that a player brings about.
const (
	Joins  Kind = "join"  // Key, From, Name, Alias, Anew; On for one whom the organiser vouches for
	Leaves Kind = "leave" // Key
	Mends  Kind = "mend"  // Key, Name: the player's own
)

// The organiser's orders.
const (
	Remove   Kind = "remove"    // Key
	Restore  Kind = "restore"   // Key: undoes a Remove
	Rename   Kind = "rename"    // Key, Name
	Pass     Kind = "pass"      // Key, and the Name that was seen
	Lock     Kind = "lock"      // On
	MadeUp   Kind = "made-up"   // On
	Vet      Kind = "vet"       // On: a typed name shows once it is passed
	Admit    Kind = "admit"     // the Key of a Knock, the Name that was seen, and Anew
	TurnAway Kind = "turn-away" // the Key of a Knock
)

// What the door does, as a journal has it.
const (
	Reseat Kind = "reseat" // Key, To, From
	Evict  Kind = "evict"  // Key
)

// An Event is one input of a Hall.
type Event struct {
	Kind  Kind       `json:"kind"`
	Key   Key        `json:"key,omitempty"`
	Name  lobby.Name `json:"name,omitempty"`
	Alias lobby.Name `json:"alias,omitempty"` // made up
	To    Key        `json:"to,omitempty"`
	From  Origin     `json:"from,omitzero"`
	On    bool       `json:"on,omitempty"`
	// Anew asks for a new seat, even if one has the name.
	Anew bool `json:"-"`
}

// A Refusal says why an event is not taken. Its text is its name in frames.
type Refusal string

func (r Refusal) Error() string { return string(r) }

// The refusals.
const (
	ErrLocked     Refusal = "locked"
	ErrFull       Refusal = "full"
	ErrRemoved    Refusal = "removed"
	ErrOver       Refusal = "over" // or there is no such game
	ErrNoName     Refusal = "no-name"
	ErrNoSeat     Refusal = "no-seat"
	ErrNotNow     Refusal = "not-now"     // the game has moved on
	ErrMoved      Refusal = "moved"       // the seat has gone to another browser
	ErrRestless   Refusal = "restless"    // the player has come back too often
	ErrTurnedAway Refusal = "turned-away" // from the door; it may knock again
	ErrWaiting    Refusal = "waiting"     // at the door
	// ErrNameFixed refuses a Mends, and is in no frame.
	ErrNameFixed Refusal = "name-fixed"
)
