package duel

import (
	"errors"
	"fmt"
	"slices"

	"github.com/libp2p/go-libp2p/core/crypto"

	"bullpen/board"
	"bullpen/board/match"
)

// maxGuesses bounds a player's log. A player who reaches it can only resign or flag.
const maxGuesses = 1000

var (
	// ErrTooLong refuses a guess past maxGuesses.
	ErrTooLong = errors.New("too many guesses")

	errForged   = errors.New("the signature does not match")
	errUnlinked = errors.New("it does not follow from the events before it")
	errIllegal  = errors.New("the rules do not allow it there")
)

// A log is one player's events and what they establish.
type log struct {
	key    crypto.PubKey
	hashes []Hash
	saw    int // how many of the opponent's events the author has acknowledged
	moved  int // the log's length after its last commit or guess

	lot, commitment Hash
	drawn           bool // the lot value is in
	end             Cause
	absent          bool
	early           bool // ended before it knew the lot
	revealed        bool
	secret          board.Code // as revealed, if it opened the commitment and is legal
	cheated         bool
	witness         int // the first code that fits all the author's answers
}

// A ledger is both logs and the position that follows from them. It takes only
// events that the rules allow. No event can make one of the other log illegal,
// so the order in which the two are interleaved changes nothing.
type ledger struct {
	pact   Pact
	id     Hash
	events []Event // both logs, in the order taken
	logs   [2]log
	match  match.Match
}

func newLedger(pact Pact) (*ledger, error) {
	if err := pact.validate(); err != nil {
		return nil, err
	}
	l := &ledger{pact: pact, id: pact.ID(), match: match.New(pact.Terms, match.Host)}
	for _, s := range match.Sides {
		key, err := pact.Player(s).ExtractPublicKey()
		if err != nil || key.Type() != crypto.Ed25519 {
			return nil, fmt.Errorf("the %s's ID is not an Ed25519 key", s)
		}
		l.logs[s].key = key
	}
	return l, nil
}

// without returns the ledger less one side's events from n on, and less those
// of the other side that rest on them.
func (l *ledger) without(s match.Side, n int) *ledger {
	rest := &ledger{pact: l.pact, id: l.id, match: match.New(l.pact.Terms, match.Host)}
	rest.logs = [2]log{{key: l.logs[match.Host].key}, {key: l.logs[match.Guest].key}}
	for _, e := range l.events {
		if e.By != s || e.N < n {
			_ = rest.append(e) // refuses exactly the events that rest on a dropped one
		}
	}
	return rest
}

// head returns the hash of a side's first n events.
func (l *ledger) head(s match.Side, n int) Hash {
	if n == 0 {
		return l.id
	}
	return l.logs[s].hashes[n-1]
}

func (l *ledger) len(s match.Side) int { return len(l.logs[s].hashes) }

// drawn reports whether the lot is known.
func (l *ledger) drawn() bool { return l.logs[match.Host].drawn && l.logs[match.Guest].drawn }

// authentic reports why e is not a signed event of this duel, or nil.
func (l *ledger) authentic(e Event) error {
	if e.Duel != l.id || !valid(e.By) || e.N < 0 {
		return errForged
	}
	hash := e.hash()
	if ok, err := l.logs[e.By].key.Verify(hash[:], e.Signature); err != nil || !ok {
		return errForged
	}
	return nil
}

// append takes an authentic event, or changes nothing and says why not.
func (l *ledger) append(e Event) error {
	own, other := &l.logs[e.By], &l.logs[e.By.Other()]
	if e.N != len(own.hashes) || e.Prev != l.head(e.By, e.N) {
		return errUnlinked
	}
	saw := own.saw
	if e.Saw != l.head(e.By.Other(), saw) {
		ahead := slices.Index(other.hashes[saw:], e.Saw)
		if ahead < 0 {
			return errUnlinked
		}
		saw += ahead + 1
	}
	mayFollowEnd := e.Kind == kindAnswer || e.Kind == kindReveal
	closed := own.revealed || own.end != "" && !mayFollowEnd
	if !e.bare() || closed {
		return errIllegal
	}
	if err := l.apply(e, saw); err != nil {
		return err
	}
	own.saw = saw
	own.hashes = append(own.hashes, e.hash())
	l.events = append(l.events, e)
	return nil
}

// apply plays an event whose author had seen saw events of the opponent.
func (l *ledger) apply(e Event, saw int) error {
	own, other := &l.logs[e.By], &l.logs[e.By.Other()]
	knowsLot := l.drawn() && saw > 0
	turnToDraw := e.By == match.Guest || other.drawn && saw > 0
	switch {
	case e.Kind == kindLot && e.N == 0 && turnToDraw:
		l.draw(e)
		return nil
	case e.Kind == kindCommit && knowsLot, e.Kind == kindGuess && saw >= other.moved:
		return l.move(e)
	case e.Kind == kindAnswer && saw >= other.moved:
		return l.answer(e)
	case e.Kind == kindEnd && l.mayEnd(e):
		own.end, own.absent, own.early = e.Cause, e.Absent, !knowsLot
		return nil
	case e.Kind == kindReveal && own.end != "" && l.match.Players[e.By].Ready:
		l.reveal(e)
		return nil
	}
	return errIllegal
}

func (l *ledger) draw(e Event) {
	own := &l.logs[e.By]
	own.lot, own.drawn = e.Value, true
	if e.By == match.Host {
		own.cheated = SealLot(e.Value) != l.pact.LotSeal
		l.match.Starter = l.pact.starter(e.Value, l.logs[match.Guest].lot)
	}
}

func (l *ledger) move(e Event) (err error) {
	switch {
	case e.Kind == kindCommit:
		l.match, err = l.match.Ready(e.By, e.Used.duration())
		if err == nil {
			l.logs[e.By].commitment = e.Value
		}
	case l.match.Players[e.By].Guesses() >= maxGuesses:
		err = ErrTooLong
	default:
		l.match, err = l.match.Guess(e.By, e.Code, e.Used.duration())
	}
	if err == nil {
		l.logs[e.By].moved = e.N + 1
	}
	return err
}

// answer takes an answer, and proves a lie as soon as no legal secret fits.
func (l *ledger) answer(e Event) error {
	answer, err := l.pact.Terms.ParseAnswer(e.Answer)
	if err != nil {
		return err
	}
	l.match, err = l.match.Answer(e.By, answer)
	if err != nil {
		return err
	}
	own, rows, codes := &l.logs[e.By], l.match.Players[e.By.Other()].Rows, l.pact.Terms.Codes()
	for own.witness < len(codes) && !board.Fits(codes[own.witness], rows) {
		own.witness++
	}
	own.cheated = own.cheated || own.witness == len(codes)
	return nil
}

func (l *ledger) mayEnd(e Event) bool {
	switch e.Cause {
	case causeFlag:
		// Otherwise the winner on time could flag too.
		return l.match.Running(e.By)
	case causeCrack, causeResign, causeCheat, causeStall, causeGrace, causeReply:
		return true
	}
	return false
}

func (l *ledger) reveal(e Event) {
	own := &l.logs[e.By]
	own.revealed = true
	if l.opens(e.By, e.Code, e.Value) && l.pact.Terms.Check(e.Code) == nil {
		own.secret = e.Code
	}
	own.cheated = own.cheated || own.secret == "" || !board.Fits(own.secret, l.match.Players[e.By.Other()].Rows)
}

// opens reports whether a secret and salt are the ones that a side committed to.
func (l *ledger) opens(s match.Side, secret board.Code, salt Hash) bool {
	return commitment(l.id, l.pact.Player(s), secret, salt) == l.logs[s].commitment
}
