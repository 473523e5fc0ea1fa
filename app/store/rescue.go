package store

import (
	"context"
	"crypto/rand"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"time"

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

// Rescue saves all that can be read of the damaged profile in dir into a new one.
// The old file stays beside it, unchanged, under another name.
func Rescue(ctx context.Context, dir string) (Rescued, error) {
	p, err := OpenReadOnly(dir)
	if err == nil {
		return Rescued{}, errors.Join(ErrSound, p.Close())
	}
	if !errors.Is(err, ErrDamaged) {
		return Rescued{}, err
	}
	s, err := salvageFile(dir)
	if err != nil {
		return Rescued{}, err
	}
	if !s.seed.found {
		s.seed.record = newSeed()
	}
	if !s.settings.found {
		s.settings.record = defaultSettings
	}
	path := filepath.Join(dir, fileName)
	draft := path + "." + rand.Text()
	defer os.Remove(draft) //nolint:errcheck // it is gone already after the rename
	fill := func(tx *bolt.Tx) error { return errors.Join(putAll(ctx, tx, s.games), s.putRoom(tx, s.me)) }
	if err := writeProfile(draft, s.seed.record, s.settings.record, fill); err != nil {
		return Rescued{}, err
	}
	s.Old = filepath.Join(dir, "damaged-"+time.Now().Format("2006-01-02-")+strings.ToLower(rand.Text()[:6])+".db")
	// With a link there is no moment without a profile, but some file systems have none.
	if os.Link(path, s.Old) != nil {
		if err := os.Rename(path, s.Old); err != nil {
			return Rescued{}, err
		}
	}
	return s.Rescued, os.Rename(draft, path)
}
