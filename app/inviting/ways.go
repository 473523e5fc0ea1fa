package inviting

import (
	"context"
	"net/netip"
	"slices"

	"github.com/libp2p/go-libp2p/core/peer"

	"bullpen/app/hub"
	"bullpen/net/lan"
	"bullpen/net/mesh"
	"bullpen/net/portmap"
	"bullpen/net/wan"
	"bullpen/net/wire"
)

// forward gives a new invitation my forwarded port, if I have stated one.
func (s *Service) forward(ctx context.Context, r *running, stated wan.Endpoint) error {
	if stated == (wan.Endpoint{}) {
		return nil
	}
	addrs, err := stated.Resolve(ctx)
	if err != nil {
		return err
	}
	addrs = slices.DeleteFunc(addrs, func(a netip.AddrPort) bool { return !wan.Public(a.Addr()) && !s.hub.Loopback })
	if len(addrs) == 0 {
		return wan.ErrNotPublic
	}
	r.site.Forwarded, r.record.Forwarded, r.record.Port = addrs, addrs[0], stated.Port
	return nil
}

// survey notes where this computer is, and returns what an invitation's node is to ask of the router and tell me.
func (s *Service) survey(r *running) wan.Options {
	if !s.hub.Loopback {
		status, outward := lan.Look(), portmap.Outward()
		for _, own := range status.Addrs {
			_, reach := status.Behind(own.Addr())
			if reach <= lan.ReachVPN {
				r.site.Own = append(r.site.Own, own.Addr())
			}
			if reach == lan.ReachLAN && own.Addr() == outward {
				r.site.Outward = outward
			}
		}
	}
	r.site.Own = append(r.site.Own, netip.AddrFrom4([4]byte{127, 0, 0, 1}))
	options := wan.Options{Changed: func(ways wan.Ways) { s.waysChanged(r, ways) }}
	if r.site.NeedsRouter() {
		options.Router = &portmap.Request{Owe: s.store.Owe}
	}
	return options
}

// waysChanged judges an invitation anew. A host's link stands still once a guest has used it.
func (s *Service) waysChanged(r *running, ways wan.Ways) {
	var remapped, used bool
	s.update(func() {
		before := r.site.Ways
		remapped, used = ways.Mapped != before.Mapped, r.Friend.ID != ""
		r.site.Ways, r.Mail = ways, ways.Mail
		if remapped {
			s.tellWays(r)
		}
		if !r.Hosting {
			return
		}
		if r.Reachability == 0 || remapped || ways.Reserved != before.Reserved {
			s.hub.Log.Info("ways in", "mapped", ways.Mapped, "relay", ways.Reserved)
		}
		r.Reachability = r.site.Reachability()
		if r.Relay.ID != "" {
			r.RelayDown = !ways.Reserved
		}
		if !used {
			r.Addrs, r.record.Mapped = r.site.Addrs(), ways.Mapped
		}
	})
	if r.Hosting && used && remapped && ways.Mapped.IsValid() {
		s.hub.Warn("address not kept", s.keep(r, func() { r.record.Mapped = ways.Mapped }))
	}
}

func (s *Service) came(p hub.Peer) {
	if r := s.running(); p.Outside && r != nil {
		s.update(func() { s.tellWays(r) })
	}
}

// tellWays gives the friend the addresses that the invitation lacks. A guest has no cause to while the link is
// direct, and none that a host without a mailbox would use. The caller holds mu.
func (s *Service) tellWays(r *running) {
	friend, _ := s.hub.Peer(r.Friend.ID)
	if !friend.Outside || !r.Hosting && (r.Mailbox == "" || friend.Route.Way == mesh.Direct || r.site.Port == 0) {
		return
	}
	for _, at := range r.site.Open() {
		if !slices.Contains(r.Addrs, at) {
			s.hub.Send(r.Friend.ID, wire.Frame{Mapped: at})
		}
	}
}

// toldOf takes the friend's word on where they can be called.
func (s *Service) toldOf(from peer.ID, at netip.AddrPort) error {
	if err := s.hub.Charge(from); err != nil {
		return err
	}
	s.mu.Lock()
	r := s.current
	fromFriend := r != nil && r.Friend.ID == from
	s.mu.Unlock()
	if !fromFriend || !r.node.Learn(at) {
		return nil
	}
	s.hub.Log.Info("the friend names an address", "addr", at)
	if !r.Hosting {
		s.hub.Warn("address not kept", s.keep(r, func() { r.record.Mapped = at }))
	}
	return nil
}

// repay gives back, in the background, the ports that a crash has left open on routers with no leases.
// The one that a resumed invitation asks for again stays.
func (s *Service) repay(kept ...uint16) {
	loans, err := s.store.Loans()
	s.hub.Warn("loans not read", err)
	loans = slices.DeleteFunc(loans, func(l portmap.Loan) bool { return slices.Contains(kept, l.Port) })
	if len(loans) == 0 || s.hub.Loopback {
		return
	}
	s.repaying.Go(func() {
		for _, loan := range portmap.Repay(context.Background(), loans) {
			s.hub.Log.Info("port given back", "port", loan.Port)
			s.hub.Warn("loan not forgotten", s.store.Owe(loan, false))
		}
	})
}
