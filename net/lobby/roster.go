package lobby

import (
	"cmp"
	"errors"
	"slices"
	"time"

	"github.com/libp2p/go-libp2p/core/peer"
)

// maxNameBytes is the longest name that a peer may send.
const maxNameBytes = 256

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

// A Machine is the computer that a player is at. A second window or a command there has a key of its own.
type Machine string

// An Origin is where a peer's link comes from.
type Origin struct {
	// Machine is empty for a player who is alone at theirs.
	Machine Machine
	// Outside says that it came by an invitation. It can be my opponent and nothing else: it is
	// told nothing of the room, and the room nothing of it.
	Outside bool
}

// A Roster is who is in a room, at which computers, and whom I have blocked.
type Roster struct {
	peers    map[peer.ID]*Peer
	machines map[peer.ID]Machine
	blocked  map[peer.ID]bool
	offers   int // how many have appeared
}

func newRoster() Roster {
	return Roster{peers: map[peer.ID]*Peer{}, machines: map[peer.ID]Machine{}, blocked: map[peer.ID]bool{}}
}

// Peers lists everyone in the room who has said hello, the oldest offer first.
func (r *Roster) Peers() []Peer {
	peers := make([]Peer, 0, len(r.peers))
	for _, p := range r.peers {
		if p.greeted && !p.Outside {
			peers = append(peers, r.shown(p))
		}
	}
	slices.SortFunc(peers, func(a, b Peer) int { return cmp.Or(a.order-b.order, cmp.Compare(a.ID, b.ID)) })
	return peers
}

// Peer returns one who is connected, from outside too.
func (r *Roster) Peer(id peer.ID) (Peer, bool) {
	if p := r.peers[id]; p != nil {
		return r.shown(p), true
	}
	return Peer{}, false
}

func (r *Roster) shown(p *Peer) Peer {
	shown := *p
	if r.blocked[p.ID] {
		shown.Blocked, shown.Offer = true, nil
	}
	return shown
}

// Shuns reports whether what I tell the room is kept from a player: I have blocked them, or someone beside them.
func (r *Roster) Shuns(id peer.ID) bool {
	return len(r.blocked) > 0 && r.anyBeside(id, func(id peer.ID) bool { return r.blocked[id] })
}

// anyBeside reports whether a player, or another who is here from the same computer, passes a test.
func (r *Roster) anyBeside(id peer.ID, test func(peer.ID) bool) bool {
	at, located := r.machines[id]
	if !located {
		return test(id)
	}
	for other, machine := range r.machines {
		if machine == at && test(other) {
			return true
		}
	}
	return false
}

// arrive notes a peer's new link, and returns the peer.
func (r *Roster) arrive(id peer.ID, from Origin) *Peer {
	if from.Machine != "" {
		r.machines[id] = from.Machine
	}
	p := r.peers[id]
	if p == nil {
		p = &Peer{ID: id, Outside: from.Outside}
		r.peers[id] = p
	} else if p.Outside != from.Outside {
		*p = Peer{ID: id, Name: p.Name, Outside: from.Outside, asks: p.asks} // its next hello says the rest
	}
	return p
}

func (r *Roster) depart(id peer.ID) {
	delete(r.peers, id)
	delete(r.machines, id)
}

// hear takes a peer's hello in place of its last.
func (r *Roster) hear(p *Peer, h Hello) error {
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
		h.Offer = &Offer{ID: h.Offer.ID, Terms: h.Offer.Terms, Length: h.Offer.Length.Known()}
		if p.Offer == nil || *p.Offer != *h.Offer {
			r.offers++
			p.order = r.offers
		}
	}
	if !h.Daily.possible() {
		h.Daily = Daily{}
	}
	p.greeted = true
	p.Name, p.Offer, p.Features = CleanName(h.Name), h.Offer, h.Features
	p.Traits, p.Activity, p.veil = h.Traits, h.Activity, h.Veil
	return nil
}
