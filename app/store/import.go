package store

import (
	"context"
	"errors"
	"maps"
	"slices"

	bolt "go.etcd.io/bbolt"
)

// Imported counts the games of an import.
type Imported struct {
	Added int `json:"added"`
	Known int `json:"known"` // were here already
	// Unfinished games are exported without their secret, so only a date's or a puzzle's can be taken up.
	Unfinished int `json:"unfinished"`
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
			if err := ctx.Err(); err != nil {
				return err
			}
			next := Duel{Game: g, Settled: true}
			if g.Receipt != nil {
				next.Saved.Receipt = *g.Receipt
			}
			old, err := getWhole(tx, g.ID)
			if twice, ok := taken[g.ID]; ok {
				old, err = twice, nil
			}
			switch {
			case errors.Is(err, ErrNoGame):
			case err != nil:
				return err
			case old.holdsOut(g) || !next.supersedes(old):
				n.Known++
				continue
			}
			n.Added++
			next.Game.Invited = g.Invited || old.Game.Invited // an earlier version's export does not say
			taken[g.ID] = next
		}
		return putAll(ctx, tx, slices.Collect(maps.Values(taken)))
	})
	if err != nil {
		return Imported{}, err
	}
	return n, nil
}

// holdsOut reports whether a stored duel stays, however far on an imported copy is. One that is
// not settled may be in memory, and only the confirming of its ending stops the trading of its events.
func (d Duel) holdsOut(imported Game) bool {
	confirms := d.Game.Over() && !d.Game.Confirmed && imported.Confirmed
	return d.hasReceipt() && !d.Settled && !confirms
}
