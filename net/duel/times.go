package duel

import (
	"time"

	"bullpen/board/match"
)

const (
	beatEvery = time.Second
	// quietAfter is the silence that counts as an outage.
	quietAfter = 3 * time.Second
	// asleepAfter is the gap between steps that shows I was not running.
	asleepAfter = 2 * beatEvery
	// redialTime is how long past the grace the two may take to reconnect.
	redialTime = 5 * time.Second
	// The opponent may seem to overrun its clock by this much, for lag.
	lagAllowance, lagPerMove = 5 * time.Second, time.Second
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
	Beat  time.Duration    `json:"beat"`  // when I last sent a heartbeat
	Ended time.Duration    `json:"ended"` // when my clocks last ran

	Heard   time.Duration `json:"heard"`   // when the opponent last held the same logs as I
	Absence time.Duration `json:"absence"` // for how much of the time since then I was missing
	Waited  time.Duration `json:"waited"`  // the opponent's thinking time, by its heartbeats
	Watched int           `json:"watched"` // how many events there were at Heard
}

// advance moves my time on to now, stopping at a deadline that falls before it.
func (d *Duel) advance(now Instant) {
	t := &d.Times
	span := now.Sub(t.At)
	until, missing := t.Now+span, d.offline || span > asleepAfter
	t.At = now
	if !d.ended() {
		at, _ := d.deadline()
		stop := max(t.Now, min(until, at))
		if missing {
			t.Absence += stop - t.Now
		}
		t.Now, t.Ended = stop, stop
		if stop >= at {
			d.react()
		}
	}
	t.Now = until
}

// deadline returns when and why I end the duel if nothing more happens.
func (d *Duel) deadline() (time.Duration, Cause) {
	grace := d.Times.Heard + d.pact.Terms.Grace.Duration() + redialTime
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
	t, them := &d.Times, d.me.Other()
	if t.Watched == len(d.events) && (!d.drawn() || d.running(them)) && d.logs[them].end == "" {
		// A heartbeat after an outage may be an old one, so it vouches for its own second only.
		if gap := t.Now - t.Heard; gap < quietAfter {
			t.Waited += gap
		} else {
			t.Waited += beatEvery
		}
	}
	t.Heard, t.Absence, t.Watched = t.Now, 0, len(d.events)
}

// stalled reports whether the opponent has been there, and not moved, for
// longer than its clock can have lasted.
func (d *Duel) stalled() bool {
	limit := lagAllowance
	if terms := d.pact.Terms; d.drawn() {
		moves := time.Duration(d.match.Players[d.me.Other()].Guesses())
		limit += terms.Clock.Duration() + moves*(terms.Increment.Duration()+lagPerMove)
	}
	return d.Times.Waited > limit
}

// wasAbsent reports whether I was missing for more than half of the present outage.
func (d *Duel) wasAbsent() bool {
	silence := d.Times.Now - d.Times.Heard
	return silence >= quietAfter && 2*d.Times.Absence > silence
}

func (d *Duel) wake() time.Duration {
	if d.ended() && d.standing().Settled {
		return 0
	}
	next := d.Times.Beat + beatEvery
	if at, _ := d.deadline(); !d.ended() {
		next = min(next, at)
	}
	return max(next-d.Times.Now, time.Millisecond)
}
