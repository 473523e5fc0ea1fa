package lobby

import (
	"time"

	"github.com/libp2p/go-libp2p/core/peer"

	"bullpen/board/match"
	"bullpen/net/duel"
)

// lingerFor is how long two players who stay at their table still count as playing.
const lingerFor = 15 * time.Second

// A Table is what the room knows of the duel that I am playing or have just played.
type Table struct {
	ID       duel.Hash
	Opponent peer.ID
	Over     bool
	// Invited says that an invitation began the duel. It then stays private, whatever link it goes on over.
	Invited bool
	// Watchable says that both players allow the duel to be watched.
	Watchable bool

	Mine, Theirs Wish   // for a rematch
	Said, Heard  Remark // the last phrase of each
}

// A table is the state behind a Table. Its predicates are false for nil.
type table struct {
	pact     duel.Pact
	id       duel.Hash
	opponent peer.ID
	invited  bool
	length   match.Length

	over         bool
	ended        time.Duration
	starter      match.Side
	mine, theirs Wish
	nonce        duel.Hash // the guest's, for the rematch
	said, heard  Remark

	// These are by the opponent's last hello, so they outlast an outage.
	public    bool // nothing keeps the duel private, but for my own setting
	watchable bool // and the opponent shows its duels
	veil      Veil
}

func (t *table) live() bool { return t != nil && !t.over }

func (t *table) against(id peer.ID) bool { return t != nil && t.opponent == id }

// occupied reports whether the two are playing, or may be about to play again.
func (t *table) occupied(now time.Duration) bool {
	return t.live() || t != nil && t.theirs != Left && now-t.ended < lingerFor
}

// next returns the rematch's pact, but for the host's seal.
func (t *table) next() duel.Pact {
	p := t.pact
	p.Nonce, p.Rematch = t.nonce, duel.Rematch{Of: t.id, Starter: t.starter.Other()}
	return p
}

func (t *table) wishMessage() Message {
	return Message{Rematch: &Rematch{Of: t.id, Wish: t.mine, Nonce: t.nonce}}
}

// agreed reports whether it is for me to start the rematch. Only the host does, so two offers at once make one duel.
func (t *table) agreed(me peer.ID) bool {
	return t.pact.Host == me && t.mine == Wants && t.theirs == Wants
}

// cancels reports whether one player's wish answers the other's, which then no longer stands.
func (w Wish) cancels(other Wish) bool {
	switch w {
	case Withdraws:
		return false
	case Wants:
		return other == Declines
	}
	return other == Wants
}

// Table returns the duel that I am playing or have just played, if there is one.
func (r *Room) Table() (shown Table, present bool) {
	t := r.table
	if t == nil {
		return Table{}, false
	}
	shown = Table{
		ID:        t.id,
		Opponent:  t.opponent,
		Over:      t.over,
		Invited:   t.invited,
		Watchable: t.watchable && !r.traits.Private && r.features.Has(Watching),
		Mine:      t.mine,
		Theirs:    t.theirs,
		Said:      t.said,
		Heard:     t.heard,
	}
	if shown.Mine == Withdraws {
		shown.Mine = ""
	}
	if shown.Theirs == Wants && r.blocked[t.opponent] {
		shown.Theirs = ""
	}
	return shown, true
}

// Sit puts me at a duel, such as one resumed from the disk, which an invitation may have begun.
func (r *Room) Sit(pact duel.Pact, length match.Length, invited bool) {
	t := &table{pact: pact, id: pact.ID(), opponent: pact.Player(pact.SideOf(r.me).Other()), invited: invited}
	if p := r.peers[t.opponent]; p != nil && p.Outside {
		t.invited = true
	}
	if r.table.against(t.opponent) {
		t.veil = r.table.veil // so a rematch is no news
	}
	t.length = length
	r.table, r.lastNonce = t, pact.Nonce
	r.confide(t.opponent)
	r.meetOpponent()
	r.requests.drop(t.opponent)
	r.closeForDuels()
}

// meetOpponent brings the table up to date with its opponent, if they are here.
func (r *Room) meetOpponent() {
	t := r.table
	if t == nil || r.peers[t.opponent] == nil {
		return
	}
	opponent := r.peers[t.opponent]
	_, private := r.veilOf(r.me, opponent)
	t.public = opponent.greeted && !opponent.Private && !private && !t.invited
	t.watchable = t.public && opponent.Features.Has(Watching)
	if opponent.greeted && t.veil != opponent.veil {
		t.veil, r.veilChanged = opponent.veil, true
	}
}

// Finish says that my duel has ended, and who started it. A rematch is now possible.
func (r *Room) Finish(starter match.Side) {
	if !r.table.over {
		r.table.ended = r.now
	}
	r.table.over, r.table.starter = true, starter
}

// Leave gets up from a duel that has ended, which withdraws my wish for a rematch.
func (r *Room) Leave() error {
	if r.table.live() {
		return ErrBusy
	}
	r.Wish(Left)
	r.table = nil
	return nil
}

// Wish offers, accepts, declines or withdraws a rematch.
func (r *Room) Wish(wish Wish) {
	t := r.table
	switch {
	case t == nil || !t.over || t.mine == wish:
		return
	case wish == Withdraws && t.mine != Wants, wish == Wants && r.engaged:
		return
	}
	t.mine = wish
	if wish.cancels(t.theirs) {
		t.theirs = ""
	}
	if wish == Wants && t.pact.Guest == r.me {
		t.nonce = r.fresh()
	}
	r.send(t.opponent, t.wishMessage())
	if t.agreed(r.me) {
		r.admit(t.next(), t.length)
	}
}

func (r *Room) wished(from peer.ID, m Rematch) {
	t := r.table
	if !t.against(from) || t.id != m.Of {
		// A want that crossed with the Admit of its own rematch is no news.
		crossed := t.against(from) && t.pact.Rematch.Of == m.Of
		if m.Wish == Wants && !r.readmit(from, m.Nonce) && !crossed {
			r.send(from, Message{Rematch: &Rematch{Of: m.Of, Wish: Left}})
		}
		return
	}
	t.theirs = m.Wish
	if m.Wish == Withdraws {
		t.theirs = ""
	}
	if m.Wish.cancels(t.mine) {
		t.mine = ""
	}
	if t.pact.Guest == from {
		t.nonce = m.Nonce
	}
	if t.agreed(r.me) {
		r.admit(t.next(), t.length)
	}
}
