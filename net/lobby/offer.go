package lobby

import (
	"github.com/libp2p/go-libp2p/core/peer"

	"bullpen/board/match"
)

// An Admission says when an offer lets a guest in.
type Admission bool

const (
	// AtOnce admits the first guest with no question.
	AtOnce Admission = false
	// WhileAtDesk does so only while the player is using the lobby. Otherwise the guest becomes a Request.
	WhileAtDesk Admission = true
)

// Offer returns my own offer, or nil.
func (r *Room) Offer() *Offer { return r.offer }

// Admission returns that of my last offer.
func (r *Room) Admission() Admission { return r.admission }

// Host makes an offer, in place of any that I had. A player who challenges me on the same terms counts as a guest.
func (r *Room) Host(terms match.Terms, length match.Length, admission Admission) error {
	if err := terms.Validate(); err != nil {
		return err
	}
	if err := r.makeWay(); err != nil {
		return err
	}
	for _, q := range r.Requests() {
		if q.Challenge && q.isFor(terms, length) && !r.peers[q.From].Outside {
			r.admitRequest(q) // we want the same
			return nil
		}
	}
	r.dropBid()
	r.refuseGuests()
	r.offer, r.admission = &Offer{ID: r.fresh(), Terms: terms, Length: length}, admission
	r.announce(inside)
	return nil
}

// Cancel withdraws my offer, and my Accept or Challenge.
func (r *Room) Cancel() {
	r.dropBid()
	r.refuseGuests()
	if r.offer != nil {
		r.offer = nil
		r.announce(inside)
	}
}

// refuseGuests tells those who wait for my offer that it is gone.
func (r *Room) refuseGuests() {
	for _, q := range r.requests.dropGuests() {
		r.send(q.From, Message{Refuse: &q.nonce})
	}
}

// An expectation is the challenge that my invitation has asked for.
type expectation struct {
	guest peer.ID
	terms match.Terms
}

// Expect names the guest of my invitation, or with "" nobody. Its challenge on these terms is
// admitted while I am at the desk, and no other challenge from outside is heard.
func (r *Room) Expect(guest peer.ID, terms match.Terms) {
	r.expected = expectation{guest: guest, terms: terms}
}

func (r *Room) admitsAtOnce() bool { return r.admission == AtOnce || r.desk.attended(r.now) }

func (r *Room) accepted(guest *Peer, a Accept) {
	q := Request{From: guest.ID, Terms: a.Offer.Terms, nonce: a.Nonce}
	offered := r.offer.is(a.Offer)
	if offered {
		q.Length = r.offer.Length
	}
	switch {
	case r.readmit(guest.ID, a.Nonce):
	case r.bid.crosses(guest.ID, a.Offer):
		q.Length = r.bid.Length
		r.cross(q)
	case !offered || r.blocked[guest.ID] || guest.Outside:
		r.send(guest.ID, Message{Refuse: &a.Nonce})
	case r.now < guest.shunned:
		r.send(guest.ID, q.declined(NotNow))
	case r.admitsAtOnce():
		r.admitRequest(q)
	default:
		r.ask(q)
	}
}

func (r *Room) challenged(p *Peer, c Challenge) error {
	if err := c.Terms.Validate(); err != nil {
		return err
	}
	var (
		q         = Request{From: p.ID, Terms: c.Terms, Length: c.Length.Known(), Challenge: true, nonce: c.Nonce}
		invited   = r.expected == expectation{guest: p.ID, terms: c.Terms} && q.Length == match.Single
		welcome   = p.greeted && !r.blocked[p.ID] && (invited || !p.Outside)
		awaited   = invited && r.table == nil && (!r.desk.known || r.desk.attended(r.now))
		offered   = r.offer != nil && q.isFor(r.offer.Terms, r.offer.Length)
		mayTakeIt = !p.Outside && r.now >= p.shunned
	)
	switch {
	case r.readmit(p.ID, c.Nonce):
	case !welcome || !r.features.Has(Challenges):
		r.send(p.ID, q.declined(NotNow))
	case r.busy():
		r.send(p.ID, q.declined(Busy))
	case awaited, offered && mayTakeIt && r.admitsAtOnce():
		r.admitRequest(q)
	case r.Joining() == p.ID:
		r.cross(q)
	default:
		r.ask(q)
	}
	return nil
}

// cross makes one bid of two that have crossed. The lesser ID gives up its own. On other terms
// than its own, its player is then asked.
func (r *Room) cross(q Request) {
	yields := r.me < q.From
	if yields && q.isFor(r.bid.Terms, r.bid.Length) {
		r.admitRequest(q)
		return
	}
	if yields {
		r.dropBid()
	}
	r.ask(q)
}
