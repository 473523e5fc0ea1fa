package store

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"maps"
	"slices"
	"time"

	bolt "go.etcd.io/bbolt"

	"bullpen/board/solo"
	"bullpen/net/duel"
)

// Imported counts the games of an import.
type Imported struct {
	Added int `json:"added"`
	Known int `json:"known"` // were here already
	// Unfinished games are exported without their secret, so only a date's or a puzzle's can be taken up.
	Unfinished int `json:"unfinished"`
}

// Import adds the games of an export: all of them, or on any error none.
func (p *Profile) Import(text []byte) (Imported, error) {
	batch, err := ReadExport(context.Background(), bytes.NewReader(text), solo.DayAt(time.Now()), func(int) {})
	if err != nil {
		return Imported{}, err
	}
	return p.Add(context.Background(), batch)
}

// Add stores a batch: all of it, or on any error none. Nothing else can be saved meanwhile.
func (p *Profile) Add(ctx context.Context, batch Batch) (n Imported, err error) {
	err = p.update(func(tx *bolt.Tx) error {
		taken := map[GameID]Duel{}
		for _, g := range batch.games {
			if !g.Over() && g.Day == 0 && g.Mode != ModePuzzle {
				n.Unfinished++
				continue
			}
			old, err := getGame(tx, g.ID)
			if twice, ok := taken[g.ID]; ok {
				old, err = twice.Game, nil
			}
			// A duel that was rescued without its receipt gets it back.
			lacking := err == nil && g.Receipt != nil && old.Mode.Dueled() && old.Receipt == nil && old.Opponent.ID == g.Opponent.ID &&
				tx.Bucket(duelsBucket).Get(recordKey(g.ID)) == nil
			switch {
			case ctx.Err() != nil || err != nil && !errors.Is(err, ErrNoGame):
				return cmp.Or(ctx.Err(), err)
			case err == nil && !g.supersedes(old) && !lacking:
				n.Known++
			default:
				n.Added++
				taken[g.ID] = Duel{Game: g, Saved: duel.Saved{Receipt: *cmp.Or(g.Receipt, &duel.Receipt{})}, Settled: true}
			}
		}
		return putAll(ctx, tx, slices.Collect(maps.Values(taken)))
	})
	if err != nil {
		return Imported{}, err
	}
	return n, nil
}

// supersedes reports whether g is further on than the stored game of its ID.
func (g Game) supersedes(old Game) bool {
	switch {
	case old.Mode.Dueled() || g.Mode.Dueled():
		return old.Over() && !old.Confirmed && g.Confirmed && g.Opponent.ID == old.Opponent.ID
	case old.Over():
		return g.Over() && g.Mode == ModeDaily && old.Mode == ModeArchive // the streak comes along
	}
	return g.Over() || len(g.Guesses) > len(old.Guesses)
}
