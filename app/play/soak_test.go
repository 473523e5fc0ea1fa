//go:build e2e

package play

import (
	"os"
	"runtime"
	"testing"

	"bullpen/app/store"
)

// The heap leaves out the database's mapping, which grows with the duels stored.
func TestAThousandDuelsLeakNothing(t *testing.T) {
	type usage struct{ goroutines, files, heap int }
	var (
		played   int
		readings []usage
	)
	botDuels(t, newArena(t), newArena(t), 1000, func(g store.Game) {
		if played++; !g.Confirmed {
			t.Errorf("duel %d is unconfirmed", played)
		}
		if played%100 == 50 {
			var m runtime.MemStats
			runtime.GC()
			runtime.GC() // the second empties the pools
			runtime.ReadMemStats(&m)
			files, _ := os.ReadDir("/proc/self/fd")
			readings = append(readings, usage{runtime.NumGoroutine(), len(files), int(m.HeapAlloc)})
		}
	})
	t.Logf("%+v", readings)
	// A timer's goroutine, or a write under way, may be caught in any one reading.
	if first, last := readings[0], readings[9]; last.goroutines > first.goroutines+2 || last.files > first.files+2 || last.heap > first.heap+256<<10 {
		t.Errorf("from %+v to %+v", first, last)
	}
}
