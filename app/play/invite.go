package play

import (
	"cmp"
	"context"
	"net/netip"
	"time"

	"github.com/libp2p/go-libp2p/core/peer"

	"bullpen/app/store"
	"bullpen/board/match"
	"bullpen/net/lan"
	"bullpen/net/lobby"
	"bullpen/net/wan"
)

// InvitationLife is how long an invitation waits for its duel.
const InvitationLife = time.Hour

// Access is the ways in that a host states. For those that it lacks, the settings stand in.
type Access struct {
	Relay     wan.RelayName
	Forwarded wan.Endpoint
	// Port is where to listen. With none it is Forwarded's, or else any.
	Port uint16
}

// or fills in the ways that the settings have.
func (x Access) or(set store.Settings) Access {
	// The settings hold only what has been read before, or nothing.
	relay, _ := wan.ParseRelay(set.Relay)
	forwarded, _ := wan.ParseEndpoint(set.Forwarded)
	return Access{cmp.Or(x.Relay, relay), cmp.Or(x.Forwarded, forwarded), x.Port}
}

// Invite makes an invitation in place of any line that I had, and returns once it can be sent.
func (a *Arena) Invite(ctx context.Context, terms match.Terms, access Access) (Line, error) {
	if err := terms.Validate(); err != nil {
		return Line{}, err
	}
	l, err := a.draftLine(ctx, terms, access.or(a.config.Profile.Settings()))
	if err != nil {
		return Line{}, err
	}
	if err := a.replaceLine(ctx, func() error { return a.yieldPort(l.record.Port, func() error { return a.openHost(l) }) }); err != nil {
		return Line{}, err
	}
	s, err := a.awaitLine(ctx, l, func(s Snapshot) bool { return s.Line.Reachability != 0 })
	if err != nil {
		a.update(func() { a.hangUp(l) })
		return Line{}, err
	}
	return *s.Line, nil
}

// draftLine looks up the names of a new invitation. A relay whose name is not found is one that is down.
func (a *Arena) draftLine(ctx context.Context, terms match.Terms, access Access) (l *line, err error) {
	s, token := a.Snapshot(), freshHash()
	lapses := a.config.Clock.Now().Wall.Add(InvitationLife + time.Minute - 1).Truncate(time.Minute)
	l = newLine(wan.Invitation{Host: s.Me, Token: wan.Token(token[:]), Name: s.Name, Terms: terms, Lapses: lapses}, true)
	l.record.Port = cmp.Or(access.Port, access.Forwarded.Port)
	if access.Forwarded != (wan.Endpoint{}) {
		l.site.Forwarded, err = access.Forwarded.Resolve(ctx)
		if err != nil {
			return nil, err
		}
	}
	if access.Relay.ID != "" {
		l.RelayDown = true
		if addrs, err := access.Relay.Resolve(ctx); err == nil && access.Relay.ID != s.Me {
			l.Invitation.Relay = wan.Relay{ID: access.Relay.ID, Addrs: addrs}
		}
	}
	return l, nil
}

// replaceLine gets up from a duel that has ended, stops the last line and opens another.
func (a *Arena) replaceLine(ctx context.Context, open func() error) error {
	a.setup.Lock()
	defer a.setup.Unlock()
	if err := cmp.Or(ctx.Err(), a.Leave()); err != nil {
		return err
	}
	a.stopLine()
	return open()
}

// awaitLine is Await for as long as a line runs. If it is hung up, that counts as cancelled.
func (a *Arena) awaitLine(ctx context.Context, l *line, done func(Snapshot) bool) (Snapshot, error) {
	over := func(s Snapshot) bool { return s.Line.Invitation.Token != l.token || s.Line.Closed }
	s, err := a.Await(ctx, func(s Snapshot) bool { return over(s) || done(s) })
	if err == nil && over(s) {
		err = context.Canceled
	}
	return s, err
}

func (a *Arena) wanConfig(port uint16) wan.Config {
	return wan.Config{Key: a.config.Profile.Key(), Log: a.config.Log, Port: port, Loopback: a.config.Loopback}
}

// ownAddrs lists those of this computer that lead anywhere, and last its loopback.
func (a *Arena) ownAddrs() (addrs []netip.Addr) {
	if !a.config.Loopback {
		status := lan.Look()
		for _, own := range status.Addrs {
			if _, reach := status.Behind(own.Addr()); reach <= lan.ReachVPN {
				addrs = append(addrs, own.Addr())
			}
		}
	}
	return append(addrs, localhost)
}

