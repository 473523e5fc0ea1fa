package duels

import (
	"cmp"
	"slices"
	"time"

	"bullpen/app/hub"
	"bullpen/app/store"
	"bullpen/board/match"
	"bullpen/net/duel"
	"bullpen/net/lobby"
)

// A Snapshot is a hub and its duels at one moment. It never changes.
type Snapshot struct {
	hub.Snapshot
	Table   *Table // nil in the lobby
	Trouble error  // why duels cannot be saved
	// EndingsSaved grows whenever the store has news of a duel that is over.
	EndingsSaved int
}

// Dueling reports whether the player's clocks are running.
func (s Snapshot) Dueling() bool { return s.Table != nil && !s.Table.Over }

// A Table is the duel being played, or just played.
type Table struct {
	duel.View
	Record  store.Duel
	Series  store.Score // of the match or the rematches, with this duel once it counts
	Present bool        // the opponent is connected
	Listens bool        // and can be sent a phrase

	Watchable    bool
	Mine, Theirs lobby.Wish // for a rematch
	Said, Heard  lobby.Remark
}

// Deserted reports whether the opponent has gone. A link by invitation may be down for a moment, as a relay renews it.
func (t *Table) Deserted() bool { return !t.Present && t.Record.Route.Way == "" }

// GraceLeft returns what is left of the grace period, and whether the opponent is away with some of it left.
func (t *Table) GraceLeft() (left match.Seconds, away bool) {
	left = match.SecondsOf(max(0, t.Pact.Terms.Grace.Duration()-t.Silence).Round(time.Second))
	return left, t.Silence > 0 && !t.Offline && left > 0
}

// MayRematch reports whether the opponent is there to be offered a rematch.
func (t *Table) MayRematch() bool { return t.Present && t.Theirs != lobby.Left && !t.Disowned }

// Snapshot returns the present state.
func (d *Service) Snapshot() Snapshot {
	for {
		if s, agree := d.beside(d.hub.Snapshot()); agree {
			return s
		}
	}
}

// beside adds my state to the hub's. The two disagree if the player has just sat down or got up.
func (d *Service) beside(h hub.Snapshot) (s Snapshot, agree bool) {
	d.mu.Lock()
	defer d.mu.Unlock()
	s = Snapshot{Snapshot: h, Trouble: d.trouble, EndingsSaved: d.endingsSaved}
	if d.table == nil || h.AtTable == nil {
		return s, d.table == nil && h.AtTable == nil
	}
	shown := d.table.shown
	s.Table = &Table{
		View:      shown.View,
		Record:    shown.Record,
		Series:    shown.Record.Series(),
		Present:   h.Opponent != nil,
		Listens:   h.Opponent != nil && h.Opponent.Features.Has(lobby.Phrases),
		Watchable: h.AtTable.Watchable,
		Mine:      h.AtTable.Mine,
		Theirs:    h.AtTable.Theirs,
		Said:      h.AtTable.Said,
		Heard:     h.AtTable.Heard,
	}
	return s, d.table.id == h.AtTable.ID
}

// atHub is the service as the hub calls it, under the hub's lock.
type atHub struct{ *Service }

// SitDown leaves the first save and the greeting to a goroutine, so whoever has agreed to the duel waits for no disk.
func (d atHub) SitDown(agreed hub.Agreement) error {
	now := d.hub.Clock.Now()
	begun, err := duel.New(agreed.Pact, agreed.Key, agreed.Lot, now)
	if err != nil {
		return err
	}
	view, opponent := begun.View(), agreed.Opponent
	game := store.Game{Mode: store.ModeDuel, Started: now.Wall, Invited: agreed.Invited}
	game.Opponent.Name = cmp.Or(agreed.Called, opponent.Name)
	if opponent.ID != "" && opponent.Route.ToComputer() {
		game.Mode = store.ModeComputer
	}
	record := store.Duel{Game: game.WithState(view.State, view.Me), Route: opponent.Route, Length: agreed.Length}
	first := Progress{View: view, Record: record}

	d.mu.Lock()
	defer d.mu.Unlock()
	if last := d.table; last != nil && last.id == agreed.Pact.Rematch.Of {
		first.Record.Before = last.shown.Record.Carried()
	}
	s := &session{service: d.Service, id: view.ID, duel: begun, now: first, shown: first, unsaved: true}
	s.stopTimer = func() {}
	d.sessions[s.id], d.table = s, s
	d.hold(s)
	go func() {
		defer d.release(s)
		d.hub.Log.Info("duel started", "id", s.id, "opponent", first.Opponent())
		d.hub.Warn("duel not begun", s.play(hail(opponent.Route)))
	}()
	return nil
}

func (d atHub) GetUp() {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.table = nil
	d.sweep()
}

// Resume sits the player at the store's unfinished duel, if there is one, and someone to play it.
func (d *Service) Resume() error {
	open, err := d.config.Store.OpenDuels()
	i := slices.IndexFunc(open, func(o store.OpenDuel) bool { return !o.Over })
	if err != nil || i < 0 || d.config.Unattended {
		return err
	}
	return d.inStoredDuel(open[i].ID, func(s *session, p Progress) error {
		d.hub.Log.Info("duel resumed", "id", s.id)
		p = s.follow(d.config.Store.SeriesBefore(p.Record))
		err := d.hub.Change(func(room *lobby.Room) error {
			room.Sit(p.Pact, p.Record.Length, p.Record.Game.Invited)
			d.mu.Lock()
			defer d.mu.Unlock()
			d.table, s.shown = s, p
			return nil
		})
		if err != nil {
			return err
		}
		return s.play(duel.Tick{})
	})
}

// publish hands a step to the subscribers, and then to the next Snapshot. The caller holds the session's lock.
func (d *Service) publish(s *session, p Progress) {
	for _, tell := range d.subscribers {
		tell(p)
	}
	if !p.Over {
		d.show(s, p)
		d.attendToOpponent()
		d.hub.Publish()
		return
	}
	// Whoever sees the end must find the room ready for a rematch.
	d.hub.Warn("ending not shown", d.hub.Change(func(room *lobby.Room) error {
		if atTable := d.show(s, p); atTable {
			room.Finish(p.Match.Starter)
		}
		return nil
	}))
}

func (d *Service) show(s *session, p Progress) (atTable bool) {
	d.mu.Lock()
	defer d.mu.Unlock()
	s.shown = p
	if p.Saving {
		d.trouble = p.Trouble
	}
	if p.EndingSaved() {
		d.endingsSaved++
	}
	return s == d.table
}
