//go:build unix

package light

import (
	"context"
	"fmt"
	"runtime"
	"slices"
	"sync"
	"syscall"
	"testing"
	"time"

	"bullpen/app/duels"
	"bullpen/app/hub"
	"bullpen/app/hub/hubtest"
	"bullpen/app/internal/clock"
	"bullpen/app/store"
	"bullpen/app/store/storetest"
	"bullpen/board/match"
	"bullpen/net/lobby"
)

var check = storetest.Check

// usage is what the process holds, and the CPU time that it has had.
type usage struct {
	bytes, goroutines, files int
	cpu                      time.Duration
}

func measure() (u usage) {
	var (
		memory runtime.MemStats
		used   syscall.Rusage
	)
	_ = syscall.Getrusage(syscall.RUSAGE_SELF, &used) // it fails only for a wrong argument
	runtime.GC()
	runtime.ReadMemStats(&memory)
	for fd := range 4096 {
		if syscall.Fstat(fd, new(syscall.Stat_t)) == nil {
			u.files++
		}
	}
	u.bytes, u.goroutines = int(memory.HeapInuse+memory.StackInuse), runtime.NumGoroutine()
	u.cpu = time.Duration(used.Utime.Nano() + used.Stime.Nano())
	return u
}

func (l Player) await(tb testing.TB, done func(*duels.Table) bool) *duels.Table {
	tb.Helper()
	return hubtest.Await(tb, l.Hub, l.Duels.Snapshot, func(s duels.Snapshot) bool { return s.Table != nil && done(s.Table) }).Table
}

// lightPair returns two light players of one owner at their first guess, the starter first.
func lightPair(tb testing.TB, owner *hub.Hub, profile *store.Profile, n int) (pair [2]Player) {
	tb.Helper()
	for i := range pair {
		kept, err := profile.Subprofile(store.SubprofileName(fmt.Sprint("light-", n, "-", i)))
		check(tb, err)
		pair[i] = New(owner, kept, "Ox")
		check(tb, pair[i].Start(lobby.Traits{}))
		tb.Cleanup(pair[i].Hub.Close)
	}
	host, guest := pair[0], pair[1]
	check(tb, host.Hub.Host(match.Standard, lobby.AtOnce))
	hubtest.Link(tb, host.Hub, guest.Hub)
	check(tb, guest.Hub.Join(host.Hub.Me(), *host.Hub.Snapshot().Offer))
	for _, l := range pair {
		l.await(tb, (*duels.Table).MustPick)
		check(tb, l.Duels.Ready("4271"))
	}
	if !host.await(tb, func(t *duels.Table) bool { return !t.Match.Picking() }).MyTurn() {
		return [2]Player{guest, host}
	}
	return pair
}

func TestLightPlayersDuelInOneFileAndLeaveTheOwnersGamesAlone(t *testing.T) {
	profile := storetest.Profile(t)
	owner := hubtest.New(t, profile, clock.System{})
	for n := range 2 {
		pair := lightPair(t, owner, profile, n)
		pair[0].await(t, (*duels.Table).MyTurn)
		check(t, pair[0].Duels.Guess("4271"))
		if table := pair[1].await(t, func(t *duels.Table) bool { return t.Settled }); !table.Verified || table.Result.Loser != table.Me {
			t.Errorf("got %+v", table.State)
		}
	}
	if games, err := profile.Find(store.Filter{}); err != nil || len(games) > 0 {
		t.Errorf("the owner has %v, %v", games, err)
	}
}

// BenchmarkLightPlayers holds 64 light players in one process and one file, in 32 duels with a guess every two seconds each.
func BenchmarkLightPlayers(b *testing.B) {
	const players, guesses, pace = 64, 10, 2 * time.Second
	profile := storetest.Profile(b)
	owner := hubtest.New(b, profile, clock.System{})
	idle := measure()
	var pairs [][2]Player
	for n := range players / 2 {
		pairs = append(pairs, lightPair(b, owner, profile, n))
	}
	var (
		playing      sync.WaitGroup
		waits        = make([]time.Duration, len(pairs)*guesses)
		begun, start = measure(), time.Now()
	)
	for n, pair := range pairs {
		playing.Go(func() {
			for i := range guesses {
				due := time.Duration(i)*pace + time.Duration(n)*pace/time.Duration(len(pairs))
				_ = clock.Pause(context.Background(), owner.Clock, due-time.Since(start))
				mover := pair[i%2]
				mover.await(b, (*duels.Table).MyTurn)
				sent := time.Now()
				check(b, mover.Duels.Guess("1239"))
				mover.await(b, func(t *duels.Table) bool { return t.Match.Players[t.Me].Pending == "" })
				waits[n*guesses+i] = time.Since(sent)
			}
		})
	}
	playing.Wait()
	busy, span := measure(), time.Since(start)
	slices.Sort(waits)
	megabytes := float64(busy.bytes-idle.bytes) / 1e6
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(megabytes, "MB")
	b.ReportMetric(float64(busy.goroutines-idle.goroutines), "goroutines")
	b.ReportMetric(float64(busy.files-idle.files), "files")
	b.ReportMetric(100*(busy.cpu-begun.cpu).Seconds()/span.Seconds(), "%-of-a-core")
	b.ReportMetric(waits[len(waits)*99/100].Seconds()*1000, "ms-p99")
	if megabytes > 16 || busy.files > idle.files {
		b.Errorf("they hold %.1f MB and %d files; the targets are 16 MB and none", megabytes, busy.files-idle.files)
	}
}
