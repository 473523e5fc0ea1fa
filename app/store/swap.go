package store

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"

	bolt "go.etcd.io/bbolt"
)

// A sync tool may put another file at the profile's path while it is open, and the open one then has no
// name. So each write is followed by a look at the path. And the open file has a second name, by which the
// next start finds it if the program is killed first, and a second launch finds that it is in use.
const secondName = "profile.open"

// replaceable is false on Windows, which lets no open file be renamed or deleted.
const replaceable = runtime.GOOS != "windows"

// ErrOverwritten says that the open file's own bytes were replaced. Writing on would damage it.
var ErrOverwritten = errors.New("written over while it was open")

func (p *Profile) secondPath() string { return filepath.Join(p.dir, secondName) }

// linkSecondName gives the open file its second name, unless the file system has no links.
func (p *Profile) linkSecondName() {
	if replaceable && !p.holds(p.secondPath()) {
		_ = os.Remove(p.secondPath())
		_ = os.Link(p.path(), p.secondPath())
	}
}

// holds reports whether a path names the open file.
func (p *Profile) holds(path string) bool {
	info, err := os.Stat(path)
	return err == nil && os.SameFile(info, p.held)
}

// displaced reports whether the second name leads to another file than the profile,
// or ErrInUse if that file is still open.
func (p *Profile) displaced() (bool, error) {
	second, missing := os.Stat(p.secondPath())
	if named, _ := os.Stat(p.path()); missing != nil || os.SameFile(second, named) {
		return false, nil //nolint:nilerr // with no second name, nothing is displaced
	}
	db, err := openDB(p.secondPath(), true)
	if errors.Is(err, ErrInUse) {
		return false, err
	} else if err == nil {
		_ = db.Close() // it was only read
	}
	return true, nil
}

// takeIn adds what another file holds. It reports whether that was all of it,
// which it cannot be of a damaged file or another player's.
func (p *Profile) takeIn(path string, m merger) (all bool, err error) {
	other, err := openCopy(path)
	if errors.Is(err, ErrNewer) {
		return false, nil
	} else if err != nil {
		return false, err
	}
	defer other.Close() //nolint:errcheck // it was only read
	m.me = p.me()
	var n merged
	err = p.commit(func(tx *bolt.Tx) (err error) {
		n, err = m.merge(context.Background(), tx, other)
		learned := func(s *Settings) { s.Course = s.Course.Merged(other.Settings().Course) }
		if err != nil || other.me() != m.me || !p.Choose(learned) {
			return err
		}
		return put(tx.Bucket(metaBucket), settingsKey, p.Settings())
	})
	return !other.salvaged && other.me() == m.me && !n.spared, err
}

// takeInOrKeep adds what a file holds that is about to lose its name. Unless that was all, it sets the file aside.
func (p *Profile) takeInOrKeep(path string, m merger) error {
	all, err := p.takeIn(path, m)
	if err == nil && !all {
		_, err = setAside(path, replacedPrefix)
	}
	return err
}

// reclaim puts the open profile back at its path if it has lost that, with the games of the file that is there.
// The caller holds writing.
func (p *Profile) reclaim() error {
	if !replaceable || p.held == nil || p.holds(p.path()) {
		return nil
	}
	_, err := os.Stat(p.path())
	if errors.Is(err, fs.ErrNotExist) {
		err = os.MkdirAll(p.dir, 0o700)
	} else if err == nil {
		err = p.takeInOrKeep(p.path(), merger{playing: true})
	}
	if err != nil {
		return err
	}
	var (
		db   *bolt.DB
		held fs.FileInfo
	)
	err = writeSafely(p.path(), func(draft *os.File) (err error) {
		if err := p.writeTo(draft); err != nil {
			return err
		}
		db, held, err = openHeld(draft.Name()) // so it is locked before another launch can find it
		return err
	})
	if err != nil {
		if db != nil {
			_ = db.Close() // the failure to write is the news
		}
		return err
	}
	p.reading.Lock()
	defer p.reading.Unlock()
	old := p.db
	p.db, p.held = db, held // the copy goes on from the same commit
	p.linkSecondName()
	return old.Close()
}

// writeTo copies the whole file as of one moment.
func (p *Profile) writeTo(w io.Writer) error {
	p.reading.RLock()
	defer p.reading.RUnlock()
	return p.db.View(func(tx *bolt.Tx) error {
		_, err := tx.WriteTo(w)
		return err
	})
}
