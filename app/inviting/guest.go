package inviting

import (
	"context"
	"errors"
	"time"

	"bullpen/app/hub"
	"bullpen/net/lobby"
	"bullpen/net/mailbox"
	"bullpen/net/mesh"
	"bullpen/net/wan"
)

// helloWait is how long a host that has let me in may take to greet me.
const helloWait = 5 * time.Second

// A Warning is told that the mailbox's allowance may not last the duel. That starts once it returns, unless it fails.
type Warning func(context.Context, Invitation) error

// Accept takes up an invitation, in place of any that I had. It returns once I am in its
// duel, or with the reason why not, and then nothing stays open. The warning may be nil.
func (s *Service) Accept(ctx context.Context, inv wan.Invitation, warn Warning) error {
	if inv.Host == s.hub.Me() {
		return wan.ErrOwn
	}
	r := newRunning(inv, false)
	if inv.Mailbox != "" {
		_ = s.forward(ctx, r, Access{}.Or(s.store.Settings()).Forwarded) // the mailbox serves without it
	}
	open := func() error { return s.openGuest(r) }
	if err := s.replace(ctx, func() error { return s.hub.YieldPort(r.record.Port, open) }); err != nil {
		return err
	}
	err := s.call(ctx, r, inv, warn)
	// The duel may have begun just as the player gave up waiting.
	if err != nil && !errors.Is(s.hangUp(r, false), lobby.ErrBusy) {
		return err
	}
	s.update(func() { r.Spent = true })
	return nil
}

// openGuest runs an invitation of someone else's. The caller holds switching.
func (s *Service) openGuest(r *running) (err error) {
	r.guest, err = wan.OpenGuest(s.wanConfig(r.record.Port), s.hub.Mesh(), r.Invitation.Invitation, s.survey(r))
	if err == nil {
		r.Friend = lobby.Peer{ID: r.Host, Name: r.Name}
		s.run(r, r.guest)
	}
	return err
}

// call gets in and asks for the duel, as a challenge on the invitation's terms.
func (s *Service) call(ctx context.Context, r *running, inv wan.Invitation, warn Warning) error {
	if err := r.guest.Join(ctx); err != nil {
		return err
	}
	if err := s.keep(r, func() {}); err != nil {
		return err
	}
	wait := helloWait
	if inv.Mailbox != "" {
		wait += 2 * mailbox.Pace // a lost letter is sent again by then
	}
	now, greeted := hub.AwaitFor(ctx, s.hub, wait, s.Snapshot, func(i *Invitation) bool { return i.Present })
	switch {
	case ctx.Err() != nil:
		return ctx.Err()
	case !greeted:
		return lobby.ErrNoAnswer
	case now.Way != mesh.Mailed:
	case now.Mail.Left().Spent():
		return mailbox.ErrSpent
	case now.Mail.Left().Scarce() && warn != nil:
		if err := warn(ctx, *now); err != nil {
			return err
		}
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
