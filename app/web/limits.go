package web

import (
	"net"
	"net/http"
	"net/netip"
	"slices"
	"sync"
	"time"

	"bullpen/net/seats"

	"golang.org/x/time/rate"
)

const (
	maxBody   = 1 << 10
	maxHeader = 8 << 10

	// A class is often behind one address. Each of its browsers opens up to six connections, and asks for
	// a page, its files and a state, with room for a slip of the finger.
	classSize, connsPerBrowser, readsPerLoad = 200, 6, 40

	// Past one of these, the oldest connection of the same client goes, or of the address that has the most.
	connsPerPlayer   = connsPerBrowser + 2
	connsPerAddress  = classSize * connsPerPlayer
	connsOfStrangers = 2048
	// maxClients is how many have an allowance of their own. Later addresses share one.
	maxClients = 4096
	// maxWrongCodes is how many are remembered as tried.
	maxWrongCodes = 4096
)

// A pace is a rate and a burst.
type pace struct {
	every time.Duration
	burst int
}

func (p pace) limiter() *rate.Limiter { return rate.NewLimiter(rate.Every(p.every), p.burst) }

// paces are those of one client. Reads and moves count apart, so that no number of tabs holds up a guess.
type paces struct{ reads, moves pace }

// limits are those that depend on time.
type limits struct {
	player, address paces
	// wrongCodes is for each address. One that has used those up draws on spareCodes, which all share. So a class
	// has enough for its mistakes, and a guesser with many addresses has them only once.
	wrongCodes, spareCodes pace
	// slow is how long a request may take to arrive, and idle how long a connection is kept for the next.
	slow, idle time.Duration
	// hold is how long a poll waits for a change, and attend how long after its arrival its browser is present.
	hold, attend time.Duration
}

var standardLimits = limits{
	player: paces{
		reads: pace{every: time.Second / 20, burst: 4 * readsPerLoad},
		moves: pace{every: time.Second / 10, burst: 40},
	},
	address: paces{
		reads: pace{every: time.Second / (2 * classSize), burst: classSize * readsPerLoad},
		moves: pace{every: time.Second / 2, burst: 2 * classSize},
	},
	wrongCodes: pace{every: 6 * time.Second, burst: 10},
	spareCodes: pace{every: 30 * time.Second, burst: classSize},
	slow:       5 * time.Second,
	idle:       3 * time.Second,
	hold:       2 * time.Second,
	attend:     4 * time.Second,
}

// A client is whom a limit is counted against: a browser that has joined a game, or until then an address.
type client struct {
	player Browser
	from   netip.Prefix
}

// stranger returns the client at the far end of a connection.
func stranger(c net.Conn) client { return client{from: seats.Network(addrOf(c.RemoteAddr()).Addr())} }

type allowance struct{ reads, moves, wrongCodes *rate.Limiter }

// take reports whether the client may make another request, and counts that.
func (a allowance) take(method string) bool {
	if method == http.MethodPost {
		return a.moves.Allow()
	}
	return a.reads.Allow()
}

// A crowd keeps count of the clients, and of their connections.
type crowd struct {
	limits limits

	mu         sync.Mutex
	allowances map[client]allowance
	conns      map[client][]net.Conn // the oldest first
	owners     map[net.Conn]client
	strangers  int
	spareCodes *rate.Limiter
	wrongCodes map[Code]bool
}

func newCrowd() *crowd {
	return &crowd{
		limits:     standardLimits,
		allowances: map[client]allowance{},
		conns:      map[client][]net.Conn{},
		owners:     map[net.Conn]client{},
		spareCodes: standardLimits.spareCodes.limiter(),
		wrongCodes: map[Code]bool{},
	}
}

func (c *crowd) allowance(who client) allowance {
	c.mu.Lock()
	defer c.mu.Unlock()
	if _, known := c.allowances[who]; !known && who.player == "" && len(c.allowances) >= maxClients {
		who = client{}
	}
	a, known := c.allowances[who]
	if !known {
		p := c.limits.address
		if who.player != "" {
			p = c.limits.player
		}
		a = allowance{reads: p.reads.limiter(), moves: p.moves.limiter(), wrongCodes: c.limits.wrongCodes.limiter()}
		c.allowances[who] = a
	}
	return a
}

// knownWrong reports whether a code has been tried before, so that nothing is learnt by trying it again.
func (c *crowd) knownWrong(code Code) bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.wrongCodes[code]
}

// try reports whether a client has a try left, and uses one up if the code is wrong.
func (c *crowd) try(a allowance, code Code, right bool) (allowed bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	tries := a.wrongCodes
	if tries.Tokens() < 1 {
		tries = c.spareCodes
	}
	if right {
		return tries.Tokens() >= 1
	}
	if !tries.Allow() {
		return false
	}
	if len(c.wrongCodes) >= maxWrongCodes {
		clear(c.wrongCodes)
	}
	c.wrongCodes[code] = true
	return true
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

// assign counts a connection as a player's, so that no stranger can push it out.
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
	most := connsPerPlayer
	if who.player == "" {
		most = connsPerAddress
		c.strangers++
	}
	if c.strangers > connsOfStrangers {
		for other, conns := range c.conns {
			if other.player == "" && len(conns) > len(c.conns[who]) {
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
	if who.player == "" {
		c.strangers--
	}
	c.conns[who] = slices.DeleteFunc(c.conns[who], func(other net.Conn) bool { return other == conn })
	if len(c.conns[who]) == 0 {
		delete(c.conns, who)
	}
}
