// Package lobby keeps who is there and what they offer, and brings two players
// to a pact: by an accepted offer, a challenge or a rematch.
//
// It is pure. A Room queues what is to be done, and the caller collects it.
package lobby

import (
	"cmp"
	"errors"
	"slices"
	"time"

	"github.com/libp2p/go-libp2p/core/peer"

	"bullpen/board/match"
	"bullpen/board/solo"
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
	Traits
	Activity
	Blocked bool // by me; its offer is then left out
	Outside bool // it came by an invitation, and is no part of the room

	greeted  bool
	confided bool // it gets my Veil
	veil     Veil // its own
	order    int  // when its offer appeared
	asks     allowance
	shunned  time.Duration // until when it may not take my offer, having been declined
}

// A Status sums up what a peer is doing.
type Status string

// The statuses.
const (
	StatusFree     Status = "free"
	StatusOffering Status = "offering"
	StatusPlaying  Status = "playing"
	StatusAway     Status = "away"
)

// Status returns the first that applies.
func (p Peer) Status() Status {
	switch {
	case p.Offer != nil:
		return StatusOffering
	case p.Playing:
		return StatusPlaying
	case p.Away:
		return StatusAway
	}
	return StatusFree
}

// A Room is one player's view of the lobby.
type Room struct {
	me    peer.ID
	name  Name
	fresh func() duel.Hash

	features    Features
	traits      Traits
	announced   Hello
	veilChanged bool          // my opponent's, since then
	now         time.Duration // as Advance last gave it
	desk        desk

	peers    map[peer.ID]*Peer
	machines map[peer.ID]Machine
	blocked  map[peer.ID]bool
	offers   int
	offer    *Offer
	asking   bool // my offer admits a guest at once only while I am at the desk
	bid      *Bid
	requests []Request
	expected expectation
	table    *table
	effects  Effects
}

// NewRoom returns an empty room, which has no features until Introduce. Each call of fresh must return new random bytes.
func NewRoom(me peer.ID, name Name, fresh func() duel.Hash) *Room {
	return &Room{
		me: me, name: name, fresh: fresh, announced: Hello{Name: string(name)},
		peers: map[peer.ID]*Peer{}, machines: map[peer.ID]Machine{}, blocked: map[peer.ID]bool{},
	}
}

// Collect returns what has been queued since the last call.
func (r *Room) Collect() Effects {
	if r.hello() != r.announced || r.veilChanged {
		r.announce(func(p *Peer) bool { return !p.Outside && (!p.greeted || p.Features != Features{}) }) // the rest is no news to version 1.0
	}
	effects := r.effects
	r.effects = Effects{}
	return effects
}

// Peers lists everyone in the room who has said hello, the oldest offer first.
func (r *Room) Peers() []Peer {
	peers := make([]Peer, 0, len(r.peers))
	for _, p := range r.peers {
		if p.greeted && !p.Outside {
			peers = append(peers, r.shown(p))
		}
	}
	slices.SortFunc(peers, func(a, b Peer) int { return cmp.Or(a.order-b.order, cmp.Compare(a.ID, b.ID)) })
	return peers
}

// Peer returns one of those there.
func (r *Room) Peer(id peer.ID) (Peer, bool) {
	if p := r.peers[id]; p != nil {
		return r.shown(p), true
	}
	return Peer{}, false
}

func (r *Room) shown(p *Peer) Peer {
	shown := *p
	if r.blocked[p.ID] {
		shown.Blocked, shown.Offer = true, nil
	}
	return shown
}

// Offer returns my own offer, or nil.
func (r *Room) Offer() *Offer { return r.offer }

// Asking reports whether my last offer was made by HostAsking.
func (r *Room) Asking() bool { return r.asking }

// Rename changes my name.
func (r *Room) Rename(name Name) {
	r.name = name
	r.announce(everyone)
}

// Introduce sets what my hello says of me.
func (r *Room) Introduce(features Features, traits Traits) { r.features, r.traits = features, traits }

// Host makes an offer, in place of any that I had. It admits its first guest at once.
// A player who challenges me on the same terms counts as a guest.
func (r *Room) Host(terms match.Terms) error { return r.host(terms, false) }

// HostAsking is Host for a player who may be elsewhere by then. Unless I am at the
// desk, a guest becomes a Request.
func (r *Room) HostAsking(terms match.Terms) error { return r.host(terms, true) }

