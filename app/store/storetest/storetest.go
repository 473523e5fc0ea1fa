// Package storetest makes profiles and slow disks for tests.
package storetest

import (
	"bytes"
	"context"
	"errors"
	"sync"
	"sync/atomic"
	"testing"

	"bullpen/app/store"
	"bullpen/board"
	"bullpen/board/solo"
)

// Check ends a test at any error.
func Check(tb testing.TB, errs ...error) {
	tb.Helper()
	if err := errors.Join(errs...); err != nil {
		tb.Fatal(err)
	}
}

// Profile returns a new one, which lasts as long as the test.
func Profile(tb testing.TB) *store.Profile {
	tb.Helper()
	p, err := store.Open(tb.TempDir())
	Check(tb, err)
	tb.Cleanup(func() { Check(tb, p.Close()) })
	return p
}

// ExportOfADaily returns an export that holds the first daily, won.
func ExportOfADaily(tb testing.TB) *bytes.Buffer {
	tb.Helper()
	const day = solo.Day(1)
	g := store.Game{ID: store.DayID(day), Mode: store.ModeDaily, Day: day, Started: day.Start()}
	won, err := solo.Game{Rules: board.Classic, Secret: day.Secret()}.Guess(day.Secret())
	p, file := Profile(tb), new(bytes.Buffer)
	Check(tb, err, p.SaveGame(g.WithSolo(won)), p.Export(file))
	return file
}

// A stuckContext holds up whoever asks whether it has ended.
type stuckContext struct {
	context.Context //nolint:containedctx // it is one
	wait            func()
}

func (c stuckContext) Err() error {
	c.wait()
	return nil
}

// HangDisk keeps the profile's one writer busy, so that every save hangs until free is called.
func HangDisk(t *testing.T, p *store.Profile) (free func()) {
	t.Helper()
	batch, err := store.ReadExport(t.Context(), ExportOfADaily(t), 1, func(int) {})
	Check(t, err)
	stuck, freed, added := make(chan struct{}), make(chan struct{}), make(chan error, 1)
	go func() {
		_, err := p.Add(stuckContext{t.Context(), sync.OnceFunc(func() {
			close(stuck)
			<-freed
		})}, batch)
		added <- err
	}()
	<-stuck
	free = sync.OnceFunc(func() {
		close(freed)
		Check(t, <-added)
	})
	t.Cleanup(free)
	return free
}

// A Gate holds up the saves of a test's store.
type Gate struct {
	shut   atomic.Bool
	met    chan struct{}
	opened chan struct{}
}

// NewGate returns one that is open.
func NewGate() *Gate { return &Gate{met: make(chan struct{}, 1), opened: make(chan struct{})} }

// Shut has every Pass wait, until open is called.
func (g *Gate) Shut(tb testing.TB) (open func()) {
	g.shut.Store(true)
	open = sync.OnceFunc(func() { close(g.opened) })
	tb.Cleanup(open)
	return open
}

// Pass is for the store to call before a save.
func (g *Gate) Pass() {
	if g.shut.Load() {
		select {
		case g.met <- struct{}{}:
		default:
		}
		<-g.opened
	}
}

// Met returns once a save waits at the gate.
func (g *Gate) Met() { <-g.met }
