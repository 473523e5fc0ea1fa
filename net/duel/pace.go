package duel

import "time"

// A Pace is how long a side may keep quiet on a link that is too costly for a heartbeat each second.
// Such a link may also be late by seconds. The zero Pace is that of any other link.
type Pace time.Duration

// quietAfter is the silence that counts as an outage. On a slow link it allows for one heartbeat that is lost, or
// that has crossed with a move.
func (p Pace) quietAfter() time.Duration { return 3*time.Second + 2*time.Duration(p) }

// overtime is how long past the grace a silence may last. Beside the time to redial, that covers the quiet before
// an outage, and the wait for a heartbeat after it.
func (p Pace) overtime() time.Duration { return 5*time.Second + 3*time.Duration(p) }

// lag is how far the opponent may seem to overrun its clock with a number of guesses.
func (p Pace) lag(guesses int) time.Duration {
	return 5*time.Second + 2*time.Duration(p) + time.Duration(guesses)*(time.Second+time.Duration(p))
}

// Paces are those of a duel's links. A quicker link must not shorten a wait that a slower one has begun.
type Paces struct {
	Link    Pace `json:"link"`    // the newest
	Silence Pace `json:"silence"` // the slowest since the opponent was last heard
	Duel    Pace `json:"duel"`    // the slowest of all
}

func (p *Paces) take(link Pace) {
	*p = Paces{Link: link, Silence: max(p.Silence, link), Duel: max(p.Duel, link)}
}

// beatDue reports whether this second calls for a heartbeat. On a slow link any message stands for one, and after
// the end they grow rare while nothing comes, since the opponent may never settle.
func (d *Duel) beatDue() bool {
	t := &d.Times
	return t.Pace.Link == 0 || t.Now-t.Spoke >= max(time.Duration(t.Pace.Link), t.Spoke-max(t.Ended, t.Took))
}
