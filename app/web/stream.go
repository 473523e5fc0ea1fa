package web

import (
	"fmt"
	"net/http"
	"time"

	"bullpen/net/race"
)

// serveEvents sends the whole state at each change, so a page that has missed some needs nothing else. A stream
// lasts a short while, and the page opens the next before that: writing tells nothing of a phone that has vanished.
func (s *Site) serveEvents(v *visit) {
	if !v.seated {
		v.refuse(http.StatusForbidden, v.t.Refusal(race.ErrNoSeat))
		return
	}
	s.serving.Add(1) // Close waits until no seat is attended
	defer s.serving.Done()
	leave := s.race.Attend(v.key())
	defer leave()
	v.w.Header().Set("Content-Type", "text/event-stream")
	expiry := time.After(s.crowd.limits.stream)
	for last := false; ; {
		now, stale := s.stateOf(v)
		if s.sendEvent(v.w, now) != nil || last || now.Stage == stageEnded {
			return
		}
		select {
		case <-stale:
		case <-s.closing:
			last = true
		case <-expiry:
			return
		case <-v.r.Context().Done():
			s.awaitRenewal()
			return
		}
	}
}

func (s *Site) sendEvent(w http.ResponseWriter, now state) error {
	response := http.NewResponseController(w)
	if err := response.SetWriteDeadline(time.Now().Add(s.crowd.limits.toRead())); err != nil {
		return err
	}
	if _, err := fmt.Fprintf(w, "data: %s\n\n", now.encoded()); err != nil {
		return err
	}
	return response.Flush()
}

// awaitRenewal gives a page that has closed its stream the time to open the next. Its seat stays attended meanwhile.
func (s *Site) awaitRenewal() {
	select {
	case <-time.After(s.crowd.limits.slow):
	case <-s.closing:
	}
}
