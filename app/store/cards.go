package store

import (
	"encoding/binary"
	"errors"
	"time"

	"github.com/libp2p/go-libp2p/core/peer"
	bolt "go.etcd.io/bbolt"

	"bullpen/board"
	"bullpen/net/duel"
	"bullpen/net/mesh"
)

// ErrEnough says that a player is not remembered, so that no more of their cards are taken.
var ErrEnough = errors.New("too many players from one machine")

// byInvitation reports whether a card is of a private duel of mine, which an earlier version would sign.
func byInvitation(tx *bolt.Tx, c duel.Card) bool {
	g, err := getGame(tx, GameID(c.Duel.String()))
	return err == nil && g.Invited
}

// resultFor returns a card's result, as the profile of one player would hold it.
func resultFor(me peer.ID, c duel.Card) result {
	if _, mine := c.Side(me); mine {
		return resultOf(c) | cardHeld
	}
	return resultOf(c)
}

// putCard stores a whole and true card, and reports whether it was news.
func putCard(tx *bolt.Tx, me peer.ID, c duel.Card) (news bool, err error) {
	if byInvitation(tx, c) {
		return false, nil
	}
	r := resultFor(me, c)
	if news, err = putResult(tx, keyOf(c), r); err != nil || !news || r&cardHeld == 0 {
		return news, err
	}
	cards := tx.Bucket(cardsBucket)
	return true, put(cards, cardKey(countCards(cards)), c)
}

// fileCard stores a card from the network, and reports whether it was news.
// Another's is kept only if its two machines have room for it.
func fileCard(tx *bolt.Tx, me peer.ID, c duel.Card) (news bool, err error) {
	var (
		machines [2]mesh.Machine // empty for a player whom I have not met
		unrated  []Person
	)
	for side, id := range c.Players {
		switch person, met, err := getPerson(tx, id); {
		case err != nil:
			return false, err
		case id == me:
			machines[side] = mesh.ThisMachine
		case met && person.Machine == "":
			return false, nil // it could be the giver's own machine. They deal the card again once I know
		case met:
			machines[side] = person.Machine
			if !person.Rated {
				unrated = append(unrated, person)
			}
		}
	}
	twoMachines := machines[0] != "" && machines[1] != "" && machines[0] != machines[1]
	if twoMachines {
		for _, person := range unrated {
			person.Rated = true
			if err := putPerson(tx, person); err != nil {
				return false, err
			}
		}
	}
	if _, mine := c.Side(me); !mine && tx.Bucket(resultsBucket).Get(keyOf(c)) == nil {
		if room, err := takeShare(tx, machines); !room {
			return false, err
		}
	}
	return putCard(tx, me, c)
}

func cardKey(n int) []byte { return binary.BigEndian.AppendUint64(nil, uint64(n)) }

func countCards(cards *bolt.Bucket) int {
	if last, _ := cards.Cursor().Last(); len(last) == 8 {
		return int(binary.BigEndian.Uint64(last)) + 1
	}
	return 0
}

func (p *Profile) me() peer.ID {
	id, _ := peer.IDFromPrivateKey(p.Key()) // an Ed25519 key always has an ID
	return id
}

// AddCard files a card that has passed Verify with both signatures, and reports whether it was news.
func (p *Profile) AddCard(c duel.Card) (news bool, err error) {
	err = p.view(func(tx *bolt.Tx) error {
		_, news, err = weigh(tx, keyOf(c), resultFor(p.me(), c))
		return err
	})
	if err != nil || !news {
		return false, err
	}
	err = p.update(func(tx *bolt.Tx) error {
		news, err = fileCard(tx, p.me(), c)
		return err
	})
	return news && err == nil, err
}

// AddHand files a hand that has passed Verify, with the place that it ends at, and reports whether it held news.
func (p *Profile) AddHand(giver peer.ID, h duel.Hand) (news bool, err error) {
	me := p.me()
	err = p.update(func(tx *bolt.Tx) error {
		if tx.Bucket(peopleBucket).Get([]byte(giver)) == nil {
			return ErrEnough
		}
		for _, c := range h.Cards {
			added, err := fileCard(tx, me, c)
			if err != nil {
				return err
			}
			news = news || added
		}
		person, _, err := getPerson(tx, giver)
		if err != nil {
			return err
		}
		person.Dealt = h.Next
		return putPerson(tx, person)
	})
	return news && err == nil, err
}

