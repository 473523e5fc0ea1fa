package duel

import (
	"slices"
	"time"

	"bullpen/board"
	"bullpen/board/match"
)

// A trick is one way to cheat.
type trick string

const (
	changedSecret    trick = "changed-secret"    // answers for, and reveals, another secret
	falseAnswer      trick = "false-answer"      // gives its first answer for another secret
	deniedCrack      trick = "denied-crack"      // answers a right guess as if it were wrong
	copiedCommitment trick = "copied-commitment" // commits to what the opponent did, and opens it alike
	illegalSecret    trick = "illegal-secret"    // commits to something that is not a code
	wrongLot         trick = "wrong-lot"         // opens another lot value than it sealed
	hiddenLie        trick = "hidden-lie"        // lies, and never reveals
	stalling         trick = "stalling"          // stays in touch, and never flags or ends
	peeking          trick = "peeking"           // never ends, and guesses any secret that it is shown
	flaggingBack     trick = "flagging-back"     // answers the opponent's end with a flag of its own
	earlyGrace       trick = "early-grace"       // ends for the grace as soon as there is an outage
	drawnOutage      trick = "drawn-outage"      // keeps silent after an outage until the grace is over
	lateGuess        trick = "late-guess"        // never ends, and guesses right 10 s after the opponent has
	slowBeats        trick = "slow-beats"        // on its turn, speaks just after an outage has begun, and never flags
	rareBeats        trick = "rare-beats"        // on its turn, speaks just often enough for the grace, and never moves
	disowning        trick = "disowning"         // has no record of the duel once it is to guess
	forking          trick = "forking"           // plays fair, and afterwards signs an end from before the lot
)

var tricks = []trick{
	changedSecret, falseAnswer, deniedCrack, copiedCommitment, illegalSecret,
	wrongLot, hiddenLie, stalling, peeking, flaggingBack,
	earlyGrace, drawnOutage, lateGuess, slowBeats, rareBeats, disowning, forking,
}

// A cheat is a modified client. It borrows the honest code's logs and messages,
// and never charges itself any time.
type cheat struct {
	trick   trick
	lied    bool // its log holds something false
	peeked  bool // it guessed a secret that it had been shown
	flagged bool
	late    bool // it guessed after the opponent's end

	luck board.Code // the opponent's secret, which it may always hit upon
	// On the world's clock: the present, and when it last heard, last spoke, and first saw the opponent's end.
	now, heard, spoke, sawEnd time.Duration
	hiding                    bool // until it has ended
}

func (c *cheat) step(d *Duel, in Input) Output {
	d.out, d.fresh = Output{}, nil
	if d.drawn() && c.now-c.heard >= d.Times.Pace.Link.quietAfter() {
		c.abuseOutage(d)
	}
	switch in := in.(type) {
	case Message:
		c.heard = c.now
		_ = in.play(d)
	case Ready:
		c.commit(d, in)
	case Guess:
		if c.trick != rareBeats {
			_ = d.write(Event{Kind: kindGuess, Code: in.Code})
		}
	case Resign:
		_ = d.write(Event{Kind: kindEnd, Cause: causeResign})
	case Hail:
		_ = in.play(d)
	default:
		d.beat()
	}
	c.open(d)
	c.answer(d)
	c.end(d)
	d.send(d.fresh)
	c.holdBack(d)
	return d.out
}

func (c *cheat) abuseOutage(d *Duel) {
	if c.trick == earlyGrace {
		_ = d.write(Event{Kind: kindEnd, Cause: causeGrace})
	}
	c.hiding = c.trick == drawnOutage
}

// holdBack keeps the cheat silent when that suits it.
func (c *cheat) holdBack(d *Duel) {
	pace := d.Times.Pace.Link
	gap := map[trick]time.Duration{
		slowBeats: pace.quietAfter() + time.Second,
		rareBeats: d.pact.Terms.Grace.Duration() + pace.overtime() - 2*time.Second,
	}[c.trick]
	switch {
	case c.hiding && !d.ended():
		d.out.Send = nil
	case gap == 0 || !d.running(d.me) || d.match.Picking():
		c.spoke = c.now
	case c.now-c.spoke < gap:
		d.out.Send = nil
	default:
		c.spoke = c.now
		d.send(d.events)
	}
}

// disowns reports whether the cheat answers every message with "unknown".
func (c *cheat) disowns(d *Duel) bool {
	return c.trick == disowning && d.running(d.me) && !d.match.Picking()
}

