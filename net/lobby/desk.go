package lobby

import "time"

// idleAfter is how long after the last use of the window its player counts as away.
const idleAfter = time.Minute

// A desk is what the room knows of the player at its window. A bot has none.
type desk struct {
	known   bool
	used    time.Duration
	atLobby bool
}

func (d desk) away(now time.Duration) bool { return d.known && now-d.used >= idleAfter }

// attended reports whether the player is using the lobby.
func (d desk) attended(now time.Duration) bool { return d.known && d.atLobby && !d.away(now) }

// Touch says that the player has just used the window, and reports whether they had been away.
func (r *Room) Touch(now time.Duration) (back bool) {
	back = !r.desk.known || r.desk.away(r.now)
	r.desk.known, r.desk.used = true, now
	if back {
		r.requests.showMissed(now)
	}
	return back
}

// Face says whether the window shows the lobby.
func (r *Room) Face(lobby bool) { r.desk.atLobby = lobby }
