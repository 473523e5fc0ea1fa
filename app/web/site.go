// Package web is the page for browsers, and the only HTTP that the program speaks. It knows no game.
// docs/protocol.md lists its requests and limits.
package web

import (
	"context"
	"errors"
	"io"
	"log"
	"maps"
	"net"
	"net/http"
	"net/netip"
	"strconv"
	"sync"
	"time"
)

// defaultPort is where a site on a network listens if it is free. The next few are tried after it, and then any.
const defaultPort, sparePorts = 24280, 4

// closeWithin is how long a page may take to read its last answer.
const closeWithin = 500 * time.Millisecond

// The causes for which a site ends.
var (
	errStopped = errors.New("the program stops, and may come back")
	errShut    = errors.New("the host has closed the port")
)

// A Site is one opening of the web port.
type Site struct {
	listener net.Listener
	server   http.Server
	crowd    *crowd
	code     Code
	pass     Pass

	life    context.Context //nolint:containedctx // it ends with Close or Shut
	end     context.CancelCauseFunc
	running sync.WaitGroup

	mu      sync.Mutex
	games   map[Kind]Game // it is replaced, and never changed
	changed chan struct{} // is closed when games is replaced
	polls   map[Browser]chan struct{}
}

// Listen opens the port, on one address or else on all. If at has no port it takes the first
// that is free, starting from the one that it had before, if any.
func Listen(at netip.AddrPort, before uint16) (site *Site, err error) {
	host := ""
	if at.Addr().IsValid() {
		host = at.Addr().String()
	}
	site = &Site{
		crowd:   newCrowd(),
		games:   map[Kind]Game{},
		changed: make(chan struct{}),
		polls:   map[Browser]chan struct{}{},
	}
	for _, port := range portsToTry(at, before) {
		address := net.JoinHostPort(host, strconv.Itoa(int(port)))
		site.listener, err = new(net.ListenConfig).Listen(context.Background(), "tcp", address)
		if err == nil {
			site.life, site.end = context.WithCancelCause(context.Background())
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

// Put serves a game, in place of any of its kind.
func (s *Site) Put(kind Kind, game Game) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.games = maps.Clone(s.games)
	s.games[kind] = game
	close(s.changed)
	s.changed = make(chan struct{})
}

// Serves reports whether the site has a game of a kind.
func (s *Site) Serves(kind Kind) bool {
	games, _ := s.served()
	return games[kind] != nil
}

// served returns the games, and a channel that is closed when they are others.
func (s *Site) served() (map[Kind]Game, <-chan struct{}) {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.games, s.changed
}

// anyGame reports whether one of the games says yes of a browser.
func (s *Site) anyGame(says func(Game, Browser) bool, b Browser) bool {
	games, _ := s.served()
	for _, game := range games {
		if says(game, b) {
			return true
		}
	}
	return false
}

type connKey struct{}

// Serve answers in the background, until Close or Shut. Put a game first.
func (s *Site) Serve(code Code, pass Pass) {
	s.code, s.pass = code, pass
	limits := s.crowd.limits
	s.server = http.Server{
		Handler:           s.guard(s.routes()),
		ConnState:         s.crowd.track,
		MaxHeaderBytes:    maxHeader,
		ReadHeaderTimeout: limits.slow,
		ReadTimeout:       limits.slow,
		WriteTimeout:      2 * limits.slow,
		IdleTimeout:       limits.idle,
		ConnContext: func(ctx context.Context, c net.Conn) context.Context {
			return context.WithValue(ctx, connKey{}, c)
		},
		ErrorLog: log.New(io.Discard, "", 0), // a stranger must not be able to fill the log
	}
	s.running.Go(func() { _ = s.server.Serve(s.listener) }) // it ends with the site
}

// Close closes the port, and lets the pages go on trying. It returns once no browser is attended.
func (s *Site) Close() { s.close(errStopped) }

// Shut closes the port as Close does, but tells the pages that are waiting that it is gone for good.
func (s *Site) Shut() { s.close(errShut) }

func (s *Site) close(cause error) {
	s.mu.Lock()
	s.end(cause)
	s.mu.Unlock()
	ctx, cancel := context.WithTimeout(context.Background(), closeWithin)
	defer cancel()
	_ = s.server.Shutdown(ctx) // it fails if a page is too slow
	_ = s.server.Close()       // which cuts that page off
	_ = s.listener.Close()     // in case it never served
	s.running.Wait()
}
