package duel

import (
	"time"

	"bullpen/board/match"
)

const (
	// beatEvery is how often a duel is stepped and saved, and on most links how often it sends a heartbeat.
	beatEvery = time.Second
	// asleepAfter is the gap between steps that shows I was not running.
	asleepAfter = 2 * beatEvery
)

// An Instant is a reading of the machine's clocks.
type Instant struct {
	Boot string        `json:"boot"` // differs after every reboot
	Up   time.Duration `json:"up"`   // since that boot, sleep included
	Wall time.Time     `json:"wall"` // trusted only across a reboot
}

// Sub returns the time since an earlier instant. It is never negative.
func (i Instant) Sub(earlier Instant) time.Duration {
	if i.Boot == earlier.Boot {
		return max(0, i.Up-earlier.Up)
	}
	const forever = 365 * 24 * time.Hour
	return min(max(i.Up, i.Wall.Sub(earlier.Wall)), forever)
}

// Times is what a player has measured. Its moments count from the duel's start.
type Times struct {
	At  Instant       `json:"at"`  // of the last step
	Now time.Duration `json:"now"` // the same moment

	Turn  [2]int           `json:"turn"`  // the move for which each clock last started; 1 is picking
	Since [2]time.Duration `json:"since"` // when it did
	Moved time.Duration    `json:"moved"` // when I last committed or guessed
	Beat  time.Duration    `json:"beat"`  // when I last saw to a heartbeat
	Spoke time.Duration    `json:"spoke"` // when I last sent any message
	Took  time.Duration    `json:"took"`  // when I last took an event
	Ended time.Duration    `json:"ended"` // when my clocks last ran

	Heard   time.Duration `json:"heard"`           // when the opponent last held the same logs as I
	Absence time.Duration `json:"absence"`         // for how much of the time since then I was missing
	Spared  time.Duration `json:"spared,omitzero"` // how much of that I have come back from, on a slow link
	Waited  time.Duration `json:"waited"`          // the opponent's thinking time, by its heartbeats
	Watched int           `json:"watched"`         // how many events we both held at Heard

	Pace Paces `json:"pace,omitzero"`
}

// advance moves my time on to now. A long gap is a sleep, but for a first part in which I am known to have been awake.
func (d *Duel) advance(now Instant, awake time.Duration) {
	span := now.Sub(d.Times.At)
	d.Times.At = now
	if awake = min(awake, span); awake > 0 {
		d.pass(awake, false)
	}
	d.pass(span-awake, span-awake > asleepAfter)
}

// pass lets a span go by, stopping at a deadline that falls within it.
func (d *Duel) pass(span time.Duration, asleep bool) {
	t := &d.Times
	until := t.Now + span
	d.asleep = asleep
	if !d.ended() {
		at, _ := d.deadline()
		stop := max(t.Now, min(until, at))
		if d.missing() {
			t.Absence += stop - t.Now
		} else if t.Pace.Silence > 0 && stop > t.Now {
			t.Spared = t.Absence // the opponent may not be heard before my next one
		}
		t.Now, t.Ended = stop, stop
		if stop >= at {
			d.react()
		}
	}
	t.Now, d.asleep = until, false
}

func (d *Duel) missing() bool { return d.offline || d.asleep }

// away returns the absence that counts toward my forfeit.
func (d *Duel) away() time.Duration { return d.Times.Absence - d.Times.Spared }

// deadline returns when and why I end the duel if nothing more happens.
func (d *Duel) deadline() (time.Duration, Cause) {
	longest := d.pact.Terms.Grace.Duration() + d.Times.Pace.Silence.overtime()
	grace := d.Times.Heard + longest
	// Wi-Fi fades before the system calls it down. If most of the outage is mine, I
	// wait to see whether I stay away past the grace.
	left := d.Times.Now - d.away()
	if d.missing() && left < d.Times.Heard+longest/2 {
		grace = max(grace, left+d.forfeitAfter())
	}
	// A slow link lengthens the wait for the opponent, and not my own grace.
	if d.missing() {
		grace = min(grace, left+d.pact.Terms.Grace.Duration()+Pace(0).overtime())
	}
	if flag := d.Times.Since[d.me] + d.match.Players[d.me].Left; d.running(d.me) && flag <= grace {
		return flag, causeFlag
	}
	return grace, causeGrace
}

