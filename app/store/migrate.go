package store

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"

	bolt "go.etcd.io/bbolt"
)

// migrations[n-1] takes a profile from format n to n+1. Add to the end, and never
// change one that is released. A new bucket needs one that creates it.
var migrations = []func(*bolt.Tx) error{
	bindChecksums,
	addLadder,
	addHotSeat,
	addPuzzles,
	addRaces,
}

// currentFormat is the one that this version writes.
func currentFormat() int { return len(migrations) + 1 }

// bindChecksums makes format 2, in which a record that turns up under another key is damage.
func bindChecksums(tx *bolt.Tx) error {
	for _, name := range []string{"meta", "games", "duels", "open"} {
		b := tx.Bucket([]byte(name))
		if b == nil {
			return ErrDamaged
		}
		var entries [][2][]byte // a cursor does not outlive a write
		_ = b.ForEach(func(key, value []byte) error {
			if name != "meta" || string(key) == "seed" || string(key) == "settings" {
				entries = append(entries, [2][]byte{key, value})
			}
			return nil
		})
		for _, e := range entries {
			key, value := e[0], e[1]
			if !intact(unbound, value) {
				return ErrDamaged
			}
			if err := b.Put(key, seal(key, value[checksumSize:])); err != nil {
				return err
			}
		}
	}
	return nil
}

// addLadder makes format 3, which has people, blocks and cards.
func addLadder(tx *bolt.Tx) error {
	for _, name := range []string{"people", "blocks", "cards", "results"} {
		if _, err := tx.CreateBucketIfNotExists([]byte(name)); err != nil {
			return err
		}
	}
	return nil
}

// addHotSeat makes format 4, whose games may be of a mode that earlier programs cannot show. No record changes.
func addHotSeat(*bolt.Tx) error { return nil }

// addPuzzles makes format 5, whose games may be puzzles or have clues. No record changes.
func addPuzzles(*bolt.Tx) error { return nil }

// addRaces makes format 6, which has a place for a race under way, and whose games may be races.
func addRaces(tx *bolt.Tx) error {
	_, err := tx.CreateBucketIfNotExists([]byte("race"))
	return err
}

// upgrade brings the open file to the current format and loads it. All of that is
// one transaction, so a failure or a crash leaves the profile as it was. keep is
// called last, while the file is still the old one.
func (p *Profile) upgrade(from int, keep func() error) error {
	return p.db.Update(func(tx *bolt.Tx) error {
		for _, migrate := range migrations[from-1:] {
			if err := migrate(tx); err != nil {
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
	return p.upgrade(from, func() error {
		kept := filepath.Join(p.dir, fmt.Sprintf("profile-v%d.db", from))
		// WriteFile's drafts have random names, so each crash would leave a copy of the key.
		// This one is written over by the next holder of the profile's lock.
		draft := kept + ".part"
		defer os.Remove(draft) //nolint:errcheck // it is gone already after the rename
		if err := copyFile(p.path(), draft); err != nil {
			return err
		}
		return os.Rename(draft, kept)
	})
}

// upgradeACopy goes on with a temporary copy of a file that must not be written to.
func (p *Profile) upgradeACopy(from int) (err error) {
	p.scratch, err = os.MkdirTemp("", "bullpen-")
	if err != nil {
		return errors.New("no temporary copy: " + err.Error()) // wrapped, it could read as a missing profile
	}
	path := filepath.Join(p.scratch, fileName)
	if err := errors.Join(copyFile(p.path(), path), p.db.Close()); err != nil {
		return err
	}
	p.db, err = openDB(path, false)
	if err != nil {
		return err
	}
	p.db.NoSync = true
	if err := errors.Join(p.upgrade(from, func() error { return nil }), p.db.Close()); err != nil {
		return err
	}
	p.db, err = openDB(path, true)
	_ = os.RemoveAll(p.scratch) // it holds the key, so it goes at once, but on Windows only in Close
	return err
}

func copyFile(from, to string) error {
	source, err := os.Open(from)
	if err != nil {
		return err
	}
	defer source.Close() //nolint:errcheck // it was only read
	target, err := os.OpenFile(to, os.O_WRONLY|os.O_CREATE|os.O_TRUNC, 0o600)
	if err != nil {
		return err
	}
	_, err = io.Copy(target, source)
	return errors.Join(err, target.Sync(), target.Close())
}
