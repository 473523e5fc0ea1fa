package play

import (
	"context"
	"net/netip"
	"time"

	"github.com/libp2p/go-libp2p/core/peer"

	"bullpen/app/store"
	"bullpen/net/duel"
	"bullpen/net/lan"
	"bullpen/net/lobby"
	"bullpen/net/wan"
	"bullpen/net/wire"
)

// A Line is an invitation that I have made or accepted, from then until its last duel is settled and left.
type Line struct {
	Invitation wan.Invitation
	Hosting    bool
	Friend     lobby.Peer // a host has none before its guest has come
	Present    bool       // the friend is connected
	Spent      bool       // it has started its duel
	Unsettled  bool       // one of its duels is
	Closed     bool       // nothing is open or dialled for it any more
	Lapsed     bool       // it has closed unused

	// The host's.
	Reachability wan.Reachability // 0 until the invitation can be sent
	RelayDown    bool
}

// Open reports whether my invitation waits for its duel. The Line may be nil.
func (l *Line) Open() bool { return l != nil && l.Hosting && !l.Spent && !l.Closed }

// A line is a Line as it runs. It has one goroutine, which closes its node.
type line struct {
	token wan.Token
	stop  func()
	done  chan struct{} // is closed once its node is
	guest *wan.Guest    // nil if I host

	// The arena's lock guards the rest.
	Line
	site      wan.Site
	record    store.Invitation
	unsettled map[store.GameID]bool
}

// follow notes where a duel stands, if it is the line's. The line may be nil. The caller holds mu.
func (l *line) follow(s *session) {
	if l == nil || s.opponent != l.Friend.ID {
		return
	}
	id, view := s.shown.record.Game.ID, s.shown.view
	if view.Settled {
		delete(l.unsettled, id)
	} else if !view.Over {
		l.unsettled[id] = true
		l.Spent = l.Spent || view.Drawn
	}
}

// lineOf describes a line. The caller holds mu.
func (a *Arena) lineOf(l *line) *Line {
	shown := l.Line
	shown.Unsettled = len(l.unsettled) > 0
	// A peer has no features before its hello.
	if p, _ := a.room.Peer(l.Friend.ID); !l.Closed && p.Features.Has(lobby.Challenges) {
		shown.Friend, shown.Present = p, true
	}
	return &shown
}

// runLine makes a line the arena's, until it is hung up. The caller holds setup, and has stopped the last.
func (a *Arena) runLine(l *line, closeNode func()) {
	ctx, stop := context.WithCancel(context.Background())
	l.stop, l.done = stop, make(chan struct{})
	a.update(func() { a.line = l })
	go func() {
		defer close(l.done)
		for a.pause(ctx, time.Second) == nil {
			a.checkLine()
		}
		closeNode()
		a.mu.Lock()
		resumable, friend, node := a.closed && len(l.unsettled) > 0, l.Friend.ID, a.node
		a.mu.Unlock()
		if !resumable {
			a.logError("invitation not forgotten", a.config.Profile.SetInvitation(store.Invitation{}))
		}
		if node != nil && friend != "" {
			node.Seek(friend, netip.AddrPort{}) // it may be in the room, where this line had taken its link's place
		}
	}()
}

// checkLine is called each second. It lets an invitation lapse, and tells a duel of my own
// link, since the LAN's node, which does that too, may not be running.
func (a *Arena) checkLine() {
	s := a.Snapshot()
	if s.Line.Open() && !a.config.Clock.Now().Wall.Before(s.Line.Invitation.Lapses) {
		a.update(func() {})
	}
	if t := s.Table; s.Dueling() && t.Record.Route.Way != "" && !a.config.Loopback && lan.Look().Holds(t.Record.Route) == t.Offline {
		a.background("route not checked", func(s *session) error { return s.checkRoute(lan.Look) })
	}
}

