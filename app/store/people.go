package store

import (
	"cmp"
	"errors"
	"slices"

	"github.com/libp2p/go-libp2p/core/peer"
	bolt "go.etcd.io/bbolt"

	"bullpen/net/duel"
	"bullpen/net/lobby"
	"bullpen/net/mesh"
)

// How many players are remembered for the ladder, in all and of one machine.
const maxPeople, maxNeighbours = 10_000, 64

// A Person is a player whom I have met.
type Person struct {
	ID        peer.ID       `json:"person"`
	Name      lobby.Name    `json:"name"`
	Bot       bool          `json:"bot,omitempty"`
	Unrated   bool          `json:"unrated,omitempty"` // they keep off the ladder
	Dealt     duel.Bookmark `json:"dealt,omitzero"`    // how far I have read their cards
	Machine   mesh.Machine  `json:"machine,omitempty"` // where I last met them; an earlier version did not note it
	Rated     bool          `json:"rated,omitempty"`   // they keep their place, for a result with another machine
	Forgotten bool          `json:"forgotten,omitempty"`
}

func (p Person) machine() mesh.Machine { return cmp.Or(p.Machine, mesh.Machine(p.ID)) }

func getPerson(tx *bolt.Tx, id peer.ID) (p Person, known bool, err error) {
	people := tx.Bucket(peopleBucket)
	if people.Get([]byte(id)) == nil {
		return Person{ID: id}, false, nil
	}
	err = get(people, []byte(id), &p)
	return p, true, err
}

func putPerson(tx *bolt.Tx, p Person) error { return put(tx.Bucket(peopleBucket), []byte(p.ID), p) }

// errCrowded undoes a transaction that would pass a limit. That is no failure.
var errCrowded = errors.New("the limit is reached")

// Meet remembers a player as they are now, and returns all that is known of them. Past
// a limit, a new player takes the place of one who has no rating, or is not remembered.
func (p *Profile) Meet(now lobby.Peer, at mesh.Machine) (person Person, remembered bool, err error) {
	var changed bool
	note := func(tx *bolt.Tx) (err error) {
		person, remembered, err = getPerson(tx, now.ID)
		before := person
		person.Name, person.Unrated = now.Name, now.Unrated
		person.Machine = cmp.Or(at, person.Machine)
		if now.Features.Has(lobby.Challenges) { // one who only looks on is no less a bot
			person.Bot = now.Bot
		}
		changed = !remembered || person != before
		return err
	}
	if err := p.view(note); err != nil || !changed {
		return person, remembered, err
	}
	err = p.update(func(tx *bolt.Tx) error {
		if err := note(tx); err != nil {
			return err
		}
		if !remembered {
			if err := makeRoom(tx, person.machine()); err != nil {
				return err
			}
		}
		return putPerson(tx, person)
	})
	if errors.Is(err, errCrowded) {
		return person, false, nil
	}
	return person, err == nil, err
}

// makeRoom finds a place for a new player of a machine. A full machine pushes out only its own.
func makeRoom(tx *bolt.Tx, at mesh.Machine) error {
	people, err := all[Person](tx.Bucket(peopleBucket))
	neighbours := slices.DeleteFunc(slices.Clone(people), func(p Person) bool { return p.machine() != at })
	switch {
	case err != nil:
		return err
	case len(neighbours) >= maxNeighbours:
		people = neighbours
	case len(people) < maxPeople:
		return nil
	}
	i := slices.IndexFunc(people, func(p Person) bool { return !p.Rated && !p.Forgotten })
	if i < 0 {
		return errCrowded
	}
	return tx.Bucket(peopleBucket).Delete([]byte(people[i].ID))
}

// SetForgotten takes a player and their results off my ladder, or puts them back.
func (p *Profile) SetForgotten(id peer.ID, forgotten bool) error {
	return p.update(func(tx *bolt.Tx) error {
		person, known, err := getPerson(tx, id)
		if err != nil || !known {
			return err
		}
		person.Forgotten = forgotten
		return putPerson(tx, person)
	})
}

// Forgotten lists the players whom I have taken off my ladder.
func (p *Profile) Forgotten() (forgotten []Block, err error) {
	people, err := p.People()
	for _, person := range people {
		if person.Forgotten {
			forgotten = append(forgotten, Block{ID: person.ID, Name: person.Name})
		}
	}
	return forgotten, err
}

// People lists everyone whom I have met.
func (p *Profile) People() ([]Person, error) {
	return fetch(p, func(tx *bolt.Tx) ([]Person, error) { return all[Person](tx.Bucket(peopleBucket)) })
}

// A Block is a player whom I have blocked, under the name that they had then.
type Block struct {
	ID   peer.ID    `json:"blocked"`
	Name lobby.Name `json:"name"`
}

// InList returns a new list that has the player, or that does not. The old one stays as it is.
func (who Block) InList(list []Block, listed bool) []Block {
	list = slices.DeleteFunc(slices.Clone(list), func(b Block) bool { return b.ID == who.ID })
	if listed {
		list = append(list, who)
	}
	return list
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
func (p *Profile) Blocks() ([]Block, error) {
	return fetch(p, func(tx *bolt.Tx) ([]Block, error) { return all[Block](tx.Bucket(blocksBucket)) })
}
