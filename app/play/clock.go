package play

import (
	"context"
	cryptorand "crypto/rand"
	"math/rand/v2"
	"sync"
	"time"

	"bullpen/net/duel"
)

// boot names the present boot. Where the system does not say, the program's own
// start stands in for it, and a restart counts as a reboot.
var boot = sync.OnceValues(func() (string, time.Duration) {
	if id, err := bootID(); err == nil {
		return id, 0
	}
	return cryptorand.Text(), uptime()
})

// Now reads the machine's clocks. Unlike Go's monotonic clock, its own counts sleep.
func Now() duel.Instant {
	id, start := boot()
	return duel.Instant{Boot: id, Up: uptime() - start, Wall: time.Now().Round(0).UTC()}
}

// A Clock is all the time that an Arena and its duels know.
type Clock interface {
	Now() duel.Instant
	// After calls f once a span has passed, on another goroutine than this call's, unless stop comes first.
	After(span time.Duration, f func()) (stop func())
}

type systemClock struct{}

func (systemClock) Now() duel.Instant { return Now() }

func (systemClock) After(span time.Duration, f func()) (stop func()) {
	timer := time.AfterFunc(span, f)
	return func() { timer.Stop() }
}

// within is context.WithTimeout on the arena's clock.
func (a *Arena) within(ctx context.Context, span time.Duration) (context.Context, context.CancelFunc) {
	ctx, cancel := context.WithCancel(ctx)
	if span <= 0 {
		cancel()
		return ctx, cancel
	}
	stop := a.config.Clock.After(span, cancel)
	return ctx, func() {
		stop()
		cancel()
	}
}

// pause waits for a span, and returns the context's error if that has ended.
func (a *Arena) pause(ctx context.Context, span time.Duration) error {
	wait, cancel := a.within(ctx, span)
	defer cancel()
	<-wait.Done()
	return ctx.Err()
}

func freshHash() (h duel.Hash) {
	_, _ = cryptorand.Read(h[:]) // it never fails
	return h
}

// NewRandom returns a source that is fit to pick secrets with.
func NewRandom() *rand.Rand { return rand.New(rand.NewChaCha8(freshHash())) } //nolint:gosec // ChaCha8 is cryptographic
