package lan

import "time"

// What one peer may cost. docs/protocol.md lists these for other clients.
const (
	maxFrame = 8 << 10 // bytes of JSON

	framesPerSecond = 2000 // two computers playing flat out send a few hundred
	maxQueued       = 512  // frames waiting for a peer that does not read
	maxStreams      = 16   // on one connection, in its whole life

	maxPeers           = 512
	maxPeersPerAddress = 64
	maxHandshakes      = 256 // under way at once, and as many dials
	maxHandshakesPerIP = 64

	// shunFor is how long a peer that broke a limit is kept out.
	shunFor = 10 * time.Second
)

const (
	dialTimeout      = 2 * time.Second
	handshakeTimeout = 5 * time.Second
	// longestTurn is how long one slow handshake may hold up the next.
	longestTurn = 500 * time.Millisecond

	// A quiet link is pinged rarely, because every peer has a link to every other.
	pingAfter = 12 * time.Second
	deadAfter = pingAfter + 2500*time.Millisecond
)
