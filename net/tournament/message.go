package tournament

import (
	"bullpen/net/duel"
	"bullpen/net/lobby"
	"bullpen/net/seats"
)

// A Message is what an organiser and a player say over a link. It names a tournament, and sets one other field.
type Message struct {
	ID duel.Hash `json:"id"`

	// From the organiser to anyone. The ID of one that ends or stops is sent with Closed.
	Notice *Notice `json:"notice,omitempty"`
	Closed bool    `json:"closed,omitempty"`

	// From a player.
	Enter *Entering   `json:"enter,omitempty"`
	Ready *Slot       `json:"ready,omitempty"`
	Piece *duel.Piece `json:"piece,omitempty"`
	Out   *bool       `json:"out,omitempty"`
	Leave bool        `json:"leave,omitempty"`

	// From the organiser to a player.
	Sight   *Sight        `json:"sight,omitempty"`
	Knock   *Knock        `json:"knock,omitempty"`
	Refusal seats.Refusal `json:"refusal,omitempty"`
	Sheet   *Sheet        `json:"sheet,omitempty"`
}

// FromPlayer reports whether the message is of a kind that a player sends.
func (m Message) FromPlayer() bool {
	return m.Enter != nil || m.Ready != nil || m.Piece != nil || m.Out != nil || m.Leave
}

// Entering asks for a seat, or for the one that the key has.
type Entering struct {
	// Anew asks for a new one, even if another has the player's name. Otherwise the organiser is asked for that one.
	Anew bool `json:"anew,omitempty"`
}

// A Knock tells a player that they wait at the door, and how the organiser's screen lists them.
type Knock struct {
	Name  lobby.Name `json:"name"`
	Alias lobby.Name `json:"alias"`
	Taken bool       `json:"taken,omitempty"` // they ask for the seat that has the name
}
