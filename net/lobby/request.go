package lobby

import (
	"errors"
	"slices"
	"time"

	"github.com/libp2p/go-libp2p/core/peer"

	"bullpen/board/match"
	"bullpen/net/duel"
)

const (
	// briefWait is how long a guest of version 1.0 is sure to be waiting still. It gives up after answerWait.
	briefWait = 3500 * time.Millisecond
	// missedFor is how long a missed request shows to a player who is there.
	missedFor = 30 * time.Second
	// asksPerPatience is how often one peer may have me asked.
	asksPerPatience = 6
)

// ErrWithdrawn says that the player whom I would admit no longer waits.
var ErrWithdrawn = errors.New("the request is withdrawn")

// A Request is another player's bid, which waits for my consent. Each peer has one at the most.
type Request struct {
	From      peer.ID
	Terms     match.Terms
	Challenge bool // or else it takes up my offer
	Brief     bool // its sender is of version 1.0, and cannot be told to wait

	missed bool // it can no longer be admitted, and is kept for the player to learn of
	nonce  duel.Hash
	until  time.Duration
}

// An allowance counts a peer's requests in the present span of Patience.
type allowance struct {
	until time.Duration
	used  int
}

func (a *allowance) take(now time.Duration) bool {
	if now >= a.until {
		*a = allowance{until: now + Patience}
	}
	a.used++
	return a.used <= asksPerPatience
}

// Requests lists those that wait for me, the oldest first.
func (r *Room) Requests() []Request {
	// Of two bids that cross, the other player settles which one stays.
	return slices.DeleteFunc(slices.Clone(r.requests), func(q Request) bool { return q.missed || q.From == r.Joining() })
}

// Missed lists those that ended while I was away, or too soon for me to answer.
func (r *Room) Missed() []Request {
	return slices.DeleteFunc(slices.Clone(r.requests), func(q Request) bool { return !q.missed })
}

// Admit starts the duel of the request that the player saw.
func (r *Room) Admit(seen Request) error {
	q, asks := r.request(seen.From)
	if !asks || q.missed || q.Terms != seen.Terms {
		return ErrWithdrawn
	}
	if err := r.Leave(); err != nil {
		return err
	}
	r.admitRequest(q)
	return nil
}

func (r *Room) admitRequest(q Request) {
	r.admit(duel.Pact{Terms: q.Terms, Host: r.me, Guest: q.From, Nonce: q.nonce})
}

// Decline turns down a peer's request, if it has one.
func (r *Room) Decline(from peer.ID, reason Reason) {
	if q, asks := r.request(from); asks {
		r.dropRequest(from)
		if q.missed {
			return
		}
		if !q.Challenge {
			r.peers[from].shunned = r.now + Patience
		}
		r.turnDown(q, reason)
	}
}

// turnDown says nothing to version 1.0. A refusal would have its bot try again at once, and for ever.
func (r *Room) turnDown(q Request, reason Reason) {
	if !q.Brief {
		r.send(q.From, Message{Decline: &Decline{q.nonce, reason}})
	}
}

func (r *Room) request(from peer.ID) (Request, bool) {
	if i := slices.IndexFunc(r.requests, func(q Request) bool { return q.From == from }); i >= 0 {
		return r.requests[i], true
	}
	return Request{}, false
}

func (r *Room) dropRequest(from peer.ID) {
	r.requests = slices.DeleteFunc(r.requests, func(q Request) bool { return q.From == from })
}

// refuseGuests tells those who wait for my offer that it is gone.
func (r *Room) refuseGuests() {
	for _, q := range r.requests {
		if !q.Challenge && !q.missed {
			r.send(q.From, Message{Refuse: &q.nonce})
		}
	}
	r.requests = slices.DeleteFunc(r.requests, func(q Request) bool { return !q.Challenge })
}

func (r *Room) admitsAtOnce() bool { return !r.asking || r.atDesk() }

