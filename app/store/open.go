package store

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"syscall"
	"time"

	bolt "go.etcd.io/bbolt"
	bolterr "go.etcd.io/bbolt/errors"
)

// OpenFree opens the profile in dir or, if that is in use, the first free one of
// dir/profile-2, dir/profile-3 and so on. If the launch has a request, such as a
// link, and a window on one of those profiles takes it, the error is ErrPosted.
func OpenFree(dir, request string) (*Profile, error) {
	for number := 1; ; number++ {
		next := dir
		if number > 1 {
			next = filepath.Join(dir, fmt.Sprint("profile-", number))
		}
		p, err := Open(next)
		if err == nil {
			p.number = number
		}
		if !errors.Is(err, ErrInUse) || number == maxProfiles {
			return p, err
		}
		if request != "" && post(next, request) {
			return nil, ErrPosted
		}
	}
}

// Number returns which of a folder's profiles OpenFree came to, from 1.
func (p *Profile) Number() int { return p.number }

// Open opens the profile in dir, migrates it if it is of an older format, and makes
// it if there is none. A profile that is refused is left exactly as it was.
func Open(dir string) (*Profile, error) {
	return openWith(filepath.Join(dir, fileName), (*Profile).open)
}

// OpenReadOnly opens a profile that need not be writable, such as one on a backup disk.
func OpenReadOnly(dir string) (*Profile, error) {
	return openWith(filepath.Join(dir, fileName), func(p *Profile) error {
		displaced, err := p.displaced()
		if err != nil {
			return err
		}
		if !displaced && len(p.computerFolders()) == 0 {
			return p.openToRead(nil)
		}
		return p.openToRead(func() error { return p.takeInFolder(displaced) })
	})
}

// takeInFolder gives a temporary copy of the profile what an opening for writing would move in.
func (p *Profile) takeInFolder(displaced bool) error {
	if displaced {
		if _, err := p.takeIn(p.secondPath(), merger{}); err != nil {
			return err
		}
	}
	for _, name := range p.computerFolders() {
		_ = p.takeInComputer(name) // the player's own games do not need it
	}
	return nil
}

// openReadOnly opens one file, whatever else is in its folder.
func openReadOnly(path string) (*Profile, error) {
	return openWith(path, func(p *Profile) error { return p.openToRead(nil) })
}

func openWith(path string, open func(*Profile) error) (*Profile, error) {
	p := &Profile{dir: filepath.Dir(path), name: filepath.Base(path), number: 1}
	if err := p.guard(func() error { return open(p) }); err != nil {
		if p.db != nil {
			_ = p.db.Close()
		}
		_ = os.RemoveAll(p.scratch) // the failure to open is the news
		return nil, err
	}
	return p, nil
}

func (p *Profile) path() string { return filepath.Join(p.dir, p.name) }

func (p *Profile) open() error {
	if err := os.MkdirAll(p.dir, 0o700); err != nil {
		return err
	}
	displaced, err := p.displaced()
	if err != nil {
		return err
	}
	switch _, err = os.Stat(p.path()); {
	case errors.Is(err, fs.ErrNotExist) && displaced:
		displaced, err = false, replace(p.secondPath(), p.path())
	case errors.Is(err, fs.ErrNotExist):
		err = p.create()
	}
	if err == nil {
		err = p.openToWrite()
	}
	if err == nil && displaced {
		err = p.takeInOrKeep(p.secondPath(), merger{})
	}
	if err != nil {
		return err
	}
	p.linkSecondName()
	p.moveComputersIn()
	// A copied file may have lost its mode. Some file systems have none to set.
	_ = os.Chmod(p.path(), 0o600)
	return nil
}

// inspect opens the file under a read-only lock, and checks it. To open it for writing bbolt
// reads the list of free pages, and if that panics, the lock is never released.
func (p *Profile) inspect() (err error) {
	info, err := os.Stat(p.path())
	if err != nil {
		return err
	}
	if info.Size() == 0 {
		return ErrDamaged // bbolt would make a new database of it
	}
	p.db, err = openDB(p.path(), true)
	if err != nil {
		return err
	}
	return checkFile(p.path())
}

func (p *Profile) format() (format int, err error) {
	err = p.db.View(func(tx *bolt.Tx) error {
		format, err = getFormat(tx)
		return err
	})
	return format, err
}

func (p *Profile) openToWrite() (err error) {
	if err := p.inspect(); err != nil {
		return err
	}
	if err := p.db.Close(); err != nil {
		return err
	}
	p.db, p.held, err = openHeld(p.path())
	if err != nil {
		return err
	}
	switch format, err := p.format(); {
	case err != nil:
		return err
	case format < currentFormat():
		return p.upgradeInPlace(format)
	}
	return p.db.View(p.load)
}

// openToRead goes on with a temporary copy of a file that needs an upgrade, or that add, if set, has more for.
func (p *Profile) openToRead(add func() error) error {
	if err := p.inspect(); err != nil {
		return err
	}
	format, err := p.format()
	switch {
	case err != nil:
		return err
	case format == currentFormat() && add == nil:
		return p.db.View(p.load)
	}
	return p.changeACopy(func() error {
		err := p.upgrade(format, func() error { return nil })
		if err != nil || add == nil {
			return err
		}
		return add()
	})
}

func openDB(path string, readOnly bool) (*bolt.DB, error) {
	return openAs(path, bolt.Options{ReadOnly: readOnly})
}

// openHeld opens a file for writing, and says which file that is.
func openHeld(path string) (db *bolt.DB, held fs.FileInfo, err error) {
	db, err = openAs(path, bolt.Options{OpenFile: func(name string, flag int, mode fs.FileMode) (*os.File, error) {
		file, err := os.OpenFile(name, flag, mode)
		if err != nil {
			return nil, err
		}
		if held, err = file.Stat(); err != nil {
			return nil, errors.Join(err, file.Close())
		}
		return file, nil
	}})
	return db, held, err
}

func openAs(path string, options bolt.Options) (*bolt.DB, error) {
	options.Timeout = time.Nanosecond // one try for the lock
	db, err := bolt.Open(path, 0o600, &options)
	switch {
	case errors.Is(err, bolterr.ErrTimeout):
		return nil, ErrInUse
	case err != nil && !errors.As(err, new(syscall.Errno)):
		return nil, fmt.Errorf("%w: %w", ErrDamaged, err)
	}
	return db, err
}

// create makes a new profile, unless another launch gets there first.
func (p *Profile) create() error {
	w := &safeWrite{path: p.path(), firstWins: true}
	err := w.do(func(draft *os.File) error { return writeProfile(draft.Name(), newSeed(), defaultSettings, nil) })
	_ = syncFolder(filepath.Dir(p.dir)) // the folder may be new too, in one that is not mine to read
	return err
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
	p.setSeed(s)
	return nil
}
