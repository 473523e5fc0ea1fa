package lobby

import (
	"github.com/libp2p/go-libp2p/core/peer"

	"bullpen/board/match"
	"bullpen/board/solo"
	"bullpen/net/duel"
)

// A Message is what peers say outside a duel. It sets one field.
type Message struct {
	Hello   *Hello     `json:"hello,omitempty"`
	Accept  *Accept    `json:"accept,omitempty"`
	Admit   *duel.Pact `json:"admit,omitempty"`  // the host takes an Accept or a rematch
	Refuse  *duel.Hash `json:"refuse,omitempty"` // the nonce of an Accept whose offer is gone
	Rematch *Rematch   `json:"rematch,omitempty"`

	Challenge *Challenge `json:"challenge,omitempty"`
	Wait      *duel.Hash `json:"wait,omitempty"`     // the nonce of an Accept about which the host is being asked
	Withdraw  *duel.Hash `json:"withdraw,omitempty"` // the nonce of my own Accept or Challenge
	Decline   *Decline   `json:"decline,omitempty"`
	// Meet is the nonce of an appointment for which the sender waits.
	Meet *duel.Hash `json:"meet,omitempty"`
	Say  Phrase     `json:"say,omitempty"`
}

// Hello is all of a peer's state. Each one replaces the one before.
type Hello struct {
	Name  string `json:"name"`
	Offer *Offer `json:"offer,omitempty"`
	// Features are what the sender understands beyond a plain duel.
	Features Features `json:"features"`
	Traits
	Activity
	Veil Veil `json:"veil,omitempty"` // to an opponent alone
}

// Traits are what a player says of itself.
type Traits struct {
	Bot     bool  `json:"bot,omitempty"`
	Phone   bool  `json:"phone,omitempty"`   // it is played from a browser, and another's program holds its secrets
	Private bool  `json:"private,omitempty"` // its duels may not be watched
	Unrated bool  `json:"unrated,omitempty"` // it keeps off the ladder
	Daily   Daily `json:"daily,omitzero"`
}

// A Daily is a player's own word on a daily that it has solved.
type Daily struct {
	Day     solo.Day `json:"day"`
	Guesses int      `json:"guesses"`
	Easy    bool     `json:"easy,omitempty"`
}

// Activity is what a player is doing. Its room works that out.
type Activity struct {
	Away    bool    `json:"away,omitempty"`
	Playing bool    `json:"playing,omitempty"`
	Pairing Pairing `json:"pairing,omitzero"` // left out if either player is Private
}

// A Pairing is a duel under way. It stays the same over rematches, so those need no hello.
type Pairing struct {
	With  peer.ID     `json:"with"`
	Terms match.Terms `json:"terms"`
}

// An Offer invites anyone to a duel.
type Offer struct {
	ID     duel.Hash    `json:"id"`
	Terms  match.Terms  `json:"terms"`
	Length match.Length `json:"length,omitempty"`
}

// is reports whether an Accept names the offer. A guest that knows no Length leaves that out, and plays duel by duel.
func (o *Offer) is(accepted Offer) bool {
	return o != nil && o.ID == accepted.ID && o.Terms == accepted.Terms
}

// Accept takes up one exact offer.
type Accept struct {
	Offer Offer     `json:"offer"`
	Nonce duel.Hash `json:"nonce"`
}

// A Challenge asks one player for a duel. Its sender will be the guest.
type Challenge struct {
	Terms  match.Terms  `json:"terms"`
	Nonce  duel.Hash    `json:"nonce"`
	Length match.Length `json:"length,omitempty"`
}

// Decline turns down an Accept or a Challenge.
type Decline struct {
	Nonce  duel.Hash `json:"nonce"`
	Reason Reason    `json:"reason"`
}

// A Reason says why a duel is declined. An unknown one reads as NotNow.
type Reason string

// The reasons. The last two are the program's own.
const (
	NotNow     Reason = "not-now"
	OtherRules Reason = "rules"
	TooFast    Reason = "too-fast"
	TooSlow    Reason = "too-slow"
	Busy       Reason = "busy"
	countered  Reason = "countered" // a challenge on other terms follows, and is the news
)

// Reasons lists those that a player chooses from.
var Reasons = []Reason{NotNow, OtherRules, TooFast, TooSlow}

// A Wish is a player's word on a rematch. It is empty until there is one.
type Wish string

// The wishes. Accepting a rematch is the same as offering one.
const (
	Wants    Wish = "want"
	Declines Wish = "decline"
	Left     Wish = "leave"
	// Withdraws takes back Wants. A Table shows it as no wish.
	Withdraws Wish = "withdraw"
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
	Pact   duel.Pact
	Lot    duel.Hash
	Length match.Length // of the match that it is part of
	Called Name         // the opponent, where a tournament has named them
}

// Effects are what a Room asks of its caller: send the letters, then start the duel.
type Effects struct {
	Start *Start
	Send  []Letter
	// Refusal, if set, is why my Accept or Challenge has come to nothing.
	Refusal error
}
