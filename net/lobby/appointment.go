package lobby

import (
	"github.com/libp2p/go-libp2p/core/peer"

	"bullpen/board/match"
	"bullpen/net/duel"
)

// Appoint has me sit down to a duel that a third party has arranged, or with the zero Pact to none. The pact lacks
// only the host's seal. It begins as soon as the opponent's room has the same, even if I am engaged or have blocked
// them, and never twice. The duel knows the opponent by the name given.
func (r *Room) Appoint(pact duel.Pact, opponent Name) {
	r.appointee = opponent
	if pact == r.appointment {
		return
	}
	r.appointment = pact
	r.remind(pact.Player(pact.SideOf(r.me).Other()))
}

// appointedWith reports whether I wait to sit down with a peer.
func (r *Room) appointedWith(id peer.ID) bool {
	a := r.appointment
	return a != duel.Pact{} && a.Nonce != r.lastNonce && !r.table.live() && a.Player(a.SideOf(r.me).Other()) == id
}

// remind tells a peer that I wait for our appointment, if we have one.
func (r *Room) remind(id peer.ID) {
	if r.appointedWith(id) {
		r.confide(id)
		r.send(id, Message{Meet: new(r.appointment.Nonce)})
	}
}

// met takes a peer's word that it waits for an appointment. Whichever of the two learns of it last begins it.
func (r *Room) met(from peer.ID, nonce duel.Hash) {
	switch {
	case r.readmit(from, nonce):
	case !r.appointedWith(from) || r.appointment.Nonce != nonce:
	case r.appointment.Host == r.me:
		r.admit(r.appointment, match.Single)
	default:
		r.remind(from)
	}
}
