package store

import (
	"bytes"
	"encoding/binary"
	"errors"
	"slices"
	"time"

	"github.com/libp2p/go-libp2p/core/peer"
	bolt "go.etcd.io/bbolt"

	"bullpen/board"
	"bullpen/board/match"
	"bullpen/board/rating"
	"bullpen/net/duel"
)

const (
	// maxResults is how many results are kept. My own are kept past it.
	maxResults = 200_000
	// maxTaken is how many of those one player may bring.
	maxTaken = 10_000
)

// ErrEnough says that a player has dealt me all the cards that I take from one.
var ErrEnough = errors.New("too many cards from one player")

// The ladder needs only two bits of a card, and I hand out no card but my own. So of
// another's card the profile keeps just those, under a key that makes it count once.
const (
	lesserStarted = 1 << iota
	lesserWon
)

// resultKey is the two players, the lesser first and each behind its length, and the duel.
// With the players in it, no other pair can take a duel's place.
func resultKey(a, b peer.ID, id duel.Hash) []byte {
	a, b = min(a, b), max(a, b)
	return slices.Concat([]byte{byte(len(a))}, []byte(a), []byte{byte(len(b))}, []byte(b), id[:])
}

func keyOf(c duel.Card) []byte {
	return resultKey(c.Players[match.Host], c.Players[match.Guest], c.Duel)
}

func resultOf(c duel.Card) (bits int) {
	lesser := min(c.Players[match.Host], c.Players[match.Guest])
	if c.Players[c.Starter] == lesser {
		bits |= lesserStarted
	}
	if c.Players[c.Winner] == lesser {
		bits |= lesserWon
	}
	return bits
}

// isNews reports whether a card changes the results. If two players have signed two
// results for one duel, the lesser stays, so that the order of their coming does not matter.
func isNews(tx *bolt.Tx, c duel.Card) (bool, error) {
	results, key := tx.Bucket(resultsBucket), keyOf(c)
	if results.Get(key) == nil {
		return true, nil
	}
	var held int
	err := get(results, key, &held)
	return resultOf(c) < held, err
}

// putCard files a whole and true card, and reports whether it was news.
func putCard(tx *bolt.Tx, me peer.ID, c duel.Card) (bool, error) {
	news, err := isNews(tx, c)
	if err != nil || !news {
		return false, err
	}
	results, cards := tx.Bucket(resultsBucket), tx.Bucket(cardsBucket)
	count, err := results.NextSequence()
	_, mine := c.Side(me)
	if err != nil || count > maxResults && !mine {
		return false, err
	}
	if mine {
		err = put(cards, cardKey(countCards(cards)), c)
	}
	return true, errors.Join(err, put(results, keyOf(c), resultOf(c)))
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
		news, err = isNews(tx, c)
		return err
	})
	if err != nil || !news {
		return false, err
	}
	err = p.update(func(tx *bolt.Tx) error {
		news, err = putCard(tx, p.me(), c)
		return err
	})
	return news && err == nil, err
}

// AddHand files a hand that has passed Verify, with the place that it ends at, and reports whether it held news.
func (p *Profile) AddHand(giver peer.ID, h duel.Hand) (news bool, err error) {
	me := p.me()
	err = p.update(func(tx *bolt.Tx) error {
		people := tx.Bucket(peopleBucket)
		person, _, err := getPerson(people, giver)
		if err != nil {
			return err
		}
		if person.Taken >= maxTaken {
			return ErrEnough
		}
		for _, c := range h.Cards {
			added, err := putCard(tx, me, c)
			if err != nil {
				return err
			}
			if added {
				news = true
				person.Taken++
			}
		}
		person.Dealt = h.Next
		return put(people, []byte(giver), person)
	})
	return news && err == nil, err
}

// Deal returns my next cards for a player, from the start if the place is none of mine, as
// after a restored backup. It passes over those that the player signed, and so has.
// If there is nothing after the place, the hand ends at it.
func (p *Profile) Deal(to peer.ID, after duel.Bookmark) (h duel.Hand, err error) {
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
			_, mine := c.Side(me) // not if it is from before my key was renewed
			if _, theirs := c.Side(to); mine && !theirs {
				h.Cards = append(h.Cards, c)
			}
		}
		h.More = h.Next.Count < count
		return nil
	})
	return h, err
}

// Results returns the result of every card that I have seen.
func (p *Profile) Results() (results []rating.Result[peer.ID], err error) {
	err = p.view(func(tx *bolt.Tx) error {
		var pair []byte
		var lesser, greater peer.ID
		return each(tx.Bucket(resultsBucket), "", func(key, value []byte) error {
			if !intact(key, value) {
				return ErrDamaged
			}
			if players := key[:len(key)-len(duel.Hash{})]; !bytes.Equal(players, pair) {
				pair, lesser, greater = players, peer.ID(players[1:1+players[0]]), peer.ID(players[2+players[0]:])
			}
			bits := value[checksumSize] - '0' // its JSON is one digit
			r := rating.Result[peer.ID]{Starter: lesser, Other: greater, StarterWon: bits&lesserWon != 0}
			if bits&lesserStarted == 0 {
				r = rating.Result[peer.ID]{Starter: greater, Other: lesser, StarterWon: !r.StarterWon}
			}
			results = append(results, r)
			return nil
		})
	})
	return results, err
}

// EarnsCard reports whether the game is a duel with another player that is confirmed and decided.
func (g Game) EarnsCard() bool { return g.Mode == ModeDuel && g.Confirmed && g.Result != board.Void }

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
	duels := tx.Bucket(duelsBucket)
	if duels.Get(pactKey(id)) == nil {
		return c, false, nil
	}
	var pact duel.Pact
	g, err := getGame(tx, id)
	if err := errors.Join(err, get(duels, pactKey(id), &pact)); err != nil {
		return c, false, err
	}
	c = duel.Card{Duel: pact.ID(), Players: [2]peer.ID{pact.Host, pact.Guest}, Rules: pact.Terms.Rules, Date: g.Started.UTC().Format(time.DateOnly)}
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
		return each(tx.Bucket(rivalsBucket), prefix, func(key, outcome []byte) error {
			var id duel.Hash
			named := id.UnmarshalText(key[len(prefix):]) == nil
			if !named || len(cards) == most || board.Outcome(outcome) == board.Void || tx.Bucket(resultsBucket).Get(resultKey(me, opponent, id)) != nil {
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
