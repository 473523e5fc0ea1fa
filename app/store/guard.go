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
		return &Error{p.path(), ErrDamaged}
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
			err = &Error{p.path(), err}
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
	return p.guard(func() error { return p.db.View(f) })
}

func (p *Profile) update(f func(*bolt.Tx) error) error {
	return p.guard(func() error {
		if p.damaged.Load() {
			return ErrDamaged
		}
		return p.db.Update(f)
	})
}
