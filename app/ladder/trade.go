package ladder

import (
	"errors"
	"time"

	"github.com/libp2p/go-libp2p/core/peer"

	"bullpen/app/hub"
	"bullpen/app/store"
	"bullpen/net/duel"
	"bullpen/net/lobby"
	"bullpen/net/wire"
)

const (
	// briskDeal is how soon the taker asks for the next hand, if there are more and its player is free.
	briskDeal = 2 * time.Millisecond
	// slowDeal is how long it waits otherwise, for each peer in the room once it has them all. So a
	// busy room costs it no more packets than a small one.
	slowDeal = time.Second
	// maxBriskHands is how many hands one link may bring at the brisk pace.
	maxBriskHands = 2000
)

// A trade is the dealing of cards over one link, both ways. The service's lock guards it.
type trade struct {
	peer   lobby.Peer // as its last hello had it, if there has been one
	noting bool       // a chore will note that

	begun bool // I have asked for its cards
	asked bool // and await a hand
	hands int

	wants   *duel.Bookmark // where it has asked for mine, until I answer
	dealing bool           // a chore will answer
	dealt   duel.Bookmark  // where my last hand ended
}

// meet remembers a peer who has said hello, and begins to trade cards. The caller holds mu.
func (l *Service) meet(p hub.Peer, t *trade) {
	first := t.peer.ID == ""
	news := first || t.peer.Name != p.Name || t.peer.Unrated != p.Unrated
	if !news || !p.Features.Has(lobby.Cards) {
		return
	}
	if first || t.peer.Unrated {
		l.proposeUnsigned(p.ID)
	}
	t.peer = p.Peer
	if t.noting {
		return
	}
	t.noting = true
	l.chores.Do(func() {
		l.mu.Lock()
		latest := t.peer
		t.noting = false
		l.mu.Unlock()
		person, remembered, err := l.profile.Meet(latest, p.Machine)
		l.hub.Warn("player not remembered", err)
		l.update(func() {
			l.version++
			if remembered && !t.begun {
				t.begun = true
				l.askForCards(p.ID, t, person.Dealt)
			}
		})
	})
}

// trading reports whether a trade is that of a peer's present link. The caller holds mu.
func (l *Service) trading(id peer.ID, t *trade) bool {
	return l.rivals[id] != nil && l.rivals[id].trade == t
}

// askForCards asks for the hand after a place. The caller holds mu.
func (l *Service) askForCards(id peer.ID, t *trade, after duel.Bookmark) {
	if l.trading(id, t) {
		t.asked = true
		l.hub.Send(id, wire.Frame{Deal: &after})
	}
}

// takeDeal takes a peer's request for my cards. Going on from my last hand is free.
func (l *Service) takeDeal(from peer.ID, after duel.Bookmark) error {
	l.mu.Lock()
	defer l.mu.Unlock()
	t := l.rivals[from].trade
	if after != t.dealt || t.wants != nil {
		if err := l.hub.Charge(from); err != nil {
			return err
		}
	}
	t.wants = &after
	l.deal(from, t)
	return nil
}

// dealsTo reports whether a peer may have my cards.
func (l *Service) dealsTo(id peer.ID) (allowed bool) {
	l.hub.Read(func(room *lobby.Room) { allowed = !room.Traits().Unrated && !room.Shuns(id) })
	return allowed
}

// deal answers a peer's request, if it has one and I have cards after its place. The caller holds mu.
func (l *Service) deal(to peer.ID, t *trade) {
	if t.wants == nil || t.dealing || !l.dealsTo(to) {
		return
	}
	t.dealing = true
	l.chores.Do(func() {
		l.mu.Lock()
		after := *t.wants
		t.dealing = false
		l.mu.Unlock()
		hand, err := l.profile.Deal(after)
		l.hub.Warn("cards not dealt", err)
		if err != nil || hand.Next == after {
			return
		}
		l.mu.Lock()
		defer l.mu.Unlock()
		if l.trading(to, t) && !t.dealing && l.dealsTo(to) {
			t.wants, t.dealt = nil, hand.Next
			l.hub.Send(to, wire.Frame{Hand: &hand})
		}
	})
}

// takeHand takes some of a peer's own cards. A hand that I did not ask for is charged for, and not read.
func (l *Service) takeHand(from peer.ID, hand duel.Hand) error {
	l.mu.Lock()
	t := l.rivals[from].trade
	asked := t.asked
	t.asked = false
	l.mu.Unlock()
	if !asked {
		return l.hub.Charge(from)
	}
	if err := hand.Verify(from); err != nil {
		return err
	}
	l.chores.Do(func() {
		if err := l.fileHand(from, t, hand); !errors.Is(err, store.ErrEnough) {
			l.hub.Warn("cards not filed", err)
		}
	})
	return nil
}

// fileHand keeps a hand, and sets the time to ask for the next.
func (l *Service) fileHand(from peer.ID, t *trade, hand duel.Hand) error {
	news, err := l.profile.AddHand(from, hand)
	if err != nil {
		return err
	}
	l.update(func() {
		if news {
			l.version++
		}
		t.hands++
		l.hub.Clock.After(l.pace(t, hand), func() {
			l.mu.Lock()
			defer l.mu.Unlock()
			l.askForCards(from, t, hand.Next)
		})
	})
	return nil
}

// pace returns how long to wait after a hand. The caller holds mu.
func (l *Service) pace(t *trade, last duel.Hand) time.Duration {
	switch {
	case !last.More || t.hands >= maxBriskHands:
		return slowDeal * time.Duration(len(l.rivals))
	case l.hub.Claimed() != hub.Free:
		return slowDeal
	}
	return briskDeal
}
