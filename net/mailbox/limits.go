package mailbox

import (
	"math"
	"time"
)

// Pace is how often a link can afford a word. docs/protocol.md lists every limit for other clients.
const Pace = 25 * time.Second

// An Allowance is how many more messages a server takes from a player's address today.
type Allowance uint16

const (
	// Unknown is the allowance of a server that has not said, or that has plenty.
	Unknown Allowance = math.MaxUint16
	// DuelCost is the most that six guesses each in five minutes take.
	DuelCost Allowance = 35
	// reserve is kept to end a duel in good order.
	reserve Allowance = 4
)

// Scarce reports whether an allowance may not last a duel.
func (a Allowance) Scarce() bool { return a < DuelCost+reserve }

// Spent reports whether it will carry no more moves.
func (a Allowance) Spent() bool { return a <= reserve }

// less returns what is left after one message.
func (a Allowance) less() Allowance {
	if a == Unknown || a == 0 {
		return a
	}
	return a - 1
}

// What ntfy.sh allows one address.
const (
	maxBody      = 4095 // bytes; it makes an attachment of more
	requestBurst = 50   // of its 60, since a housemate may have used some
	requestEvery = 5 * time.Second
)

const (
	// gatherFor lets the frames of one step share a letter.
	gatherFor = 40 * time.Millisecond
	// ackAfter is long enough that in a duel a heartbeat comes first, and carries the acknowledgement.
	ackAfter    = Pace + 2*time.Second
	resendAfter = ackAfter + 5*time.Second
	// lostAfter is how long my bytes may go unacknowledged.
	lostAfter = 3 * Pace
	maxUnread = 256 << 10 // of those bytes

	// callAfter is the start that the quicker ways are given.
	callAfter = 600 * time.Millisecond
	// recallAfter is the first pause between calls.
	recallAfter = 3 * time.Second
	// maxRefusals is how many other guests are told that the invitation is taken. Each costs a message.
	maxRefusals = 3
	// callsKept is how many answered calls are known again, if the server repeats them.
	callsKept = 32

	requestTimeout = 10 * time.Second
	// streamTimeout is the silence that ends a subscription. A server speaks every 45 s.
	streamTimeout = 2 * time.Minute
	// lastWait is how long the last letters may take as a box closes. It covers one wait for the request limit.
	lastWait = requestEvery + time.Second
	// The allowance is asked for this often while letters go, and while there is none.
	askEvery, askSpentEvery = time.Minute, 10 * time.Minute
)
