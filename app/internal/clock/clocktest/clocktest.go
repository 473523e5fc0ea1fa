// Package clocktest is a clock for tests.
package clocktest

import (
	"sync"
	"time"

	"bullpen/net/duel"
)

// A Clock moves only when the test moves it.
type Clock struct {
	mu     sync.Mutex
	up     time.Duration
	timers map[*func()]time.Duration
}

// Now implements clock.Clock.
func (c *Clock) Now() duel.Instant {
	c.mu.Lock()
	defer c.mu.Unlock()
	return duel.Instant{Boot: "test", Up: c.up, Wall: time.Unix(1e9, 0).Add(c.up).UTC()}
}

// After implements clock.Clock.
func (c *Clock) After(span time.Duration, f func()) (stop func()) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.timers[&f] = c.up + span
	return func() {
		c.mu.Lock()
		defer c.mu.Unlock()
		delete(c.timers, &f)
	}
}

// Pass lets some time go by, and runs the timers that are then due.
func (c *Clock) Pass(span time.Duration) {
	var due []func()
	c.mu.Lock()
	c.up += span
	for f, at := range c.timers {
		if at <= c.up {
			due = append(due, *f)
			delete(c.timers, f)
		}
	}
	c.mu.Unlock()
	for _, f := range due {
		f()
	}
}

// New returns one with no timers.
func New() *Clock { return &Clock{timers: map[*func()]time.Duration{}} }
