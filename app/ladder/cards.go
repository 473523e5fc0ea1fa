package ladder

import (
	"errors"

	"github.com/libp2p/go-libp2p/core/peer"

	"bullpen/app/hub"
	"bullpen/app/internal/clock"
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

// rates reports whether a peer and I sign cards. The caller holds mu.
func (l *Service) rates(p hub.Peer) bool {
	return !l.unrated && p.Features.Has(lobby.Cards) && !p.Unrated
}

// proposeUnsigned proposes the cards that an outage has held up. The caller holds mu.
func (l *Service) proposeUnsigned(opponent peer.ID) {
	l.propose(opponent, func() ([]duel.Card, error) { return l.profile.Unsigned(opponent, maxProposed) })
}

// propose signs the cards of some duels, and sends them to their opponent. The caller holds mu.
func (l *Service) propose(opponent peer.ID, read func() ([]duel.Card, error)) {
	if p, _ := l.hub.Peer(opponent); !l.rates(p) {
		return
	}
	l.chores.Try(func() {
		cards, err := read()
		for i := 0; i < len(cards) && err == nil; i++ {
			_, err = l.signFor(opponent, cards[i])
		}
		l.hub.Warn("card not proposed", err)
	})
}

// signFor signs a card, and sends it to a peer.
func (l *Service) signFor(to peer.ID, c duel.Card) (duel.Card, error) {
	side, _ := c.Side(l.hub.Me())
	c, err := c.SignedAs(side, l.hub.Key())
	if err == nil {
		l.hub.Send(to, wire.Frame{Card: &c})
	}
	return c, err
}

// takeCard takes the card of a duel between the sender and me.
func (l *Service) takeCard(from peer.ID, card duel.Card) error {
	sender, _ := l.hub.Peer(from)
	l.mu.Lock()
	allowed, rated := clock.Allows(l.hub.Clock, l.rivals[from].cards), l.rates(sender)
	l.mu.Unlock()
	if !allowed {
		return errCards
	}
	if _, mine := card.Side(l.hub.Me()); !mine {
		return errNotOurs
	}
	if err := card.Verify(from); err != nil || !rated {
		return err
	}
	l.chores.Try(func() {
		if err := l.file(from, card); !errors.Is(err, store.ErrNoCard) {
			l.hub.Warn("card not filed", err)
		}
	})
	return nil
}

// countersign signs a card that is only proposed and sends it back, if it says what my own record
// does. The date may differ, as two clocks do.
func (l *Service) countersign(from peer.ID, card duel.Card) (duel.Card, error) {
	own, err := l.profile.Card(card.Duel)
	if err != nil {
		return card, err
	}
	own.Date = card.Date
	if own.Hash() != card.Hash() {
		return card, store.ErrNoCard
	}
	return l.signFor(from, card)
}

// file keeps a card, with my signature if it lacks that.
func (l *Service) file(from peer.ID, card duel.Card) (err error) {
	if !card.Whole() {
		if card, err = l.countersign(from, card); err != nil {
			return err
		}
	}
	news, err := l.profile.AddCard(card)
	l.update(func() {
		if table, _ := l.hub.Table(); table.ID == card.Duel && table.Opponent == from {
			l.carded = card.Duel
		}
		if news {
			l.version++
			for id, r := range l.rivals {
				l.deal(id, r.trade)
			}
		}
	})
	return err
}
