package lobby

import (
	"github.com/libp2p/go-libp2p/core/peer"

	"bullpen/board/match"
	"bullpen/net/duel"
)

// A Message is what peers say outside a duel. It sets one field.
type Message struct {
	Hello   *Hello     `json:"hello,omitempty"`
	Accept  *Accept    `json:"accept,omitempty"`
	Admit   *duel.Pact `json:"admit,omitempty"`  // the host takes an Accept or a rematch
	Refuse  *duel.Hash `json:"refuse,omitempty"` // the nonce of an Accept whose offer is gone
	Rematch *Rematch   `json:"rematch,omitempty"`
}

// Hello is all of a peer's state. Each one replaces the one before.
type Hello struct {
	Name  string `json:"name"`
	Offer *Offer `json:"offer,omitempty"`
	// Features are what the sender understands beyond version 1.0.
	Features Features `json:"features"`
}

// An Offer invites anyone to a duel.
type Offer struct {
	ID    duel.Hash   `json:"id"`
	Terms match.Terms `json:"terms"`
}

// Accept takes up one exact offer.
type Accept struct {
	Offer Offer     `json:"offer"`
	Nonce duel.Hash `json:"nonce"`
}

// A Wish is a player's word on a rematch. It is empty until there is one.
type Wish string

// The wishes. Accepting a rematch is the same as offering one.
const (
	Wants    Wish = "want"
	Declines Wish = "decline"
	Left     Wish = "leave"
)

// Rematch states a Wish about a duel that has ended.
type Rematch struct {
	Of    duel.Hash `json:"of"`
	Wish  Wish      `json:"wish"`
	Nonce duel.Hash `json:"nonce,omitzero"` // the guest's, for the next duel
}

// A Letter is a message and its addressee.
type Letter struct {
	To peer.ID
	Message
}

// A Start is an agreed duel with my lot value for it.
type Start struct {
	Pact duel.Pact
	Lot  duel.Hash
}

// Effects are what a Room asks of its caller: send the letters, then start the duel.
type Effects struct {
	Start *Start
	Send  []Letter
}
