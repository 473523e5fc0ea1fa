package play

import (
	"errors"

	"github.com/libp2p/go-libp2p/core/peer"

	"bullpen/app/store"
	"bullpen/net/duel"
	"bullpen/net/lobby"
	"bullpen/net/wire"
)

const (
	// Two computers playing flat out sign fewer cards than this.
	cardsPerSecond, cardBurst = 400, 1000
	// maxProposed is how many old duels are brought up for signing at one meeting.
	maxProposed = 200
)

var (
	errCards   = errors.New("too many cards")
	errNotOurs = errors.New("a card of others")
)

// rated reports whether a peer and I sign cards. The caller holds mu.
func (a *Arena) rated(id peer.ID) bool {
	p, _ := a.room.Peer(id)
	return !a.unrated && p.Features.Has(lobby.Cards) && !p.Unrated && a.config.Role != asComputer
}

// propose signs the card of a duel, and sends it to the opponent. Both players do, so whichever
// confirms the result last gets it signed. The caller holds mu.
func (a *Arena) propose(opponent peer.ID, id duel.Hash) {
	a.proposeAll(opponent, func() ([]duel.Card, error) {
		card, err := a.config.Profile.Card(id)
		return []duel.Card{card}, err
	})
}

// proposeUnsigned is propose for the cards that an outage has held up.
func (a *Arena) proposeUnsigned(opponent peer.ID) {
	a.proposeAll(opponent, func() ([]duel.Card, error) { return a.config.Profile.Unsigned(opponent, maxProposed) })
}

func (a *Arena) proposeAll(opponent peer.ID, read func() ([]duel.Card, error)) {
	if !a.rated(opponent) {
		return
	}
	send := a.signer(opponent)
	a.clerk.try(func() {
		cards, err := read()
		for i := 0; i < len(cards) && err == nil; i++ {
			_, err = send(cards[i])
		}
		a.logError("card not proposed", err)
	})
}

// signer returns a function that signs a card and sends it to a peer, under my present key. The caller holds mu.
func (a *Arena) signer(to peer.ID) func(duel.Card) (duel.Card, error) {
	me, key, links := a.me, a.config.Profile.Key(), a.mesh
	return func(c duel.Card) (duel.Card, error) {
		side, _ := c.Side(me)
		c, err := c.SignedAs(side, key)
		if err == nil {
			links.Send(to, wire.Frame{Card: &c})
		}
		return c, err
	}
}

// toCards takes a card of a duel between the sender and me.
func (a handler) toCards(from peer.ID, card duel.Card) error {
	a.mu.Lock()
	allowed, rated, send := a.contacts[from].cards.Allow(), a.rated(from), a.signer(from)
	_, mine := card.Side(a.me)
	a.mu.Unlock()
	switch {
	case !allowed:
		return errCards
	case !mine:
		return errNotOurs
	}
	if err := card.Verify(from); err != nil || !rated {
		return err
	}
	a.clerk.try(func() {
		if err := a.file(from, card, send); !errors.Is(err, store.ErrNoCard) {
			a.logError("card not filed", err)
		}
	})
	return nil
}

// file keeps a card. One that is only proposed is first signed and sent back, if it says what my
// own record does. The date may differ, as two clocks do.
func (a *Arena) file(from peer.ID, card duel.Card, sign func(duel.Card) (duel.Card, error)) error {
	if !card.Whole() {
		own, err := a.config.Profile.Card(card.Duel)
		if err != nil {
			return err
		}
		own.Date = card.Date
		if own.Hash() != card.Hash() {
			return store.ErrNoCard
		}
		card, err = sign(card)
		if err != nil {
			return err
		}
	}
	news, err := a.config.Profile.AddCard(card)
	a.update(func() {
		if s := a.table(); s != nil && s.id == card.Duel && s.opponent == from {
			s.carded = true
		}
		if news {
			a.ladderVersion++
			for id, c := range a.contacts {
				a.deal(id, c.trade)
			}
		}
	})
	return err
}
