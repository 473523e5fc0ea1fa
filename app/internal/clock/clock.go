// Package clock is the time of games in progress: the machine's, or one that a test moves.
package clock

import (
	"context"
	"crypto/rand"
	"sync"
	"time"

	"golang.org/x/time/rate"

	"bullpen/net/duel"
)

// boot names the present boot. Where the system does not say, the program's own
// start stands in for it, and a restart counts as a reboot.
var boot = sync.OnceValues(func() (string, time.Duration) {
	if id, err := bootID(); err == nil {
		return id, 0
	}
	return rand.Text(), uptime()
})

// Now reads the machine's clocks. Unlike Go's monotonic clock, its own counts sleep.
func Now() duel.Instant {
	id, start := boot()
	return duel.Instant{Boot: id, Up: uptime() - start, Wall: time.Now().Round(0).UTC()}
}

// A Clock is all the time that a player's services know.
type Clock interface {
	Now() duel.Instant
	// After calls f once a span has passed, on another goroutine than this call's, unless stop comes first.
	After(span time.Duration, f func()) (stop func())
}

// System is the machine's clock.
type System struct{}

// Now implements Clock.
func (System) Now() duel.Instant { return Now() }

// After implements Clock.
func (System) After(span time.Duration, f func()) (stop func()) {
	timer := time.AfterFunc(span, f)
	return func() { timer.Stop() }
}

// Within returns a context that ends after a span on a clock, or with its parent.
func Within(ctx context.Context, c Clock, span time.Duration) (context.Context, context.CancelFunc) {
	ctx, cancel := context.WithCancel(ctx)
	if span <= 0 {
		cancel()
		return ctx, cancel
	}
	stop := c.After(span, cancel)
	return ctx, func() {
		stop()
		cancel()
	}
}

// Pause waits for a span on a clock, and returns the context's error if that has ended.
func Pause(ctx context.Context, c Clock, span time.Duration) error {
	wait, cancel := Within(ctx, c, span)
	defer cancel()
	<-wait.Done()
	return ctx.Err()
}

// Allows takes one from a limiter that goes by a clock, and reports whether there was one.
func Allows(c Clock, limiter *rate.Limiter) bool {
	return limiter.AllowN(time.Unix(0, 0).Add(c.Now().Up), 1)
}
