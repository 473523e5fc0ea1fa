package store

import (
	"errors"
	"fmt"
	"slices"

	"github.com/libp2p/go-libp2p/core/crypto"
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

// ErrKeyReplaced refuses the duel of a Subprofile that was taken before a Restore gave its name another key.
var ErrKeyReplaced = errors.New("the subprofile's key has been replaced")

// A Subprofile is another player's key and duels, kept in the profile's file. Nothing of it
// shows in the profile's history, scores, cards or export. Its
// methods are safe to call from any goroutine.
type Subprofile struct {
	Name  SubprofileName
	owner *Profile
	seed  seed
	key   crypto.PrivKey
}

type subprofileRecord struct {
	Name SubprofileName `json:"subprofile"`
	Seed seed           `json:"seed"`
	// Only a guest has these.
	Guest *Guest `json:"guest,omitempty"`
	tally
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
	return &Subprofile{Name: name, owner: p, seed: stored.Seed, key: stored.Seed.key()}, nil
}

func (p *Profile) addSubprofile(name SubprofileName) (stored subprofileRecord, err error) {
	err = p.update(func(tx *bolt.Tx) (err error) {
		var found bool // another goroutine may have come first
		if stored, found, err = subprofileIn(tx, name).record(); err != nil || found {
			return err
		}
		stored = subprofileRecord{Name: name, Seed: newSeed()}
		return subprofileIn(tx, name).putRecord(stored)
	})
	return stored, err
}

// Key returns the subprofile's private key.
func (s *Subprofile) Key() crypto.PrivKey { return s.key }

// SaveDuel returns once the duel is on the disk. Its first kept events are taken to be there already.
// The start of a duel drops the earlier ones that both the subprofile and its owner have settled.
func (s *Subprofile) SaveDuel(d Duel, kept int) error {
	if kept == 0 {
		s.owner.reserve()
	}
	return s.owner.update(func(tx *bolt.Tx) error {
		sub := subprofileIn(tx, s.Name)
		stored, _, err := sub.record()
		switch {
		case err != nil:
			return err
		case stored.Seed != s.seed:
			return ErrKeyReplaced
		case sub.log.has(d.Game.ID):
			return sub.putDuel(d, kept)
		}
		if err := sub.dropSettled(stored); err != nil {
			return err
		}
		return sub.putDuel(d, 0) // it may have been dropped while it was still in memory
	})
}

// Duel returns a duel, or ErrNoGame.
func (s *Subprofile) Duel(id GameID) (d Duel, err error) {
	err = s.owner.view(func(tx *bolt.Tx) error {
		d, err = subprofileIn(tx, s.Name).getDuel(id)
		return err
	})
	return d, err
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

// A subprofileTx is one subprofile within a transaction.
type subprofileTx struct {
	tx   *bolt.Tx
	name SubprofileName
	log  duelLogs
}

func subprofileIn(tx *bolt.Tx, name SubprofileName) subprofileTx {
	return subprofileTx{tx: tx, name: name, log: duelLogs{bucket: tx.Bucket(subduelsBucket), prefix: name.prefix()}}
}

func (s subprofileTx) record() (r subprofileRecord, found bool, err error) {
	value := s.tx.Bucket(subprofilesBucket).Get([]byte(s.name))
	if value == nil {
		return r, false, nil
	}
	err = decode([]byte(s.name), value, &r)
	return r, true, err
}

func (s subprofileTx) putRecord(r subprofileRecord) error {
	return put(s.tx.Bucket(subprofilesBucket), []byte(s.name), r)
}

func (s subprofileTx) games() ([]subprofileGame, error) {
	return allUnder[subprofileGame](s.tx.Bucket(subgamesBucket), s.name.prefix())
}

func (s subprofileTx) putDuel(d Duel, kept int) error {
	if err := s.log.put(d, kept); err != nil || isMidDuel(d, kept) {
		return err
	}
	d.Game.Receipt = nil
	game := subprofileGame{Name: s.name, Settled: d.Settled, Before: d.Before, Game: d.Game}
	return put(s.tx.Bucket(subgamesBucket), subprofileGameKey(s.name, d.Game.ID), game)
}

func (s subprofileTx) getDuel(id GameID) (Duel, error) {
	d, err := s.log.get(id)
	if err != nil {
		return Duel{}, err
	}
	var g subprofileGame
	err = get(s.tx.Bucket(subgamesBucket), subprofileGameKey(s.name, id), &g)
	d.Game, d.Settled, d.Before = g.Game, g.Settled, g.Before
	d.Game.Abandoned = g.Settled && !g.Game.Confirmed
	return d, err
}

// drop deletes the duels that a function picks.
func (s subprofileTx) drop(picks func(subprofileGame) bool) error {
	games, err := s.games()
	if err != nil {
		return err
	}
	for _, g := range games {
		if !picks(g) {
			continue
		}
		if err := s.log.delete(g.Game.ID); err != nil {
			return err
		}
		if err := s.tx.Bucket(subgamesBucket).Delete(subprofileGameKey(s.name, g.Game.ID)); err != nil {
			return err
		}
	}
	return nil
}

// dropSettled spares a duel that the opponent may have still to settle, since after a crash it may ask for the
// reveal again: any that is open for the owner, and a guest's last. A guest keeps the score of those that go.
func (s subprofileTx) dropSettled(r subprofileRecord) error {
	done := func(g subprofileGame) bool { return g.Settled && !isOpen(s.tx, g.Game.ID) }
	if r.Guest == nil {
		return s.drop(done)
	}
	games, err := s.games()
	if err != nil || len(games) < 2 {
		return err
	}
	last := slices.MaxFunc(games, func(a, b subprofileGame) int { return a.Game.Started.Compare(b.Game.Started) })
	err = s.drop(func(g subprofileGame) bool {
		goes := done(g) && g.Game.ID != last.Game.ID
		if goes {
			r.add(g.Game)
		}
		return goes
	})
	return errors.Join(err, s.putRecord(r))
}

// A subprofileCopy is a subprofile as another file has it.
type subprofileCopy struct {
	subprofileRecord
	duels []Duel
}

func (c subprofileCopy) has(id GameID) bool {
	return slices.ContainsFunc(c.duels, func(d Duel) bool { return d.Game.ID == id })
}

func copySubprofiles(tx *bolt.Tx) ([]subprofileCopy, error) {
	records, err := all[subprofileRecord](tx.Bucket(subprofilesBucket))
	if err != nil {
		return nil, err
	}
	copies := make([]subprofileCopy, len(records))
	for i, r := range records {
		sub := subprofileIn(tx, r.Name)
		games, err := sub.games()
		if err != nil {
			return nil, err
		}
		copies[i].subprofileRecord = r
		for _, g := range games {
			d, err := sub.getDuel(g.Game.ID)
			if err != nil {
				return nil, err
			}
			copies[i].duels = append(copies[i].duels, d)
		}
	}
	return copies, nil
}

// replaceWith gives the subprofile a copy's key and duels, in place of any that it has.
func (s subprofileTx) replaceWith(c subprofileCopy) error {
	if err := s.drop(func(subprofileGame) bool { return true }); err != nil {
		return err
	}
	for _, d := range c.duels {
		if err := s.putDuel(d, 0); err != nil {
			return err
		}
	}
	return s.putRecord(c.subprofileRecord)
}
