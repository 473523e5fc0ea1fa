// Package lobby keeps who is there and what they offer, and brings two players
// to a pact: by an accepted offer, or by a rematch.
//
// It is pure. A Room queues what is to be done, and the caller collects it.
package lobby

import (
	"cmp"
	"errors"
	"slices"

	"github.com/libp2p/go-libp2p/core/peer"

	"bullpen/board/match"
	"bullpen/net/duel"
)

// maxNameBytes is the longest name that a peer may send.
const maxNameBytes = 256

// The reasons for which a player cannot host or join.
var (
	ErrBusy  = errors.New("a duel is under way")
	ErrTaken = errors.New("the offer is taken")
)

// A Peer is another player on the network.
type Peer struct {
	ID       peer.ID
	Name     Name
	Offer    *Offer
	Features Features

	greeted bool
	order   int // when its offer appeared, so that rows keep their places
}

// A Room is one player's view of the lobby.
type Room struct {
	me    peer.ID
	name  Name
	fresh func() duel.Hash

	peers   map[peer.ID]*Peer
	offers  int
	offer   *Offer
	joining *Letter // my Accept, until it is answered
	table   *table
	effects Effects
}

// NewRoom returns an empty room. Each call of fresh must return new random bytes.
func NewRoom(me peer.ID, name Name, fresh func() duel.Hash) *Room {
	return &Room{me: me, name: name, fresh: fresh, peers: map[peer.ID]*Peer{}}
}

// Collect returns what has been queued since the last call.
func (r *Room) Collect() Effects {
	effects := r.effects
	r.effects = Effects{}
	return effects
}

// Peers lists everyone who has said hello, the oldest offer first.
func (r *Room) Peers() []Peer {
	peers := make([]Peer, 0, len(r.peers))
	for _, p := range r.peers {
		if p.greeted {
			peers = append(peers, *p)
		}
	}
	slices.SortFunc(peers, func(a, b Peer) int { return cmp.Or(a.order-b.order, cmp.Compare(a.ID, b.ID)) })
	return peers
}

// Peer returns one of those there.
func (r *Room) Peer(id peer.ID) (Peer, bool) {
	if p := r.peers[id]; p != nil {
		return *p, true
	}
	return Peer{}, false
}

// Offer returns my own offer, or nil.
func (r *Room) Offer() *Offer { return r.offer }

// Joining returns the host whose answer I await, or "".
func (r *Room) Joining() peer.ID {
	if r.joining == nil {
		return ""
	}
	return r.joining.To
}

// Rename changes my name.
func (r *Room) Rename(name Name) {
	r.name = name
	r.announce()
}

// Host makes an offer, in place of any that I had.
func (r *Room) Host(terms match.Terms) error {
	if err := terms.Validate(); err != nil {
		return err
	}
	if err := r.Leave(); err != nil {
		return err
	}
	r.offer, r.joining = &Offer{r.fresh(), terms}, nil
	r.announce()
	return nil
}

// Cancel withdraws my offer and my Accept.
func (r *Room) Cancel() {
	r.joining = nil
	if r.offer != nil {
		r.offer = nil
		r.announce()
	}
}

// Join accepts the offer that the player saw.
func (r *Room) Join(host peer.ID, offer Offer) error {
	if p := r.peers[host]; p == nil || p.Offer == nil || *p.Offer != offer {
		return ErrTaken
	}
	if err := r.Leave(); err != nil {
		return err
	}
	r.Cancel()
	r.joining = &Letter{host, Message{Accept: &Accept{offer, r.fresh()}}}
	r.send(host, r.joining.Message)
	return nil
}

// Connected greets a peer on a new connection, and repeats what the last one may have lost.
func (r *Room) Connected(id peer.ID) {
	if r.peers[id] == nil {
		r.peers[id] = &Peer{ID: id}
	}
	r.send(id, r.hello())
	if r.Joining() == id {
		r.send(id, r.joining.Message)
	}
	if t := r.table; t != nil && t.opponent == id && t.mine != "" {
		r.sendWish()
	}
}

// Gone forgets a peer, with its offer and its wish for a rematch.
func (r *Room) Gone(id peer.ID) {
	delete(r.peers, id)
	if t := r.table; t != nil && t.opponent == id && t.theirs == Wants {
		t.theirs = ""
	}
}

// Receive takes a connected peer's message. ErrTaken means that my Accept was
// refused; any other error, that the peer broke the protocol.
func (r *Room) Receive(from peer.ID, m Message) error {
	switch p := r.peers[from]; {
	case p == nil:
	case m.Hello != nil:
		return r.greeted(p, *m.Hello)
	case m.Accept != nil:
		r.accepted(from, *m.Accept)
	case m.Admit != nil:
		r.admitted(from, *m.Admit)
	case m.Refuse != nil && r.Joining() == from && *m.Refuse == r.joining.Accept.Nonce:
		r.joining = nil
		return ErrTaken
	case m.Rematch != nil:
		r.wished(from, *m.Rematch)
	}
	return nil
}

func (r *Room) greeted(p *Peer, h Hello) error {
	if len(h.Name) > maxNameBytes {
		return errors.New("the name is too long")
	}
	if h.Offer != nil {
		if err := h.Offer.Terms.Validate(); err != nil {
			return err
		}
		if p.Offer == nil || *p.Offer != *h.Offer {
			r.offers++
			p.order = r.offers
		}
	}
	p.Name, p.Offer, p.Features, p.greeted = CleanName(h.Name), h.Offer, h.Features, true
	return nil
}

func (r *Room) accepted(guest peer.ID, a Accept) {
	switch {
	case r.readmit(guest, a.Nonce):
	case r.offer != nil && *r.offer == a.Offer:
		r.admit(duel.Pact{Terms: a.Offer.Terms, Host: r.me, Guest: guest, Nonce: a.Nonce})
	default:
		r.send(guest, Message{Refuse: &a.Nonce})
	}
}

// admit seals a lot value into the pact and starts it, as its host.
func (r *Room) admit(pact duel.Pact) {
	lot := r.fresh()
	pact.LotSeal = duel.SealLot(lot)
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

// admitted starts the pact if it is exactly the one that I asked for.
func (r *Room) admitted(host peer.ID, pact duel.Pact) {
	if !r.Awaits(host) {
		return
	}
	var want duel.Pact
	if j := r.joining; j != nil {
		want = duel.Pact{Terms: j.Accept.Offer.Terms, Host: host, Guest: r.me, Nonce: j.Accept.Nonce}
	} else {
		want = r.table.next()
	}
	want.LotSeal = pact.LotSeal
	if want == pact {
		r.start(pact, r.fresh())
	}
}

func (r *Room) start(pact duel.Pact, lot duel.Hash) {
	r.effects.Start = &Start{pact, lot}
	r.Sit(pact)
}

func (r *Room) hello() Message { return Message{Hello: &Hello{string(r.name), r.offer, supported}} }

func (r *Room) announce() {
	hello := r.hello()
	for id := range r.peers {
		r.send(id, hello)
	}
}

func (r *Room) send(to peer.ID, m Message) { r.effects.Send = append(r.effects.Send, Letter{to, m}) }
