// Package portmap borrows a TCP port from the home's router, by NAT-PMP or UPnP, and gives it back.
// It reports only what the router has confirmed, which libp2p's own mapper does not.
package portmap

import (
	"context"
	"log/slog"
	"net"
	"net/netip"
	"sync"
	"time"

	"github.com/libp2p/go-netroute"
)

const (
	// lease is how long a port outlasts a crash, on a router that has leases.
	lease = time.Minute
	// The first search is short, since a player waits for it. The later ones are for a slow router.
	firstSearch, laterSearch = 3 * time.Second, 8 * time.Second
	firstReport              = 2 * firstSearch
	requestTimeout           = 6 * time.Second
	// The pause between searches is as long as they have lasted, up to this.
	longestPause = 5 * time.Minute
)

// afar stands for the internet when the system is asked for a route. Nothing is sent there.
var afar = netip.MustParseAddrPort("198.51.100.1:9")

// Outward returns the IPv4 address from which this computer reaches the internet, or the zero one.
func Outward() netip.Addr {
	conn, err := net.DialUDP("udp4", nil, net.UDPAddrFromAddrPort(afar))
	if err != nil {
		return netip.Addr{}
	}
	defer conn.Close() //nolint:errcheck // nothing was written to it
	return netip.MustParseAddrPort(conn.LocalAddr().String()).Addr()
}

func gateway() (net.IP, error) {
	routes, err := netroute.New()
	if err != nil {
		return nil, err
	}
	_, gateway, _, err := routes.Route(afar.Addr().AsSlice())
	return gateway, err
}

// A Loan is a port that stays open until it is given back, as its router has no leases. A profile stores it as JSON.
type Loan struct {
	Router string `json:"router"` // its UPnP name
	Port   uint16 `json:"port"`
}

// A Request is a port to keep open.
type Request struct {
	Port uint16 // on this computer
	Wish uint16 // on the router, such as the one before a restart; 0 for the same
	// Owe is told of a Loan before it is taken, and again once it is given back. An error keeps it from being taken.
	Owe func(loan Loan, owed bool) error
}

// A router is one way of asking for a port. Its requests are never cut short, since that could
// leave a port open that nobody knows of.
type router interface {
	// open maps a port or renews it, and returns where it is, and for how long.
	open(wish uint16) (at netip.AddrPort, lasts time.Duration, err error)
	// close gives back whatever open may have been given.
	close() error
}

// Keep holds a port until the context ends. It reports where that is, or the zero address: after the first
// search or a few seconds, and then at every renewal or failure.
func Keep(ctx context.Context, r Request, log *slog.Logger, tell func(netip.AddrPort)) {
	if r.Wish == 0 {
		r.Wish = r.Port
	}
	var first sync.Once
	defer time.AfterFunc(firstReport, func() { first.Do(func() { tell(netip.AddrPort{}) }) }).Stop()
	report := func(at netip.AddrPort) {
		first.Do(func() {}) // it waits for the timer's, or keeps that from coming after this
		tell(at)
	}
	for span, since := firstSearch, time.Now(); ctx.Err() == nil; span = laterSearch {
		searching, stop := context.WithCancel(ctx)
		gateways := make(chan []*upnp, 1)
		go func() { gateways <- searchUPnP(searching, span) }()
		held := false
		if pmp := findPMP(ctx, span, r.Port); pmp != nil {
			held = hold(ctx, pmp, &r, log, report)
		}
		if held {
			stop()
		}
		for _, g := range <-gateways {
			g.request = r
			held = held || hold(ctx, g, &r, log, report)
		}
		stop()
		report(netip.AddrPort{})
		if held {
			since = time.Now()
		}
		if span != firstSearch {
			sleep(ctx, min(max(time.Second, time.Since(since)), longestPause))
		}
	}
}

// hold keeps a port on one router for as long as that renews it, and reports whether it ever had one.
func hold(ctx context.Context, from router, r *Request, log *slog.Logger, report func(netip.AddrPort)) (held bool) {
	for ctx.Err() == nil {
		at, lasts, err := from.open(r.Wish)
		if err != nil {
			log.Info("the router gives no port", "err", err)
			break
		}
		held, r.Wish = true, at.Port()
		report(at)
		sleep(ctx, max(time.Second, min(lasts, lease)/3))
	}
	if err := from.close(); err != nil {
		log.Info("the router has not taken its port back", "err", err)
	}
	return held
}

func sleep(ctx context.Context, span time.Duration) {
	select {
	case <-time.After(span):
	case <-ctx.Done():
	}
}
