package duel

import (
	"bytes"
	"fmt"
	"slices"

	"bullpen/board/match"
)

// PieceSize is the most events in a Piece.
const PieceSize = eventsPerMessage

// A Piece is the next part of a duel, from one of its players to a watcher.
type Piece struct {
	Pact   *Pact   `json:"pact,omitempty"` // begins a duel; the pieces that follow belong to it
	Events []Event `json:"events,omitempty"`
	// These two are the sender's own word, by side: the clocks now, and the wins in the series before this duel.
	Left   [2]Millis `json:"left_ms"`
	Series [2]int    `json:"series"`
}

// A Cursor is how much of a duel has been sent in pieces. The zero one has sent nothing.
type Cursor struct {
	pact Pact
	sent int    // of its events
	last []byte // the signature of the last of those
}

// leadsTo reports whether a receipt goes on from what was sent. A restored backup may have replaced some of that.
func (c *Cursor) leadsTo(r Receipt) bool {
	if c.pact != r.Pact || c.sent > len(r.Events) {
		return false
	}
	return c.sent == 0 || bytes.Equal(c.last, r.Events[c.sent-1].Signature)
}

// Behind reports whether a receipt has anything that has not been sent.
func (c *Cursor) Behind(r Receipt) bool { return !c.leadsTo(r) || c.sent < len(r.Events) }

// Next returns the next piece of a receipt, and takes it as sent.
func (c *Cursor) Next(r Receipt) *Piece {
	piece := &Piece{}
	if !c.leadsTo(r) {
		piece.Pact, *c = &r.Pact, Cursor{pact: r.Pact}
	}
	piece.Events = r.Events[c.sent:min(len(r.Events), c.sent+PieceSize)]
	if c.sent += len(piece.Events); c.sent > 0 {
		c.last = r.Events[c.sent-1].Signature
	}
	return piece
}

// A Follower reads a duel that others play. It holds no key, so it can write nothing,
// and it learns a secret as any reader of the logs would: from its reveal.
type Follower struct {
	ledger *ledger
	left   [2]Millis
	at     Instant
}

// Follow returns a follower that has seen no event yet.
func Follow(pact Pact) (*Follower, error) {
	l, err := newLedger(pact)
	if err != nil {
		return nil, err
	}
	return &Follower{ledger: l}, nil
}

// Take checks a piece's events and adds them. An error means that its sender broke the protocol.
func (f *Follower) Take(now Instant, p Piece) error {
	if len(p.Events) > PieceSize {
		return errMessage
	}
	for _, e := range p.Events {
		err := f.ledger.authentic(e)
		if err == nil {
			err = f.ledger.append(e)
		}
		if err != nil {
			return fmt.Errorf("%s event %d: %w", e.By, e.N, err)
		}
	}
	f.left, f.at = p.Left, now
	return nil
}

// Receipt returns all that has been taken.
func (f *Follower) Receipt() Receipt {
	return NewReceipt(f.ledger.pact, slices.Clip(f.ledger.events))
}

// View returns the duel as of the last piece. Its Me and Secret mean nothing.
func (f *Follower) View() View {
	v := View{State: f.ledger.state(), At: f.at}
	for _, s := range match.Sides {
		v.Left[s] = v.Match.Players[s].Left
		switch {
		case f.ledger.logs[s].end == causeFlag:
			v.Left[s] = 0
		case v.Drawn && v.Match.Running(s):
			// The sender may take time off a running clock, but add none to what was signed.
			v.Left[s], v.Running[s] = max(0, min(v.Left[s], f.left[s].duration())), !v.Over
		}
	}
	return v
}

// Clocks returns both clocks at an instant, for a Piece.
func (v View) Clocks(now Instant) (left [2]Millis) {
	for _, s := range match.Sides {
		left[s] = millis(v.LeftAt(s, now))
	}
	return left
}
