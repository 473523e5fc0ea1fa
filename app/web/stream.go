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

// beatEvery is how often a page is sent its state if nothing has changed, so that each end can tell a dead stream.
const beatEvery = 5 * time.Second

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
func (s *Site) stream(conn net.Conn, head string, t *text.Catalog, key race.Key) {
	beat := time.NewTicker(beatEvery)
	defer beat.Stop()
	for last := false; ; head = "" {
		now, stale := s.seat(t, key)
		_ = conn.SetWriteDeadline(time.Now().Add(2 * s.crowd.limits.slow)) // on a closed connection the write fails too
		if _, err := fmt.Fprintf(conn, "%sdata: %s\n\n", head, now.encoded()); err != nil || last || now.Stage == stageEnded {
			return
		}
		select {
		case <-stale:
		case <-beat.C:
		case <-s.closing:
			last = true
		}
	}
}
