package play

import (
	"context"
	"errors"
	"io"

	"github.com/libp2p/go-libp2p/core/peer"

	"bullpen/app/store"
	"bullpen/board/solo"
	"bullpen/net/lan"
	"bullpen/net/lobby"
)

// Dueling reports whether the player's clocks are running.
func (s Snapshot) Dueling() bool { return s.Table != nil && !s.Table.Over }

// Import adds an export's games between duels. The profile has one writer, and
// the clocks need it every second, so a duel that begins meanwhile goes first.
func (a *Arena) Import(ctx context.Context, from io.Reader, today solo.Day, progress func(games int)) (store.Imported, error) {
	a.importing.Lock()
	defer a.importing.Unlock()
	idle := func(s Snapshot) bool { return !s.Dueling() }
	if _, err := a.Await(ctx, idle); err != nil {
		return store.Imported{}, err
	}
	batch, err := store.ReadExport(ctx, from, today, progress)
	for err == nil {
		attempt, cancel := context.WithCancel(ctx)
		a.mu.Lock()
		a.stopImport = cancel
		if a.seat != nil && !a.seat.view.Over {
			cancel()
		}
		a.mu.Unlock()
		n, failure := a.config.Profile.Add(attempt, batch)
		cancel()
		if !errors.Is(failure, context.Canceled) || ctx.Err() != nil {
			return n, errors.Join(failure, a.do(a.forgetScores))
		}
		_, err = a.Await(ctx, idle)
	}
	return store.Imported{}, err
}

func (a *Arena) forgetScores() error {
	for _, v := range a.visitors {
		v.score = nil
	}
	return nil
}

// RenewKey gives the player a key of their own, in place of one that a cloned
// machine shares, and goes back on the network under it. The games stay.
func (a *Arena) RenewKey() error {
	a.summoning.Lock()
	defer a.summoning.Unlock()
	var (
		node  *lan.Node
		offer *lobby.Offer
	)
	err := a.do(func() error {
		if err := a.afterLeaving(a.room.Leave()); err != nil {
			return err
		}
		node, offer, a.node = a.node, a.room.Offer(), nil
		a.room.Cancel() // so no duel can begin under the old key
		return nil
	})
	if err != nil {
		return err
	}
	a.dismiss()
	if node != nil {
		node.Close()
	}
	err = a.do(func() error {
		err := a.config.Profile.RenewKey()
		a.me, _ = peer.IDFromPrivateKey(a.config.Profile.Key()) // an Ed25519 key always has an ID
		a.room, a.status = lobby.NewRoom(a.me, a.config.Name, freshHash), lan.Status{}
		a.config.Log.Info("key renewed", "id", a.me, "err", err)
		return err
	})
	if node != nil {
		err = errors.Join(err, a.Connect())
	}
	if offer != nil {
		err = errors.Join(err, a.Host(offer.Terms))
	}
	return err
}
