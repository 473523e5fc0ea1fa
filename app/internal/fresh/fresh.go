// Package fresh hands out the randomness that the pure cores are given.
package fresh

import (
	cryptorand "crypto/rand"
	"math/rand/v2"

	"bullpen/net/duel"
)

// Hash returns new random bytes.
func Hash() (h duel.Hash) {
	_, _ = cryptorand.Read(h[:]) // it never fails
	return h
}

// Random returns a source that is fit to pick secrets with.
func Random() *rand.Rand {
	return rand.New(rand.NewChaCha8(Hash())) //nolint:gosec // ChaCha8 is cryptographic
}
