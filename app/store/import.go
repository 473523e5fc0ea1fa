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
			if !g.Over() && !g.Mode.kind().knowsSecret() {
				n.Unfinished++
				continue
			}
			next := Duel{Game: g, Saved: duel.Saved{Receipt: *cmp.Or(g.Receipt, &duel.Receipt{})}, Settled: true}
			old, err := getWhole(tx, g.ID)
			if twice, ok := taken[g.ID]; ok {
				old, err = twice, nil
			}
			// A duel that is not settled may be in memory, and only a confirmed result ends the trading of its events.
			inPlay := err == nil && old.hasReceipt() && !old.Settled && (!old.Game.Over() || old.Game.Confirmed || !g.Confirmed)
			switch {
			case ctx.Err() != nil || err != nil && !errors.Is(err, ErrNoGame):
				return cmp.Or(ctx.Err(), err)
			case inPlay, err == nil && !next.supersedes(old):
				n.Known++
			default:
				n.Added++
				next.Game.Invited = g.Invited || old.Game.Invited // an earlier version's export does not say
				taken[g.ID] = next
			}
		}
		return putAll(ctx, tx, slices.Collect(maps.Values(taken)))
	})
	if err != nil {
		return Imported{}, err
	}
	return n, nil
}
