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
	Length    match.Length
	Challenge bool // or else it takes up my offer

	missed bool // it can no longer be admitted, and is kept for the player to learn of
	nonce  duel.Hash
	until  time.Duration
}

func (q Request) isFor(terms match.Terms, length match.Length) bool {
	return q.Terms == terms && q.Length == length
}

func (q Request) declined(reason Reason) Message {
	return Message{Decline: &Decline{Nonce: q.nonce, Reason: reason}}
}

// Requests lists those that wait for me, the oldest first.
func (r *Room) Requests() []Request {
	// Of two bids that cross, the other player settles which one stays.
	return r.requests.those(func(q Request) bool { return !q.missed && q.From != r.Joining() })
}

// Missed lists those that ended while I was away.
func (r *Room) Missed() []Request {
	return r.requests.those(func(q Request) bool { return q.missed })
}

// Admit starts the duel of the request that the player saw.
func (r *Room) Admit(seen Request) error {
	q, asks := r.requests.from(seen.From)
	if !asks || q.missed || !q.isFor(seen.Terms, seen.Length) {
		return ErrWithdrawn
	}
	if err := r.makeWay(); err != nil {
		return err
	}
	r.admitRequest(q)
	return nil
}

// Decline turns down a peer's request, if it has one.
func (r *Room) Decline(from peer.ID, reason Reason) {
	q, asks := r.requests.from(from)
	r.requests.drop(from)
	if !asks || q.missed {
		return
	}
	if !q.Challenge {
		r.peers[from].shunned = r.now + Patience
	}
	r.send(from, q.declined(reason))
}

// ask puts a request before the player. A repeated one keeps its place.
func (r *Room) ask(q Request) {
	old, asks := r.requests.from(q.From)
	switch {
	case asks && old.nonce == q.nonce && !old.missed: // sent again on a new link
	case r.peers[q.From].asks.take(r.now):
		q.until = r.now + Patience
		r.requests.put(q)
	default:
		r.requests.drop(q.From)
		r.send(q.From, q.declined(NotNow))
		return
	}
	if !q.Challenge {
		r.send(q.From, Message{Wait: &q.nonce})
	}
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

// requests are all that a room has, the oldest first.
type requests []Request

func (qs requests) those(keep func(Request) bool) []Request {
	return slices.DeleteFunc(slices.Clone(qs), func(q Request) bool { return !keep(q) })
}

func (qs requests) index(from peer.ID) int {
	return slices.IndexFunc(qs, func(q Request) bool { return q.From == from })
}

func (qs requests) from(id peer.ID) (Request, bool) {
	if i := qs.index(id); i >= 0 {
		return qs[i], true
	}
	return Request{}, false
}

// put adds a request, in the place of its sender's last if there is one.
func (qs *requests) put(q Request) {
	if i := qs.index(q.From); i >= 0 {
		(*qs)[i] = q
	} else {
		*qs = append(*qs, q)
	}
}

func (qs *requests) drop(from peer.ID) {
	*qs = slices.DeleteFunc(*qs, func(q Request) bool { return q.From == from })
}

// dropGuests drops those that take up my offer, and returns the ones that were still waiting.
func (qs *requests) dropGuests() (waiting []Request) {
	waiting = qs.those(func(q Request) bool { return !q.Challenge && !q.missed })
	*qs = slices.DeleteFunc(*qs, func(q Request) bool { return !q.Challenge })
	return waiting
}

// withdraw makes a request's time up.
func (qs requests) withdraw(from peer.ID, nonce duel.Hash, now time.Duration) {
	if i := qs.index(from); i >= 0 && qs[i].nonce == nonce && !qs[i].missed {
		qs[i].until = now
	}
}

// lapse drops those whose time is up. While the player is away, it keeps them as missed.
func (qs *requests) lapse(now time.Duration, away bool) {
	if !away {
		*qs = slices.DeleteFunc(*qs, func(q Request) bool { return now >= q.until })
		return
	}
	for i, q := range *qs {
		if !q.missed && now >= q.until {
			(*qs)[i].missed, (*qs)[i].until = true, now+missedFor
		}
	}
}

// showMissed gives a player who has come back the time to read of those that they missed.
func (qs requests) showMissed(now time.Duration) {
	for i := range qs {
		if qs[i].missed {
			qs[i].until = now + missedFor
		}
	}
}
