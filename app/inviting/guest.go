package inviting

import (
	"context"
	"errors"
	"net/netip"
	"time"

	"github.com/libp2p/go-libp2p/core/peer"

	"bullpen/app/hub"
	"bullpen/net/lobby"
	"bullpen/net/wan"
)

// helloWait is how long a host that has let me in may take to greet me.
const helloWait = 5 * time.Second

// Accept takes up an invitation, in place of any that I had. It returns once I am in its
// duel, or with the reason why not, and then nothing stays open.
func (s *Service) Accept(ctx context.Context, inv wan.Invitation) error {
	if inv.Host == s.hub.Me() {
		return wan.ErrOwn
	}
	r := newRunning(inv, false)
	if err := s.replace(ctx, func() error { return s.openGuest(r) }); err != nil {
		return err
	}
	err := s.call(ctx, r, inv)
	// The duel may have begun just as the player gave up waiting.
	if err != nil && !errors.Is(s.hangUp(r, false), lobby.ErrBusy) {
		return err
	}
	s.update(func() { r.Spent = true })
	return nil
}

// openGuest runs an invitation of someone else's. The caller holds switching.
func (s *Service) openGuest(r *running) (err error) {
	r.guest, err = wan.OpenGuest(s.wanConfig(0), s.hub.Mesh(), r.Invitation.Invitation)
	if err == nil {
		r.Friend = lobby.Peer{ID: r.Host, Name: r.Name}
		s.run(r, r.guest.Close)
	}
	return err
}

// call gets in and asks for the duel, as a challenge on the invitation's terms.
func (s *Service) call(ctx context.Context, r *running, inv wan.Invitation) error {
	if err := r.guest.Join(ctx); err != nil {
		return err
	}
	if err := s.keep(r, func() {}); err != nil {
		return err
	}
	r.guest.Stay()
	_, greeted := hub.AwaitFor(ctx, s.hub, helloWait, s.Snapshot, func(i *Invitation) bool { return i.Present })
	if err := ctx.Err(); err != nil {
		return err
	}
	if !greeted {
		return lobby.ErrNoAnswer
	}
	if err := s.hub.Challenge(inv.Host, inv.Terms); err != nil {
		return err
	}
	var room hub.Snapshot
	_, err := s.await(ctx, r, func(*Invitation) bool {
		room = s.hub.Snapshot()
		return room.Bid.To != inv.Host
	})
	switch {
	case err != nil:
		return err
	case room.AtTable != nil && room.AtTable.Opponent == inv.Host:
		return nil
	case room.Refusal != nil:
		return room.Refusal
	}
	return context.Canceled // the player has turned to something else
}

// remapped takes my host's word on its router's port.
func (s *Service) remapped(from peer.ID, mapped netip.AddrPort) error {
	if err := s.hub.Charge(from); err != nil {
		return err
	}
	r := s.running()
	fromMyHost := r != nil && r.guest != nil && r.Host == from
	if fromMyHost && r.guest.Remap(mapped) {
		s.hub.Warn("address not kept", s.keep(r, func() { r.record.Mapped = mapped }))
		s.hub.Log.Info("the host's port has changed", "addr", mapped)
	}
	return nil
}
