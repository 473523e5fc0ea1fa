package inviting

import (
	"cmp"
	"context"
	"net/netip"
	"time"

	"bullpen/app/store"
	"bullpen/board/match"
	"bullpen/net/lobby"
	"bullpen/net/wan"
)

// replace gets up from a duel that has ended, closes the last invitation and opens another.
func (s *Service) replace(ctx context.Context, open func() error) error {
	s.switching.Lock()
	defer s.switching.Unlock()
	if err := ctx.Err(); err != nil {
		return err
	}
	if err := s.hub.MakeWay(); err != nil {
		return err
	}
	s.stop()
	if err := ctx.Err(); err != nil { // the player may have given up meanwhile
		return err
	}
	return open()
}

// run makes an invitation the current one, until it is hung up. The caller holds switching, and has stopped the last.
func (s *Service) run(r *running, n node) {
	r.node, r.record.Port, r.site.Port = n, n.Port(), n.Port()
	s.update(func() { s.current = r })
	go func() {
		defer close(r.done)
		s.attend(r)
		n.Close()
		s.mu.Lock()
		resumable, friend := s.hub.Closed() && len(r.unsettled) > 0, r.Friend.ID
		s.mu.Unlock()
		_ = s.hub.Change(func(room *lobby.Room) error { // a guest may have come in just as it closed
			expectNobody(room)
			return nil
		})
		if !resumable {
			s.hub.Warn("invitation not forgotten", s.store.SetInvitation(store.Invitation{}))
		}
		if friend != "" {
			s.hub.Seek(friend, netip.AddrPort{}) // it may be in the room, where this link had taken that one's place
		}
	}()
}

func expectNobody(room *lobby.Room) { room.Expect("", match.Terms{}) }

// attend returns once an invitation has closed, which it sees to when nothing is left to do. It
// looks each second too, since timers stand still while a laptop sleeps.
func (s *Service) attend(r *running) {
	for {
		if s.starved(r) {
			s.hub.Warn("duel not ended", s.cutOff())
			s.hub.Log.Info("the mailbox's allowance has ended the duel")
		}
		switch closed, finished, lapsed := s.review(r); {
		case closed:
			return
		case finished && s.hangUp(r, lapsed) == nil:
			continue
		}
		stopTimer := s.hub.Clock.After(time.Second, r.wake)
		<-r.news
		stopTimer()
	}
}

// starved reports whether the duel that is being played has only a mailbox that will carry no more of its moves.
func (s *Service) starved(r *running) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	table, atTable := s.hub.Table()
	playing := atTable && table.Opponent == r.Friend.ID && !table.Over && r.unsettled[store.GameID(table.ID.String())]
	return playing && r.dry() && !r.Closed
}

// dry reports whether the two play through the mailbox, and one of them has used it up. The caller holds mu.
func (r *running) dry() bool { return r.mailed && r.Mail.Left().Spent() }

// review reports whether an invitation has closed, or has nothing left to do, and whether that is as it has lapsed.
func (s *Service) review(r *running) (closed, finished, lapsed bool) {
	agreed := Access{}.Or(s.store.Settings()).Mailbox
	s.mu.Lock()
	defer s.mu.Unlock()
	table, atTable := s.hub.Table()
	withFriend := atTable && table.Opponent == r.Friend.ID
	revoked := r.bySetting && agreed != r.Mailbox // which lets only the duel at the table finish
	mayGoOn := withFriend && (table.Theirs != lobby.Left && !r.dry() && !revoked || r.settled != table.ID)
	if r.Closed || mayGoOn || len(r.unsettled) > 0 && !revoked {
		return r.Closed, false, false
	}
	lapsed = r.Open() && !s.hub.Clock.Now().Wall.Before(r.Lapses)
	return false, r.Spent || lapsed || revoked, lapsed
}

// hangUp turns the friend away and closes an invitation, but does not wait for its node. It is refused during its duel.
func (s *Service) hangUp(r *running, lapsed bool) error {
	s.mu.Lock()
	friend, closed := r.Friend.ID, r.Closed
	s.mu.Unlock()
	if closed {
		return nil
	}
	err := s.hub.Change(func(room *lobby.Room) error {
		if table, atTable := room.Table(); atTable && table.Opponent == friend && !table.Over {
			return lobby.ErrBusy
		}
		if !r.Hosting && room.Joining() == friend {
			room.Cancel()
		}
		expectNobody(room)
		room.Decline(friend, lobby.NotNow)
		return nil
	})
	if err == nil {
		s.update(func() { r.Closed, r.Lapsed = true, lapsed })
	}
	return err
}

// HangUp withdraws my invitation, or stops waiting for its duel to be settled. It is refused during that duel.
func (s *Service) HangUp() error {
	if r := s.running(); r != nil {
		return s.hangUp(r, false)
	}
	return nil
}

// Stop returns once no invitation is running. If the hub has closed, one with an unsettled duel stays in the store.
func (s *Service) Stop() {
	s.switching.Lock()
	defer s.switching.Unlock()
	s.stop()
}

// stop closes the current invitation, and waits for its node. The caller holds switching.
func (s *Service) stop() {
	if r := s.current; r != nil {
		_ = s.hangUp(r, false) // a closed hub has nobody to turn away
		s.update(func() { r.Closed = true })
		<-r.done
	}
}

// Resume takes up the store's invitation again, if one of its duels is not settled, and gives back other ports.
func (s *Service) Resume() error {
	s.switching.Lock()
	defer s.switching.Unlock()
	err := s.resume()
	record, unread := s.store.Invitation() // there is one only if it has been resumed
	s.repay(record.Port, record.Mapped.Port())
	return cmp.Or(err, unread)
}

func (s *Service) resume() error {
	record, err := s.store.Invitation()
	if err != nil || record == (store.Invitation{}) {
		return err
	}
	inv, err := wan.FindInvitation(record.Link)
	if err != nil {
		return err
	}
	r := newRunning(inv, inv.Host == s.hub.Me())
	r.record, r.Friend.ID, r.Spent = record, record.Friend, true
	if record.Forwarded.IsValid() {
		r.site.Forwarded = []netip.AddrPort{record.Forwarded}
	}
	open, err := s.store.OpenDuels()
	if err != nil {
		return err
	}
	for _, d := range open {
		if d.Opponent == record.Friend {
			r.unsettled[d.ID] = true
		}
	}
	switch {
	case len(r.unsettled) == 0:
		return s.store.SetInvitation(store.Invitation{})
	case r.Hosting:
		return s.openHost(r)
	}
	if err := s.openGuest(r); err != nil {
		return err
	}
	r.guest.Learn(record.Mapped)
	r.guest.Stay()
	return nil
}
