package inviting

import (
	"cmp"
	"context"
	"net/netip"
	"time"

	"github.com/libp2p/go-libp2p/core/peer"

	"bullpen/app/hub"
	"bullpen/app/internal/fresh"
	"bullpen/app/store"
	"bullpen/board/match"
	"bullpen/net/lan"
	"bullpen/net/lobby"
	"bullpen/net/wan"
	"bullpen/net/wire"
)

// Life is how long an invitation waits for its duel.
const Life = time.Hour

// Access is the ways in that a host states. For those that it lacks, the settings stand in.
type Access struct {
	Relay     wan.RelayName
	Forwarded wan.Endpoint
	// Port is where to listen. With none it is Forwarded's, or else any.
	Port uint16
}

// Or fills in the ways that the settings have.
func (a Access) Or(set store.Settings) Access {
	// The settings hold only what has been read before, or nothing.
	relay, _ := wan.ParseRelay(set.Relay)
	forwarded, _ := wan.ParseEndpoint(set.Forwarded)
	return Access{Relay: cmp.Or(a.Relay, relay), Forwarded: cmp.Or(a.Forwarded, forwarded), Port: a.Port}
}

// Invite makes an invitation in place of any that I had, and returns once it can be sent.
func (s *Service) Invite(ctx context.Context, terms match.Terms, access Access) (Invitation, error) {
	if err := terms.Validate(); err != nil {
		return Invitation{}, err
	}
	r, err := s.draft(ctx, terms, access.Or(s.store.Settings()))
	if err != nil {
		return Invitation{}, err
	}
	open := func() error { return s.openHost(r) }
	if err := s.replace(ctx, func() error { return s.hub.YieldPort(r.record.Port, open) }); err != nil {
		return Invitation{}, err
	}
	made, err := s.await(ctx, r, func(i *Invitation) bool { return i.Reachability != 0 })
	if err != nil {
		_ = s.hangUp(r, false) // why it was not made is the news
		return Invitation{}, err
	}
	return *made, nil
}

// draft looks up the names of a new invitation. A relay whose name is not found is one that is down.
func (s *Service) draft(ctx context.Context, terms match.Terms, access Access) (r *running, err error) {
	me, token := s.hub.Snapshot(), fresh.Hash()
	lapses := s.hub.Clock.Now().Wall.Add(Life + time.Minute - 1).Truncate(time.Minute)
	inv := wan.Invitation{Host: me.Me, Token: wan.Token(token[:]), Name: me.Name, Terms: terms, Lapses: lapses}
	r = newRunning(inv, true)
	r.record.Port = cmp.Or(access.Port, access.Forwarded.Port)
	if access.Forwarded != (wan.Endpoint{}) {
		r.site.Forwarded, err = access.Forwarded.Resolve(ctx)
		if err != nil {
			return nil, err
		}
	}
	if access.Relay.ID != "" {
		r.RelayDown = true
		if addrs, err := access.Relay.Resolve(ctx); err == nil && access.Relay.ID != me.Me {
			r.Relay = wan.Relay{ID: access.Relay.ID, Addrs: addrs}
		}
	}
	return r, nil
}

// ownAddrs lists those of this computer that lead anywhere, and last its loopback.
func (s *Service) ownAddrs() (addrs []netip.Addr) {
	if !s.hub.Loopback {
		status := lan.Look()
		for _, own := range status.Addrs {
			if _, reach := status.Behind(own.Addr()); reach <= lan.ReachVPN {
				addrs = append(addrs, own.Addr())
			}
		}
	}
	return append(addrs, netip.AddrFrom4([4]byte{127, 0, 0, 1}))
}

// openHost runs an invitation of my own. The caller holds switching.
func (s *Service) openHost(r *running) error {
	r.site.Own = s.ownAddrs()
	if !r.Spent {
		r.record.Maps = r.site.NeedsRouter()
	}
	terms := r.Terms
	host, err := wan.OpenHost(s.wanConfig(r.record.Port), s.hub.Mesh(), wan.HostOptions{
		Token:   r.token,
		Relay:   r.Relay,
		Map:     r.record.Maps,
		Guest:   r.Friend.ID,
		Admit:   func(guest peer.ID) error { return s.admit(r, guest, terms) },
		Changed: func(ways wan.Ways) { s.update(func() { s.waysChanged(r, ways) }) },
	})
	if err != nil {
		return err
	}
	r.record.Port, r.site.Port = host.Port(), host.Port()
	s.run(r, host.Close)
	host.Start()
	return nil
}

// admit makes a guest my friend, and has the room expect their challenge.
func (s *Service) admit(r *running, guest peer.ID, terms match.Terms) error {
	if err := s.keep(r, func() { r.Friend.ID = guest }); err != nil {
		return err
	}
	return s.hub.Change(func(room *lobby.Room) error {
		room.Expect(guest, terms)
		return nil
	})
}

// waysChanged judges my invitation anew. Its link stands still once a guest has used it. The caller holds mu.
func (s *Service) waysChanged(r *running, ways wan.Ways) {
	r.site.Ways = ways
	r.Reachability = r.site.Reachability()
	if r.Relay.ID != "" {
		r.RelayDown = !ways.Reserved
	}
	if r.Friend.ID == "" {
		r.Addrs = r.site.Addrs()
	}
	s.hub.Log.Info("ways in", "mapped", ways.Mapped, "relay", ways.Reserved)
	s.tellOfMapping()
}

func (s *Service) came(p hub.Peer) {
	if p.Outside {
		s.update(s.tellOfMapping)
	}
}

// tellOfMapping gives my guest the router's port, which is another after a restart. The caller holds mu.
func (s *Service) tellOfMapping() {
	if r := s.current; r != nil && r.site.Mapped.IsValid() {
		s.hub.Send(r.Friend.ID, wire.Frame{Mapped: r.site.Mapped})
	}
}

// AwaitGuest returns once I am in a duel, or with wan.ErrLapsed if my invitation closes first.
func (s *Service) AwaitGuest(ctx context.Context) error {
	atTable := func() bool {
		_, atTable := s.hub.Table()
		return atTable
	}
	_, err := hub.Await(ctx, s.hub, s.Snapshot, func(i *Invitation) bool { return !i.Open() || atTable() })
	if err == nil && !atTable() {
		return wan.ErrLapsed
	}
	return err
}