// attendToLine hangs up once the line has nothing left to do. The caller holds mu.
func (a *Arena) attendToLine(now duel.Instant) {
	l := a.line
	if l == nil || l.Closed || len(l.unsettled) > 0 {
		return
	}
	_, theirs := a.room.Wishes()
	if t := a.table(); t != nil && t.opponent == l.Friend.ID && (theirs != lobby.Left || !t.shown.view.Settled) {
		return // there may be a rematch
	}
	l.Lapsed = l.Open() && !now.Wall.Before(l.Invitation.Lapses)
	if l.Spent || l.Lapsed {
		a.hangUp(l)
	}
}

// hangUp ends a line, and does not wait for that. The caller holds mu.
func (a *Arena) hangUp(l *line) {
	if l == nil || l.Closed {
		return
	}
	l.Closed = true
	a.room.Expect("", l.Invitation.Terms)
	a.room.Decline(l.Friend.ID, lobby.NotNow)
	l.stop()
}

// HangUp withdraws my invitation, or stops waiting for its duel to be settled. It is refused during that duel.
func (a *Arena) HangUp() error {
	return a.do(func() error {
		if t := a.table(); a.line != nil && t != nil && t.opponent == a.line.Friend.ID && !t.shown.view.Over {
			return lobby.ErrBusy
		}
		a.hangUp(a.line)
		return nil
	})
}

// stopLine returns once there is no line running. The caller holds setup.
func (a *Arena) stopLine() {
	if l := a.line; l != nil {
		a.update(func() { a.hangUp(l) })
		l.stop() // a closed arena takes no update
		<-l.done
	}
}

// keepLine saves a change to what brings a line's friend back.
func (a *Arena) keepLine(l *line, change func()) error {
	var before, after store.Invitation
	err := a.do(func() error {
		if l.Closed {
			return ErrClosed
		}
		before = l.record
		change()
		l.record.Link, l.record.Friend = l.Invitation.Link(), l.Friend.ID
		after = l.record
		return nil
	})
	if err != nil || after == before {
		return err
	}
	return a.config.Profile.SetInvitation(after)
}

// tellOfMapping gives my guest the router's port, which is another after a restart. The caller holds mu.
func (a *Arena) tellOfMapping() {
	if l := a.line; l != nil && l.site.Mapped.IsValid() {
		a.mesh.Send(l.Friend.ID, wire.Frame{Mapped: l.site.Mapped})
	}
}

// toLine takes my host's word on its router's port.
func (a handler) toLine(from peer.ID, mapped netip.AddrPort) error {
	a.mu.Lock()
	l, err := a.line, a.charge(from)
	heeded := l != nil && l.guest != nil && l.Friend.ID == from
	a.mu.Unlock()
	if err == nil && heeded && l.guest.Remap(mapped) {
		a.logError("address not kept", a.keepLine(l, func() { l.record.Mapped = mapped }))
		a.config.Log.Info("the host's port has changed", "addr", mapped)
	}
	return err
}

// ResumeLine takes up the profile's invitation again, if one of its duels is not settled.
func (a *Arena) ResumeLine() error {
	a.setup.Lock()
	defer a.setup.Unlock()
	record, err := a.config.Profile.Invitation()
	if err != nil || record == (store.Invitation{}) {
		return err
	}
	inv, err := wan.FindInvitation(record.Link)
	if err != nil {
		return err
	}
	l := newLine(inv, inv.Host == a.me)
	l.record, l.Friend.ID, l.Spent = record, record.Friend, true
	open, err := a.config.Profile.OpenDuels()
	if err != nil {
		return err
	}
	for _, d := range open {
		if d.Opponent == record.Friend {
			l.unsettled[d.ID] = true
		}
	}
	switch {
	case len(l.unsettled) == 0:
		return a.config.Profile.SetInvitation(store.Invitation{})
	case l.Hosting:
		return a.openHost(l)
	}
	if err := a.openGuest(l); err != nil {
		return err
	}
	l.guest.Remap(record.Mapped)
	l.guest.Stay()
	return nil
}

func newLine(inv wan.Invitation, hosting bool) *line {
	return &line{token: inv.Token, Line: Line{Invitation: inv, Hosting: hosting}, unsettled: map[store.GameID]bool{}}
}
