package lobby

import (
	"time"

	"github.com/libp2p/go-libp2p/core/peer"

	"bullpen/board/match"
	"bullpen/net/duel"
)

// A table is the duel that I am playing or have just played.
type table struct {
	pact     duel.Pact
	id       duel.Hash
	opponent peer.ID

	over         bool
	ended        time.Duration
	starter      match.Side
	mine, theirs Wish
	nonce        duel.Hash // the guest's, for the rematch
	talk         talk

	invited bool // an invitation began it, or the duel that it follows

	// These are by the opponent's last hello, so they outlast an outage.
	public    bool // nothing keeps the duel private, but for my own setting
	watchable bool // nor is the opponent of a version that cannot say so
	veil      Veil
}

// meetOpponent brings the table up to date with its opponent, if they are here.
func (r *Room) meetOpponent() {
	t := r.table
	if t == nil || r.peers[t.opponent] == nil {
		return
	}
	opponent := r.peers[t.opponent]
	_, private := r.veilFor(opponent)
	t.public = opponent.greeted && !opponent.Private && !private && !t.invited
	t.watchable = t.public && opponent.Features.Has(Watching)
	if opponent.greeted && t.veil != opponent.veil {
		t.veil, r.veilChanged = opponent.veil, true
	}
}

// Invited reports whether my duel is by invitation. It then stays private, whatever link it goes on over.
func (r *Room) Invited() bool { return r.table != nil && r.table.invited }

// Watchable reports whether both players allow my duel to be watched.
func (r *Room) Watchable() bool {
	return r.table != nil && r.table.watchable && !r.traits.Private && r.features.Has(Watching)
}

// next returns the rematch's pact, but for the host's seal.
func (t *table) next() duel.Pact {
	p := t.pact
	p.Nonce, p.Rematch = t.nonce, duel.Rematch{Of: t.id, Starter: t.starter.Other()}
	return p
}

// Sit puts me at a duel, such as one resumed from the disk.
func (r *Room) Sit(pact duel.Pact) { r.sit(pact, r.Invited() && r.table.id == pact.Rematch.Of) }

// SitInvited is Sit for a duel by invitation.
func (r *Room) SitInvited(pact duel.Pact) { r.sit(pact, true) }

func (r *Room) sit(pact duel.Pact, invited bool) {
	t := &table{pact: pact, id: pact.ID(), opponent: pact.Host, invited: invited}
	if pact.Host == r.me {
		t.opponent = pact.Guest
	}
	if p := r.peers[t.opponent]; p != nil && p.Outside {
		t.invited = true
	}
	if r.table != nil && r.table.opponent == t.opponent {
		t.veil = r.table.veil // so a rematch is no news
	}
	r.table = t
	r.confide(t.opponent)
	r.meetOpponent()
	r.dropRequest(t.opponent)
	r.Cancel()
	for len(r.requests) > 0 {
		r.Decline(r.requests[0].From, Busy)
	}
}

// Table returns the duel that I am playing or have just played, if there is one.
func (r *Room) Table() (id duel.Hash, seated bool) {
	if r.table == nil {
		return duel.Hash{}, false
	}
	return r.table.id, true
}

// Finish says that my duel has ended, and who started it. A rematch is now possible.
func (r *Room) Finish(starter match.Side) {
	if !r.table.over {
		r.table.ended = r.now
	}
	r.table.over, r.table.starter = true, starter
}

// dueling reports whether I am in a duel that has not ended.
func (r *Room) dueling() bool { return r.table != nil && !r.table.over }

// Leave gets up from a duel that has ended, which withdraws my wish for a rematch.
func (r *Room) Leave() error {
	if r.table == nil {
		return nil
	}
	if !r.table.over {
		return ErrBusy
	}
	r.Wish(Left)
	r.table = nil
	return nil
}

// Wishes returns my word on a rematch, and my opponent's.
func (r *Room) Wishes() (mine, theirs Wish) {
	if r.table == nil {
		return "", ""
	}
	mine, theirs = r.table.mine, r.table.theirs
	if mine == Withdraws {
		mine = ""
	}
	if theirs == Wants && r.blocked[r.table.opponent] {
		theirs = ""
	}
	return mine, theirs
}

// Wish offers, accepts, declines or withdraws a rematch.
func (r *Room) Wish(wish Wish) {
	t := r.table
	if t == nil || !t.over || t.mine == wish || wish == Withdraws && t.mine != Wants {
		return
	}
	t.mine = wish
	switch {
	case wish == Withdraws:
	case wish != Wants && t.theirs == Wants, wish == Wants && t.theirs == Declines:
		t.theirs = ""
	}
	if wish == Wants && t.pact.Guest == r.me {
		t.nonce = r.fresh()
	}
	r.sendWish()
	r.tryRematch()
}

func (r *Room) sendWish() {
	t := r.table
	r.send(t.opponent, Message{Rematch: &Rematch{t.id, t.mine, t.nonce}})
}

func (r *Room) wished(from peer.ID, m Rematch) {
	t := r.table
	if t == nil || t.opponent != from || t.id != m.Of {
		// A want that crossed with the Admit of its own rematch is no news.
		crossed := t != nil && t.opponent == from && t.pact.Rematch.Of == m.Of
		if m.Wish == Wants && !r.readmit(from, m.Nonce) && !crossed {
			r.send(from, Message{Rematch: &Rematch{Of: m.Of, Wish: Left}})
		}
		return
	}
	t.theirs = m.Wish
	switch {
	case m.Wish == Withdraws:
		t.theirs = ""
	case m.Wish != Wants && t.mine == Wants, m.Wish == Wants && t.mine == Declines:
		t.mine = ""
	}
	if t.pact.Guest == from {
		t.nonce = m.Nonce
	}
	r.tryRematch()
}

// tryRematch starts the rematch once both want it. Only the host does, so two
// offers at once make one duel.
func (r *Room) tryRematch() {
	if t := r.table; t.pact.Host == r.me && t.mine == Wants && t.theirs == Wants {
		r.admit(t.next())
	}
}

// Awaits reports whether a peer's Admit would be welcome.
func (r *Room) Awaits(host peer.ID) bool {
	return r.Joining() == host || r.table != nil && r.table.pact.Host == host && r.table.mine == Wants
}
