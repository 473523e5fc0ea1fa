package store

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"

	bolt "go.etcd.io/bbolt"

	"bullpen/app/store/internal/pages"
)

// upgrade brings the open file to the current format and loads it. All of that is
// one transaction, so a failure or a crash leaves the profile as it was. keep is
// called last, while the file is still the old one.
func (p *Profile) upgrade(from int, keep func() error) error {
	return p.db.Update(func(tx *bolt.Tx) error {
		for _, m := range migrations {
			if m.to <= from {
				continue
			}
			if err := m.run(tx); err != nil {
				return err
			}
		}
		if err := errors.Join(putFormat(tx, currentFormat()), p.load(tx)); err != nil {
			return err
		}
		return keep()
	})
}

// upgradeInPlace keeps a copy of the file beside it, which the older version can open.
func (p *Profile) upgradeInPlace(from int) error {
	stem := filepath.Join(p.dir, fmt.Sprint(upgradedPrefix, from))
	kept := stem + ".db"
	// With a random name for the draft, each crash would leave a copy of the key.
	// This one is written over by the next holder of the profile's lock.
	w := &safeWrite{path: kept, draft: kept + ".part"}
	keep := func(draft *os.File) error {
		if err := copyFrom(p.path(), draft); err != nil {
			return err
		}
		// A copy that is there already is worth keeping, unless it is from this very upgrade, cut short.
		if isDatabase(kept) && !sameEntries(kept, draft.Name()) {
			return os.Rename(kept, unusedName(stem, ".db"))
		}
		return nil
	}
	return p.upgrade(from, func() error { return w.do(keep) })
}

func sameEntries(a, b string) bool {
	digest := func(path string) string {
		file, _ := os.ReadFile(path) // one that cannot be read has no entries
		sum := sha256.New()
		_, _ = pages.Walk(file, func(bucket string, key, value []byte) {
			_, _ = sum.Write(slices.Concat([]byte(bucket), key, value))
		})
		return string(sum.Sum(nil))
	}
	return digest(a) == digest(b)
}

func newScratch() (string, error) {
	dir, err := os.MkdirTemp("", "bullpen-")
	if err != nil {
		return "", errors.New("no temporary copy: " + err.Error()) // wrapped, it could read as a missing profile
	}
	return dir, nil
}

// changeACopy goes on with a temporary copy of a file that must not be written to.
func (p *Profile) changeACopy(change func() error) (err error) {
	p.scratch, err = newScratch()
	if err != nil {
		return err
	}
	path := filepath.Join(p.scratch, fileName)
	err = writeScratch(path, func(w io.Writer) error { return copyFrom(p.path(), w) })
	if err := errors.Join(err, p.db.Close()); err != nil {
		return err
	}
	p.db, err = openDB(path, false)
	if err != nil {
		return err
	}
	p.db.NoSync = true
	if err := errors.Join(change(), p.db.Close()); err != nil {
		return err
	}
	p.db, err = openDB(path, true)
	_ = os.RemoveAll(p.scratch) // it holds the key, so it goes at once, but on Windows only in Close
	return err
}
