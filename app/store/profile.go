// Package store keeps a player's profile on disk: the key, the settings and
// every game. docs/formats.md describes the formats.
package store

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"sync"
	"sync/atomic"

	"github.com/libp2p/go-libp2p/core/crypto"
	bolt "go.etcd.io/bbolt"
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
	dir, name string // of its file
	number    int
	scratch   string // the folder of a temporary copy, if that is what db is
	salvaged  bool   // db is what could be saved of a damaged file
	foreign   bool   // its key is not to be taken for the folder's player's
	seed      atomic.Pointer[seed]
	key       atomic.Pointer[crypto.PrivKey]
	damaged   atomic.Bool // once set, nothing more is written
	wrecked   atomic.Bool // bbolt has panicked, and may hold its locks for good

	// db changes only under both of these, of which writing is taken first.
	writing sync.Mutex
	reading sync.RWMutex
	db      *bolt.DB
	held    fs.FileInfo // db's file, while it is open for writing
	lastTx  int         // the number of the last commit, or 0 if that is not known

	queue     writeQueue // of the writes that may share a commit
	reserving sync.Mutex
	glances   glances

	mu       sync.Mutex // is never held over a write
	settings Settings
}

// DefaultDir returns the profile's folder within the user's config folder.
func DefaultDir() (string, error) {
	dir, err := os.UserConfigDir()
	return filepath.Join(dir, "bullpen"), err
}

func (p *Profile) setSeed(s seed) {
	p.seed.Store(&s)
	p.key.Store(new(s.key()))
}

// Close releases the profile for another launch. If the file was wrecked while it
// was open, only the end of the process does.
func (p *Profile) Close() error {
	err := p.guard(func() (err error) {
		p.writing.Lock()
		defer p.writing.Unlock()
		if !p.damaged.Load() {
			err = p.reclaim()
		}
		if err == nil && p.holds(p.path()) && p.holds(p.secondPath()) {
			_ = os.Remove(p.secondPath()) // if it stays, it is only the profile's second name
		}
		p.held = nil
		return errors.Join(err, p.db.Close())
	})
	return errors.Join(err, os.RemoveAll(p.scratch))
}

// Dir returns the profile's folder.
func (p *Profile) Dir() string { return p.dir }

// Key returns the player's private key.
func (p *Profile) Key() crypto.PrivKey { return *p.key.Load() }

// RenewKey makes the player a new one to opponents, and keeps every game. The old
// key's unsettled duels stay as they stand. No duel may be under way.
func (p *Profile) RenewKey() error {
	s := newSeed()
	err := p.update(func(tx *bolt.Tx) error {
		tx.OnCommit(func() { p.setSeed(s) })
		return errors.Join(closeDuels(tx), put(tx.Bucket(metaBucket), seedKey, s))
	})
	if err != nil {
		return err
	}
	return retireCopies(p.dir)
}
