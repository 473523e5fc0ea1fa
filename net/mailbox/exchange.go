package mailbox

import "time"

// An exchange makes an ordered stream each way out of letters that may be late, repeated, out of order or lost.
// Each letter repeats what is still unacknowledged, so in a duel the next heartbeat mends a loss at no cost.
// It is handed the time, and has no lock.
type exchange struct {
	mine, theirs nonce

	unacked  []byte
	acked    uint32    // how many of my bytes come before those
	sent     int       // how many of them the server has taken
	waiting  time.Time // since when the first of them has gone unacknowledged
	repeated time.Time // when they were last begun again for that
	spoke    time.Time // when the server last took a letter
	urgent   bool      // a letter is due even with nothing new in it
	ending   bool      // nothing more will be written
	ended    bool      // and the server has taken all of it

	read uint32    // how many of the friend's bytes I have
	owed time.Time // since when I owe an acknowledgement; zero if I owe none
}

func (e *exchange) write(now time.Time, bytes []byte) {
	if len(e.unacked) == 0 {
		e.waiting = now
	}
	e.unacked = append(e.unacked, bytes...)
}

// repeat has all that is unacknowledged sent again at once.
func (e *exchange) repeat() { e.sent = 0 }

// due returns when the next letter is, or the zero time if none is.
func (e *exchange) due(now time.Time) (at time.Time) {
	switch {
	case e.ended:
		return at
	case e.sent < len(e.unacked), e.urgent, e.ending:
		return now
	case len(e.unacked) > 0:
		at = e.spoke.Add(resendAfter)
	}
	if ack := e.owed.Add(ackAfter); !e.owed.IsZero() && (at.IsZero() || ack.Before(at)) {
		return ack
	}
	return at
}

// lost reports whether the friend has stopped reading.
func (e *exchange) lost(now time.Time) bool {
	return len(e.unacked) > maxUnread || len(e.unacked) > 0 && now.Sub(e.waiting) >= lostAfter
}

// next returns the letter to send: the next new bytes, and as many before them as fit.
func (e *exchange) next(now time.Time) letter {
	// What is unacknowledged may not all fit one letter, so now and then it begins again.
	if now.Sub(e.waiting) >= resendAfter && now.Sub(e.repeated) >= resendAfter {
		e.sent, e.repeated = 0, now
	}
	end := min(len(e.unacked), e.sent+maxBytes)
	start := max(0, end-maxBytes)
	l := letter{head: head{Kind: kindBytes, From: e.mine, To: e.theirs, Offset: e.acked + uint32(start), Ack: e.read}}
	l.bytes = e.unacked[start:end]
	if e.ending && end == len(e.unacked) {
		l.Kind = kindLast
	}
	return l
}

// posted notes that the server has taken a letter.
func (e *exchange) posted(now time.Time, l letter) {
	e.sent = max(e.sent, int(l.Offset)+len(l.bytes)-int(e.acked))
	e.spoke, e.urgent, e.ended = now, false, l.Kind == kindLast
	if l.Ack == e.read {
		e.owed = time.Time{}
	}
}

// take returns the bytes of a letter that come next, and whether they are the last.
func (e *exchange) take(now time.Time, l letter) (bytes []byte, last bool) {
	if news := int(l.Ack) - int(e.acked); news > 0 && news <= len(e.unacked) {
		e.unacked, e.acked, e.sent, e.waiting = e.unacked[news:], l.Ack, max(0, e.sent-news), now
	}
	if len(l.bytes) > 0 && e.owed.IsZero() {
		e.owed = now
	}
	known := int(e.read) - int(l.Offset)
	if known < 0 || known > len(l.bytes) {
		return nil, false
	}
	bytes = l.bytes[known:]
	e.read += uint32(len(bytes))
	return bytes, l.Kind == kindLast
}
