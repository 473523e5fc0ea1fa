package play

import (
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

func freshHash() (h duel.Hash) {
	_, _ = cryptorand.Read(h[:]) // it never fails
	return h
}

// NewRandom returns a source that is fit to pick secrets with.
func NewRandom() *rand.Rand { return rand.New(rand.NewChaCha8(freshHash())) } //nolint:gosec // ChaCha8 is cryptographic
