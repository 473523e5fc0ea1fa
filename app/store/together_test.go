package store

import (
	"errors"
	"fmt"
	"os"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"

	bolt "go.etcd.io/bbolt"
)

// together has some changes wait for the writer, in order, and returns what comes of each.
func together(p *Profile, changes ...func(*bolt.Tx) error) []error {
	queued := func() int {
		p.queue.mu.Lock()
		defer p.queue.mu.Unlock()
		if !p.queue.led {
			return 0
		}
		return 1 + len(p.queue.waiting)
	}
	errs := make([]error, len(changes))
	var writing sync.WaitGroup
	p.writing.Lock()
	for i, change := range changes {
		writing.Go(func() { errs[i] = p.updateTogether(change) })
		for queued() <= i {
			runtime.Gosched()
		}
	}
	p.writing.Unlock()
	writing.Wait()
	return errs
}

var trailKey = []byte("trail")

// appends returns a change that adds a letter to the trail, and then ends as given.
func appends(letter string, end func() error) func(*bolt.Tx) error {
	return func(tx *bolt.Tx) error {
		meta := tx.Bucket(metaBucket)
		return errors.Join(meta.Put(trailKey, slices.Concat(meta.Get(trailKey), []byte(letter))), end())
	}
}

func succeeds() error { return nil }

func trailOf(t *testing.T, p *Profile) (trail string) {
	t.Helper()
	check(t, p.view(func(tx *bolt.Tx) error {
		trail = string(tx.Bucket(metaBucket).Get(trailKey))
		return nil
	}))
	return trail
}

func TestWritesThatWaitShareOneCommitInTheirOrder(t *testing.T) {
	p := quick(t)
	check(t, p.updateTogether(appends("a", succeeds)))
	before := p.lastTx
	check(t, together(p, appends("b", succeeds), appends("c", succeeds), appends("d", succeeds))...)
	if trail := trailOf(t, p); trail != "abcd" || p.lastTx != before+1 {
		t.Errorf("got %q in %d commits", trail, p.lastTx-before)
	}
}

func TestAWriteThatFailsOrPanicsHarmsNoOther(t *testing.T) {
	p, refusal, hooks := quick(t), errors.New("refused"), 0
	hooked := func(tx *bolt.Tx) error {
		tx.OnCommit(func() { hooks++ })
		return appends("a", succeeds)(tx)
	}
	errs := together(p, hooked, appends("x", func() error { panic("oops") }), appends("b", succeeds),
		appends("y", func() error { return refusal }), appends("c", succeeds))
	check(t, errs[0], errs[2], errs[4], p.updateTogether(appends("d", succeeds)))
	if trail := trailOf(t, p); trail != "abcd" || hooks != 1 || !strings.Contains(fmt.Sprint(errs[1]), "oops") || !errors.Is(errs[3], refusal) {
		t.Errorf("got %q, %d hooks and %v", trail, hooks, errs)
	}
}

func TestDamageStopsEveryWriteOfAGroup(t *testing.T) {
	p := quick(t)
	errs := together(p, appends("a", succeeds), appends("x", func() error { return ErrDamaged }), appends("b", succeeds))
	if slices.ContainsFunc(errs, func(err error) bool { return !errors.Is(err, ErrDamaged) }) || trailOf(t, p) != "" {
		t.Errorf("got %v", errs)
	}
}

func TestAGroupWritesNothingToAFileThatWasWrittenOver(t *testing.T) {
	p := quick(t)
	check(t, p.SaveSettings())
	p.lastTx += 2
	errs := together(p, appends("a", succeeds), appends("b", succeeds))
	if !errors.Is(errs[0], ErrOverwritten) || !errors.Is(errs[1], ErrOverwritten) || trailOf(t, p) != "" {
		t.Errorf("got %v", errs)
	}
}

func TestAGroupPutsADeletedFileBack(t *testing.T) {
	if !replaceable {
		t.Skip("an open file cannot be deleted here")
	}
	p := quick(t)
	check(t, os.Remove(p.path()))
	check(t, together(p, appends("a", succeeds), appends("b", succeeds))...)
	if trail := trailOf(t, open(t, patient{file: read(t, p.path())}.placed(t))); trail != "ab" {
		t.Errorf("the file has %q", trail)
	}
}

func TestManyGuestsSaveAtOnce(t *testing.T) {
	p := open(t, t.TempDir())
	var playing sync.WaitGroup
	for n := range 8 {
		playing.Go(func() {
			pair := [2]*Subprofile{visit(t, p, 2*n, 0), visit(t, p, 2*n+1, 0)}
			playPair(t, pair, 0, wholeDuel, nil)
			playPair(t, pair, 1, wholeDuel, nil)
		})
	}
	playing.Wait()
	check(t, p.Close())
	p = open(t, p.dir)
	wantWins(t, p, 2)
	wantUnsettled(t, p)
}
