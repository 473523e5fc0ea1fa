package play

import (
	"cmp"
	"context"
	"errors"
	"io"

	"bullpen/app/guests"
	"bullpen/app/hub"
	"bullpen/app/store"
	"bullpen/board/solo"
	"bullpen/net/lobby"
)

// Import adds an export's games while the player and their guests are free. The profile has one writer,
// which a duel or a race needs every second, so one that begins meanwhile goes first.
func (p *Player) Import(
	ctx context.Context, from io.Reader, today solo.Day, progress func(games int),
) (imported store.Imported, err error) {
	p.importing.Lock()
	defer p.importing.Unlock()
	if _, err := hub.Await(ctx, p.Hub, p.Hub.Claimed, func(c hub.Claim) bool { return c == hub.Free }); err != nil {
		return imported, err
	}
	batch, err := store.ReadExport(ctx, from, today, progress)
	if err != nil {
		return imported, err
	}
	defer p.Ladder.Reread()
	for {
		free, cancel, err := p.whileAllFree(ctx)
		if err != nil {
			return store.Imported{}, err
		}
		imported, err = p.Profile.Add(free, batch)
		cancel()
		if gaveWay := errors.Is(err, context.Canceled) && ctx.Err() == nil; !gaveWay {
			return imported, err
		}
	}
}

// whileAllFree waits until neither the player nor a guest is playing, and returns a context that ends once one is.
func (p *Player) whileAllFree(ctx context.Context) (context.Context, context.CancelFunc, error) {
	idle := func(s guests.Snapshot) bool { return !s.Dueling() }
	if _, err := hub.Await(ctx, p.Hub, p.Guests.Snapshot, idle); err != nil {
		return nil, nil, err
	}
	free, cancel, err := p.Hub.WhileFree(ctx)
	if err == nil {
		go func() {
			defer cancel()
			_, _ = hub.Await(free, p.Hub, p.Guests.Snapshot, guests.Snapshot.Dueling) // it ends with free, too
		}()
	}
	return free, cancel, err
}

// Restore makes the player that of a backup, and goes on with its unfinished duel. The games stay.
func (p *Player) Restore(ctx context.Context, b *store.Backup) (restored store.Restored, err error) {
	err = p.changeKey(func() (name lobby.Name, err error) {
		restored, err = p.Profile.Restore(ctx, b)
		return restored.Name, err
	})
	if err == nil {
		p.Hub.Warn("invitation not resumed", p.Inviting.Resume())
	}
	return restored, err
}

// RenewKey gives the player a key of their own, in place of one that a cloned
// machine shares, and goes back on the network under it. The games and my offer stay.
func (p *Player) RenewKey() error {
	before := p.Hub.Snapshot()
	err := p.changeKey(func() (lobby.Name, error) { return "", p.Profile.RenewKey() })
	if before.Offer != nil && p.Hub.Claimed() == hub.Free {
		err = errors.Join(err, p.Hub.HostMatch(before.Offer.Terms, before.Offer.Length, before.Admission))
	}
	return err
}

// changeKey leaves the network for a change of the profile's key, which may give a new name too,
// and then comes back. It is refused in a duel or a race, and while guests duel.
func (p *Player) changeKey(change func() (lobby.Name, error)) error {
	if p.Hub.Claimed() == hub.Free && p.Guests.Snapshot().Dueling() {
		return hub.ErrGuestsDueling
	}
	p.Computer.LetSettle()
	release, err := p.Hub.Claim(hub.ChangingKey)
	if err != nil {
		return err
	}
	before := p.Hub.Snapshot()
	p.Computer.Stop()
	p.Inviting.Stop()
	hadGuests := p.Guests.Snapshot().Open
	p.Guests.Stop() // a restore may change their keys too
	reconnect, err := p.Hub.ChangeKey(func() (hub.Identity, error) {
		p.Duels.Wait()
		p.Ladder.Flush() // its work is the old player's
		name, err := change()
		return identity(p.Profile, cmp.Or(name, before.Name), p.Hub.Log), err
	})
	p.Ladder.Reread()
	err = errors.Join(err, p.takeUp(before.Traits.Daily))
	if hadGuests {
		err = errors.Join(err, p.Guests.Start())
	}
	release()
	return errors.Join(err, reconnect())
}
