package store

import (
	"errors"
	"os"
	"slices"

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
	Route   mesh.Route   // where the opponent last was
	Length  match.Length // of the match that it is part of
	Before  Score        // of its series. Only a subprofile keeps this, since it drops the earlier duels
	Settled bool         // there is nothing more to trade with the opponent
}

// Series returns the score of the match, or of all the rematches, with this duel once it counts.
func (d Duel) Series() Score { return d.Before.With(d.Game) }

// Carried returns the score that a rematch begins with. After a match that is decided, it begins another.
func (d Duel) Carried() Score {
	if s := d.Series(); !d.Length.Decided(s.Wins, s.Losses) {
		return s
	}
	return Score{}
}

// OnLAN reports whether the opponent is to be looked for on the local network.
func (d Duel) OnLAN() bool { return d.Game.Mode.AgainstPeer() && d.Route.Way == "" && !d.Route.Phone }

// An OpenDuel is one that is not settled.
type OpenDuel struct {
	ID       GameID  `json:"id"`
	Opponent peer.ID `json:"opponent"`
	Over     bool    `json:"over"`
}

func openDuelOf(g Game) OpenDuel { return OpenDuel{ID: g.ID, Opponent: g.Opponent.ID, Over: g.Over()} }

// isOpen reports whether the profile has a duel that it has still to settle.
func isOpen(tx *bolt.Tx, id GameID) bool { return tx.Bucket(openBucket).Get([]byte(id)) != nil }

// hasSettled reports whether the profile has a duel, and nothing more to trade for it.
func hasSettled(tx *bolt.Tx, id GameID) bool { return logsIn(tx).has(id) && !isOpen(tx, id) }

// SaveDuel returns once the duel is on the disk. Its first kept events must be
// there already. To keep moves quick, the pact is written only at the start, and
// Game at the start and the end.
func (p *Profile) SaveDuel(d Duel, kept int) error {
	if kept == 0 {
		p.reserve()
	}
	return p.updateTogether(func(tx *bolt.Tx) error { return putDuel(tx, d, kept) })
}

// reserve makes sure of free pages for a duel, by writing some and letting them
// go. Its moves then sync sooner, as the file system has no blocks to find for
// them, and an ordinary duel can be finished on a disk that fills meanwhile.
func (p *Profile) reserve() {
	const pages = 32
	if !p.reserving.TryLock() {
		return // one reserve serves all the duels that start at once
	}
	defer p.reserving.Unlock()
	p.reading.RLock()
	free := p.db.Stats().FreePageN
	p.reading.RUnlock()
	if p.damaged.Load() || free >= pages*3/4 {
		return
	}
	key, filler := []byte("reserve"), make([]byte, pages*os.Getpagesize())
	// Without a reserve the duel still goes on, and its own save reports any trouble.
	_ = p.update(func(tx *bolt.Tx) error { return tx.Bucket(metaBucket).Put(key, filler) })
	_ = p.update(func(tx *bolt.Tx) error { return tx.Bucket(metaBucket).Delete(key) })
}

// isMidDuel reports whether a save is neither a duel's first nor of its end, so that its Game need not be written.
func isMidDuel(d Duel, kept int) bool { return kept > 0 && !d.Settled && !d.Game.Over() }

func putDuel(tx *bolt.Tx, d Duel, kept int) error {
	if err := logsIn(tx).put(d, kept); err != nil || isMidDuel(d, kept) {
		return err
	}
	return errors.Join(putOpen(tx, d), putGame(tx, d.Game))
}

func putOpen(tx *bolt.Tx, d Duel) error {
	open, id := tx.Bucket(openBucket), d.Game.ID
	if d.Settled {
		return open.Delete([]byte(id))
	}
	return put(open, []byte(id), openDuelOf(d.Game))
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
	if isOpen(tx, id) {
		return false
	}
	r, err := logsIn(tx).record(id)
	return err == nil && r.Private.Lot != duel.Hash{}
}

// Duel returns a duel, or ErrNoGame.
func (p *Profile) Duel(id GameID) (Duel, error) {
	return fetch(p, func(tx *bolt.Tx) (Duel, error) { return getDuel(tx, id) })
}

func getDuel(tx *bolt.Tx, id GameID) (Duel, error) {
	d, err := logsIn(tx).get(id)
	if err != nil {
		return Duel{}, err
	}
	d.Settled = !isOpen(tx, id)
	d.Game, err = getGame(tx, id)
	return d, err
}

// SeriesBefore returns the score of the duels that a rematch follows, as far as the profile has them.
func (p *Profile) SeriesBefore(d Duel) (score Score) {
	var series []Duel // the newest first
	for pact := d.Saved.Receipt.Pact; pact.Rematch.Of != (duel.Hash{}); {
		earlier, err := p.Duel(GameID(pact.Rematch.Of.String()))
		if err != nil {
			break
		}
		series, pact = append(series, Duel{Game: earlier.Game, Length: d.Length}), earlier.Saved.Receipt.Pact
	}
	for _, earlier := range slices.Backward(series) {
		earlier.Before = score
		score = earlier.Carried()
	}
	return score
}

// getWhole returns a game of any kind. One with no receipt has only its Game.
func getWhole(tx *bolt.Tx, id GameID) (Duel, error) {
	if logsIn(tx).has(id) {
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
func (p *Profile) OpenDuels() ([]OpenDuel, error) {
	return fetch(p, func(tx *bolt.Tx) ([]OpenDuel, error) { return all[OpenDuel](tx.Bucket(openBucket)) })
}
