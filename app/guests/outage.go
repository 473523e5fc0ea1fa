package guests

import (
	"errors"
	"math"
	"net/netip"
	"sync"
	"time"

	"bullpen/app/duels"
	"bullpen/app/store"
	"bullpen/app/web"
	"bullpen/board/match"
	"bullpen/net/mesh"
)

// A player forfeits only an outage that they know to be their own. For a guest, that is known in one of two ways:
// the page says that it is going to sleep, or it says on its return how much of the time it was awake and online.
// Until then the guest's side of the duel is held, and the opponent's ending stays pending.

const (
	// sleptAfter is the gap in a duel's steps which shows that this computer was asleep.
	sleptAfter = 3 * time.Second
	// holdFor is how long past the grace period a duel waits for a page that has gone without a word.
	holdFor = 5 * time.Minute
	// blameless is more time than any outage lasts.
	blameless time.Duration = math.MaxInt64
)

// An outage is what is known of why a guest's page is silent.
type outage struct {
	// mu is held over the duel's step that begins or ends a hold.
	mu        sync.Mutex
	held      bool
	heldSince time.Duration // the clock's uptime

	// facts is taken last, and nothing is called under it.
	facts sync.Mutex
	// local is this computer's address that the page last came to. It is not valid until the page has come
	// since this computer started or woke.
	local   netip.Addr
	from    netip.Prefix  // where the page last came from
	asleep  bool          // the page's last word was that it is going to sleep
	stepped time.Duration // the clock's uptime at the last step of a duel under way, or 0
}

func (o *outage) note(change func()) {
	o.facts.Lock()
	defer o.facts.Unlock()
	change()
}

// noteStep takes each step of the guest's duel. They come every second, unless this computer sleeps.
func (o *outage) noteStep(p duels.Progress) {
	o.note(func() {
		if o.stepped > 0 && p.At.Up-o.stepped > sleptAfter {
			o.local = netip.Addr{}
		}
		if o.stepped = p.At.Up; p.Over {
			o.stepped = 0
		}
	})
}

// hear takes a request of the guest's page.
func (g *guest) hear(v web.Visitor) {
	g.release(v.Unheard)
	g.outage.note(func() { g.outage.local, g.outage.from = v.Local, v.From })
}

// release lets a duel that is held go on. For so much of the hold, the guest was not to blame.
func (g *guest) release(unheard time.Duration) {
	o := &g.outage
	o.mu.Lock()
	defer o.mu.Unlock()
	if o.held {
		o.held = false
		o.note(func() { o.stepped = 0 })
		g.warnOfStep(g.Duels.Release(unheard))
	}
}

// hold stops the duel's time from being counted until release, and reports for how long that has been so.
func (g *guest) hold() time.Duration {
	o, now := &g.outage, g.Hub.Clock.Now().Up
	o.mu.Lock()
	defer o.mu.Unlock()
	if !o.held {
		o.held, o.heldSince = true, now
		g.warnOfStep(g.Duels.Hold())
	}
	return now - o.heldSince
}

// judgeSilence tells the duel whose doing the page's silence is, and reports whether that has yet to be known.
func (g *guest) judgeSilence(now duels.Snapshot, present bool) (open bool) {
	var (
		local  netip.Addr
		asleep bool
	)
	g.outage.note(func() { local, asleep = g.outage.local, g.outage.asleep })
	reachable := local.IsValid() && g.service.host.Network().Holds(mesh.Route{Local: local})
	absent := false
	switch {
	case present || !now.Dueling():
		g.release(0)
	case !reachable:
		g.release(blameless)
	case asleep:
		absent = true
	case g.hold() < now.Table.Pact.Terms.Grace.Duration()+holdFor:
		return true
	default:
		g.release(blameless)
	}
	if now.Dueling() && now.Table.Offline != absent {
		g.warnOfStep(g.Duels.Absent(absent))
	}
	return false
}

func (g *guest) warnOfStep(err error) {
	if !errors.Is(err, match.ErrOver) {
		g.Hub.Warn("outage not noted", err)
	}
}

// opponentHasEnded reports whether the host, or the guest whom this one plays, has resigned their duel or run out
// of time. That must reach even a guest who is away, before its own clock can end the duel otherwise.
func (g *guest) opponentHasEnded(t *duels.Table) bool {
	s, mine := g.service, t.Record.Game
	theirs, read := s.host, s.config.Profile.Duel
	if other := s.withID(mine.Opponent.ID); other != nil {
		theirs, read = other.Hub, other.kept.Duel
	}
	if table, _ := theirs.Table(); theirs.Me() != mine.Opponent.ID || table.ID == t.ID && !table.Over {
		return false
	}
	record, err := read(mine.ID)
	if !errors.Is(err, store.ErrNoGame) {
		g.Hub.Warn("opponent's duel not read", err)
	}
	return record.Game.Over() && !record.Game.Reason.Silent()
}
