package lobby

import (
	"github.com/libp2p/go-libp2p/core/peer"

	"bullpen/board/match"
	"bullpen/net/duel"
)

func (r *Room) admitRequest(q Request) {
	r.admit(duel.Pact{Terms: q.Terms, Host: r.me, Guest: q.From, Nonce: q.nonce}, q.Length)
}

// admit seals a lot value into the pact and starts it, as its host.
func (r *Room) admit(pact duel.Pact, length match.Length) {
	lot := r.fresh()
	pact.LotSeal = duel.SealLot(lot)
	r.confide(pact.Guest)
	r.send(pact.Guest, Message{Admit: &pact})
	r.start(Start{Pact: pact, Lot: lot, Length: length})
}

// readmit repeats an Admit that a guest may have lost with its connection.
func (r *Room) readmit(guest peer.ID, nonce duel.Hash) bool {
	t := r.table
	if t == nil || t.pact.Guest != guest || t.pact.Nonce != nonce {
		return false
	}
	r.send(guest, Message{Admit: &t.pact})
	return true
}

// Awaits reports whether a peer's Admit would be welcome.
func (r *Room) Awaits(host peer.ID) bool {
	wantsRematch := r.table != nil && r.table.pact.Host == host && r.table.mine == Wants
	return r.Joining() == host || wantsRematch || r.appointedWith(host) && r.appointment.Host == host
}

// admitted starts the pact if it is exactly the one that I asked for.
func (r *Room) admitted(host peer.ID, pact duel.Pact) {
	if !r.Awaits(host) {
		return
	}
	var want Start
	switch {
	case r.appointedWith(host):
		want.Pact = r.appointment
	case r.Joining() == host:
		want.Pact = duel.Pact{Terms: r.bid.Terms, Host: host, Guest: r.me, Nonce: r.bid.nonce}
		want.Length = r.bid.Length
	default:
		want.Pact, want.Length = r.table.next(), r.table.length
	}
	want.Pact.LotSeal = pact.LotSeal
	if want.Pact == pact {
		r.bid = nil // it is answered, and not to be withdrawn
		want.Lot = r.fresh()
		r.start(want)
	}
}

func (r *Room) start(s Start) {
	if s.Pact.Nonce == r.appointment.Nonce && r.appointment != (duel.Pact{}) {
		s.Called = r.appointee
	}
	r.effects.Start = &s
	followsInvited := r.table != nil && r.table.invited && r.table.id == s.Pact.Rematch.Of
	r.Sit(s.Pact, s.Length, followsInvited)
}