func (r *Room) accepted(guest *Peer, a Accept) {
	q := Request{From: guest.ID, Terms: a.Offer.Terms, nonce: a.Nonce, Brief: !guest.Features.Has(Challenges)}
	switch {
	case r.readmit(guest.ID, a.Nonce):
	case r.Joining() == guest.ID && r.bid.gaveUp != nil && *r.bid.gaveUp == a.Offer && r.bid.Terms == q.Terms:
		r.cross(q) // two hosts have joined each other
	case r.offer == nil || *r.offer != a.Offer || r.blocked[guest.ID] || guest.Outside:
		r.send(guest.ID, Message{Refuse: &a.Nonce})
	case r.now < guest.shunned:
		r.turnDown(q, NotNow)
	case r.admitsAtOnce():
		r.admitRequest(q)
	default:
		r.ask(guest, q)
	}
}

func (r *Room) challenged(p *Peer, c Challenge) error {
	if err := c.Terms.Validate(); err != nil {
		return err
	}
	q := Request{From: p.ID, Terms: c.Terms, Challenge: true, nonce: c.Nonce}
	switch {
	case r.readmit(p.ID, c.Nonce):
	case r.blocked[p.ID] || !p.greeted || !r.features.Has(Challenges), p.Outside && !r.expects(q):
		r.turnDown(q, NotNow)
	case r.dueling():
		r.turnDown(q, Busy)
	case r.expects(q) && r.table == nil && (!r.desk.known || r.atDesk()):
		r.admitRequest(q)
	case r.offer != nil && r.offer.Terms == q.Terms && !p.Outside && r.now >= p.shunned && r.admitsAtOnce():
		r.admitRequest(q) // it asks for what I offer
	case r.Joining() == p.ID:
		r.cross(q)
	default:
		r.ask(p, q)
	}
	return nil
}

// cross makes one bid of two that have crossed. The lesser ID gives up its own, and so
// does whoever faces version 1.0. On other terms than its own, its player is then asked.
func (r *Room) cross(q Request) {
	yields := q.Brief || r.me < q.From
	if yields && q.Terms == r.bid.Terms {
		r.admitRequest(q)
		return
	}
	if yields {
		r.dropBid()
	}
	r.ask(r.peers[q.From], q)
}

// ask puts a request before the player. A repeated one keeps its place.
func (r *Room) ask(p *Peer, q Request) {
	i := slices.IndexFunc(r.requests, func(old Request) bool { return old.From == q.From })
	q.until = r.now + Patience
	if q.Brief {
		q.until = r.now + briefWait
	}
	switch {
	case i >= 0 && r.requests[i].nonce == q.nonce && !r.requests[i].missed: // sent again on a new link
	case i >= 0 && q.Brief: // version 1.0 can wait only by trying again
		r.requests[i] = q
	case !p.asks.take(r.now):
		r.dropRequest(q.From)
		r.turnDown(q, NotNow)
		return
	case i >= 0:
		r.requests[i] = q
	default:
		r.requests = append(r.requests, q)
	}
	if !q.Challenge && !q.Brief {
		r.send(q.From, Message{Wait: &q.nonce})
	}
}

func (r *Room) withdrawn(from peer.ID, nonce duel.Hash) {
	for i := range r.requests {
		if q := &r.requests[i]; q.From == from && q.nonce == nonce && !q.missed {
			q.until = r.now
		}
	}
	r.lapseRequests()
}

// lapseRequests drops those whose time is up. A missed one is kept until the player is back.
func (r *Room) lapseRequests() {
	for i := range r.requests {
		if q := &r.requests[i]; !q.missed && r.now >= q.until && (q.Brief || r.away()) {
			q.missed, q.until = true, r.now+missedFor
		}
	}
	r.requests = slices.DeleteFunc(r.requests, func(q Request) bool { return r.now >= q.until && !r.away() })
}
