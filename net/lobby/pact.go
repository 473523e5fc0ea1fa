package lobby

import (
	"github.com/libp2p/go-libp2p/core/peer"

	"bullpen/net/duel"
)

func (r *Room) admitRequest(q Request) {
	r.admit(duel.Pact{Terms: q.Terms, Host: r.me, Guest: q.From, Nonce: q.nonce})
}

// admit seals a lot value into the pact and starts it, as its host.
func (r *Room) admit(pact duel.Pact) {
	lot := r.fresh()
	pact.LotSeal = duel.SealLot(lot)
	r.confide(pact.Guest)
	r.send(pact.Guest, Message{Admit: &pact})
	r.start(pact, lot)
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
	return r.Joining() == host || wantsRematch
}

// admitted starts the pact if it is exactly the one that I asked for.
func (r *Room) admitted(host peer.ID, pact duel.Pact) {
	if !r.Awaits(host) {
		return
	}
	var want duel.Pact
	if r.Joining() == host {
		want = duel.Pact{Terms: r.bid.Terms, Host: host, Guest: r.me, Nonce: r.bid.nonce}
	} else {
		want = r.table.next()
	}
	want.LotSeal = pact.LotSeal
	if want == pact {
		r.bid = nil // it is answered, and not to be withdrawn
		r.start(pact, r.fresh())
	}
}

func (r *Room) start(pact duel.Pact, lot duel.Hash) {
	r.effects.Start = &Start{Pact: pact, Lot: lot}
	followsInvited := r.table != nil && r.table.invited && r.table.id == pact.Rematch.Of
	r.Sit(pact, followsInvited)
}
