package web

import (
	"fmt"
	"net"
	"net/http"
	"strings"
	"time"

	"bullpen/app/text"
	"bullpen/net/race"
)

// serveEvents takes the connection from the server, whose buffers and two goroutines for each would be most of a full room's memory.
func (s *Site) serveEvents(v *visit) {
	if !v.seated {
		v.refuse(http.StatusForbidden, v.t.Refusal(race.ErrNoSeat))
		return
	}
	var headers strings.Builder
	_ = v.ResponseWriter.Header().Write(&headers) // a Builder takes anything
	head, t, key := "HTTP/1.1 200 OK\r\nContent-Type: text/event-stream\r\nConnection: close\r\n"+headers.String()+"\r\n", v.t, v.key()
	s.serving.Add(1) // while Close still waits for this request
	defer s.serving.Done()
	conn, _, err := http.NewResponseController(v.ResponseWriter).Hijack()
	if err != nil {
		return // it is closed already
	}
	s.serving.Go(func() {
		defer s.race.Attend(key)()
		s.stream(conn, head, t, key)
		_ = conn.Close() // it may be closed already
		s.crowd.track(conn, http.StateClosed)
	})
}

// stream sends the whole state at each change, so a page that has missed some needs nothing else.
// It lasts a short while, and the page opens the next before that: writing tells nothing of a phone that has vanished.
func (s *Site) stream(conn net.Conn, head string, t *text.Catalog, key race.Key) {
	expiry := time.NewTimer(s.crowd.limits.stream)
	defer expiry.Stop()
	for last := false; ; head = "" {
		now, stale := s.seat(t, key)
		_ = conn.SetWriteDeadline(time.Now().Add(2 * s.crowd.limits.slow)) // on a closed connection the write fails too
		if _, err := fmt.Fprintf(conn, "%sdata: %s\n\n", head, now.encoded()); err != nil || last || now.Stage == stageEnded {
			return
		}
		select {
		case <-stale:
		case <-expiry.C:
			return
		case <-s.closing:
			last = true
		}
	}
}
