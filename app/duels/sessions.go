package duels

import (
	"errors"

	"bullpen/app/hub"
	"bullpen/app/store"
	"bullpen/board/match"
	"bullpen/net/duel"
)

// A duel never has two sessions, since those could sign two events for one place in
// its log. So whoever steps one acquires it first, and it stays until it is released.

// session returns a duel's, which it lists if need be with no duel in it yet. The caller holds mu.
func (d *Service) session(id duel.Hash) *session {
	if d.sessions[id] == nil {
		d.sessions[id] = &session{service: d, id: id, stopTimer: func() {}}
	}
	return d.sessions[id]
}

// hold acquires a session. The caller holds mu.
func (d *Service) hold(s *session) {
	s.users++
	d.inUse.Add(1)
}

// acquire holds the session that pick returns under mu. If there is none, the error is match.ErrOver.
func (d *Service) acquire(pick func() *session) (*session, error) {
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.closed {
		return nil, hub.ErrClosed
	}
	s := pick()
	if s == nil {
		return nil, match.ErrOver
	}
	d.hold(s)
	return s, nil
}

func (d *Service) release(s *session) {
	d.mu.Lock()
	defer d.mu.Unlock()
	s.users--
	d.sweep()
	d.inUse.Done()
}

// sweep drops the sessions that are neither the table's nor acquired. The caller holds mu.
func (d *Service) sweep() {
	for id, s := range d.sessions {
		if s.users == 0 && s != d.table {
			s.stopTimer()
			delete(d.sessions, id)
		}
	}
}

// with runs use on the session that pick returns under mu, and outside that lock.
func (d *Service) with(pick func() *session, use func(*session) error) error {
	s, err := d.acquire(pick)
	if err != nil {
		return err
	}
	defer d.release(s)
	return use(s)
}

// atTable runs use on the duel being played, or returns match.ErrOver.
func (d *Service) atTable(use func(*session) error) error {
	return d.with(func() *session { return d.table }, use)
}

// inDuel runs use on the session of any duel, which use must load first.
func (d *Service) inDuel(id duel.Hash, use func(*session) error) error {
	return d.with(func() *session { return d.session(id) }, use)
}

// inStoredDuel runs use on the loaded session of a duel that the store lists.
func (d *Service) inStoredDuel(game store.GameID, use func(*session, Progress) error) error {
	var id duel.Hash
	if err := id.UnmarshalText([]byte(game)); err != nil {
		return err
	}
	return d.inDuel(id, func(s *session) error {
		p, err := s.load()
		if err != nil {
			return err
		}
		return use(s, p)
	})
}

// wake answers a session's timer, unless the player has left that duel.
func (d *Service) wake(s *session) {
	err := d.atTable(func(table *session) error {
		if table != s {
			return nil
		}
		return s.tick()
	})
	if !errors.Is(err, match.ErrOver) {
		d.hub.Warn("tick refused", err)
	}
}
