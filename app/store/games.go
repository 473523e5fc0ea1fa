package store

import (
	"encoding/binary"
	"errors"
	"slices"

	bolt "go.etcd.io/bbolt"

	"bullpen/board"
	"bullpen/board/solo"
)

// ErrNoGame says that the profile has no game of that ID.
var ErrNoGame = errors.New("no such game")

// putGame stores a game in the place that its first saving gave it.
func putGame(tx *bolt.Tx, g Game) error {
	ids := tx.Bucket(idsBucket)
	key := ids.Get([]byte(g.ID))
	if key == nil {
		key = binary.BigEndian.AppendUint64(nil, uint64(max(0, g.Started.UnixMicro())))
		key = append(key, g.ID...)
		if err := ids.Put([]byte(g.ID), key); err != nil {
			return err
		}
	}
	if g.Opponent.ID != "" && g.Over() {
		outcome := board.Void
		if g.Confirmed {
			outcome = g.Result
		}
		if err := tx.Bucket(rivalsBucket).Put([]byte(g.Opponent.ID.String()+"/"+string(g.ID)), []byte(outcome)); err != nil {
			return err
		}
	}
	g.Receipt = nil
	return put(tx.Bucket(gamesBucket), key, g)
}

func getGame(tx *bolt.Tx, id GameID) (g Game, err error) {
	key := tx.Bucket(idsBucket).Get([]byte(id))
	if key == nil {
		return g, ErrNoGame
	}
	err = get(tx.Bucket(gamesBucket).Get(key), &g)
	return g, err
}

// SaveGame saves a game that has no receipt, or a duel's notes.
func (p *Profile) SaveGame(g Game) error {
	return p.update(func(tx *bolt.Tx) error { return putGame(tx, g) })
}

// Game returns a game, or ErrNoGame.
func (p *Profile) Game(id GameID) (g Game, err error) {
	err = p.view(func(tx *bolt.Tx) error {
		g, err = getGame(tx, id)
		return err
	})
	return g, err
}

// History lists every game, newest first. It reads none of them.
func (p *Profile) History() (ids []GameID, err error) {
	err = p.view(func(tx *bolt.Tx) error {
		return each(tx.Bucket(gamesBucket), "", func(key, _ []byte) error {
			ids = append(ids, GameID(key[8:]))
			return nil
		})
	})
	slices.Reverse(ids)
	return ids, err
}

// dailyRecord is the little of a Game that statistics need.
type dailyRecord struct {
	Mode    Mode          `json:"mode"`
	Day     solo.Day      `json:"day"`
	Rules   board.Rules   `json:"rules"`
	Result  board.Outcome `json:"result"`
	Guesses []struct{}    `json:"guesses"`
}

// Stats derives the statistics from the stored dailies.
func (p *Profile) Stats(today solo.Day) (solo.Stats, error) {
	dailies := map[solo.Day]solo.Daily{}
	err := p.view(func(tx *bolt.Tx) error {
		games := tx.Bucket(gamesBucket)
		return each(tx.Bucket(idsBucket), dayPrefix, func(_, key []byte) error {
			var r dailyRecord
			err := get(games.Get(key), &r)
			if r.Mode == ModeDaily {
				dailies[r.Day] = solo.Daily{Easy: r.Rules.Format == solo.Easy, Outcome: r.Result, Guesses: len(r.Guesses)}
			}
			return err
		})
	})
	return solo.Tally(dailies, today), err
}
