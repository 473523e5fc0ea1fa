package race

import (
	"bullpen/net/duel"
	"bullpen/net/seats"
)

// A Message is what an organiser and a player say over a link. It names a race, and sets one other field.
type Message struct {
	ID duel.Hash `json:"id"`

	// From the organiser to anyone. The ID of one that ends is sent with Closed.
	Notice *Notice `json:"notice,omitempty"`
	Closed bool    `json:"closed,omitempty"`

	// From a player.
	Enter bool   `json:"enter,omitempty"`
	Guess *Guess `json:"guess,omitempty"`
	Leave bool   `json:"leave,omitempty"`

	// From the organiser to a player.
	Sight   *Sight        `json:"sight,omitempty"`
	Past    *Round        `json:"past,omitempty"` // one whose end the player may have missed
	Refusal seats.Refusal `json:"refusal,omitempty"`
}

// FromPlayer reports whether the message is of a kind that a player sends.
func (m Message) FromPlayer() bool { return m.Enter || m.Guess != nil || m.Leave }