// fork returns a receipt in which the cheat left before the lot.
func fork(d *Duel) Receipt {
	again := must(New(d.pact, d.key, d.Lot, Instant{}))
	again.finish(causeResign)
	return again.Saved().Receipt
}

// decoy returns the legal code after the cheat's secret.
func decoy(d *Duel) board.Code {
	codes := d.pact.Terms.Codes()
	i, _ := slices.BinarySearch(codes, d.Secret)
	return codes[(i+1)%len(codes)]
}

func (c *cheat) open(d *Duel) {
	lot := d.Lot
	if c.trick == wrongLot {
		lot[31]++
	}
	if d.len(d.me) == 0 && d.write(Event{Kind: kindLot, Value: lot}) == nil {
		c.lied = c.trick == wrongLot && d.me == match.Host
	}
}

func (c *cheat) commit(d *Duel, in Ready) {
	sealed := in.Secret
	if c.trick == illegalSecret {
		sealed = sealed[1:] + "x"
	}
	value := commitment(d.id, d.pact.Player(d.me), sealed, in.Salt)
	if c.trick == copiedCommitment {
		value = d.logs[d.me.Other()].commitment
	}
	if d.write(Event{Kind: kindCommit, Value: value}) == nil {
		d.Secret, d.Salt = in.Secret, in.Salt
		c.lied = c.lied || c.trick == illegalSecret || c.trick == copiedCommitment || c.trick == changedSecret
	}
}

func (c *cheat) answer(d *Duel) {
	them := d.match.Players[d.me.Other()]
	if them.Pending == "" {
		return
	}
	secret := d.Secret
	first := len(them.Rows) == 0 && (c.trick == falseAnswer || c.trick == hiddenLie)
	if first || c.trick == changedSecret || c.trick == deniedCrack && them.Pending == secret {
		secret = decoy(d)
	}
	row := d.pact.Terms.Score(secret, them.Pending)
	if d.write(Event{Kind: kindAnswer, Answer: row.String()}) == nil {
		c.lied = c.lied || !row.Admits(d.Secret)
	}
}

func (c *cheat) end(d *Duel) {
	theirs := &d.logs[d.me.Other()]
	switch {
	case c.trick == peeking && theirs.secret != "":
		c.peeked = c.peeked || d.write(Event{Kind: kindGuess, Code: theirs.secret}) == nil
		return
	case c.trick == lateGuess && theirs.end != "":
		if c.sawEnd == 0 {
			c.sawEnd = c.now
		}
		c.late = c.late || c.now-c.sawEnd >= 10*time.Second && d.write(Event{Kind: kindGuess, Code: c.luck}) == nil
		if !c.late {
			return
		}
		_ = d.write(Event{Kind: kindEnd, Cause: causeReply})
	case c.trick == stalling || c.trick == peeking || !d.state().Over:
		return
	case c.trick == flaggingBack && !d.ended():
		// The cheat's own ledger would refuse this, so it is signed by hand.
		e := Event{Duel: d.id, By: d.me, N: d.len(d.me), Kind: kindEnd, Cause: causeFlag}
		e.Prev, e.Saw = d.head(d.me, e.N), d.head(d.me.Other(), d.len(d.me.Other()))
		hash := e.hash()
		e.Signature, _ = d.key.Sign(hash[:])
		_ = d.append(e)
		if c.flagged {
			return
		}
		d.fresh, c.flagged = append(d.fresh, e), true
		return
	case !d.ended():
		_ = d.write(Event{Kind: kindEnd, Cause: causeReply})
	}
	if reveal, ok := c.reveal(d); ok && !d.logs[d.me].revealed && d.match.Players[d.me].Ready {
		_ = d.write(reveal)
	}
}

func (c *cheat) reveal(d *Duel) (Event, bool) {
	e := Event{Kind: kindReveal, Code: d.Secret, Value: d.Salt}
	switch c.trick {
	case changedSecret:
		e.Code = decoy(d)
	case illegalSecret:
		e.Code = e.Code[min(1, len(e.Code)):] + "x"
	case copiedCommitment:
		i := slices.IndexFunc(d.events, func(e Event) bool { return e.Kind == kindReveal })
		if i < 0 {
			return e, false
		}
		e.Code, e.Value = d.events[i].Code, d.events[i].Value
	}
	return e, c.trick != hiddenLie
}
