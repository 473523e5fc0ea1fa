package store

import (
	"errors"
	"fmt"

	"github.com/libp2p/go-libp2p/core/crypto"
	"github.com/libp2p/go-libp2p/core/peer"
	bolt "go.etcd.io/bbolt"
)

// A SubprofileName tells a profile's subprofiles apart. It is made of letters, digits and hyphens.
type SubprofileName string

// prefix begins the keys of the subprofile's duels.
func (n SubprofileName) prefix() string { return string(n) + "/" }

func (n SubprofileName) check() error {
	if !plainID.MatchString(string(n)) {
		return fmt.Errorf("%q cannot name a subprofile", n)
	}
	return nil
}

// ErrKeyReplaced refuses the duel of a Subprofile that has been forgotten, or that a Restore has given another key.
var ErrKeyReplaced = errors.New("the subprofile's key has been replaced")

// A Subprofile is another player's key, duels and scores, kept in the profile's file. Nothing of it
// shows in the profile's history, scores, cards or export. Its methods are safe to call from any goroutine.
type Subprofile struct {
	Name  SubprofileName
	owner *Profile
	seed  seed
	key   crypto.PrivKey
}

type subprofileRecord struct {
	Name     SubprofileName `json:"subprofile"`
	Seed     seed           `json:"seed"`
	Guest    *Guest         `json:"guest,omitempty"`
	Finished bool           `json:"finished,omitempty"` // a duel, ever
	Ledger   ledger         `json:"ledger,omitzero"`
}

// A subprofileGame is what a subprofile keeps of a duel beside its log.
type subprofileGame struct {
	Name    SubprofileName `json:"played_by"`
	Settled bool           `json:"settled"`
	Before  Score          `json:"before,omitzero"`
	Game    Game           `json:"game"`
}

func subprofileGameKey(name SubprofileName, id GameID) []byte {
	return []byte(name.prefix() + string(id))
}

// Subprofile returns the subprofile of a name, and makes its key on first use.
// A Restore may replace that key, so ask again after one.
func (p *Profile) Subprofile(name SubprofileName) (*Subprofile, error) {
	if err := name.check(); err != nil {
		return nil, err
	}
	var (
		stored subprofileRecord
		found  bool
	)
	err := p.view(func(tx *bolt.Tx) (err error) {
		stored, found, err = subprofileIn(tx, name).record()
		return err
	})
	if err == nil && !found {
		stored, err = p.addSubprofile(name)
	}
	if err != nil {
		return nil, err
	}
	return p.subprofileOf(stored), nil
}

func (p *Profile) subprofileOf(r subprofileRecord) *Subprofile {
	return &Subprofile{Name: r.Name, owner: p, seed: r.Seed, key: r.Seed.key()}
}

func (p *Profile) addSubprofile(name SubprofileName) (stored subprofileRecord, err error) {
	err = p.update(func(tx *bolt.Tx) (err error) {
		sub := subprofileIn(tx, name)
		if stored, err = sub.recordOrNew(); err != nil { // another goroutine may have come first
			return err
		}
		return sub.putRecord(stored)
	})
	return stored, err
}

// Key returns the subprofile's private key.
func (s *Subprofile) Key() crypto.PrivKey { return s.key }

// SaveDuel returns once the duel is on the disk. Its first kept events are taken to be there already.
// The start of a duel drops the earlier ones that nobody in this file has still to settle.
func (s *Subprofile) SaveDuel(d Duel, kept int) error {
	if kept == 0 {
		s.owner.reserve()
	}
	return s.owner.updateTogether(func(tx *bolt.Tx) error {
		sub := subprofileIn(tx, s.Name)
		if err := sub.checkKey(s.seed); err != nil {
			return err
		}
		if !sub.log.has(d.Game.ID) {
			return sub.addDuel(d)
		}
		if isMidDuel(d, kept) {
			return sub.log.put(d, kept)
		}
		return sub.putDuel(d, kept)
	})
}

// Scores returns the subprofile's record against each opponent, with the duels that it has dropped.
func (s *Subprofile) Scores() (scores map[peer.ID]Score, err error) {
	err = s.owner.view(func(tx *bolt.Tx) error {
		r, _, err := subprofileIn(tx, s.Name).record()
		scores = r.Ledger.scores()
		return err
	})
	return scores, err
}

// Duel returns a duel, or ErrNoGame.
func (s *Subprofile) Duel(id GameID) (Duel, error) {
	return fetch(s.owner, func(tx *bolt.Tx) (Duel, error) { return subprofileIn(tx, s.Name).getDuel(id) })
}

// SeriesBefore returns the score of the duels that a rematch follows, which was saved with it.
func (s *Subprofile) SeriesBefore(d Duel) Score { return d.Before }

// OpenDuels lists the duels that are not settled.
func (s *Subprofile) OpenDuels() (open []OpenDuel, err error) {
	err = s.owner.view(func(tx *bolt.Tx) error {
		games, err := subprofileIn(tx, s.Name).games()
		for _, g := range games {
			if !g.Settled {
				open = append(open, openDuelOf(g.Game))
			}
		}
		return err
	})
	return open, err
}