func (r *Room) host(terms match.Terms, asking bool) error {
	if err := terms.Validate(); err != nil {
		return err
	}
	if err := r.Leave(); err != nil {
		return err
	}
	for _, q := range r.Requests() {
		if q.Challenge && q.Terms == terms && !r.peers[q.From].Outside {
			r.admitRequest(q) // we want the same
			return nil
		}
	}
	r.dropBid()
	r.refuseGuests()
	r.offer, r.asking = &Offer{r.fresh(), terms}, asking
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

// Block keeps a player's offers, challenges and phrases from me, and my offer, daily and duels from them; or undoes that.
func (r *Room) Block(id peer.ID, blocked bool) {
	if r.blocked[id] == blocked {
		return
	}
	delete(r.blocked, id)
	if blocked {
		r.Decline(id, NotNow)
		if r.Joining() == id {
			r.dropBid()
		}
		if r.table != nil && r.table.opponent == id {
			r.Wish(Withdraws)
		}
		r.blocked[id] = true
	}
	r.meetOpponent()
	for _, p := range r.peers {
		if r.anyBeside(p.ID, func(other peer.ID) bool { return other == id }) || p.confided && p.Features.Has(Watching) {
			r.greet(p.ID)
		}
	}
}

// Blocks reports whether I have blocked a player.
func (r *Room) Blocks(id peer.ID) bool { return r.blocked[id] }

// Connected greets a peer on a new connection, and repeats what the last one may have lost.
func (r *Room) Connected(id peer.ID) { r.connected(id, false) }

func (r *Room) connected(id peer.ID, outside bool) {
	if p := r.peers[id]; p == nil {
		r.peers[id] = &Peer{ID: id, Outside: outside}
	} else if p.Outside != outside {
		*p = Peer{ID: id, Name: p.Name, Outside: outside, asks: p.asks} // its next hello says the rest
	}
	if r.Joining() == id || r.table != nil && r.table.opponent == id {
		r.peers[id].confided = true
	}
	r.greet(id)
	if r.Joining() == id {
		r.bid.cutOff = 0
		r.send(id, r.bid.message)
	}
	// Version 1.0 would take an old withdrawal for an answer to its own offer.
	if t := r.table; t != nil && t.opponent == id && t.mine != "" && (t.mine != Withdraws || t.theirs != Wants) {
		r.sendWish()
	}
}

// Gone forgets a peer, with its offer, its request and its wish for a rematch.
func (r *Room) Gone(id peer.ID) {
	delete(r.peers, id)
	delete(r.machines, id)
	r.dropRequest(id)
	if r.Joining() == id {
		r.bid.cutOff = r.now + answerWait // its link may be back in a moment
	}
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
		r.accepted(p, *m.Accept)
	case m.Challenge != nil:
		return r.challenged(p, *m.Challenge)
	case m.Withdraw != nil:
		r.withdrawn(from, *m.Withdraw)
	case m.Admit != nil:
		r.admitted(from, *m.Admit)
	case m.Refuse != nil && r.answers(from, *m.Refuse):
		r.bid = nil
		return ErrTaken
	case m.Wait != nil && r.answers(from, *m.Wait):
		r.held()
	case m.Decline != nil && r.answers(from, m.Decline.Nonce):
		r.declined(p, m.Decline.Reason)
	case m.Rematch != nil:
		r.wished(from, *m.Rematch)
	case m.Say != "":
		r.heard(from, m.Say)
	}
	return nil
}

func (r *Room) greeted(p *Peer, h Hello) error {
	if len(h.Name) > maxNameBytes {
		return errors.New("the name is too long")
	}
	if p.Outside {
		h = h.outward()
	}
	if h.Pairing != (Pairing{}) {
		if err := h.Pairing.Terms.Validate(); err != nil {
			return err
		}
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
	if !h.Daily.possible() {
		h.Daily = Daily{}
	}
	first := !p.greeted
	p.Name, p.Offer, p.Features, p.greeted = CleanName(h.Name), h.Offer, h.Features, true
	p.Traits, p.Activity, p.veil = h.Traits, h.Activity, h.Veil
	if first {
		r.repeatVeil(p) // now that its features are known
	}
	if t := r.table; t != nil && t.opponent == p.ID {
		r.meetOpponent()
	}
	return nil
}

func (d Daily) possible() bool {
	const most = 9999 // Easy has no limit, but a row has
	return d.Day > 0 && d.Guesses > 0 && d.Guesses <= most && (d.Easy || d.Guesses <= solo.NormalGuesses)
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
	r.effects.Start = &Start{pact, lot}
	r.Sit(pact)
}

func (r *Room) hello() Hello {
	return Hello{Name: string(r.name), Offer: r.offer, Features: r.features, Traits: r.traits, Activity: r.activity()}
}

func (r *Room) greet(id peer.ID) {
	r.send(id, Message{Hello: new(r.helloFor(r.peers[id]))})
}

func everyone(*Peer) bool { return true }
func inside(p *Peer) bool { return !p.Outside }

// announce sends my hello to the peers for whom it is news.
func (r *Room) announce(news func(*Peer) bool) {
	r.announced, r.veilChanged = r.hello(), false
	for id, p := range r.peers {
		if news(p) {
			r.greet(id)
		}
	}
}

func (r *Room) send(to peer.ID, m Message) { r.effects.Send = append(r.effects.Send, Letter{to, m}) }
