// Package web is a race's page for browsers, and the only HTTP that the program speaks.
// docs/protocol.md lists its requests and limits.
package web

import (
	"context"
	"io"
	"log"
	"net"
	"net/http"
	"net/netip"
	"strconv"
	"sync"
	"time"

	"bullpen/net/lobby"
	"bullpen/net/race"
)

// defaultPort is where a race on a network listens if it is free. The next few are tried after it, and then any.
const defaultPort, sparePorts = 24280, 4

// closeWithin is how long a page may take to read its last state.
const closeWithin = 500 * time.Millisecond

// Race is all that a browser can do with one. Its methods are called from any goroutine.
type Race interface {
	Notice() race.Notice
	// Sight returns a seat's, and a channel that is closed when there is a newer one.
	Sight(race.Key) (sight race.Sight, stale <-chan struct{}, refusal error)
	// Attend says that a seat has a page open, until leave is called.
	Attend(race.Key) (leave func())
	// Dismiss says that a seat's page has shown the end, and needs the port no longer.
	Dismiss(race.Key)
	// Join and Guess return once what they have done is saved.
	Join(key race.Key, name, alias lobby.Name) error
	Guess(race.Key, race.Guess) error
}

// A Site is the open web port of one race.
type Site struct {
	listener net.Listener
	server   http.Server
	crowd    *crowd
	code     string
	race     Race

	closing chan struct{}
	close   sync.Once
	serving sync.WaitGroup
}

// Listen opens the port, on one address or else on all. If at has no port it takes the first
// that is free, starting from the one that the race had before, if any.
func Listen(at netip.AddrPort, before uint16) (site *Site, err error) {
	host := ""
	if at.Addr().IsValid() {
		host = at.Addr().String()
	}
	site = &Site{crowd: newCrowd(), closing: make(chan struct{})}
	for _, port := range portsToTry(at, before) {
		address := net.JoinHostPort(host, strconv.Itoa(int(port)))
		site.listener, err = new(net.ListenConfig).Listen(context.Background(), "tcp", address)
		if err == nil {
			return site, nil
		}
	}
	return nil, err
}

func portsToTry(at netip.AddrPort, before uint16) (ports []uint16) {
	if at.Port() != 0 {
		return []uint16{at.Port()}
	}
	if before != 0 {
		ports = append(ports, before)
	}
	if !at.Addr().IsLoopback() {
		for spare := range uint16(sparePorts + 1) {
			ports = append(ports, defaultPort+spare)
		}
	}
	return append(ports, 0)
}

// Port returns the one that is open.
func (s *Site) Port() uint16 { return addrOf(s.listener.Addr()).Port() }

func addrOf(a net.Addr) netip.AddrPort {
	at := a.(*net.TCPAddr).AddrPort()
	return netip.AddrPortFrom(at.Addr().Unmap().WithZone(""), at.Port())
}

type connKey struct{}

// Serve answers for a race, in the background, until Close.
func (s *Site) Serve(code string, r Race) {
	s.code, s.race = code, r
	s.server = http.Server{
		Handler:           s.guard(s.routes()),
		ConnState:         s.crowd.track,
		MaxHeaderBytes:    maxHeader,
		ReadHeaderTimeout: s.crowd.limits.slow,
		ReadTimeout:       s.crowd.limits.slow,
		WriteTimeout:      s.crowd.limits.toRead(),
		ConnContext: func(ctx context.Context, c net.Conn) context.Context {
			return context.WithValue(ctx, connKey{}, c)
		},
		ErrorLog: log.New(io.Discard, "", 0), // a stranger must not be able to fill the log
	}
	// A kept connection holds as much memory as a stream does, and a phone's has often died by its next guess.
	s.server.SetKeepAlivesEnabled(false)
	s.serving.Go(func() { _ = s.server.Serve(s.listener) }) // it ends with Close
}

// Close sends each page what it has yet to see, and closes the port.
func (s *Site) Close() {
	s.close.Do(func() {
		close(s.closing)
		ctx, cancel := context.WithTimeout(context.Background(), closeWithin)
		defer cancel()
		_ = s.server.Shutdown(ctx) // it fails if a page is too slow
		_ = s.server.Close()       // which cuts that page off
		_ = s.listener.Close()     // in case it never served
		s.serving.Wait()
	})
}
