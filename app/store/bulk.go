package store

import (
	"bytes"
	"context"
	"errors"
	"slices"

	bolt "go.etcd.io/bbolt"
)

// putAll stores many games of different IDs, each with its receipt if it has one. bbolt splits no
// page before the commit, so unless each bucket gets its keys in order, that takes quadratic time.
func putAll(ctx context.Context, tx *bolt.Tx, games []Duel) error {
	putLog := func(d *Duel) error {
		if !d.hasReceipt() {
			return nil
		}
		return errors.Join(logsIn(tx).put(*d, 0), putOpen(tx, *d))
	}
	passes := []struct {
		key func(*Duel) []byte
		put func(*Duel) error
	}{
		{key: func(d *Duel) []byte { return ownLogKey(d.Game.ID).pact() }, put: putLog},
		{
			key: func(d *Duel) []byte { return []byte(d.Game.ID) },
			put: func(d *Duel) error { return putPlace(tx, d.Game) },
		},
		{
			key: func(d *Duel) []byte { return placeOf(tx, d.Game) },
			put: func(d *Duel) error { return putRecord(tx, d.Game) },
		},
		{
			key: func(d *Duel) []byte { return rivalKey(d.Game) },
			put: func(d *Duel) error { return putRival(tx, d.Game) },
		},
	}
	type keyed struct {
		key  []byte
		game *Duel
	}
	queue := make([]keyed, len(games))
	for _, pass := range passes {
		for i := range games {
			queue[i] = keyed{key: pass.key(&games[i]), game: &games[i]}
		}
		slices.SortFunc(queue, func(a, b keyed) int { return bytes.Compare(a.key, b.key) })
		for _, next := range queue {
			if err := errors.Join(ctx.Err(), pass.put(next.game)); err != nil {
				return err
			}
		}
	}
	return nil
}
