// Package duel plays a duel between two peers with no referee: two signed logs,
// a commit-reveal exchange, and a result that both work out alike.
//
// It is pure. A Duel has no socket, goroutine, clock or random source: Step
// takes an input and the time, and returns what to save, what to send and when
// to step again. docs/protocol.md is the specification.
package duel

import (
	"errors"
	"slices"
	"time"

	"github.com/libp2p/go-libp2p/core/crypto"

	"bullpen/board"
	"bullpen/board/match"
)

// Private is the part of a duel that only its player knows. It is never sent.
type Private struct {
	Lot    Hash       `json:"lot"`
	Secret board.Code `json:"secret,omitempty"`
	Salt   Hash       `json:"salt,omitzero"`
	Times  Times      `json:"times"`
}

// Saved is all that a duel needs to go on after a crash.
type Saved struct {
	Receipt Receipt
	Private Private
}

// A Duel is one player's side of a duel.
type Duel struct {
	*ledger
	Private
	me  match.Side
	key crypto.PrivKey

	offline  bool // my own link is down
	asleep   bool // I was not running in the time that is being made up
	forked   bool // the opponent holds a log of mine that differs from the one I hold
	disowned bool // the opponent has no record of the duel
	doubt    doubt

	// These last for one step.
	out   Output
	fresh []Event // what I wrote
	level bool    // the opponent showed that it holds the same logs as I
}

// Output is what a step asks of the caller, in this order.
type Output struct {
	// Save asks for Saved to reach the disk before anything is sent. The first
	// Kept events are as they were after the previous step.
	Save bool
	Kept int
	// Send goes to the opponent. What is lost is sent again when it is missed.
	Send []Message
	// Wake is how soon to step again with Tick, or 0 for never.
	Wake time.Duration
}

// An Input is one of Tick, Unheard, Hail, Link, CutOff, Ready, Guess, Resign, Unknown and Message.
type Input interface{ play(*Duel) error }

type (
	// Tick only lets time pass.
	Tick struct{}
	// Unheard is a Tick after a pause in the steps. For the first Span of that pause I was there, and had my link.
	Unheard struct{ Span time.Duration }
	// Hail says that there is a new connection to the opponent, and at what pace.
	Hail struct{ Pace Pace }
	// Link says whether my own network link is up.
	Link struct{ Up bool }
	// CutOff says that my link will carry no more, through nobody's fault. It ends the duel as an outage would, so
	// that neither my clock nor my leaving can lose it.
	CutOff struct{}
	// Ready commits to a secret. The salt must be fresh and random.
	Ready struct {
		Secret board.Code
		Salt   Hash
	}
	// Guess tries a code.
	Guess struct{ Code board.Code }
	// Resign gives the duel up. Before the lot is known, that voids it.
	Resign struct{}
	// Unknown says that the opponent has no record of the duel.
	Unknown struct{}
)

// ErrNotDrawn refuses a move before the lot is known.
var ErrNotDrawn = errors.New("the lot is not drawn yet")

// New starts the key's side of a duel. The lot must be fresh and random; the
// host passes the one that it sealed in the pact. The first step should be Hail.
func New(pact Pact, key crypto.PrivKey, lot Hash, now Instant) (*Duel, error) {
	return Resume(Saved{Receipt: NewReceipt(pact, nil), Private: Private{Lot: lot, Times: Times{At: now}}}, key)
}

// Resume goes on with a saved duel.
func Resume(saved Saved, key crypto.PrivKey) (*Duel, error) {
	l, err := saved.Receipt.replay()
	if err != nil {
		return nil, err
	}
	for _, s := range match.Sides {
		if l.logs[s].key.Equals(key.GetPublic()) {
			return &Duel{ledger: l, Private: saved.Private, me: s, key: key}, nil
		}
	}
	return nil, errors.New("the key is neither player's")
}

// Saved returns the duel as it goes to disk.
func (d *Duel) Saved() Saved {
	return Saved{Receipt: NewReceipt(d.pact, slices.Clip(d.events)), Private: d.Private}
}

// Step fires the deadlines that have passed and then plays the input. The output
// holds even when the input is refused. An error for a Message means that its
// sender broke the protocol.
func (d *Duel) Step(now Instant, in Input) (Output, error) {
	d.out, d.fresh, d.level = Output{Kept: len(d.events)}, nil, false
	unheard, _ := in.(Unheard)
	d.advance(now, unheard.Span)
	wasSettled := d.settled()
	err := in.play(d)
	d.resolveDoubt()
	d.react() // before hear, so that an end is judged on the outage that it broke
	if d.level {
		d.hear()
	}
	if m, ok := in.(Message); ok && err == nil && !wasSettled && d.settled() {
		d.takeLeave(m)
	}
	d.push()
	d.out.Wake = d.wake()
	return d.out, err
}

func (Tick) play(*Duel) error { return nil }

func (Unheard) play(*Duel) error { return nil }

