// Package lobby keeps who is there and what they offer, and brings two players
// to a pact: by an accepted offer, a challenge, a rematch or an appointment.
//
// It is pure. A Room queues what is to be done, and the caller collects it.
package lobby

import (
	"errors"
	"time"

	"github.com/libp2p/go-libp2p/core/peer"

	"bullpen/net/duel"
)

// The reasons for which a player cannot host or join.
var (
	ErrBusy  = errors.New("a duel is under way")
	ErrTaken = errors.New("the offer is taken")
)

// A Room is one player's view of the lobby. Each of its parts keeps its own state, and the
// room decides what a message or a move means for them all.
type Room struct {
	Roster

	me    peer.ID
	fresh func() duel.Hash
	now   time.Duration // as Advance last gave it

	name        Name
	features    Features
	traits      Traits
	announced   Hello
	veilChanged bool // my opponent's veil has changed since that hello

	desk      desk
	engaged   bool // something other than a duel has the player
	offer     *Offer
	admission Admission
	bid       *Bid
	requests  requests
	expected  expectation
	table     *table
	effects   Effects

	appointment duel.Pact
	appointee   Name
	lastNonce   duel.Hash // of the last duel that I sat down to
}

// NewRoom returns an empty room, which has no features until Introduce. Each call of fresh must
// return new random bytes.
func NewRoom(me peer.ID, name Name, fresh func() duel.Hash) *Room {
	return &Room{
		Roster:    newRoster(),
		me:        me,
		fresh:     fresh,
		name:      name,
		announced: Hello{Name: string(name)},
	}
}

// Renewed returns an empty room for the same player under another key. It keeps what they have
// said of themselves, and what they are doing.
func (r *Room) Renewed(me peer.ID, name Name) *Room {
	renewed := NewRoom(me, name, r.fresh)
	renewed.features, renewed.traits, renewed.desk, renewed.engaged = r.features, r.traits, r.desk, r.engaged
	return renewed
}

// Collect returns what has been queued since the last call.
func (r *Room) Collect() Effects {
	if r.hello() != r.announced || r.veilChanged {
		r.announce(inside)
	}
	effects := r.effects
	r.effects = Effects{}
	return effects
}

func (r *Room) send(to peer.ID, m Message) {
	r.effects.Send = append(r.effects.Send, Letter{To: to, Message: m})
}

// Advance tells the room the time, on any clock that never goes back, and lets what is
// due lapse. In a room that is never told, nothing does.
func (r *Room) Advance(now time.Duration) {
	r.now = now
	r.lapseBid()
	r.requests.lapse(now, r.desk.away(now))
	if r.desk.away(now) {
		r.Wish(Withdraws) // or the clocks could start with nobody there
	}
}

// Deadline returns the next time at which Advance may change something, or 0.
func (r *Room) Deadline() (next time.Duration) {
	due := func(at time.Duration) {
		if at > r.now && (next == 0 || at < next) {
			next = at
		}
	}
	if r.bid != nil {
		due(r.bid.lapses())
	}
	for _, q := range r.requests {
		due(q.until)
	}
	if r.desk.known {
		due(r.desk.used + idleAfter)
	}
	if r.table != nil && r.table.over {
		due(r.table.ended + lingerFor)
	}
	return next
}

// Engage says whether something other than a duel has the player, such as a race. An engaged
// player is listed as playing, has no offer, bid or request, and can come to no duel.
func (r *Room) Engage(engaged bool) {
	r.engaged = engaged
	if engaged {
		r.closeForDuels()
	}
}

// busy reports whether a new duel is out of the question.
func (r *Room) busy() bool { return r.engaged || r.table.live() }

// makeWay gets up from a duel that has ended, so that another can be arranged.
func (r *Room) makeWay() error {
	if r.busy() {
		return ErrBusy
	}
	return r.Leave()
}

// closeForDuels withdraws my offer and my bid, and tells everyone who waits that I am busy.
func (r *Room) closeForDuels() {
	r.Cancel()
	for len(r.requests) > 0 {
		r.Decline(r.requests[0].From, Busy)
	}
}

// Connected greets a peer on a new connection, and repeats what the last one may have lost.
func (r *Room) Connected(id peer.ID, from Origin) {
	p := r.arrive(id, from)
	if r.Joining() == id || r.table.against(id) {
		p.confided = true
	}
	r.greet(p)
	if r.Joining() == id {
		r.bid.cutOff = 0
		r.send(id, r.bid.message)
	}
	if r.table.against(id) && r.table.mine != "" {
		r.send(id, r.table.wishMessage())
	}
	r.remind(id)
}

// Gone forgets a peer, with its offer, its request and its wish for a rematch.
func (r *Room) Gone(id peer.ID) {
	r.depart(id)
	r.requests.drop(id)
	if r.Joining() == id {
		r.bid.cutOff = r.now + answerWait // its link may be back in a moment
	}
	if r.table.against(id) && r.table.theirs == Wants {
		r.table.theirs = ""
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
		r.requests.withdraw(from, *m.Withdraw, r.now)
		r.requests.lapse(r.now, r.desk.away(r.now))
	case m.Admit != nil:
		r.admitted(from, *m.Admit)
	case m.Refuse != nil && r.bid.answeredBy(from, *m.Refuse):
		r.bid = nil
		return ErrTaken
	case m.Wait != nil && r.bid.answeredBy(from, *m.Wait):
		r.bid.hold(r.now)
	case m.Decline != nil && r.bid.answeredBy(from, m.Decline.Nonce):
		r.bid = nil
		if m.Decline.Reason != countered {
			r.effects.Refusal = &DeclinedError{By: p.Name, Reason: m.Decline.Reason}
		}
	case m.Meet != nil:
		r.met(from, *m.Meet)
	case m.Rematch != nil:
		r.wished(from, *m.Rematch)
	case m.Say != "" && r.table.against(from) && !r.blocked[from]:
		r.table.heard.add(m.Say, r.now, phraseGap/2)
	}
	return nil
}

// Block keeps a player's offers, challenges and phrases from me, and my offer, daily and duels
// from them; or undoes that.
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
		if r.table.against(id) {
			r.Wish(Withdraws)
		}
		r.blocked[id] = true
	}
	r.meetOpponent()
	for _, p := range r.peers {
		beside := r.anyBeside(p.ID, func(other peer.ID) bool { return other == id })
		holdsMyVeil := p.confided && p.Features.Has(Watching)
		if beside || holdsMyVeil {
			r.greet(p)
		}
	}
}
