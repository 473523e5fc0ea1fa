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

	repliesPerSecond = 200 // to one-shot mDNS questions, on each interface
	maxQuestions     = 32  // answered in one mDNS packet

	// shunFor is how long a peer that broke a limit is kept out.
	shunFor = 10 * time.Second
)

const (
	// A link takes two round trips to connect, counting ARP, and six more to set up.
	dialTimeout      = 4 * time.Second
	handshakeTimeout = 15 * time.Second
	// staleAfter is the silence, where a word is due, after which a link is worth replacing.
	staleAfter = 2 * time.Second
	// crossingWindow is how long after a link is made another may begin, and still be part of the same meeting.
	crossingWindow = 2 * time.Second
	// longestTurn is how long one slow handshake may hold up the next.
	longestTurn = 500 * time.Millisecond

	// A quiet link is pinged rarely, because every peer has a link to every other.
	pingAfter = 12 * time.Second
	deadAfter = pingAfter + 2500*time.Millisecond
)
