package store

import (
	"encoding/binary"
	"errors"

	bolt "go.etcd.io/bbolt"

	"bullpen/board"
)

// ErrNoGame says that the profile has no game of that ID.
var ErrNoGame = errors.New("no such game")

// putGame stores a game in the place that its first saving gave it.
func putGame(tx *bolt.Tx, g Game) error {
	ids := tx.Bucket(idsBucket)
	key := ids.Get([]byte(g.ID))
	if key == nil {
		key = binary.BigEndian.AppendUint64(nil, uint64(max(0, g.Started.UnixMicro())))
		key = append(key, string(g.Mode)+"/"+string(g.ID)...)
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
