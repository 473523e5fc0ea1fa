package store

import (
	"context"
	"errors"
	"os"

	"github.com/libp2p/go-libp2p/core/peer"
	bolt "go.etcd.io/bbolt"

	"bullpen/net/duel"
	"bullpen/net/mesh"
)

// formerMachine is the one that a restored player has come from.
const formerMachine mesh.Machine = "former"

// Restored says whose the profile now is, and what it has gained.
type Restored struct {
	Owner     // with the games of both
	Added int `json:"added"`
	Known int `json:"known"` // were here already
	// Old is where the player who was here before is kept, if that was another who had games.
	Old string `json:"old,omitempty"`
}

// Restore makes the profile that of a backup's player. It keeps the games and results that it has.
// No duel or race may be running on it, nor on a subprofile.
func (p *Profile) Restore(ctx context.Context, b *Backup) (r Restored, err error) {
	was, err := p.Owner()
	if err != nil {
		return r, err
	}
	if was.ID != b.ID && was.Games > 0 {
		r.Old = asideName(p.dir, replacedPrefix)
		err = writeSafely(r.Old, func(draft *os.File) error { return p.writeTo(draft) })
	}
	var n merged
	if err == nil {
		n, err = p.become(ctx, b.player, was)
	}
	if err != nil {
		if p.me() == was.ID && r.Old != "" {
			_ = os.Remove(r.Old) // nothing was replaced
		}
		return Restored{}, err
	}
	r.Added, r.Known = len(n.taken), n.known
	r.Owner, err = p.Owner()
	if was.ID != b.ID {
		err = errors.Join(err, retireCopies(p.dir))
	}
	return r, err
}

// become takes another file's key and settings, and merges the rest, all in one transaction.
func (p *Profile) become(ctx context.Context, other *Profile, was Owner) (n merged, err error) {
	s, settings := other.seed.Load(), other.Settings()
	settings.Course = settings.Course.Merged(p.Settings().Course) // like the games, what is learned here stays
	err = p.update(func(tx *bolt.Tx) error {
		meta := tx.Bucket(metaBucket)
		here, err := all[Person](tx.Bucket(peopleBucket))
		moving := was.ID != other.me()
		if moving {
			err = errors.Join(err, closeDuels(tx), meta.Delete(invitationKey), tx.Bucket(raceBucket).Delete(entryKey))
			err = errors.Join(err, tx.Bucket(tournamentsBucket).Delete(entryKey))
		}
		if err != nil {
			return err
		}
		n, err = merger{me: other.me(), moving: moving, restoring: true}.merge(ctx, tx, other)
		if err == nil && moving {
			err = moveIn(tx, here, was)
		}
		tx.OnCommit(func() {
			p.setSeed(*s)
			p.mu.Lock()
			defer p.mu.Unlock()
			p.settings = settings
		})
		if err != nil {
			return err
		}
		if err := tx.Bucket(peopleBucket).Delete([]byte(other.me())); err != nil {
			return err
		}
		return errors.Join(put(meta, seedKey, *s), put(meta, settingsKey, settings))
	})
	return n, err
}

// moveIn sets the people right for a player who has come to this machine, as others will see them.
// here is those whom the machine knew, and was is its player until now.
func moveIn(tx *bolt.Tx, here []Person, was Owner) error {
	wasHere := map[peer.ID]bool{}
	for _, person := range here {
		wasHere[person.ID] = person.Machine == mesh.ThisMachine
	}
	people, err := all[Person](tx.Bucket(peopleBucket))
	if err != nil {
		return err
	}
	for _, person := range people {
		if person.Machine == mesh.ThisMachine && !wasHere[person.ID] {
			person.Machine = formerMachine
		}
		person.Dealt = duel.Bookmark{} // cards of mine were passed over as another's
		if err := putPerson(tx, person); err != nil {
			return err
		}
	}
	if was.Games == 0 {
		return nil
	}
	return putPerson(tx, Person{ID: was.ID, Name: was.Name, Machine: mesh.ThisMachine, Rated: true})
}
