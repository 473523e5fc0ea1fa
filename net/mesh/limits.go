package mesh

import (
	"errors"
	"fmt"
	"time"
)

// How many links there may be. docs/protocol.md lists every limit for other clients.
const (
	MaxPeers           = 512
	MaxPeersPerAddress = 64
)

const (
	framesPerSecond = 2000 // two computers playing flat out send a few hundred
	maxQueued       = 512  // frames waiting for a peer that does not read

	// shunFor is how long a peer that broke a limit is kept out.
	shunFor = 10 * time.Second
	// staleAfter is the silence, where a word is due, after which a link is worth replacing.
	staleAfter = 2 * time.Second
	// crossingWindow is how long after a link is made another may begin, and still be part of the same meeting.
	crossingWindow = 2 * time.Second
	// finishWait is how long a peer may take to read my last frames.
	finishWait = 300 * time.Millisecond

	// A quiet link is pinged rarely, because every peer has a link to every other.
	pingAfter = 12 * time.Second
	deadAfter = pingAfter + 2500*time.Millisecond
)

// The reasons for which a connection does not become a link.
var (
	ErrClosed  = errors.New("the mesh is closed")
	ErrShunned = errors.New("the peer broke a limit a moment ago")
	ErrFull    = errors.New("the room is full")
	ErrCrowded = errors.New("too many peers at that address")
	ErrCrossed = errors.New("two dials crossed, and the other stays")
	ErrSlower  = errors.New("the peer has a quicker link")
)

// The ways in which a link ends, beside ErrClosed. Only a lost one is worth dialling again.
var (
	ErrLeft     = errors.New("the peer has left")
	ErrReplaced = errors.New("a newer link has its place")
	ErrLost     = errors.New("the link failed")
	ErrOffence  = errors.New("the peer broke the protocol")

	ErrBacklog = Lost(errors.New("the peer does not read"))
	ErrRate    = Offence(errors.New("too many frames"))
)

// Lost returns an ErrLost with its cause.
func Lost(cause error) error { return fmt.Errorf("%w: %w", ErrLost, cause) }

// Offence returns an ErrOffence with its cause.
func Offence(cause error) error { return fmt.Errorf("%w: %w", ErrOffence, cause) }
