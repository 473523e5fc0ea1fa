package play

import (
	"cmp"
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

// Backup writes the whole player.
func (a *Arena) Backup(to io.Writer) error {
	return a.config.Profile.Backup(to)
}

// Restore makes the player that of a backup, and goes on with its unfinished duel. The games stay.
func (a *Arena) Restore(ctx context.Context, b *store.Backup) (restored store.Restored, err error) {
	_, err = a.changePlayer(func() (name lobby.Name, err error) {
		restored, err = a.config.Profile.Restore(ctx, b)
		return restored.Name, err
	})
	if err != nil {
		return restored, err
	}
	a.resumeComputer()
	a.logError("invitation not resumed", a.ResumeLine())
	return restored, nil
}

// RenewKey gives the player a key of their own, in place of one that a cloned
// machine shares, and goes back on the network under it. The games stay.
func (a *Arena) RenewKey() error {
	hostAgain, err := a.changePlayer(func() (lobby.Name, error) { return "", a.config.Profile.RenewKey() })
	return errors.Join(err, hostAgain())
}

// changePlayer leaves the network for a change of the profile's key, which may give a new name too, and then
// comes back. It is refused in a duel or race. It withdraws my offer, and returns the way to make that again.
func (a *Arena) changePlayer(change func() (lobby.Name, error)) (hostAgain func() error, err error) {
	a.setup.Lock()
	defer a.setup.Unlock()
	hostAgain = func() error { return nil }
	if a.Snapshot().Racing() {
		return hostAgain, ErrRacing
	}
	err = a.moveOn(func() error {
		if err := a.room.Leave(); err != nil {
			return err
		}
		host := a.Host
		if a.room.Asking() {
			host = a.HostAsking
		}
		if offer := a.room.Offer(); offer != nil {
			hostAgain = func() error { return host(offer.Terms) }
		}
		a.room.Cancel() // so no duel can begin under the old key
		return nil
	})
	if err != nil {
		return hostAgain, err
	}
	online := a.node != nil
	a.disconnect()
	a.clerk.wait() // its chores are the old player's
	name, err := change()
	blocks, forgotten := a.readShunned()
	a.update(func() {
		a.node, a.name, a.blocks, a.forgotten = nil, cmp.Or(name, a.name), blocks, forgotten
		a.ladderVersion++
		a.takeKey()
	})
	a.config.Log.Info("key changed", "id", a.me, "err", err)
	err = errors.Join(err, a.resume())
	if online {
		_, failure := a.connect()
		err = errors.Join(err, failure)
	}
	return hostAgain, err
}
