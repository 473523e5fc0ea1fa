package store

import (
	"errors"

	"github.com/libp2p/go-libp2p/core/peer"
	bolt "go.etcd.io/bbolt"

	"bullpen/net/duel"
	"bullpen/net/lobby"
)

// maxPeople is how many players are remembered for the ladder.
const maxPeople = 10_000

// A Person is a player whom I have met.
type Person struct {
	ID      peer.ID       `json:"person"`
	Name    lobby.Name    `json:"name"`
	Bot     bool          `json:"bot,omitempty"`
	Unrated bool          `json:"unrated,omitempty"`
	Dealt   duel.Bookmark `json:"dealt,omitzero"`  // how far I have read their cards
	Taken   int           `json:"taken,omitempty"` // how many of those were news
}

func getPerson(b *bolt.Bucket, id peer.ID) (p Person, known bool, err error) {
	if b.Get([]byte(id)) == nil {
		return Person{ID: id}, false, nil
	}
	err = get(b, []byte(id), &p)
	return p, true, err
}

// errCrowded undoes a transaction that would pass a limit. That is no failure.
var errCrowded = errors.New("the limit is reached")

// Meet remembers a player as they are now, and returns all that is known of them.
// Past the limit, a new player takes the place of one who has dealt me nothing, or is not remembered.
func (p *Profile) Meet(now lobby.Peer) (person Person, remembered bool, err error) {
	id := now.ID
	err = p.view(func(tx *bolt.Tx) error {
		person, remembered, err = getPerson(tx.Bucket(peopleBucket), id)
		return err
	})
	before := person
	person.Name, person.Unrated = now.Name, now.Unrated
	if now.Features.Has(lobby.Challenges) { // one who only looks on is no less a bot
		person.Bot = now.Bot
	}
	if err != nil || remembered && person == before {
		return person, remembered, err
	}
	err = p.update(func(tx *bolt.Tx) error {
		people := tx.Bucket(peopleBucket)
		if !remembered && people.Stats().KeyN >= maxPeople {
			if err := forgetOne(people, id); err != nil {
				return err
			}
		}
		return put(people, []byte(id), person)
	})
	if errors.Is(err, errCrowded) {
		return person, false, nil
	}
	return person, err == nil, err
}

// forgetOne makes room for a player, looking among the next few keys after theirs.
func forgetOne(people *bolt.Bucket, near peer.ID) error {
	c := people.Cursor()
	key, value := c.Seek([]byte(near))
	for range 100 {
		if key == nil {
			key, value = c.First()
		}
		var p Person
		if err := decode(key, value, &p); err != nil {
			return err
		}
		if p.Dealt.Count == 0 {
			return c.Delete()
		}
		key, value = c.Next()
	}
	return errCrowded
}

// People lists everyone whom I have met.
func (p *Profile) People() (people []Person, err error) {
	err = p.view(func(tx *bolt.Tx) error {
		people, err = all[Person](tx.Bucket(peopleBucket))
		return err
	})
	return people, err
}

// A Block is a player whom I have blocked, under the name that they had then.
type Block struct {
	ID   peer.ID    `json:"blocked"`
	Name lobby.Name `json:"name"`
}

// SetBlock blocks a player, or undoes that.
func (p *Profile) SetBlock(b Block, blocked bool) error {
	return p.update(func(tx *bolt.Tx) error {
		if !blocked {
			return tx.Bucket(blocksBucket).Delete([]byte(b.ID))
		}
		return put(tx.Bucket(blocksBucket), []byte(b.ID), b)
	})
}

// Blocks lists the players whom I have blocked.
func (p *Profile) Blocks() (blocks []Block, err error) {
	err = p.view(func(tx *bolt.Tx) error {
		blocks, err = all[Block](tx.Bucket(blocksBucket))
		return err
	})
	return blocks, err
}
