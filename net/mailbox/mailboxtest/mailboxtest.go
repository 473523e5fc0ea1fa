// Package mailboxtest stands in for an ntfy server, and can be as unreliable as its terms allow.
package mailboxtest

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strconv"
	"sync"
	"testing"
	"time"
)

// A Server has one topic under any name, and one allowance for each name of the server.
type Server struct {
	mu        sync.Mutex
	fate      func() []time.Duration
	left      map[string]int
	posted    map[string][]string
	requests  int
	status    int // of every answer, if it is not 0
	delivered []message
	changed   chan struct{}
}

type message struct {
	Time    int64  `json:"time"`
	Event   string `json:"event"`
	Message string `json:"message"`
}

// Daily is the allowance that each starts with.
const Daily = 250

// New returns a server that listens nowhere.
func New() *Server {
	return &Server{left: map[string]int{}, posted: map[string][]string{}, changed: make(chan struct{})}
}

// Start returns a server on loopback, and its URL.
func Start(tb testing.TB) (*Server, string) {
	s := New()
	web := httptest.NewServer(s)
	tb.Cleanup(func() {
		s.Fail(http.StatusServiceUnavailable)
		web.Close()
	})
	return s, web.URL
}

func (s *Server) update(change func()) {
	s.mu.Lock()
	defer s.mu.Unlock()
	change()
	close(s.changed)
	s.changed = make(chan struct{})
}

// Fail ends every subscription, forgets every message, and answers with a status from now on. With 0 it works again.
func (s *Server) Fail(status int) { s.update(func() { s.status, s.delivered = status, nil }) }

// SetFate names what says after how long each copy of a message is delivered. With nil, one is, at once.
func (s *Server) SetFate(fate func() []time.Duration) { s.update(func() { s.fate = fate }) }

// Allow sets how many more messages are taken under a name of the server.
func (s *Server) Allow(host string, left int) {
	s.update(func() { s.left[host] = left - Daily })
}

// Posted returns the messages that have been taken under a name of the server.
func (s *Server) Posted(host string) []string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.posted[host]
}

// Requests counts those of every kind.
func (s *Server) Requests() int {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.requests
}

// Deliver hands a message to the subscribers.
func (s *Server) Deliver(text string) {
	s.update(func() { s.delivered = append(s.delivered, message{time.Now().Unix(), "message", text}) })
}

func (s *Server) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	s.mu.Lock()
	s.requests++
	status, left := s.status, Daily+s.left[r.Host]
	s.mu.Unlock()
	switch {
	case status != 0:
		http.Redirect(w, r, "/elsewhere", status)
	case r.URL.Path == "/v1/account":
		_, _ = fmt.Fprintf(w, `{"stats":{"messages_remaining":%d}}`, left)
	case r.Method == http.MethodGet:
		s.subscribe(w, r)
	case left <= 0:
		http.Error(w, `{"code":42908}`, http.StatusTooManyRequests)
	default:
		s.publish(w, r)
	}
}

func (s *Server) publish(w http.ResponseWriter, r *http.Request) {
	body, _ := io.ReadAll(r.Body)
	if len(body) >= 4096 || r.Header.Get("Firebase") != "no" {
		http.Error(w, `{"code":40014}`, http.StatusBadRequest)
		return
	}
	delays := []time.Duration{0}
	s.update(func() {
		s.left[r.Host]--
		s.posted[r.Host] = append(s.posted[r.Host], string(body))
		if s.fate != nil {
			delays = s.fate()
		}
	})
	for _, delay := range delays {
		if delay == 0 {
			s.Deliver(string(body))
		} else {
			time.AfterFunc(delay, func() { s.Deliver(string(body)) })
		}
	}
	_, _ = io.WriteString(w, `{"event":"message"}`)
}

func (s *Server) subscribe(w http.ResponseWriter, r *http.Request) {
	since, notGiven := strconv.ParseInt(r.FormValue("since"), 10, 64)
	s.mu.Lock()
	next := 0
	for next < len(s.delivered) && (notGiven != nil || s.delivered[next].Time < since) {
		next++
	}
	s.mu.Unlock()
	lines := []message{{Time: time.Now().Unix(), Event: "open"}}
	for {
		s.mu.Lock()
		if s.status != 0 || next > len(s.delivered) {
			s.mu.Unlock()
			return
		}
		lines, next = append(lines, s.delivered[next:]...), len(s.delivered)
		changed := s.changed
		s.mu.Unlock()
		for _, line := range lines {
			_ = json.NewEncoder(w).Encode(line) // the subscriber may have gone
		}
		_ = http.NewResponseController(w).Flush()
		select {
		case <-changed:
			lines = nil
		case now := <-time.After(45 * time.Second):
			lines = []message{{Time: now.Unix(), Event: "keepalive"}}
		case <-r.Context().Done():
			return
		}
	}
}
