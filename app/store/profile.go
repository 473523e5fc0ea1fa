// Package store keeps a player's profile on disk: the key, the settings and
// every game. docs/formats.md describes the formats.
package store

import (
	"cmp"
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"sync"
	"sync/atomic"
	"syscall"
	"time"

	"github.com/libp2p/go-libp2p/core/crypto"
	bolt "go.etcd.io/bbolt"
	bolterr "go.etcd.io/bbolt/errors"
)

const (
	fileName    = "profile.db"
	maxProfiles = 64 // in one folder
)

// The reasons for which a profile cannot be used. Each comes inside an Error.
var (
	ErrInUse   = errors.New("in use by another window or computer player")
	ErrDamaged = errors.New("damaged")
	ErrNewer   = errors.New("written by a newer version")
)

// An Error is a failure to read or write a profile.
type Error struct {
	Path string
	Err  error
}

func (e *Error) Error() string { return "profile " + e.Path + ": " + e.Err.Error() }

func (e *Error) Unwrap() error { return e.Err }

// A Profile is one player's data. Its methods are safe to call from any goroutine.
type Profile struct {
	dir     string
	seat    int
	scratch string // the folder of a migrated copy, if that is what db is
	db      *bolt.DB
	key     atomic.Pointer[crypto.PrivKey]
	damaged atomic.Bool // once set, nothing more is written
	wrecked atomic.Bool // bbolt has panicked, and may hold its locks for good

	mu       sync.Mutex // is never held over a write
	settings Settings
}

// DefaultDir returns the profile's folder within the user's config folder.
func DefaultDir() (string, error) {
	dir, err := os.UserConfigDir()
	return filepath.Join(dir, "bullpen"), err
}

// OpenFree opens the profile in dir or, if that is in use, the first free one of
// dir/profile-2, dir/profile-3 and so on. If the launch has a request, such as a
// link, and a window on one of those profiles takes it, the error is ErrPosted.
func OpenFree(dir, request string) (*Profile, error) {
	for n, next := 2, dir; ; n, next = n+1, filepath.Join(dir, fmt.Sprint("profile-", n)) {
		p, err := Open(next)
		if err == nil {
			p.seat = n - 1
		}
		if !errors.Is(err, ErrInUse) || n > maxProfiles {
			return p, err
		}
		if request != "" && post(next, request) {
			return nil, ErrPosted
		}
	}
}

// Seat returns which of a folder's profiles OpenFree came to, from 1.
func (p *Profile) Seat() int { return p.seat }

// Open opens the profile in dir, migrates it if it is of an older format, and makes
// it if there is none. A profile that is refused is left exactly as it was.
func Open(dir string) (*Profile, error) { return openWith(dir, (*Profile).open) }

// OpenReadOnly opens a profile that need not be writable, such as a backup.
func OpenReadOnly(dir string) (*Profile, error) {
	return openWith(dir, func(p *Profile) error { return p.openFile(true) })
}

func openWith(dir string, open func(*Profile) error) (*Profile, error) {
	p := &Profile{dir: dir, seat: 1}
	if err := p.guard(func() error { return open(p) }); err != nil {
		if p.db != nil {
			_ = p.db.Close()
		}
		_ = os.RemoveAll(p.scratch) // the failure to open is the news
		return nil, err
	}
	return p, nil
}

func (p *Profile) path() string { return filepath.Join(p.dir, fileName) }

func (p *Profile) open() error {
	if err := os.MkdirAll(p.dir, 0o700); err != nil {
		return err
	}
	_, err := os.Stat(p.path())
	if errors.Is(err, fs.ErrNotExist) {
		err = p.create()
	}
	if err != nil {
		return err
	}
	if err := p.openFile(false); err != nil {
		return err
	}
	// A copied file may have lost its mode. Some file systems have none to set.
	_ = os.Chmod(p.path(), 0o600)
	return nil
}

