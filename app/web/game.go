package web

import (
	"net/netip"
	"time"

	"bullpen/app/text"
	"bullpen/board"
	"bullpen/net/lobby"
)

// A Browser is the SHA-256 of a browser's token, in hex. It is all that the program keeps of the token.
type Browser string

// A Visitor is the browser that asks.
type Visitor struct {
	Browser Browser
	T       *text.Catalog // in its language
	Alias   lobby.Name    // made up, and the same each time that it asks
	Local   netip.Addr    // this computer's address that it has come to
	From    netip.Prefix  // the address that it comes from, or in IPv6 its network
	// Unheard is how long, by its own word, the page has been awake and online since its last answer, and got none.
	Unheard time.Duration
}

// A Game is all that a browser can do with a race, or with duels. Its methods are called from any goroutine.
type Game interface {
	// Knows reports whether a browser has joined. Such a one has limits of its own.
	Knows(Browser) bool
	// Remembers reports whether a browser has joined before, and is welcome back with an old code.
	Remembers(Browser) bool
	// Show returns what a visitor's page would show, and a channel that is closed when that may have changed.
	Show(Visitor) (State, <-chan struct{})
	// Attend says that a browser's page is awake and shows this game, until leave is called. Calls overlap.
	Attend(Browser) (leave func())
	// Play returns once a move is saved. Any error but a Refusal is the program's own trouble.
	Play(Visitor, Move) error
}

// A Refusal says why a move is not taken, in the visitor's language.
type Refusal string

func (r Refusal) Error() string { return string(r) }

// An Urgency says how much a game needs a browser's page, which shows one game at a time.
type Urgency int

// The urgencies, the least first.
const (
	Idle    Urgency = iota // nothing more will happen, as in a race that has been put away
	Open                   // the player may begin something
	Current                // a race, or an ending that the player has yet to leave
	Live                   // nothing else may have it: a duel is on, or the guest has been removed
)

// A Priority orders games for one browser. Of two that are as urgent, the later has the page.
type Priority struct {
	Urgency Urgency
	Since   time.Time
}

// An Act is a kind of move.
type Act string

// The acts that the page makes of its own. Any other is a Button's.
const (
	Join   Act = "join"   // Name
	Rename Act = "rename" // Name
	Leave  Act = "leave"
	Ready  Act = "ready" // Code
	Guess  Act = "guess" // Code, Row
	Resign Act = "resign"
	Answer Act = "answer" // Code: a Question's pick, or its digits
	Sleep  Act = "sleep"  // in a duel, as the page is hidden or closed
)

// ToLobby is the act of the button that leaves a duel's ending. Its Target is the ending's Board.
const ToLobby Act = "lobby"

// A Target is what a Button's act is about. Only its game can read it.
type Target string

// A Move is one act of a player's. Sending it twice does no more than sending it once.
type Move struct {
	Act    Act        `json:"act"`
	Board  BoardID    `json:"board,omitempty"` // of the State in which it was made
	Name   string     `json:"name,omitempty"`  // as it was typed
	Code   board.Code `json:"code,omitempty"`
	Row    int        `json:"row,omitempty"` // from 1
	Target Target     `json:"target,omitempty"`
}
