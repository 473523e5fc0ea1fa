package store

import (
	"errors"
	"fmt"
	"runtime"
	"runtime/debug"
	"strings"

	bolt "go.etcd.io/bbolt"
)

// guard runs f, and turns the ways in which bbolt fails on a damaged file into
// ErrDamaged. A panic of our own says nothing about the file, and is an error of no kind.
func (p *Profile) guard(f func() error) (err error) {
	if p.wrecked.Load() {
		return &Error{Path: p.path(), Err: ErrDamaged}
	}
	defer debug.SetPanicOnFault(debug.SetPanicOnFault(true))
	defer func() {
		if r := recover(); r != nil {
			_, faulted := r.(interface{ Addr() uintptr }) // a read past the end of the mapped file
			if origin := panicOrigin(); faulted || strings.HasPrefix(origin, boltPath) {
				err = fmt.Errorf("%w: %v", ErrDamaged, r)
				p.wrecked.Store(true)
			} else {
				err = fmt.Errorf("a bug in %s: %v", origin, r) // bbolt has rolled back
			}
		}
		if errors.Is(err, ErrDamaged) {
			p.damaged.Store(true)
		}
		if err != nil {
			err = &Error{Path: p.path(), Err: err}
		}
	}()
	return f()
}

const boltPath = "go.etcd.io/bbolt"

// panicOrigin names the innermost function, of bbolt's or ours, on a panicking stack.
// Call it from the deferred function that has recovered.
func panicOrigin() string {
	callers := make([]uintptr, 64)
	frames := runtime.CallersFrames(callers[:runtime.Callers(3, callers)])
	for {
		frame, more := frames.Next()
		if !more || strings.HasPrefix(frame.Function, boltPath) || strings.HasPrefix(frame.Function, "bullpen/") {
			return frame.Function
		}
	}
}

func (p *Profile) view(f func(*bolt.Tx) error) error {
	return p.guard(func() error {
		p.reading.RLock()
		defer p.reading.RUnlock()
		return p.db.View(f)
	})
}

// fetch returns what a function finds in the profile.
func fetch[T any](p *Profile, find func(*bolt.Tx) (T, error)) (found T, err error) {
	err = p.view(func(tx *bolt.Tx) error {
		found, err = find(tx)
		return err
	})
	return found, err
}

// update returns once a change is in the file that the next start will open.
func (p *Profile) update(f func(*bolt.Tx) error) error {
	return p.guard(func() error {
		p.writing.Lock()
		defer p.writing.Unlock()
		if p.damaged.Load() {
			return ErrDamaged
		}
		if err := p.commit(f); err != nil {
			return err
		}
		return p.reclaim()
	})
}

// commit writes to the open file, unless its last commit is not mine.
// The caller holds writing, or is opening the profile.
func (p *Profile) commit(f func(*bolt.Tx) error) error {
	return p.db.Update(func(tx *bolt.Tx) error {
		id := tx.ID()
		if p.lastTx != 0 && id != p.lastTx+1 {
			return ErrOverwritten
		}
		err := f(tx)
		if err == nil {
			p.lastTx = 0 // a commit that fails may have counted, or not
			tx.OnCommit(func() { p.lastTx = id })
			tx.OnCommit(p.glances.forget)
		}
		return err
	})
}
