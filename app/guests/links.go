package guests

import (
	"context"
	"errors"
	"net/netip"
	"slices"
	"time"

	"github.com/libp2p/go-libp2p/core/peer"

	"bullpen/app/duels"
	"bullpen/app/hub"
	"bullpen/app/internal/clock"
	"bullpen/net/lan"
	"bullpen/net/lobby"
	"bullpen/net/mesh"
)

// A guest's peer has links only while its page is awake, so a locked screen is the same outage as a
// pulled cable. It links to the host and to whom it plays, and not to every guest, so that the cost
// grows no faster than the phones.

const (
	// relinkAfter is how soon a link that could not be made is tried again, and a duel that is held looked at.
	relinkAfter = time.Second
	// callWait is how long a link, and the hello on it, may take before a challenge.
	callWait = 3 * time.Second
)

// keep brings the guest's links into line with its page and its table, after each change of either.
func (g *guest) keep() {
	for g.life.Err() == nil {
		now, present := g.Duels.Snapshot(), g.present()
		g.list(now, present)
		g.dropEnding(now.Table)
		g.comeAlong(present)
		wait, cancel := context.WithCancel(g.life)
		held := g.judgeSilence(now, present)
		if err := g.relink(now, present); err != nil || held {
			cancel()
			wait, cancel = clock.Within(g.life, g.Hub.Clock, relinkAfter)
		}
		select {
		case <-now.Stale:
		case <-wait.Done():
		}
		cancel()
	}
}

func (g *guest) relink(now duels.Snapshot, present bool) (err error) {
	wanted := g.wanted(now, present)
	for _, l := range g.Hub.Mesh().Links() {
		if !present && !slices.Contains(wanted, l.Peer) {
			l.Finish()
		}
	}
	for _, id := range wanted {
		err = errors.Join(err, g.pipeTo(id))
	}
	switch far := g.onNetwork(now, wanted); {
	case len(far) > 0:
		return errors.Join(err, g.seek(far))
	case now.Network.Known:
		return errors.Join(err, g.leaveNetwork())
	}
	return err
}

// onNetwork returns where to look for those of the wanted who are on the local network: where the host
// sees them, or else where the opponent at the table last was.
func (g *guest) onNetwork(now duels.Snapshot, wanted []peer.ID) map[peer.ID]netip.AddrPort {
	far := map[peer.ID]netip.AddrPort{}
	for _, id := range wanted {
		if p, _ := g.service.host.Peer(id); p.Route.Addr.IsValid() && !p.Outside {
			far[id] = p.Route.Addr
		} else if t := now.Table; t != nil && t.Record.OnLAN() && t.Record.Game.Opponent.ID == id {
			far[id] = t.Record.Route.Addr
		}
	}
	return far
}

// seek goes on the local network, and dials those who have no link. It fails for as long as there are any.
func (g *guest) seek(far map[peer.ID]netip.AddrPort) error {
	err := g.Hub.Connect()
	for id, addr := range far {
		if _, linked := g.Hub.Peer(id); !linked {
			g.Hub.Seek(id, addr)
			err = errors.Join(err, lan.ErrUnreachable)
		}
	}
	return err
}

// leaveNetwork takes the guest off the local network, unless a duel there is being arranged.
func (g *guest) leaveNetwork() error {
	if !g.moving.TryLock() {
		return lobby.ErrBusy // the move may be a call
	}
	defer g.moving.Unlock()
	now, present := g.Duels.Snapshot(), g.present()
	if bidding := present && now.Bid.To != ""; !bidding && len(g.onNetwork(now, g.wanted(now, present))) == 0 {
		g.Hub.Disconnect()
	}
	return nil
}

// wanted lists those to whom the guest needs a link. One who is away needs only to settle duels that have ended.
func (g *guest) wanted(now duels.Snapshot, present bool) (ids []peer.ID) {
	if now.Dueling() && !present {
		if g.opponentHasEnded(now.Table) {
			return []peer.ID{now.Table.Record.Game.Opponent.ID}
		}
		return nil
	}
	ids = slices.Clone(g.recall(now.EndingsSaved).unsettled)
	if t := now.Table; t != nil && (!t.Settled || present && t.Theirs != lobby.Left) {
		ids = append(ids, t.Record.Game.Opponent.ID)
	}
	if present {
		ids = append(ids, g.service.host.Me())
	}
	if opponent := g.entrant.State().Entered.Opponent(g.id); present && opponent != "" {
		ids = append(ids, opponent)
	}
	return ids
}

// admits reports whether a peer may link to the guest just now.
func (g *guest) admits(id peer.ID) bool {
	return g.present() || slices.Contains(g.wanted(g.Duels.Snapshot(), false), id)
}

// pipeTo links the guest to the host, or to another guest who admits it. It leaves any other player alone.
func (g *guest) pipeTo(id peer.ID) error {
	s, mine := g.service, g.Hub.Mesh()
	if mine.Link(id) != nil {
		return nil
	}
	var theirs *mesh.Mesh
	switch other := s.withID(id); {
	case id == s.host.Me():
		theirs = s.host.Mesh()
	case other != nil && other.admits(g.id):
		theirs = other.Hub.Mesh()
		s.linking.Lock()
		defer s.linking.Unlock()
	default:
		return nil
	}
	if mine.Link(id) != nil {
		return nil
	}
	_, err := mesh.Pipe(mine, theirs, mesh.Route{Phone: true})
	return err
}

// call links the guest to a player, here or on the local network, and makes a bid once they have said hello.
// The caller holds moving.
func (g *guest) call(to entry, bid func() error) error {
	if err := g.Hub.MakeWay(); err != nil {
		return err
	}
	g.hangUpOnLast(to.id)
	ctx, cancel := clock.Within(g.life, g.Hub.Clock, callWait)
	defer cancel()
	if _, err := hub.Await(ctx, g.Hub, g.present, func(present bool) bool { return present }); err != nil {
		return lobby.ErrNoAnswer
	}
	var err error
	switch _, linked := g.Hub.Peer(to.id); {
	case linked:
	case to.addr.IsValid():
		_, err = g.Hub.Find(ctx, lan.Address(to.addr.String()))
	default:
		err = g.pipeTo(to.id)
	}
	greeted := func(s hub.Snapshot) bool {
		_, greeted := s.Peer(to.id)
		return greeted
	}
	if err == nil {
		_, err = hub.Await(ctx, g.Hub, g.Hub.Snapshot, greeted)
	}
	if err != nil {
		return lobby.ErrNoAnswer
	}
	return bid()
}

// hangUpOnLast ends the link of the guest's last call, so that links do not pile up. The caller holds moving.
func (g *guest) hangUpOnLast(next peer.ID) {
	last := g.called
	g.called = next
	asks := slices.ContainsFunc(g.Hub.Snapshot().Requests, func(q lobby.Request) bool { return q.From == last })
	if l := g.Hub.Mesh().Link(last); l != nil && last != next && last != g.service.host.Me() && !asks {
		g.Hub.Cancel()
		l.Finish()
	}
}