func (in Hail) play(d *Duel) error {
	d.Times.Pace.take(in.Pace)
	d.out.Save = d.out.Save || !d.ended()
	d.beat()
	return nil
}

func (in Link) play(d *Duel) error {
	d.offline = !in.Up
	return nil
}

func (CutOff) play(d *Duel) error {
	if !d.ended() {
		d.owe(Event{Kind: kindEnd, Cause: causeGrace})
	}
	return nil
}

func (in Ready) play(d *Duel) error {
	if err := d.pact.Terms.Check(in.Secret); err != nil {
		return err
	}
	err := d.makeMove(Event{Kind: kindCommit, Value: commitment(d.id, d.pact.Player(d.me), in.Secret, in.Salt)})
	if err == nil {
		d.Secret, d.Salt = in.Secret, in.Salt
	}
	return err
}

func (in Guess) play(d *Duel) error {
	if err := d.pact.Terms.Check(in.Code); err != nil {
		return err
	}
	return d.makeMove(Event{Kind: kindGuess, Code: in.Code})
}

func (Resign) play(d *Duel) error {
	if d.ended() {
		return match.ErrOver
	}
	d.finish(causeResign)
	return nil
}

func (Unknown) play(d *Duel) error {
	switch {
	case d.ended():
	case d.drawn():
		d.finish(causeStall) // it is there, and will never move
	default:
		d.finish(causeResign) // it never sat down: before the lot, this voids the duel
	}
	d.disowned, d.out.Save = true, d.out.Save || !d.disowned
	return nil
}

func (d *Duel) makeMove(e Event) error {
	switch {
	case d.ended():
		return match.ErrOver
	case !d.drawn():
		return ErrNotDrawn
	}
	e.Used = millis(d.Times.Now - d.Times.Since[d.me])
	err := d.write(e)
	if err == nil {
		d.Times.Moved = d.Times.Now
	}
	return err
}

func (d *Duel) ended() bool { return d.logs[d.me].end != "" }

// settled reports whether I have ended the duel, and neither log has an event still to come.
func (d *Duel) settled() bool { return d.ended() && d.state().Settled }

// write signs an event and adds it to my log.
func (d *Duel) write(e Event) error {
	them := d.me.Other()
	e.Duel, e.By, e.N = d.id, d.me, d.len(d.me)
	e.Prev, e.Saw = d.head(d.me, e.N), d.head(them, d.len(them))
	hash := e.hash()
	var err error
	e.Signature, err = d.key.Sign(hash[:])
	if err != nil {
		return err
	}
	if err := d.append(e); err != nil {
		return err
	}
	d.fresh, d.out.Save = append(d.fresh, e), true
	return nil
}

// owe writes an event that the ledger is known to allow.
func (d *Duel) owe(e Event) {
	if err := d.write(e); err != nil {
		panic("duel: own " + string(e.Kind) + " refused: " + err.Error())
	}
}

func (d *Duel) finish(cause Cause) { d.owe(Event{Kind: kindEnd, Cause: cause, Absent: d.wasAbsent()}) }

// react writes every event that I owe without being asked.
func (d *Duel) react() {
	mine, theirs := &d.logs[d.me], &d.logs[d.me.Other()]
	myTurnToDraw := d.me == match.Guest || theirs.drawn
	if d.len(d.me) == 0 && myTurnToDraw && theirs.end == "" {
		d.owe(Event{Kind: kindLot, Value: d.Lot})
	}
	if guess := d.match.Players[d.me.Other()].Pending; guess != "" && !mine.revealed && d.holdsSecret() {
		d.owe(Event{Kind: kindAnswer, Answer: d.pact.Terms.Score(d.Secret, guess).String()})
	}
	d.startClocks(0)
	if cause := d.dueEnd(); cause != "" {
		d.finish(cause)
	}
	lost := mine.end == causeFlag || mine.end == causeResign
	safeToReveal := d.ended() && (lost || d.outOfMoves(d.me.Other()))
	if safeToReveal && !mine.revealed && d.holdsSecret() {
		d.owe(Event{Kind: kindReveal, Code: d.Secret, Value: d.Salt})
	}
}

// holdsSecret reports whether I have the secret that my log commits me to. A
// restored backup may not.
func (d *Duel) holdsSecret() bool {
	return d.match.Players[d.me].Ready && d.opens(d.me, d.Secret, d.Salt)
}

// dueEnd returns the cause for which I must end the duel now, if there is one.
func (d *Duel) dueEnd() Cause {
	theirs, ready := &d.logs[d.me.Other()], d.match.Players[d.me].Ready
	switch {
	case d.ended():
		return ""
	case theirs.cheated:
		return causeCheat
	case d.match.Cracked():
		return causeCrack
	case ready && !d.holdsSecret():
		return causeResign
	case theirs.end != "" && (theirs.end != causeFlag || ready || theirs.early):
		// The opponent's flag alone does not end my picking: I still commit or flag.
		return causeReply
	case d.stalled():
		return causeStall
	}
	if at, cause := d.deadline(); at <= d.Times.Now {
		return cause
	}
	return ""
}
