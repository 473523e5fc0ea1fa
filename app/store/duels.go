package store

import (
	"cmp"
	"encoding/binary"
	"errors"
	"os"

	"github.com/libp2p/go-libp2p/core/peer"
	bolt "go.etcd.io/bbolt"

	"bullpen/board/match"
	"bullpen/net/duel"
	"bullpen/net/mesh"
)

// A Duel is all that is kept of one.
type Duel struct {
	Game    Game
	Saved   duel.Saved
	Route   mesh.Route // where the opponent last was
	Settled bool       // there is nothing more to trade with the opponent
}

// duelRecord is the part of a Duel that is rewritten every second.
type duelRecord struct {
	Private duel.Private `json:"private,omitzero"`
	Route   mesh.Route   `json:"route,omitzero"`
	Events  int          `json:"events"` // stays last: the audit reads it there
}

// An OpenDuel is one that is not settled.
type OpenDuel struct {
	ID       GameID  `json:"id"`
	Opponent peer.ID `json:"opponent"`
	Over     bool    `json:"over"`
}

func pactKey(id GameID) []byte { return []byte(id + "/") }

// recordSuffix sorts just after the duel's newest event, so that a move dirties one page.
const recordSuffix = "z"

func recordKey(id GameID) []byte { return []byte(id + "/" + recordSuffix) }

func eventKey(id GameID, n int) []byte {
	return binary.BigEndian.AppendUint32([]byte(id+"/"), uint32(n))
}

// SaveDuel returns once the duel is on the disk. Its first kept events must be
// there already. To keep moves quick, the pact is written only at the start, and
// Game at the start and the end.
func (p *Profile) SaveDuel(d Duel, kept int) error {
	if kept == 0 {
		p.reserve()
	}
	return p.update(func(tx *bolt.Tx) error { return putDuel(tx, d, kept) })
}

// reserve makes sure of free pages for a duel, by writing some and letting them
// go. Its moves then sync sooner, as the file system has no blocks to find for
// them, and an ordinary duel can be finished on a disk that fills meanwhile.
func (p *Profile) reserve() {
	const pages = 32
	p.reading.RLock()
	free := p.db.Stats().FreePageN
	p.reading.RUnlock()
	if p.damaged.Load() || free >= pages*3/4 {
		return
	}
	key := []byte("reserve")
	// Without a reserve the duel still goes on, and its own save reports any trouble.
	_ = p.update(func(tx *bolt.Tx) error { return tx.Bucket(metaBucket).Put(key, make([]byte, pages*os.Getpagesize())) })
	_ = p.update(func(tx *bolt.Tx) error { return tx.Bucket(metaBucket).Delete(key) })
}

func putDuel(tx *bolt.Tx, d Duel, kept int) error {
	if err := putEvents(tx, d, kept); err != nil || kept > 0 && !d.Settled && !d.Game.Over() {
		return err
	}
	return errors.Join(putOpen(tx, d), putGame(tx, d.Game))
}

func putEvents(tx *bolt.Tx, d Duel, kept int) error {
	id, events, duels := d.Game.ID, d.Saved.Receipt.Events, tx.Bucket(duelsBucket)
	duels.FillPercent = 1 // nothing is ever put between two events
	if kept == 0 {
		if err := put(duels, pactKey(id), d.Saved.Receipt.Pact); err != nil {
			return err
		}
	}
	if err := put(duels, recordKey(id), duelRecord{d.Saved.Private, d.Route, len(events)}); err != nil {
		return err
	}
	for n := kept; n < len(events); n++ {
		if err := put(duels, eventKey(id, n), events[n]); err != nil {
			return err
		}
	}
	return nil
}

func putOpen(tx *bolt.Tx, d Duel) error {
	open, id := tx.Bucket(openBucket), d.Game.ID
	if d.Settled {
		return open.Delete([]byte(id))
	}
	return put(open, []byte(id), OpenDuel{id, d.Game.Opponent.ID, d.Game.Over()})
}

// closeDuels stops bringing up the unsettled duels, as the key that played them is going.
func closeDuels(tx *bolt.Tx) error {
	if err := tx.DeleteBucket(openBucket); err != nil {
		return err
	}
	_, err := tx.CreateBucket(openBucket)
	return err
}

// givenUp reports whether a duel was played here, and is no longer brought up with
// the opponent. An imported one may yet be settled on its own machine.
func givenUp(tx *bolt.Tx, id GameID) bool {
	var r duelRecord
	return tx.Bucket(openBucket).Get([]byte(id)) == nil && get(tx.Bucket(duelsBucket), recordKey(id), &r) == nil && r.Private.Lot != duel.Hash{}
}

// Duel returns a duel, or ErrNoGame.
func (p *Profile) Duel(id GameID) (d Duel, err error) {
	err = p.view(func(tx *bolt.Tx) error {
		d, err = getDuel(tx, id)
		return err
	})
	return d, err
}

func getDuel(tx *bolt.Tx, id GameID) (Duel, error) {
	duels := tx.Bucket(duelsBucket)
	value := duels.Get(recordKey(id))
	if value == nil {
		return Duel{}, ErrNoGame
	}
	var (
		r    duelRecord
		pact duel.Pact
	)
	if err := cmp.Or(decode(recordKey(id), value, &r), get(duels, pactKey(id), &pact)); err != nil {
		return Duel{}, err
	}
	events := make([]duel.Event, r.Events)
	for n := range events {
		if err := get(duels, eventKey(id, n), &events[n]); err != nil {
			return Duel{}, err
		}
	}
	game, err := getGame(tx, id)
	saved := duel.Saved{Receipt: duel.NewReceipt(pact, events), Private: r.Private}
	return Duel{game, saved, r.Route, tx.Bucket(openBucket).Get([]byte(id)) == nil}, err
}

// getWhole is getDuel for any game. One with no receipt has only its Game.
func getWhole(tx *bolt.Tx, id GameID) (Duel, error) {
	if tx.Bucket(duelsBucket).Get(recordKey(id)) != nil {
		return getDuel(tx, id)
	}
	g, err := getGame(tx, id)
	return Duel{Game: g}, err
}

// Public returns the duel's game as it may be shown, with its receipt.
func (d Duel) Public() Game {
	if !d.Game.Over() {
		d.catchUp()
	}
	d.Game.Receipt = &d.Saved.Receipt
	return d.Game.Public()
}

// catchUp reads an unfinished duel's rows from its events.
func (d *Duel) catchUp() {
	s, err := d.Saved.Receipt.Verify()
	if err != nil {
		return
	}
	s.Over = false
	me := match.Host
	if s.Pact.Host == d.Game.Opponent.ID {
		me = match.Guest
	}
	d.Game = d.Game.WithState(s, me)
}

// OpenDuels lists the duels that are not settled.
func (p *Profile) OpenDuels() (open []OpenDuel, err error) {
	err = p.view(func(tx *bolt.Tx) error {
		open, err = all[OpenDuel](tx.Bucket(openBucket))
		return err
	})
	return open, err
}
