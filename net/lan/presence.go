package lan

import (
	"crypto/rand"
	"net/netip"
	"slices"
	"strings"
	"time"

	"golang.org/x/time/rate"
)

const (
	// courtesy is how long the peer with the greater ID leaves the other to dial first.
	courtesy = 100 * time.Millisecond

	slowestAnnouncement = 30 * time.Second
)

// presence runs a beacon on every local interface, and has the node dial whoever
// they hear. A newcomer asks and announces; after that everyone only announces,
// more slowly as the room fills.
type presence struct {
	node     *Node
	instance string
	beacons  []*beacon

	calls   chan struct{} // ask and announce now
	strange chan struct{} // someone was heard who has no link: announce soon
}

func newPresence(n *Node) *presence {
	return &presence{n, "bullpen-" + strings.ToLower(rand.Text()[:10]), nil, make(chan struct{}, 1), make(chan struct{}, 1)}
}

func signal(c chan<- struct{}) {
	select {
	case c <- struct{}{}:
	default:
	}
}

func (p *presence) call() { signal(p.calls) }

func (p *presence) run() {
	defer p.each((*beacon).close)
	defer p.each((*beacon).goodbye)
	var (
		faces     []face
		age       int // seconds since the interfaces changed
		announced time.Time
		replies   = rate.NewLimiter(1, 2)
		tick      = time.NewTicker(time.Second)
	)
	defer tick.Stop()
	for ask, announce, due := false, false, true; ; {
		if due {
			now, err := currentFaces()
			if err != nil && faces == nil {
				p.node.log.Warn("the interfaces cannot be listed", "err", err)
			}
			if age++; faces == nil || err == nil && !slices.EqualFunc(faces, now, face.equal) {
				faces, age = append([]face{}, now...), 0
				p.rebuild(faces)
			}
			p.node.expireOutdated()
			ask, announce = age == 0 || age == 1 || age == 3, time.Since(announced) >= p.interval()
		}
		if ask {
			p.each((*beacon).ask)
		}
		if ask || announce {
			p.each((*beacon).announce)
			announced = time.Now()
		}
		ask, announce, due = false, false, false
		select {
		case <-tick.C:
			due = true
		case <-p.calls:
			ask = true
		case <-p.strange:
			announce = replies.Allow()
		case <-p.node.ctx.Done():
			return
		}
	}
}

func (p *presence) interval() time.Duration {
	p.node.mu.Lock()
	defer p.node.mu.Unlock()
	return min(3*time.Second+time.Duration(len(p.node.links))*time.Second/2, slowestAnnouncement)
}

func (p *presence) each(do func(*beacon)) {
	for _, b := range p.beacons {
		do(b)
	}
}

func (p *presence) rebuild(faces []face) {
	n := p.node
	p.each((*beacon).close)
	p.beacons = nil
	n.setFaces(faces)
	local := slices.DeleteFunc(slices.Clone(faces), func(f face) bool { return !f.local() })
	mine := record{[]string{version}, n.id, n.port, ownAddrs(local)}
	n.log.Info("network", "addrs", mine.addrs, "port", n.port)
	for _, f := range local {
		b, err := newBeacon(f, p.instance, mine, func(r record, from netip.Addr) { p.heard(r, from, faces) })
		if err != nil {
			n.log.Warn("mDNS", "interface", f.Name, "err", err)
		}
		if b != nil {
			p.beacons = append(p.beacons, b)
		}
	}
}

func (p *presence) heard(r record, from netip.Addr, faces []face) {
	n := p.node
	if !r.compatible() {
		n.noteOutdated(from)
		return
	}
	if l := n.link(r.id); l != nil && len(r.addrs) < maxAddrs &&
		(r.port != l.route.Addr.Port() || !slices.Contains(r.addrs, l.remote.WithZone(""))) && onLink(faces, l.remote) {
		l.doubted.Store(true)
	}
	if !n.wanted(r.id) {
		return
	}
	var wait time.Duration
	if n.id > r.id {
		wait = courtesy
	}
	if n.approach(r.id, r.reach(from, faces), wait) {
		n.spawn(func() {
			// Behind a firewall it can neither be dialled nor hear my replies, but it can hear an announcement.
			if sleep(n.ctx, 2*courtesy) && n.wanted(r.id) {
				signal(p.strange)
			}
		})
	}
}
