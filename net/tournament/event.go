package tournament

import (
	"bullpen/board/match"
	"bullpen/board/pairing"
	"bullpen/net/duel"
	"bullpen/net/seats"
)

// A Kind says what an Event does.
type Kind string

// The organiser's orders. A player too may ask to SitOut, and for some of Seats.
const (
	Seats   Kind = "seats"    // Seats
	SitOut  Kind = "sit-out"  // Player, On: from the next round, until it is undone
	Start   Kind = "start"    // Round, as the Overview has it as Next
	PlayOff Kind = "play-off" // Round, as the Overview has it as PlayOff
	AddTime Kind = "add-time" // to each wait
	Rule    Kind = "rule"     // Slot, and the Player who has won it, if any
	Replay  Kind = "replay"   // Slot
	Forfeit Kind = "forfeit"  // Slot, and the Player who has come, if any: they win the rest of the match
	Stop    Kind = "stop"     // until another day
	GoOn    Kind = "go-on"    // after a Stop. A round that was on has no waits until Resume
	Resume  Kind = "resume"
	End     Kind = "end"
)

// What the tournament itself puts in its journal.
const (
	returns Kind = "return" // Player, for the first time since a Stop
	begins  Kind = "begin"  // Slot, ID, Starter
	ends    Kind = "prove"  // Slot, ID, Starter, Ending; On if the duel is annulled
)

// An Event is one input of a tournament. Those that it has taken are its journal.
type Event struct {
	Kind   Kind           `json:"kind"`
	Seats  seats.Event    `json:"seats,omitzero"`
	Player pairing.Player `json:"player,omitempty"`
	On     bool           `json:"on,omitempty"`
	Round  pairing.Round  `json:"round,omitzero"`
	Format Format         `json:"format,omitzero"` // of the first Start; Step sets it
	Slot   Slot           `json:"slot,omitzero"`

	ID      duel.Hash  `json:"id,omitzero"`
	Starter match.Side `json:"starter,omitempty"`
	Ending  *Ending    `json:"ending,omitempty"`
}

// Seating returns an event of the hall as one of a tournament.
func Seating(e seats.Event) Event { return Event{Kind: Seats, Seats: e} }

// An Output is what the steps since the last ask of their caller: save, and only then tell.
type Output struct {
	Save []Event
	// Scored says that the Results may have changed.
	Scored bool
}
