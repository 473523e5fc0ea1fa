package lan

import (
	"crypto/rand"
	"maps"
	"net/netip"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/libp2p/go-libp2p/core/peer"
	"github.com/miekg/dns"

	"bullpen/net/mesh"
)

const (
	// courtesy is how long the peer with the greater ID leaves the other to dial first.
	courtesy = 100 * time.Millisecond

	// A player who has heard no question for deafAfter may be behind a firewall that
	// admits only replies. It asks every oneShotEvery, which also shows the rest of a
	// quiet room that they are not.
	deafAfter    = 15 * time.Second
	oneShotEvery = 3 * time.Second

	slowestQuestion = time.Minute
)

// presence runs a beacon on every local interface, and has the node dial whoever
// they hear.
type presence struct {
	node     *Node
	instance string
	beacons  []*beacon

	calls   chan struct{} // ask and announce now
	strange chan struct{} // someone was heard who has no link: announce soon

	mu        sync.Mutex
	instances map[peer.ID]string // of the peers heard
}

func newPresence(n *Node) *presence {
	return &presence{
		// The name is short so that a full room's fit in one question.
		node: n, instance: strings.ToLower(rand.Text()[:8]),
		calls: make(chan struct{}, 1), strange: make(chan struct{}, 1), instances: map[peer.ID]string{},
	}
}

func signal(c chan<- struct{}) {
	select {
	case c <- struct{}{}:
	default:
	}
}

func (p *presence) call() { signal(p.calls) }

// A round is what the beacons send in one second.
type round struct {
	announce bool // and ask a one-shot question, deaf or not
	ask      bool // for answers by multicast
	askDeaf  bool // a one-shot question, on each interface that may be deaf
}

// roundAt returns the round at an age since the interfaces changed. The gaps
// between questions double, up to slowestQuestion.
func roundAt(age time.Duration) round {
	seconds := int(age / time.Second)
	doubled := seconds&(seconds+1) == 0
	return round{
		announce: doubled && seconds <= 3,
		ask:      age < slowestQuestion && doubled || age > slowestQuestion && age%slowestQuestion == 3*time.Second,
		askDeaf:  age%oneShotEvery == 0,
	}
}

func (p *presence) run() {
	defer p.each((*beacon).close)
	defer p.each((*beacon).goodbye)
	var (
		ifaces []iface
		age    time.Duration
		tick   = time.NewTicker(time.Second)
	)
	defer tick.Stop()
	look := func() {
		now, err := currentIfaces()
		if err != nil && ifaces == nil {
			p.node.log.Warn("the interfaces cannot be listed", "err", err)
		}
		age += time.Second
		if ifaces == nil || err == nil && !slices.EqualFunc(ifaces, now, iface.equal) {
			ifaces, age = append([]iface{}, now...), 0
			p.rebuild(ifaces)
		}
		p.node.expireSightings()
		p.send(roundAt(age))
	}
	look()
	for {
		select {
		case <-tick.C:
			look()
		case <-p.calls:
			p.send(round{announce: true, ask: true})
		case <-p.strange:
			p.each((*beacon).announce)
		case <-p.node.ctx.Done():
			return
		}
	}
}

// send asks both ways, since ufw lets in multicast and no unicast reply, and
// Windows' firewall the opposite.
func (p *presence) send(r round) {
	asked := sync.OnceValue(func() *dns.Msg { return question(p.known()) })
	for _, b := range p.beacons {
		if r.announce || r.askDeaf && b.deaf() {
			b.send(asked(), false)
		}
		if r.announce {
			b.announce()
		}
		if r.ask {
			b.send(asked(), true)
		}
	}
}

// known lists the instances that need not answer: mine, and those that I have a good link to.
func (p *presence) known() []string {
	p.mu.Lock()
	defer p.mu.Unlock()
	maps.DeleteFunc(p.instances, func(id peer.ID, _ string) bool { return p.node.mesh.Wants(id) })
	return slices.AppendSeq([]string{p.instance}, maps.Values(p.instances))
}

func (p *presence) remember(r record) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if len(p.instances) < 2*mesh.MaxPeers {
		p.instances[r.id] = r.instance
	}
}

func (p *presence) each(do func(*beacon)) {
	for _, b := range p.beacons {
		do(b)
	}
}

func (p *presence) rebuild(ifaces []iface) {
	n := p.node
	p.each((*beacon).close)
	p.beacons = nil
	n.setIfaces(ifaces)
	local := slices.DeleteFunc(slices.Clone(ifaces), func(f iface) bool { return !f.local() })
	n.log.Info("network", "addrs", ownAddrs(local), "port", n.port)
	for _, f := range local {
		mine := record{
			instance: p.instance,
			versions: []string{version},
			id:       n.id,
			port:     n.port,
			addrs:    listedOn(f, local),
		}
		b, err := newBeacon(f, ifaces, mine, func(r record, from netip.Addr) { p.heard(r, from, ifaces) })
		if err != nil {
			n.log.Warn("mDNS", "interface", f.Name, "err", err)
		}
		if b != nil {
			p.beacons = append(p.beacons, b)
		}
	}
}

func (p *presence) heard(r record, from netip.Addr, ifaces []iface) {
	n := p.node
	switch {
	case r.instance == p.instance:
		return
	case !r.compatible():
		n.sight(n.outdated, r.sender(from))
		return
	case r.id == n.id:
		n.checkTwin(r.targets(from, ifaces))
		return
	}
	p.remember(r)
	n.noteLaunch(r)
	switch l := n.mesh.Link(r.id); {
	case l == nil || n.mesh.Stale(l):
	case n.hasMoved(l, r, from, ifaces):
		l.Doubt(true)
	default:
		return
	}
	var wait time.Duration
	if n.id > r.id {
		wait = courtesy
	}
	if n.approach(r.id, r.targets(from, ifaces), wait) {
		n.spawn(func() {
			// Behind ufw it cannot be dialled, and may not ask for a minute, but it can hear an announcement.
			if sleep(n.ctx, 2*courtesy) && n.mesh.Wants(r.id) {
				signal(p.strange)
			}
		})
	}
}

// hasMoved reports whether a peer's record shows that it has left the address of its link, and is no double's.
func (n *Node) hasMoved(l *mesh.Link, r record, from netip.Addr, ifaces []iface) bool {
	at := l.Route.Addr
	return r.disowns(at) && onLink(ifaces, at.Addr()) && !n.isDouble(r.id, r.targets(from, ifaces)...)
}
