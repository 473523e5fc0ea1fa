package store

import (
	"bytes"
	"encoding/json"
	"errors"
	"slices"

	bolt "go.etcd.io/bbolt"
)

// A subprofileTx is one subprofile within a transaction.
type subprofileTx struct {
	tx   *bolt.Tx
	name SubprofileName
	log  duelLogs
}

func subprofileIn(tx *bolt.Tx, name SubprofileName) subprofileTx {
	return subprofileTx{tx: tx, name: name, log: duelLogs{bucket: tx.Bucket(subduelsBucket), prefix: name.prefix()}}
}

// stored returns the subprofile's record as it lies in the file, or nil.
func (s subprofileTx) stored() []byte { return s.tx.Bucket(subprofilesBucket).Get([]byte(s.name)) }

func (s subprofileTx) record() (r subprofileRecord, found bool, err error) {
	value := s.stored()
	if value == nil {
		return r, false, nil
	}
	err = decode([]byte(s.name), value, &r)
	return r, true, err
}

func (s subprofileTx) recordOrNew() (subprofileRecord, error) {
	r, found, err := s.record()
	if !found {
		r = subprofileRecord{Name: s.name, Seed: newSeed()}
	}
	return r, err
}

func (s subprofileTx) putRecord(r subprofileRecord) error {
	return put(s.tx.Bucket(subprofilesBucket), []byte(s.name), r)
}

// checkKey returns ErrKeyReplaced unless the subprofile has a seed. It decodes nothing else, as it runs at each save.
func (s subprofileTx) checkKey(want seed) error {
	var stored seed
	switch value := s.stored(); {
	case value == nil:
		return ErrKeyReplaced
	case !intact([]byte(s.name), value) || json.Unmarshal([]byte(member(value, "seed").Raw), &stored) != nil:
		return ErrDamaged
	case stored != want:
		return ErrKeyReplaced
	}
	return nil
}

func (s subprofileTx) game(id GameID) (g subprofileGame, err error) {
	err = get(s.tx.Bucket(subgamesBucket), subprofileGameKey(s.name, id), &g)
	return g, err
}

func (s subprofileTx) putGame(g subprofileGame) error {
	return put(s.tx.Bucket(subgamesBucket), subprofileGameKey(s.name, g.Game.ID), g)
}

// unsettledGames lists those of every subprofile.
func unsettledGames(tx *bolt.Tx) (games []subprofileGame, err error) {
	err = each(tx.Bucket(subgamesBucket), "", func(key, value []byte) error {
		if member(value, "settled").Bool() {
			return nil
		}
		games = append(games, subprofileGame{})
		return decode(key, value, &games[len(games)-1])
	})
	return games, err
}

// isUnsettled reports whether the profile or any subprofile has still to settle a duel.
func isUnsettled(tx *bolt.Tx, id GameID) bool {
	c, keyEnd := tx.Bucket(subgamesBucket).Cursor(), subprofileGameKey("", id)
	for key, value := c.First(); key != nil; key, value = c.Next() {
		if bytes.HasSuffix(key, keyEnd) && !member(value, "settled").Bool() {
			return true
		}
	}
	return isOpen(tx, id)
}

func (s subprofileTx) games() ([]subprofileGame, error) {
	return allUnder[subprofileGame](s.tx.Bucket(subgamesBucket), s.name.prefix())
}

// addDuel stores a new duel, or one that was dropped while it was still in memory.
func (s subprofileTx) addDuel(d Duel) error {
	if !d.Game.Over() {
		if err := s.dropSettled(); err != nil {
			return err
		}
	}
	return s.putDuel(d, 0)
}

// putDuel stores a duel with its game, and enters it in the ledger.
func (s subprofileTx) putDuel(d Duel, kept int) error {
	r, _, err := s.record()
	if err != nil {
		return err
	}
	r.Ledger.note(d.Game)
	r.Finished = r.Finished || d.Game.Over()
	d.Game.Receipt = nil
	game := subprofileGame{Name: s.name, Settled: d.Settled, Before: d.Before, Game: d.Game}
	if err := errors.Join(s.log.put(d, kept), s.putGame(game)); err != nil {
		return err
	}
	return s.putRecord(r)
}

func (s subprofileTx) getDuel(id GameID) (Duel, error) {
	d, err := s.log.get(id)
	if err != nil {
		return Duel{}, err
	}
	g, err := s.game(id)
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

// dropSettled spares a duel that the opponent has still to settle: after a crash it may ask for the reveal again.
func (s subprofileTx) dropSettled() error {
	r, _, err := s.record()
	if err != nil {
		return err
	}
	if err := s.drop(func(g subprofileGame) bool { return g.Settled && !isUnsettled(s.tx, g.Game.ID) }); err != nil {
		return err
	}
	r.Ledger.shorten(s.log.has)
	return s.putRecord(r)
}

// delete leaves nothing of the subprofile.
func (s subprofileTx) delete() error {
	return errors.Join(
		deleteUnder(s.log.bucket, s.name.prefix()),
		deleteUnder(s.tx.Bucket(subgamesBucket), s.name.prefix()),
		s.tx.Bucket(subprofilesBucket).Delete([]byte(s.name)),
	)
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

// replaceWith gives the subprofile a copy's record and duels, in place of any that it has.
func (s subprofileTx) replaceWith(c subprofileCopy) error {
	if err := s.delete(); err != nil {
		return err
	}
	if err := s.putRecord(c.subprofileRecord); err != nil {
		return err
	}
	for _, d := range c.duels {
		if err := s.putDuel(d, 0); err != nil {
			return err
		}
	}
	return nil
}
