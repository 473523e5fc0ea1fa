package wan

import (
	"net/netip"
	"sync"
	"time"

	"github.com/libp2p/go-libp2p/core/peer"

	"bullpen/net/mailbox"
	"bullpen/net/portmap"
)

// Ways are the ways in that a player has been given by others.
type Ways struct {
	Mapped   netip.AddrPort // by the router, whose own address may not be public
	Reserved bool           // the relay takes calls for the host
	Mail     mailbox.Status
}

// Options are what a Host and a Guest may both be given.
type Options struct {
	// Router, if set, is asked for a port. The node fills in its own.
	Router *portmap.Request
	// Changed is told of the ways in, on every change. A host's first report waits until each has had its first try.
	Changed func(Ways)
}

// A tally gathers the news of a node's ways, and orders the calls of Changed.
type tally struct {
	mu      sync.Mutex
	ways    Ways
	untried int
}

// A reporter tells of a change to one way.
type reporter func(change func(*Ways))

// keep runs one way in until the node closes. The caller has counted it as untried if its first report is awaited.
func (n *node) keep(awaited bool, run func(reporter)) {
	report := func(change func(*Ways)) {
		t := &n.tally
		t.mu.Lock()
		defer t.mu.Unlock()
		before, first := t.ways, awaited
		change(&t.ways)
		if first {
			awaited, t.untried = false, t.untried-1
		}
		if t.untried == 0 && (first || t.ways != before) && n.ctx.Err() == nil {
			n.options.Changed(t.ways)
		}
	}
	n.spawn(func() { run(report) })
}

func (n *node) keepMapping(report reporter) {
	request := *n.options.Router
	request.Port = n.port
	portmap.Keep(n.ctx, request, n.log, func(at netip.AddrPort) { report(func(w *Ways) { w.Mapped = at }) })
}

// keepMailbox returns what runs an invitation's mailbox. A duel waits out its grace, so the friend is called
// often for that long.
func (n *node) keepMailbox(server mailbox.Server, grace time.Duration, admit func(peer.ID) error) func(reporter) {
	return func(report reporter) {
		mailbox.New(mailbox.Config{
			Server:   server,
			Token:    n.token,
			Key:      n.stack.key,
			Log:      n.log,
			Loopback: n.loopback,
			Friend:   n.gate.admitted,
			Admit:    admit,
			Patience: grace,
			Changed:  func(s mailbox.Status) { report(func(w *Ways) { w.Mail = s }) },
		}, n.mesh).Run(n.ctx)
	}
}
