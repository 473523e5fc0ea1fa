package duel

import (
	"errors"
	"fmt"
)

const receiptVersion = 1

// ErrReceiptVersion refuses a receipt in a format that this program does not know.
var ErrReceiptVersion = errors.New("unknown receipt version")

// An EventError says which event of a receipt is forged, misplaced or illegal.
type EventError struct {
	Number int // from 1
	Err    error
}

func (e *EventError) Error() string { return fmt.Sprintf("event %d: %v", e.Number, e.Err) }

// A Receipt is a duel as anyone can check it offline.
type Receipt struct {
	Version int     `json:"version"`
	Pact    Pact    `json:"pact"`
	Events  []Event `json:"events"` // both logs, each event after those that it names
}

// NewReceipt wraps a duel's events.
func NewReceipt(pact Pact, events []Event) Receipt {
	return Receipt{Version: receiptVersion, Pact: pact, Events: events}
}

// Verify checks every signature and move, and returns what they prove.
func (r Receipt) Verify() (State, error) {
	l, err := r.replay()
	if err != nil {
		return State{}, err
	}
	return l.state(), nil
}

func (r Receipt) replay() (*ledger, error) {
	if r.Version != receiptVersion {
		return nil, ErrReceiptVersion
	}
	l, err := newLedger(r.Pact)
	if err != nil {
		return nil, err
	}
	for i, e := range r.Events {
		if err = l.authentic(e); err == nil {
			err = l.append(e)
		}
		if err != nil {
			return nil, &EventError{Number: i + 1, Err: err}
		}
	}
	return l, nil
}
