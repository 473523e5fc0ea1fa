package play

import (
	"errors"
	"slices"

	"bullpen/app/store"
	"bullpen/board/match"
	"bullpen/net/duel"
	"bullpen/net/lobby"
)

// A duel never has two sessions, since those could sign two events for one place in
// its log. So whoever steps one acquires it first, and it stays until it is released.

// table returns the session of the room's table, or nil. The caller holds mu.
func (a *Arena) table() *session {
	if id, seated := a.room.Table(); seated {
		return a.sessions[id]
	}
	return nil
}

// newSession lists a session that has no duel in it yet. The caller holds mu.
func (a *Arena) newSession(id duel.Hash) *session {
	s := &session{id: id, config: a.config, links: a.mesh, publish: a.publish, stopTimer: func() {}}
	s.tick = func() {
		a.background("tick refused", func(table *session) error {
			if table != s {
				return nil
			}
			return s.play(duel.Tick{})
		})
	}
	a.sessions[id] = s
	return s
}

// hold acquires a session. The caller holds mu.
func (a *Arena) hold(s *session) *session {
	s.users++
	a.inUse.Add(1)
	return s
}

func (a *Arena) release(s *session) {
	a.mu.Lock()
	defer a.mu.Unlock()
	s.users--
	a.sweep()
	a.inUse.Done()
}

// sweep drops the sessions that are neither the table's nor acquired. The caller holds mu.
func (a *Arena) sweep() {
	for id, s := range a.sessions {
		if s.users == 0 && s != a.table() {
			s.stopTimer()
			delete(a.sessions, id)
		}
	}
}

// with runs use on the session that pick returns under mu, and outside that lock.
func (a *Arena) with(pick func() *session, use func(*session) error) error {
	s, err := a.acquire(pick)
	if err != nil {
		return err
	}
	defer a.release(s)
	return use(s)
}

func (a *Arena) acquire(pick func() *session) (*session, error) {
	a.mu.Lock()
	defer a.mu.Unlock()
	if a.closed {
		return nil, ErrClosed
	}
	s := pick()
	if s == nil {
		return nil, match.ErrOver
	}
	return a.hold(s), nil
}

// atTable runs use on the duel being played, or returns match.ErrOver.
func (a *Arena) atTable(use func(*session) error) error { return a.with(a.table, use) }

// background is atTable for work that has no caller, and that is moot with no table.
func (a *Arena) background(what string, use func(*session) error) {
	if err := a.atTable(use); !errors.Is(err, match.ErrOver) {
		a.logError(what, err)
	}
}

// inDuel runs use on the session of any duel, which it must load first.
func (a *Arena) inDuel(id duel.Hash, use func(*session) error) error {
	return a.with(func() *session {
		if s := a.sessions[id]; s != nil {
			return s
		}
		return a.newSession(id)
	}, use)
}

// inStoredDuel is inDuel for one that the profile lists.
func (a *Arena) inStoredDuel(game store.GameID, use func(*session, progress) error) error {
	var id duel.Hash
	if err := id.UnmarshalText([]byte(game)); err != nil {
		return err
	}
	return a.inDuel(id, func(s *session) error {
		p, err := s.load()
		if err != nil {
			return err
		}
		return use(s, p)
	})
}

// start makes and acquires the session of a duel that the room has sat down to. The caller holds mu.
func (a *Arena) start(start lobby.Start) (*session, error) {
	now := a.config.Clock.Now()
	d, err := duel.New(start.Pact, a.config.duelStore().Key(), start.Lot, now)
	if err != nil {
		a.room.Finish(match.Host)
		return nil, errors.Join(err, a.room.Leave())
	}
	a.stopImport()
	record := store.Duel{Game: store.Game{Mode: store.ModeDuel, Started: now.Wall, Invited: a.room.Invited()}}
	if p, here := a.room.Peer(start.Pact.Player(d.View().Me.Other())); here {
		route := a.contacts[p.ID].route
		record.Game.Opponent.Name, record.Route = p.Name, route
		if route.InProcess() {
			record.Game.Mode = store.ModeComputer
		}
	}
	s := a.newSession(start.Pact.ID())
	s.begin(d, record)
	s.shown = s.now
	if last := a.sessions[start.Pact.Rematch.Of]; last != nil {
		s.before = last.before.With(last.shown.record.Game)
	}
	return a.hold(s), nil
}

// resume sits down to the profile's unfinished duel, if there is one, and someone to play it.
func (a *Arena) resume() error {
	open, err := a.config.duelStore().OpenDuels()
	i := slices.IndexFunc(open, func(d store.OpenDuel) bool { return !d.Over })
	if err != nil || i < 0 || !a.config.Duels() {
		return err
	}
	return a.inStoredDuel(open[i].ID, func(s *session, p progress) error {
		a.config.Log.Info("duel resumed", "id", s.id)
		before := a.seriesBefore(p.view.Pact)
		a.update(func() {
			s.shown, s.before = p, before
			if p.record.Game.Invited {
				a.room.SitInvited(p.view.Pact)
			} else {
				a.room.Sit(p.view.Pact)
			}
		})
		return s.play(duel.Tick{})
	})
}

// seriesBefore reads the score of the duels that a rematch follows, as far as the profile has them.
func (a *Arena) seriesBefore(pact duel.Pact) (score store.Score) {
	for pact.Rematch.Of != (duel.Hash{}) {
		d, err := a.config.duelStore().Duel(store.GameID(pact.Rematch.Of.String()))
		if err != nil {
			break
		}
		score, pact = score.With(d.Game), d.Saved.Receipt.Pact
	}
	return score
}

// publish takes a session's progress into the next Snapshot.
func (a *Arena) publish(s *session, p progress) {
	if p.saved && p.record.Game.Over() {
		a.rescore(s.opponent)
	}
	a.update(func() {
		s.shown = p
		if p.saved {
			a.trouble = p.trouble
		}
		if p.saved && p.record.Game.Over() {
			a.endingsSaved++
		}
		if p.saved && p.trouble == nil && p.record.Game.EarnsCard() && !s.proposed {
			s.proposed = true
			a.propose(s.opponent, s.id)
		}
		a.line.follow(s)
		if s == a.table() && p.view.Over {
			a.room.Finish(p.view.Match.Starter)
		}
	})
}
