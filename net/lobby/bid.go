package lobby

import (
	"errors"
	"fmt"
	"time"

	"github.com/libp2p/go-libp2p/core/peer"

	"bullpen/board/match"
	"bullpen/net/duel"
)

const (
	// answerWait is how long a host's program may take to answer an Accept.
	answerWait = 5 * time.Second
	// Patience is how long a player may take over a challenge, or over a guest who waits.
	Patience = time.Minute
)

// The ways in which a bid comes to nothing, beside ErrTaken and a DeclinedError.
var (
	ErrNoAnswer    = errors.New("the host does not answer")
	ErrLapsed      = errors.New("the player has not answered in time")
	ErrUnavailable = errors.New("the player cannot be challenged")
)

// A DeclinedError says that a player has turned my bid down.
type DeclinedError struct {
	By     Name
	Reason Reason
}

func (e *DeclinedError) Error() string { return fmt.Sprintf("declined: %q", e.Reason) }

// A Bid is my own Accept or Challenge, until it is answered. I have one at the most.
type Bid struct {
	To        peer.ID
	Terms     match.Terms
	Length    match.Length
	Challenge bool
	Asked     bool // it is up to the player now, and not to their program

	until   time.Duration // when it lapses
	cutOff  time.Duration // or sooner, while the link is down
	nonce   duel.Hash
	message Message
	gaveUp  *Offer // my own, which I withdrew to make it
}

func (b *Bid) lapses() time.Duration {
	if b.cutOff > 0 {
		return min(b.until, b.cutOff)
	}
	return b.until
}

// answeredBy reports whether a peer's message is about the bid, which may be nil.
func (b *Bid) answeredBy(from peer.ID, nonce duel.Hash) bool {
	return b != nil && b.To == from && b.nonce == nonce
}

// crosses reports whether two hosts have joined each other: a peer accepts the offer that I gave up to accept its own.
func (b *Bid) crosses(from peer.ID, accepted Offer) bool {
	return b != nil && b.To == from && b.gaveUp.is(accepted) && b.Terms == accepted.Terms && b.Length == b.gaveUp.Length
}

// hold notes that the host is being asked. Saying so again earns no more time.
func (b *Bid) hold(now time.Duration) {
	if !b.Asked {
		b.Asked, b.until = true, now+Patience
	}
}

// Bid returns mine, which is zero if I have none.
func (r *Room) Bid() Bid {
	if r.bid == nil {
		return Bid{}
	}
	return *r.bid
}

// Joining returns the player whose answer I await, or "".
func (r *Room) Joining() peer.ID {
	return r.Bid().To
}

// Join accepts the offer that the player saw.
func (r *Room) Join(host peer.ID, offer Offer) error {
	if p, _ := r.Peer(host); p.Offer == nil || *p.Offer != offer {
		return ErrTaken
	}
	nonce := r.fresh()
	return r.place(Bid{
		To:      host,
		Terms:   offer.Terms,
		Length:  offer.Length,
		until:   r.now + answerWait,
		nonce:   nonce,
		message: Message{Accept: &Accept{Offer: offer, Nonce: nonce}},
	})
}

// Challenge asks one player for a duel or a match, in place of any offer or bid that I had.
func (r *Room) Challenge(to peer.ID, terms match.Terms, length match.Length) error {
	if err := terms.Validate(); err != nil {
		return err
	}
	if p, _ := r.Peer(to); !p.Features.Has(Challenges) || p.Blocked {
		return ErrUnavailable
	}
	nonce := r.fresh()
	return r.place(Bid{
		To:        to,
		Terms:     terms,
		Length:    length,
		Challenge: true,
		Asked:     true,
		until:     r.now + Patience,
		nonce:     nonce,
		message:   Message{Challenge: &Challenge{Terms: terms, Length: length, Nonce: nonce}},
	})
}

func (r *Room) place(b Bid) error {
	if err := r.makeWay(); err != nil {
		return err
	}
	if q, asks := r.requests.from(b.To); asks && q.isFor(b.Terms, b.Length) && !q.missed {
		return r.Admit(q) // we want the same
	}
	b.gaveUp = r.offer
	r.Cancel()
	r.Decline(b.To, countered)
	r.bid = &b
	r.confide(b.To)
	r.send(b.To, b.message)
	return nil
}

func (r *Room) dropBid() {
	if b := r.bid; b != nil {
		if p := r.peers[b.To]; p != nil && p.Features.Has(Challenges) {
			r.send(b.To, Message{Withdraw: &b.nonce})
		}
		r.bid = nil
	}
}

func (r *Room) lapseBid() {
	if r.bid == nil || r.now < r.bid.lapses() {
		return
	}
	r.effects.Refusal = ErrNoAnswer
	if r.bid.Asked && r.bid.cutOff == 0 {
		r.effects.Refusal = ErrLapsed
	}
	r.dropBid()
}
