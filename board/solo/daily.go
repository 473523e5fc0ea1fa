package solo

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"slices"
	"time"

	"bullpen/board"
)

// A Day is a date in Moscow. Day 1 is 1 January 2026; earlier ones have no number.
type Day int

const daySeconds = 24 * 60 * 60

// Moscow has kept UTC+3 since 2014, and the daily keeps it for good.
var (
	moscow   = time.FixedZone("MSK", 3*60*60)
	firstDay = time.Date(2026, time.January, 1, 0, 0, 0, 0, moscow)
)

// DayAt returns the day that a moment falls in.
func DayAt(t time.Time) Day {
	seconds := t.Unix() - firstDay.Unix()
	if seconds < 0 {
		seconds -= daySeconds - 1 // so that the division rounds down
	}
	return Day(seconds/daySeconds) + 1
}

// DayOn returns the day of a calendar date.
func DayOn(year int, month time.Month, day int) Day {
	return DayAt(time.Date(year, month, day, 0, 0, 0, 0, moscow))
}

// Start returns the day's first moment, in Moscow time: its date is the day's.
func (d Day) Start() time.Time { return firstDay.AddDate(0, 0, int(d)-1) }

// Secret returns the day's number. No number comes twice in 5,040 days.
func (d Day) Secret() board.Code {
	codes := board.Classic.Codes()
	cycle, i := (int(d)-1)/len(codes), (int(d)-1)%len(codes)
	type ranked struct {
		hash [sha256.Size]byte
		code board.Code
	}
	order, prefix := make([]ranked, len(codes)), fmt.Appendf(make([]byte, 0, 40), "bullpen daily %d ", cycle)
	for n, code := range codes {
		order[n] = ranked{hash: sha256.Sum256(append(prefix, code...)), code: code}
	}
	slices.SortFunc(order, func(a, b ranked) int { return bytes.Compare(a.hash[:], b.hash[:]) })
	return order[i].code
}

// OpenOn reports whether a daily that was begun on its own day still counts today.
func (d Day) OpenOn(today Day) bool { return today <= d+1 }