func (d *Duel) running(s match.Side) bool { return d.drawn() && d.match.Running(s) }

// startClocks notes the start of each turn that has just begun. Mine began
// late ago.
func (d *Duel) startClocks(late time.Duration) {
	for _, s := range match.Sides {
		p, turn := d.match.Players[s], 1
		if p.Ready {
			turn = 2 + p.Guesses()
		}
		if !d.running(s) || d.Times.Turn[s] == turn {
			continue
		}
		d.Times.Turn[s], d.Times.Since[s] = turn, d.Times.Now
		if s == d.me && p.Ready {
			// My turn cannot begin before my own last move.
			d.Times.Since[s] = max(d.Times.Now-late, d.Times.Moved)
		}
	}
}

// hear notes that the opponent is there and holds the same logs as I do.
func (d *Duel) hear() {
	t := &d.Times
	quietAfter := t.Pace.Silence.quietAfter()
	switch gap := t.Now - t.Heard; {
	case !d.stillThinking():
		d.doubt = doubt{}
	case gap < quietAfter:
		t.Waited += gap
	default:
		d.doubt = doubt{gap: gap, due: t.Now + quietAfter}
	}
	// A guess that waited for my link did not start the opponent's clock meanwhile.
	them := d.me.Other()
	startedByUnheardGuess := t.Since[them] > t.Heard && t.Since[them] == t.Moved
	if d.running(them) && !d.match.Picking() && startedByUnheardGuess {
		late := t.Now - t.Moved
		// A mailbox may hold it up with nobody absent, and its answer shows when it came. A commit has no answer.
		if t.Pace.Silence == 0 || d.match.Players[d.me].Guesses() == 0 {
			late = min(late, t.Absence)
		}
		t.Since[them] += late
	}
	// A crash must not join an absence that is over to the next one.
	d.out.Save = d.out.Save || t.Absence > 0 && !d.ended()
	// What I have just written has not reached the opponent, and may start its clock late.
	t.Heard, t.Absence, t.Spared, t.Watched = t.Now, 0, 0, len(d.events)-len(d.fresh)
	t.Pace.Silence = t.Pace.Link
}

// A doubt is an outage that ended with a heartbeat. That may be an old one, with
// a move made in good time right behind it, so the outage is charged only if none follows.
type doubt struct{ gap, due time.Duration }

func (d *Duel) resolveDoubt() {
	if d.Times.Now < d.doubt.due {
		return
	}
	if d.stillThinking() {
		d.Times.Waited += d.doubt.gap
	}
	d.doubt = doubt{}
}

// stillThinking reports whether the opponent has owed the same move since it was last heard.
func (d *Duel) stillThinking() bool {
	them := d.me.Other()
	owesNoMove := d.drawn() && !d.running(them) || d.logs[them].end != ""
	if owesNoMove || d.Times.Watched > len(d.events) {
		return false
	}
	for _, e := range d.events[d.Times.Watched:] {
		// Neither an answer, nor my commit while the opponent picks, restarts its clock.
		if e.Kind != kindAnswer && (e.Kind != kindCommit || !d.match.Picking()) {
			return false
		}
	}
	return true
}

// stalled reports whether the opponent has been there, and not moved, for
// longer than its clock can have lasted.
func (d *Duel) stalled() bool {
	guesses := d.match.Players[d.me.Other()].Guesses()
	limit := d.Times.Pace.Duel.lag(guesses)
	if terms := d.pact.Terms; d.drawn() {
		limit += terms.Clock.Duration() + time.Duration(guesses)*terms.Increment.Duration()
	}
	return d.Times.Waited > limit
}

// forfeitAfter is the absence that costs me the duel. It is known only to the
// second, from the last save or the last look at my link, so a second is added.
func (d *Duel) forfeitAfter() time.Duration { return d.pact.Terms.Grace.Duration() + beatEvery }

// wasAbsent goes by my own measure alone. Were it a share of the silence, the
// opponent could earn my forfeit by ending early, or by keeping quiet.
func (d *Duel) wasAbsent() bool { return d.away() >= d.forfeitAfter() }

func (d *Duel) wake() time.Duration {
	if d.ended() && d.disowned || d.settled() {
		return 0
	}
	next := d.Times.Beat + beatEvery
	if at, _ := d.deadline(); !d.ended() {
		next = min(next, at)
	}
	return max(next-d.Times.Now, time.Millisecond)
}
