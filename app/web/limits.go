package web

import (
	"net"
	"net/http"
	"net/netip"
	"slices"
	"sync"
	"time"

	"golang.org/x/time/rate"

	"bullpen/net/race"
)

const (
	maxBody   = 1 << 10
	maxHeader = 8 << 10

	// Past one of these, the oldest connection of the same client goes, or of the address that has the most.
	connsPerSeat, connsPerAddress, connsOfStrangers = 8, 64, 512
	// maxClients is how many have an allowance of their own. Later addresses share one.
	maxClients = 4096
)

// A pace is a rate and a burst.
type pace struct {
	every time.Duration
	burst int
}

func (p pace) limiter() *rate.Limiter { return rate.NewLimiter(rate.Every(p.every), p.burst) }

// limits are those that depend on time.
type limits struct {
	// A whole class may stand behind one address, so an address gets more than a seat.
	seat, address, joins, wrongCodes pace
	// slow is how long a request may take to arrive.
	slow time.Duration
	// stream is how long one lasts.
	stream time.Duration
}

var standardLimits = limits{
	seat:       pace{every: time.Second / 10, burst: 40},
	address:    pace{every: time.Second / 50, burst: 400},
	joins:      pace{every: time.Second, burst: 60},
	wrongCodes: pace{every: 6 * time.Second, burst: 10},
	slow:       5 * time.Second,
	stream:     15 * time.Second,
}

// toRead is how long a browser may take to read an answer or an event.
func (l limits) toRead() time.Duration { return 2 * l.slow }

// A client is whom a limit is counted against: a seat, or until it has one an address.
type client struct {
	seat race.Key
	from netip.Prefix
}

// stranger returns the client at the far end of a connection.
// One machine can take any number of IPv6 addresses, so those count by their network.
func stranger(c net.Conn) client {
	addr := addrOf(c.RemoteAddr()).Addr()
	from, _ := addr.Prefix(min(64, addr.BitLen())) // the length fits
	return client{from: from}
}

type allowance struct{ requests, joins, wrongCodes *rate.Limiter }

// A crowd keeps count of the clients, and of their connections.
type crowd struct {
	limits limits

	mu         sync.Mutex
	allowances map[client]allowance
	conns      map[client][]net.Conn // the oldest first
	owners     map[net.Conn]client
	strangers  int
}

func newCrowd() *crowd {
	return &crowd{
		limits:     standardLimits,
		allowances: map[client]allowance{},
		conns:      map[client][]net.Conn{},
		owners:     map[net.Conn]client{},
	}
}

func (c *crowd) allowance(who client) allowance {
	c.mu.Lock()
	defer c.mu.Unlock()
	if _, known := c.allowances[who]; !known && who.seat == "" && len(c.allowances) >= maxClients {
		who = client{}
	}
	a, known := c.allowances[who]
	if !known {
		a = allowance{
			requests:   c.limits.address.limiter(),
			joins:      c.limits.joins.limiter(),
			wrongCodes: c.limits.wrongCodes.limiter(),
		}
		if who.seat != "" {
			a.requests = c.limits.seat.limiter()
		}
		c.allowances[who] = a
	}
	return a
}

// track counts each connection from its opening until it closes.
func (c *crowd) track(conn net.Conn, state http.ConnState) {
	c.mu.Lock()
	defer c.mu.Unlock()
	switch state {
	case http.StateNew:
		c.add(conn, stranger(conn))
	case http.StateClosed:
		c.forget(conn)
	}
}

// assign counts a connection as a seat's, so that no stranger can push it out.
func (c *crowd) assign(conn net.Conn, who client) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if owner, open := c.owners[conn]; open && owner != who {
		c.forget(conn)
		c.add(conn, who)
	}
}

func (c *crowd) add(conn net.Conn, who client) {
	c.conns[who], c.owners[conn] = append(c.conns[who], conn), who
	most := connsPerSeat
	if who.seat == "" {
		most = connsPerAddress
		c.strangers++
	}
	if c.strangers > connsOfStrangers {
		for other, conns := range c.conns {
			if other.seat == "" && len(conns) > len(c.conns[who]) {
				who = other
			}
		}
		most = 0
	}
	if conns := c.conns[who]; len(conns) > most {
		oldest := conns[0]
		c.forget(oldest)
		_ = oldest.Close() // it may be closed already
	}
}

func (c *crowd) forget(conn net.Conn) {
	who, open := c.owners[conn]
	if !open {
		return
	}
	delete(c.owners, conn)
	if who.seat == "" {
		c.strangers--
	}
	c.conns[who] = slices.DeleteFunc(c.conns[who], func(other net.Conn) bool { return other == conn })
	if len(c.conns[who]) == 0 {
		delete(c.conns, who)
	}
}
