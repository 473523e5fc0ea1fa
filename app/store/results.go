package store

import (
	"bytes"
	"errors"
	"slices"
	"strconv"

	"github.com/libp2p/go-libp2p/core/peer"
	bolt "go.etcd.io/bbolt"

	"bullpen/board/match"
	"bullpen/board/rating"
	"bullpen/net/duel"
	"bullpen/net/mesh"
)

const (
	// maxResults is how many results are kept. My own are kept past it.
	maxResults = 1_000_000
	// maxShare is how many of those may be between two machines, or between one and the players whom I have not met.
	// So whatever one machine signs, it uses up no room of others'.
	maxShare = 10_000
)

// A result is all that the ladder needs of a card. I hand out no card but my own, so of
// another's the profile keeps just this, under a key that makes it count once.
type result int

const (
	lesserStarted result = 1 << iota
	lesserWon
	cardHeld // it is among my own
)

func (r result) outcome() result { return r &^ cardHeld }

// resultKey is the two players, the lesser first and each behind its length, and the duel.
// With the players in it, no other pair can take a duel's place.
func resultKey(a, b peer.ID, id duel.Hash) []byte {
	a, b = min(a, b), max(a, b)
	return slices.Concat([]byte{byte(len(a))}, []byte(a), []byte{byte(len(b))}, []byte(b), id[:])
}

func playersIn(key []byte) (lesser, greater peer.ID) {
	return peer.ID(key[1 : 1+key[0]]), peer.ID(key[2+key[0] : len(key)-len(duel.Hash{})])
}

func keyOf(c duel.Card) []byte {
	return resultKey(c.Players[match.Host], c.Players[match.Guest], c.Duel)
}

func resultOf(c duel.Card) (r result) {
	lesser := min(c.Players[match.Host], c.Players[match.Guest])
	if c.Players[c.Starter] == lesser {
		r |= lesserStarted
	}
	if c.Players[c.Winner] == lesser {
		r |= lesserWon
	}
	return r
}

// weigh returns what the profile would hold once it had a result, and whether that is news. If two
// players have signed two results for one duel, the lesser stays, so that the order of their coming does not matter.
func weigh(tx *bolt.Tx, key []byte, r result) (after result, news bool, err error) {
	results := tx.Bucket(resultsBucket)
	if results.Get(key) == nil {
		return r, true, nil
	}
	var held result
	err = get(results, key, &held)
	after = min(r.outcome(), held.outcome()) | (r|held)&cardHeld
	return after, after != held, err
}

func putResult(tx *bolt.Tx, key []byte, r result) (news bool, err error) {
	r, news, err = weigh(tx, key, r)
	if err != nil || !news {
		return false, err
	}
	results := tx.Bucket(resultsBucket)
	_, err = results.NextSequence() // it counts them
	return true, errors.Join(err, put(results, key, r))
}

// takeShare counts a new result against its two machines, and reports whether they have room for it.
func takeShare(tx *bolt.Tx, machines [2]mesh.Machine) (room bool, err error) {
	shares, key := tx.Bucket(sharesBucket), []byte(min(machines[0], machines[1])+"/"+max(machines[0], machines[1]))
	used, err := getOr[int](shares, key, nil)
	if err != nil || used >= maxShare || tx.Bucket(resultsBucket).Sequence() >= maxResults {
		return false, err
	}
	return true, put(shares, key, used+1)
}

// Results returns the result of every card that I have kept.
func (p *Profile) Results() (results []rating.Result[peer.ID], err error) {
	err = p.view(func(tx *bolt.Tx) error {
		var pair []byte
		var lesser, greater peer.ID
		return each(tx.Bucket(resultsBucket), "", func(key, value []byte) error {
			if !intact(key, value) {
				return ErrDamaged
			}
			if players := key[:len(key)-len(duel.Hash{})]; !bytes.Equal(players, pair) {
				pair = players
				lesser, greater = playersIn(key)
			}
			number, err := strconv.Atoi(string(value[checksumSize:])) // package json would take most of the time
			if err != nil {
				return ErrDamaged
			}
			bits := result(number)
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

// Counted returns the results that the ladder rates, and the people who may be on it.
func (p *Profile) Counted() ([]rating.Result[peer.ID], []Person, error) {
	results, err := p.Results()
	if err != nil {
		return nil, nil, err
	}
	people, err := p.People()
	if err != nil {
		return nil, nil, err
	}
	blocks, err := p.Blocks()
	if err != nil {
		return nil, nil, err
	}
	machines := map[peer.ID]mesh.Machine{p.me(): mesh.ThisMachine}
	for _, person := range people {
		if !person.Forgotten {
			machines[person.ID] = person.machine()
		}
	}
	for _, b := range blocks {
		delete(machines, b.ID)
	}
	return rating.Counted(results, machines), people, nil
}
