package play

import (
	"errors"
	"time"

	"github.com/libp2p/go-libp2p/core/peer"

	"bullpen/app/store"
	"bullpen/net/duel"
	"bullpen/net/lobby"
	"bullpen/net/wire"
)

const (
	// The taker sets the pace, by when it asks for the next hand: soon if there are more, and it is in no duel.
	briskDeal = 2 * time.Millisecond
	// Otherwise it waits this long for each peer in the room, so that a busy room costs it no more packets than a small one.
	slowDeal = time.Second
	// maxBriskHands is how many hands one link may bring at the brisk pace.
	maxBriskHands = 2000
)

// A trade is the dealing of cards over one link, both ways. The arena's lock guards it.
type trade struct {
	peer   lobby.Peer // as its last hello had it, if there has been one
	noting bool       // the clerk has that on its list

	begun bool // I have asked for its cards
	asked bool // and await a hand
	hands int

	wants   *duel.Bookmark // where it has asked for mine, until I answer
	dealing bool           // the clerk has that on its list
	dealt   duel.Bookmark  // where my last hand ended
}

// meet remembers a peer who has said hello, and begins to trade cards. The caller holds mu.
func (a *Arena) meet(p lobby.Peer) {
	t, machine := a.contacts[p.ID].trade, a.contacts[p.ID].machine
	if !p.Features.Has(lobby.Cards) || a.config.Role == asComputer || t.peer.ID != "" && t.peer.Name == p.Name && t.peer.Unrated == p.Unrated {
		return
	}
	if t.peer.ID == "" || t.peer.Unrated {
		a.proposeUnsigned(p.ID)
	}
	t.peer = p
	if t.noting {
		return
	}
	t.noting = true
	a.clerk.do(func() {
		a.mu.Lock()
		now := t.peer
		t.noting = false
		a.mu.Unlock()
		person, remembered, err := a.config.Profile.Meet(now, machine)
		a.logError("player not remembered", err)
		a.update(func() {
			a.ladderVersion++
			if remembered && !t.begun {
				t.begun = true
				a.askForCards(p.ID, t, person.Dealt)
			}
		})
	})
}

// trading reports whether a trade is that of a peer's present link. The caller holds mu.
func (a *Arena) trading(id peer.ID, t *trade) bool {
	return a.contacts[id] != nil && a.contacts[id].trade == t
}

func (a *Arena) askForCards(id peer.ID, t *trade, after duel.Bookmark) {
	if a.trading(id, t) {
		t.asked = true
		a.mesh.Send(id, wire.Frame{Deal: &after})
	}
}

// toDeal takes a peer's request for my cards. Going on from my last hand is free.
func (a handler) toDeal(from peer.ID, after duel.Bookmark) error {
	a.mu.Lock()
	defer a.mu.Unlock()
	t := a.contacts[from].trade
	if after != t.dealt || t.wants != nil {
		if err := a.charge(from); err != nil {
			return err
		}
	}
	t.wants = &after
	a.deal(from, t)
	return nil
}

// dealsTo reports whether a peer may have my cards. The caller holds mu.
func (a *Arena) dealsTo(id peer.ID) bool { return !a.unrated && !a.room.Shuns(id) }

// deal answers a peer's request, if it has one and I have cards after its place. The caller holds mu.
func (a *Arena) deal(to peer.ID, t *trade) {
	if t.wants == nil || t.dealing || !a.dealsTo(to) {
		return
	}
	t.dealing = true
	a.clerk.do(func() {
		a.mu.Lock()
		after := *t.wants
		t.dealing = false
		a.mu.Unlock()
		hand, err := a.config.Profile.Deal(after)
		a.logError("cards not dealt", err)
		a.mu.Lock()
		defer a.mu.Unlock()
		if err == nil && hand.Next != after && a.trading(to, t) && !t.dealing && a.dealsTo(to) {
			t.wants, t.dealt = nil, hand.Next
			a.mesh.Send(to, wire.Frame{Hand: &hand})
		}
	})
}

// toHand takes some of a peer's own cards. A hand that I did not ask for is charged for, and not read.
func (a handler) toHand(from peer.ID, hand duel.Hand) (err error) {
	a.mu.Lock()
	t := a.contacts[from].trade
	asked := t.asked
	t.asked = false
	if !asked {
		err = a.charge(from)
	}
	a.mu.Unlock()
	if !asked {
		return err
	}
	if err := hand.Verify(from); err != nil {
		return err
	}
	a.clerk.do(func() {
		news, err := a.config.Profile.AddHand(from, hand)
		if err != nil {
			if !errors.Is(err, store.ErrEnough) {
				a.logError("cards not filed", err)
			}
			return
		}
		a.update(func() {
			if news {
				a.ladderVersion++
			}
			t.hands++
			pace, table := slowDeal*time.Duration(len(a.contacts)), a.table()
			switch {
			case !hand.More || t.hands >= maxBriskHands:
			case table == nil || table.shown.view.Over:
				pace = briskDeal
			default:
				pace = slowDeal
			}
			a.config.Clock.After(pace, func() {
				a.mu.Lock()
				defer a.mu.Unlock()
				a.askForCards(from, t, hand.Next)
			})
		})
	})
	return nil
}
