package play

import (
	"context"
	"errors"
	"io"

	"bullpen/app/store"
	"bullpen/board/solo"
	"bullpen/net/lobby"
)

// Dueling reports whether the player's clocks are running.
func (s Snapshot) Dueling() bool { return s.Table != nil && !s.Table.Over }

// Import adds an export's games between duels. The profile has one writer, and
// the clocks need it every second, so a duel that begins meanwhile goes first.
func (a *Arena) Import(ctx context.Context, from io.Reader, today solo.Day, progress func(games int)) (store.Imported, error) {
	a.importing.Lock()
	defer a.importing.Unlock()
	idle := func(s Snapshot) bool { return !s.Dueling() && !s.closed }
	if _, err := a.Await(ctx, idle); err != nil {
		return store.Imported{}, err
	}
	batch, err := store.ReadExport(ctx, from, today, progress)
	for err == nil {
		attempt, cancel := context.WithCancel(ctx)
		a.mu.Lock()
		a.stopImport = cancel
		if s := a.table(); s != nil && !s.shown.view.Over {
			cancel()
		}
		a.mu.Unlock()
		n, failure := a.config.Profile.Add(attempt, batch)
		cancel()
		if !errors.Is(failure, context.Canceled) || ctx.Err() != nil {
			a.rescoreAll()
			return n, failure
		}
		_, err = a.Await(ctx, idle)
	}
	return store.Imported{}, err
}

// RenewKey gives the player a key of their own, in place of one that a cloned
// machine shares, and goes back on the network under it. The games stay.
func (a *Arena) RenewKey() error {
	a.setup.Lock()
	defer a.setup.Unlock()
	var offer *lobby.Offer
	host := a.Host
	if a.Snapshot().Racing() {
		return ErrRacing
	}
	err := a.moveOn(func() error {
		if err := a.room.Leave(); err != nil {
			return err
		}
		offer = a.room.Offer()
		if a.room.Asking() {
			host = a.HostAsking
		}
		a.room.Cancel() // so no duel can begin under the old key
		return nil
	})
	if err != nil {
		return err
	}
	online := a.node != nil
	a.disconnect()
	err = a.config.Profile.RenewKey()
	a.update(func() {
		a.node = nil
		a.takeKey()
	})
	a.config.Log.Info("key renewed", "id", a.me, "err", err)
	if online {
		_, failure := a.connect()
		err = errors.Join(err, failure)
	}
	if offer != nil {
		err = errors.Join(err, host(offer.Terms))
	}
	return err
}
