package duels

import "time"

// How long the report of a duel that has ended waits for it to settle.
const (
	// SettleWait is the wait for a player who has gone.
	SettleWait = 4 * time.Second
	// LinkedWait is the wait for one who is still linked, whose disk or machine may only be slow.
	LinkedWait = 8 * SettleWait
)

// Overdue reports whether a duel that has had a span to settle is to be reported as it stands.
func Overdue(waited time.Duration, linked bool) bool {
	return waited >= LinkedWait || waited >= SettleWait && !linked
}
