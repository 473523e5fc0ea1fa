package lan

import "time"

// What a stranger may cost before it has a link. docs/protocol.md lists these for other clients.
const (
	maxStreams         = 16  // on one connection, in its whole life
	maxHandshakes      = 256 // under way at once, and as many dials
	maxHandshakesPerIP = 64

	repliesPerSecond = 200 // to one-shot mDNS questions, on each interface
	maxQuestions     = 32  // answered in one mDNS packet
)

const (
	// A link takes two round trips to connect, counting ARP, and six more to set up.
	dialTimeout      = 4 * time.Second
	handshakeTimeout = 15 * time.Second
	// pingTimeout is how long a live link may take to answer yamux's ping.
	pingTimeout = 2 * time.Second
	// longestTurn is how long one slow handshake may hold up the next.
	longestTurn = 500 * time.Millisecond
)
