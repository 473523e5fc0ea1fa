package duel

import (
	"errors"
	"fmt"
	"slices"

	"bullpen/board/match"
)

// eventsPerMessage keeps a message well inside a frame.
const eventsPerMessage = 10

// A Head says how much of one log the sender holds.
type Head struct {
	Len  int  `json:"len"`
	Hash Hash `json:"hash"` // of the last event, or the duel's ID
}

// A Message is all that the two players send each other. One without events is
// a heartbeat.
type Message struct {
	Duel   Hash    `json:"id"`
	Heads  [2]Head `json:"heads"` // the host's log, then the guest's
	Events []Event `json:"events,omitempty"`
	Age    Millis  `json:"age_ms,omitempty"` // of the sender's last commit or guess
}

var errMessage = errors.New("malformed message")

func (m Message) play(d *Duel) error {
	if m.Duel != d.id || m.Heads[match.Host].Len < 0 || m.Heads[match.Guest].Len < 0 {
		return errMessage
	}
	d.disowned = false
	var err error
	for _, e := range m.Events {
		if err = d.take(e); err != nil {
			err = fmt.Errorf("%s event %d: %w", e.By, e.N, err)
			break
		}
	}
	// A move that waited for me did so on my clock, as far as I was the one missing.
	d.startClocks(min(max(0, m.Age.duration()), d.Times.Absence))

	mine := m.Heads[d.me]
	d.forked = mine.Len <= d.len(d.me) && mine.Hash != d.head(d.me, mine.Len)
	d.level = m.Heads == d.heads()
	if len(m.Events) == 0 {
		d.mend(m.Heads)
	}
	return err
}

// take adds an event from the opponent, who may be handing back one of mine.
func (d *Duel) take(e Event) error {
	placeIsFilled := valid(e.By) && e.N >= 0 && e.N < d.len(e.By)
	if placeIsFilled && e.hash() == d.head(e.By, e.N+1) {
		return nil
	}
	if err := d.authentic(e); err != nil {
		return err
	}
	if d.tooLate(e) {
		return nil
	}
	l := d.ledger
	if e.By == d.me && e.N < d.len(d.me) {
		// I signed this and lost it with a restored backup: it replaces what I wrote since.
		l = d.without(d.me, e.N)
	}
	if err := l.append(e); errors.Is(err, errUnlinked) {
		return nil // out of order, or off a restored backup: the heartbeats will mend it
	} else if err != nil {
		return err
	}
	if l != d.ledger {
		d.ledger, d.out.Kept, d.fresh = l, 0, nil
		d.Times.Turn = [2]int{}
	}
	d.out.Save, d.Times.Took = true, d.Times.Now
	return nil
}

// tooLate reports whether e is a winning guess that was surely made after my end.
// The rules allow it, since one made in an outage may arrive at any time, so it is
// kept out of the ledger. A wrong guess harms nobody, and lets the logs meet.
func (d *Duel) tooLate(e Event) bool {
	if e.Kind != kindGuess || e.By == d.me || e.Code != d.Secret || !d.ended() {
		return false
	}
	return d.logs[d.me].end == causeStall || e.Saw == d.head(d.me, d.len(d.me))
}

func (d *Duel) heads() (heads [2]Head) {
	for _, s := range match.Sides {
		heads[s] = Head{Len: d.len(s), Hash: d.head(s, d.len(s))}
	}
	return heads
}

// mend answers a heartbeat with the events that its sender lacks, and with a
// heartbeat of my own if I lack some.
func (d *Duel) mend(theirs [2]Head) {
	var from [2]int
	behind := d.forked
	for _, s := range match.Sides {
		n := theirs[s].Len
		behind = behind || n > d.len(s)
		if n > d.len(s) || s == d.me || theirs[s].Hash == d.head(s, n) {
			from[s] = n
		}
	}
	var missed []Event
	for _, e := range d.events[:len(d.events)-len(d.fresh)] {
		if e.N >= from[e.By] && (e.By != d.me || !d.forked) {
			missed = append(missed, e)
		}
	}
	d.send(missed)
	if behind {
		d.beat()
	}
}

// takeLeave answers the message that has settled the duel with the events that its sender lacks, as a heartbeat
// is answered. One who is settled may hang up before the next of those comes.
func (d *Duel) takeLeave(last Message) {
	if len(last.Events) > 0 {
		d.mend(last.Heads)
	}
}

// push sends what I have just written, and the heartbeat if it is due.
func (d *Duel) push() {
	d.send(d.fresh)
	if d.Times.Now-d.Times.Beat >= beatEvery && d.wake() != 0 {
		// Saving each second is how a restart knows when its absence began.
		d.out.Save = d.out.Save || !d.ended()
		d.Times.Beat = d.Times.Now
		if d.beatDue() {
			d.beat()
		}
	}
}

func (d *Duel) send(events []Event) {
	for batch := range slices.Chunk(events, eventsPerMessage) {
		age := millis(d.Times.Now - d.Times.Moved)
		d.say(Message{Duel: d.id, Heads: d.heads(), Events: batch, Age: age})
	}
}

func (d *Duel) beat() {
	heads := d.heads()
	if d.forked {
		heads[d.me] = Head{Len: 0, Hash: d.id} // asks for the whole of my log, as the opponent holds it
	}
	d.say(Message{Duel: d.id, Heads: heads})
}

func (d *Duel) say(m Message) { d.out.Send, d.Times.Spoke = append(d.out.Send, m), d.Times.Now }
