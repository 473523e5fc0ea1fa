package store

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"

	bolt "go.etcd.io/bbolt"
)

// ErrSound refuses to rescue a profile that needs none.
var ErrSound = errors.New("not damaged")

// Rescued says what was saved of a damaged profile.
type Rescued struct {
	Games int      `json:"games"`
	Lost  []GameID `json:"lost"` // those known to be gone, or saved only in part
	Key   bool     `json:"key"`  // the player is the same one to opponents
	Old   string   `json:"old"`  // where the damaged file is kept
}

// OpenRescued opens the profile in dir, after a Rescue if it needs one.
func OpenRescued(ctx context.Context, dir string) (*Profile, error) {
	p, err := Open(dir)
	if !errors.Is(err, ErrDamaged) {
		return p, err
	}
	if _, err := Rescue(ctx, dir); err != nil {
		return nil, err
	}
	return Open(dir)
}

// Rescue makes a new profile of all that can be read of the damaged one in dir, and of
// the earlier copies there. The old file stays beside it, unchanged, under another name.
func Rescue(ctx context.Context, dir string) (Rescued, error) {
	p, err := OpenReadOnly(dir)
	if err == nil {
		return Rescued{}, errors.Join(ErrSound, p.Close())
	}
	if !errors.Is(err, ErrDamaged) {
		return Rescued{}, err
	}
	copies := earlierCopies(dir)
	defer func() {
		for _, c := range copies {
			_ = c.Close() // it was only read
		}
	}()
	path := filepath.Join(dir, fileName)
	s, err := salvageFile(path, copies...)
	if err != nil {
		return Rescued{}, err
	}
	err = writeSafely(path, func(draft *os.File) (err error) {
		if err := s.write(ctx, draft.Name(), copies); err != nil {
			return err
		}
		if s.Old, err = setAside(path, damagedPrefix); err != nil {
			return err
		}
		if second := filepath.Join(dir, secondName); sameFile(second, s.Old) {
			_ = os.Remove(second) // if it stays, the next start only reads it again
		}
		return nil
	})
	if err != nil {
		return Rescued{}, err
	}
	return s.Rescued, nil
}

func sameFile(a, b string) bool {
	one, _ := os.Stat(a) // one that is missing is like no other
	other, _ := os.Stat(b)
	return os.SameFile(one, other)
}

// write makes a new profile of a salvage and of what some copies add to it.
func (s *salvage) write(ctx context.Context, path string, copies []*Profile) error {
	if !s.seed.found {
		s.seed.record = newSeed()
	}
	if !s.settings.found {
		s.settings.record = defaultSettings
	}
	// A copy's race or invitation is long over. Where the index is whole, a game that it lacks has been deleted.
	m := merger{me: s.me, stale: true, passes: func(g Game) bool {
		_, indexed := s.started[g.ID]
		return s.indexWhole && g.Mode.Deletable() && !indexed
	}}
	return writeProfile(path, s.seed.record, s.settings.record, func(tx *bolt.Tx) error {
		if err := errors.Join(putAll(ctx, tx, s.games), s.putRoom(tx, s.me), s.putSubprofiles(tx)); err != nil {
			return err
		}
		for _, c := range copies {
			n, err := m.merge(ctx, tx, c)
			if err != nil {
				return err
			}
			whole := map[GameID]bool{}
			for _, d := range n.taken {
				whole[d.Game.ID] = d.Game.Confirmed && d.hasReceipt() == d.Game.Mode.Dueled()
			}
			s.Lost = slices.DeleteFunc(s.Lost, func(id GameID) bool { return whole[id] })
		}
		s.Games = 0
		return each(tx.Bucket(idsBucket), "", func(_, _ []byte) error {
			s.Games++
			return nil
		})
	})
}