// openFile checks the file under a read-only lock first. To open it for writing bbolt
// reads the list of free pages, and if that panics, the lock is never released.
func (p *Profile) openFile(readOnly bool) error {
	info, err := os.Stat(p.path())
	if err != nil || info.Size() == 0 {
		return cmp.Or(err, ErrDamaged) // bbolt would make a new database of it
	}
	p.db, err = openDB(p.path(), true)
	if err != nil {
		return err
	}
	if err := checkFile(p.path()); err != nil {
		return err
	}
	if !readOnly {
		if err := p.db.Close(); err != nil {
			return err
		}
		p.db, err = openDB(p.path(), false)
		if err != nil {
			return err
		}
	}
	var format int
	err = p.db.View(func(tx *bolt.Tx) error {
		format, err = getFormat(tx)
		return err
	})
	switch {
	case err != nil:
		return err
	case format == currentFormat():
		return p.db.View(p.load)
	case readOnly:
		return p.upgradeACopy(format)
	}
	return p.upgradeInPlace(format)
}

func openDB(path string, readOnly bool) (*bolt.DB, error) {
	db, err := bolt.Open(path, 0o600, &bolt.Options{ReadOnly: readOnly, Timeout: time.Nanosecond}) // one try for the lock
	switch {
	case errors.Is(err, bolterr.ErrTimeout):
		return nil, ErrInUse
	case err != nil && !errors.As(err, new(syscall.Errno)):
		return nil, fmt.Errorf("%w: %w", ErrDamaged, err)
	}
	return db, err
}

// create makes a whole profile under another name first, so that a full disk or
// a crash cannot leave half of one.
func (p *Profile) create() error {
	draft := p.path() + "." + rand.Text()
	defer os.Remove(draft) //nolint:errcheck // it is gone already after a rename
	if err := writeProfile(draft, newSeed(), defaultSettings, nil); err != nil {
		return err
	}
	// A link does not replace the profile of a launch that got there first.
	if err := os.Link(draft, p.path()); err == nil || errors.Is(err, fs.ErrExist) {
		return nil
	}
	return os.Rename(draft, p.path())
}

// writeProfile makes a new file. fill, if set, adds to it.
func writeProfile(path string, s seed, settings Settings, fill func(*bolt.Tx) error) error {
	db, err := openDB(path, false)
	if err != nil {
		return err
	}
	err = db.Update(func(tx *bolt.Tx) error {
		for _, name := range buckets {
			if _, err := tx.CreateBucket(name); err != nil {
				return err
			}
		}
		meta := tx.Bucket(metaBucket)
		err := errors.Join(putFormat(tx, currentFormat()), put(meta, seedKey, s), put(meta, settingsKey, settings))
		if err != nil || fill == nil {
			return err
		}
		return fill(tx)
	})
	return errors.Join(err, db.Close())
}

func (p *Profile) load(tx *bolt.Tx) error {
	for _, name := range buckets {
		if tx.Bucket(name) == nil {
			return ErrDamaged
		}
	}
	var s seed
	meta := tx.Bucket(metaBucket)
	p.settings = defaultSettings
	if err := errors.Join(get(meta, seedKey, &s), get(meta, settingsKey, &p.settings)); err != nil {
		return err
	}
	p.key.Store(new(s.key()))
	return nil
}

// Close releases the profile for another launch. If the file was wrecked while it
// was open, only the end of the process does.
func (p *Profile) Close() error { return errors.Join(p.guard(p.db.Close), os.RemoveAll(p.scratch)) }

// Dir returns the profile's folder.
func (p *Profile) Dir() string { return p.dir }

// Key returns the player's private key.
func (p *Profile) Key() crypto.PrivKey { return *p.key.Load() }

// RenewKey makes the player a new one to opponents, and keeps every game. The old
// key's unsettled duels stay as they stand. No duel may be under way.
func (p *Profile) RenewKey() error {
	s := newSeed()
	err := p.update(func(tx *bolt.Tx) error {
		if err := tx.DeleteBucket(openBucket); err != nil {
			return err
		}
		_, err := tx.CreateBucket(openBucket)
		return errors.Join(err, put(tx.Bucket(metaBucket), seedKey, s))
	})
	if err == nil {
		p.key.Store(new(s.key()))
	}
	return err
}
