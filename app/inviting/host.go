package inviting

import (
	"cmp"
	"context"
	"time"

	"github.com/libp2p/go-libp2p/core/peer"

	"bullpen/app/hub"
	"bullpen/app/internal/fresh"
	"bullpen/app/store"
	"bullpen/board/match"
	"bullpen/net/lobby"
	"bullpen/net/mailbox"
	"bullpen/net/wan"
)

// Life is how long an invitation waits for its duel.
const Life = time.Hour

// Access is the ways in that a host states. For those that it lacks, the settings stand in.
type Access struct {
	Relay     wan.RelayName
	Forwarded wan.Endpoint
	Mailbox   mailbox.Server
	// Port is where to listen. With none it is Forwarded's, or else any.
	Port uint16
}

// Or fills in the ways that the settings have.
func (a Access) Or(set store.Settings) Access {
	// The settings hold only what has been read before, or nothing.
	relay, _ := wan.ParseRelay(set.Relay)
	forwarded, _ := wan.ParseEndpoint(set.Forwarded)
	server, _ := mailbox.ParseServer(string(set.Mailbox))
	a.Relay, a.Forwarded, a.Mailbox = cmp.Or(a.Relay, relay), cmp.Or(a.Forwarded, forwarded), cmp.Or(a.Mailbox, server)
	return a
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
func (s *Service) draft(ctx context.Context, terms match.Terms, access Access) (*running, error) {
	me, token := s.hub.Snapshot(), fresh.Hash()
	lapses := s.hub.Clock.Now().Wall.Add(Life + time.Minute - 1).Truncate(time.Minute)
	inv := wan.Invitation{Host: me.Me, Token: wan.Token(token[:]), Name: me.Name, Terms: terms, Lapses: lapses}
	r := newRunning(inv, true)
	r.Mailbox = access.Mailbox
	if err := s.forward(ctx, r, access.Forwarded); err != nil {
		return nil, err
	}
	r.record.Port = cmp.Or(access.Port, r.record.Port)
	if access.Relay.ID != "" {
		r.RelayDown = true
		if addrs, err := access.Relay.Resolve(ctx); err == nil && access.Relay.ID != me.Me {
			r.Relay = wan.Relay{ID: access.Relay.ID, Addrs: addrs}
		}
	}
	return r, nil
}

// openHost runs an invitation of my own. The caller holds switching.
func (s *Service) openHost(r *running) error {
	terms, options := r.Terms, s.survey(r)
	r.bySetting = r.Mailbox != "" && r.Mailbox == Access{}.Or(s.store.Settings()).Mailbox
	r.site.NearMailbox = wan.Near(r.Mailbox) && !s.hub.Loopback
	if options.Router != nil {
		options.Router.Wish = r.record.Mapped.Port() // where my guest will look after a restart
	}
	host, err := wan.OpenHost(s.wanConfig(r.record.Port), s.hub.Mesh(), r.Invitation.Invitation, wan.HostOptions{
		Options: options,
		Guest:   r.Friend.ID,
		Admit:   func(guest peer.ID) error { return s.admit(r, guest, terms) },
	})
	if err != nil {
		return err
	}
	s.run(r, host)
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