// openHost runs a line of my own. The caller holds setup.
func (a *Arena) openHost(l *line) error {
	l.site.Own = a.ownAddrs()
	if !l.Spent {
		l.record.Maps = l.site.NeedsRouter()
	}
	host, err := wan.OpenHost(a.wanConfig(l.record.Port), a.mesh, wan.HostOptions{
		Token: l.token, Relay: l.Invitation.Relay, Map: l.record.Maps, Guest: l.Friend.ID,
		Admit: func(guest peer.ID) error {
			return a.keepLine(l, func() {
				l.Friend.ID = guest
				a.room.Expect(guest, l.Invitation.Terms)
			})
		},
		Changed: func(ways wan.Ways) { a.update(func() { a.waysChanged(l, ways) }) },
	})
	if err != nil {
		return err
	}
	l.record.Port, l.site.Port = host.Port(), host.Port()
	a.runLine(l, host.Close)
	host.Start()
	return nil
}

// waysChanged judges my invitation anew. Its link stands still once a guest has used it. The caller holds mu.
func (a *Arena) waysChanged(l *line, ways wan.Ways) {
	l.site.Ways = ways
	l.Reachability = l.site.Reachability()
	if l.Invitation.Relay.ID != "" {
		l.RelayDown = !ways.Reserved
	}
	if l.Friend.ID == "" {
		l.Invitation.Addrs = l.site.Addrs()
	}
	a.config.Log.Info("ways in", "mapped", ways.Mapped, "relay", ways.Reserved)
	a.tellOfMapping()
}

// AwaitGuest returns once my invitation has started its duel, or with wan.ErrLapsed. Other requests wait.
func (a *Arena) AwaitGuest(ctx context.Context) error {
	s, err := a.Await(ctx, func(s Snapshot) bool { return s.Table != nil || !s.Line.Open() })
	if err == nil && s.Table == nil {
		return wan.ErrLapsed
	}
	return err
}

// openGuest runs a line to someone else. The caller holds setup.
func (a *Arena) openGuest(l *line) (err error) {
	l.guest, err = wan.OpenGuest(a.wanConfig(0), a.mesh, l.Invitation)
	if err == nil {
		l.Friend = lobby.Peer{ID: l.Invitation.Host, Name: l.Invitation.Name}
		a.runLine(l, l.guest.Close)
	}
	return err
}

// Accept takes up an invitation, in place of any line that I had. It returns once I am in its
// duel, or with the reason why not, and then nothing stays open.
func (a *Arena) Accept(ctx context.Context, inv wan.Invitation) error {
	if inv.Host == a.Snapshot().Me {
		return wan.ErrOwn
	}
	l := newLine(inv, false)
	if err := a.replaceLine(ctx, func() error { return a.openGuest(l) }); err != nil {
		return err
	}
	err := a.callHost(ctx, l)
	a.update(func() {
		// The duel may have begun just as the player gave up waiting.
		if t := a.table(); t != nil && t.opponent == inv.Host && !l.Closed {
			l.Spent, err = true, nil
			return
		}
		if a.room.Joining() == inv.Host {
			a.room.Cancel()
		}
		a.hangUp(l)
	})
	return err
}

// callHost gets in and asks for the duel, as a challenge on the invitation's terms.
func (a *Arena) callHost(ctx context.Context, l *line) error {
	inv := l.Invitation
	if err := l.guest.Join(ctx); err != nil {
		return err
	}
	if err := a.keepLine(l, func() {}); err != nil {
		return err
	}
	l.guest.Stay()
	if !a.awaitFor(ctx, joinTimeout, func(s Snapshot) bool { return s.Line.Present }).Line.Present {
		return cmp.Or(ctx.Err(), ErrNoAnswer)
	}
	if err := a.Challenge(inv.Host, inv.Terms); err != nil {
		return err
	}
	s, err := a.awaitLine(ctx, l, func(s Snapshot) bool { return s.Joining != inv.Host })
	if err == nil && (s.Table == nil || s.Table.Pact.Host != inv.Host) {
		return cmp.Or(s.Refusal, context.Canceled) // with no refusal, the player has turned to something else
	}
	return err
}
