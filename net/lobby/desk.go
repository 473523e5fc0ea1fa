package lobby

import "time"

const (
	// idleAfter is how long after the last use of the window its player counts as away.
	idleAfter = time.Minute
	// lingerFor is how long two players who stay at their table still count as playing.
	lingerFor = 15 * time.Second
)

// A desk is what the room knows of the player at its window. A bot has none.
type desk struct {
	known   bool
	used    time.Duration
	atLobby bool
}

// Touch says that the player has just used the window, and reports whether they had been away.
func (r *Room) Touch(now time.Duration) (back bool) {
	back = !r.desk.known || r.away()
	r.desk.known, r.desk.used = true, now
	for i := range r.requests {
		if q := &r.requests[i]; back && q.missed {
			q.until = now + missedFor
		}
	}
	return back
}

// Face says whether the window shows the lobby.
func (r *Room) Face(lobby bool) { r.desk.atLobby = lobby }

func (r *Room) away() bool { return r.desk.known && r.now-r.desk.used >= idleAfter }

func (r *Room) atDesk() bool { return r.desk.known && r.desk.atLobby && !r.away() }

func (r *Room) activity() Activity {
	if r.features == (Features{}) {
		return Activity{}
	}
	t := r.table
	if t == nil || t.over && (t.theirs == Left || r.now-t.ended >= lingerFor) {
		return Activity{Away: r.away() || !r.features.Has(Challenges)}
	}
	a := Activity{Playing: true}
	if t.public && !r.traits.Private {
		a.Pairing = Pairing{t.opponent, t.pact.Terms}
	}
	return a
}

// Advance tells the room the time, on any clock that never goes back, and lets what is
// due lapse. In a room that is never told, nothing does.
func (r *Room) Advance(now time.Duration) {
	r.now = now
	r.lapseBid()
	r.lapseRequests()
	if r.away() {
		r.Wish(Withdraws) // or the clocks could start with nobody there
	}
}

// Deadline returns the next time at which Advance may change something, or 0.
func (r *Room) Deadline() (next time.Duration) {
	due := func(at time.Duration) {
		if at > r.now && (next == 0 || at < next) {
			next = at
		}
	}
	if r.bid != nil {
		due(r.bid.lapses())
	}
	for _, q := range r.requests {
		due(q.until)
	}
	if r.desk.known {
		due(r.desk.used + idleAfter)
	}
	if r.table != nil && r.table.over {
		due(r.table.ended + lingerFor)
	}
	return next
}
