//go:build e2e && unix

package play

import (
	"runtime"
	"strings"
	"syscall"
	"testing"

	"bullpen/app/store"
)

// heapInUse leaves out the database's mapping, and the table of its pages that
// bbolt keeps on the heap. Both grow with the duels stored.
func heapInUse() (bytes int) {
	runtime.GC()
	runtime.GC() // the second empties the pools
	runtime.GC() // and the profile lags by one
	records := make([]runtime.MemProfileRecord, 1<<14)
	n, _ := runtime.MemProfile(records, false)
	for _, r := range records[:n] {
		ours := true
		for frames, more := runtime.CallersFrames(r.Stack()), true; more && ours; {
			var frame runtime.Frame
			frame, more = frames.Next()
			ours = !strings.Contains(frame.Function, "bbolt/internal/freelist") && !strings.HasSuffix(frame.Function, ".heapInUse")
		}
		if ours {
			bytes += int(r.InUseBytes())
		}
	}
	return bytes
}

// openFiles asks about each descriptor in turn, which needs no /proc.
func openFiles() (count int) {
	for fd := range 4096 {
		if syscall.Fstat(fd, new(syscall.Stat_t)) == nil {
			count++
		}
	}
	return count
}

// lastingGoroutines leaves out the clerks and writers that are still busy with the last duel's card.
func lastingGoroutines(players ...*Player) (fewest int) {
	fewest = runtime.NumGoroutine()
	for range 10 {
		for _, a := range players {
			a.Ladder.Flush()
		}
		runtime.GC() // meanwhile those that are ending end
		fewest = min(fewest, runtime.NumGoroutine())
	}
	return fewest
}

func TestAThousandDuelsLeakNothing(t *testing.T) {
	runtime.MemProfileRate = 1 // every allocation
	type usage struct{ goroutines, files, heap int }
	var (
		played   int
		readings []usage
	)
	idle := openFiles()
	host, guest := newPlayer(t), newPlayer(t)
	botDuels(t, host, guest, 1000, func(g store.Game) {
		played++
		if !g.Confirmed {
			t.Errorf("duel %d is unconfirmed: %+v", played, g)
		}
		if played%100 == 50 {
			readings = append(readings, usage{lastingGoroutines(host, guest), openFiles(), heapInUse()})
		}
	})
	t.Logf("%+v", readings)
	if readings[0].files < idle+6 {
		t.Fatalf("two profiles and four sockets are not counted: %d files, and %d before", readings[0].files, idle)
	}
	// A timer's goroutine, or a write under way, may be caught in any one reading.
	if first, last := readings[0], readings[9]; last.goroutines > first.goroutines+2 || last.files > first.files+2 || last.heap > first.heap+256<<10 {
		t.Errorf("from %+v to %+v", first, last)
	}
}