// Deal returns my next cards, from the start if the place is none of mine, as
// after a restored backup. Those that the asker signed are among them, since a backup may lack them.
// If there is nothing after the place, the hand ends at it.
func (p *Profile) Deal(after duel.Bookmark) (h duel.Hand, err error) {
	const mostRead = 200
	me := p.me()
	err = p.view(func(tx *bolt.Tx) error {
		cards := tx.Bucket(cardsBucket)
		count := countCards(cards)
		if after.Count > 0 && after.Count <= count {
			var last duel.Card
			if err := get(cards, cardKey(after.Count-1), &last); err != nil {
				return err
			}
			if last.Hash() == after.Last {
				h.Next = after
			}
		}
		for end := min(count, h.Next.Count+mostRead); h.Next.Count < end && len(h.Cards) < duel.HandSize; {
			var c duel.Card
			if err := get(cards, cardKey(h.Next.Count), &c); err != nil {
				return err
			}
			h.Next = duel.Bookmark{Count: h.Next.Count + 1, Last: c.Hash()}
			if _, mine := c.Side(me); mine { // not if it is from before my key was renewed
				h.Cards = append(h.Cards, c)
			}
		}
		h.More = h.Next.Count < count
		return nil
	})
	return h, err
}

// EarnsCard reports whether the game is a duel with a player of my network that is confirmed and decided.
func (g Game) EarnsCard() bool {
	return g.Mode.AgainstPeer() && !g.Invited && g.Confirmed && g.Result != board.Void
}

// ErrNoCard says that a duel has no result that I would sign.
var ErrNoCard = errors.New("the duel is not confirmed and decided")

// Card returns the card of one of my duels, with no signature, or ErrNoCard.
func (p *Profile) Card(id duel.Hash) (c duel.Card, err error) {
	var due bool
	err = p.view(func(tx *bolt.Tx) error {
		c, due, err = cardFor(tx, p.me(), GameID(id.String()))
		return err
	})
	if err == nil && !due {
		err = ErrNoCard
	}
	return c, err
}

func cardFor(tx *bolt.Tx, me peer.ID, id GameID) (c duel.Card, due bool, err error) {
	if !logsIn(tx).has(id) {
		return c, false, nil
	}
	var pact duel.Pact
	g, err := getGame(tx, id)
	if err := errors.Join(err, get(tx.Bucket(duelsBucket), ownLogKey(id).pact(), &pact)); err != nil {
		return c, false, err
	}
	c = duel.Card{
		Duel:    pact.ID(),
		Players: [2]peer.ID{pact.Host, pact.Guest},
		Rules:   pact.Terms.Rules,
		Date:    g.Started.UTC().Format(time.DateOnly),
	}
	side, mine := c.Side(me)
	c.Starter, c.Winner = side.Other(), side.Other()
	if g.MovedFirst {
		c.Starter = side
	}
	if g.Result == board.Win {
		c.Winner = side
	}
	return c, mine && c.Players[side.Other()] == g.Opponent.ID && g.EarnsCard(), nil
}

// Unsigned returns some of the cards that an opponent and I have yet to sign.
func (p *Profile) Unsigned(opponent peer.ID, most int) (cards []duel.Card, err error) {
	me, prefix := p.me(), opponent.String()+"/"
	err = p.view(func(tx *bolt.Tx) error {
		return each(tx.Bucket(rivalsBucket), prefix, func(key, value []byte) error {
			var id duel.Hash
			named := id.UnmarshalText(key[len(prefix):]) == nil
			if !named || len(cards) == most || rivalOutcome(value) == board.Void {
				return nil
			}
			if signed := tx.Bucket(resultsBucket).Get(resultKey(me, opponent, id)) != nil; signed {
				return nil
			}
			c, due, err := cardFor(tx, me, GameID(key[len(prefix):]))
			if due {
				cards = append(cards, c)
			}
			return err
		})
	})
	return cards, err
}
