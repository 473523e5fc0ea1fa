package play

import (
	"fmt"
	"slices"
	"time"

	"bullpen/app/store"
	"bullpen/net/duel"
	"bullpen/net/lan"
	"bullpen/net/lobby"
)

// A seat is a duel in memory: the one being played, or an old one being settled.
type seat struct {
	duel   *duel.Duel
	view   duel.View
	record store.Duel
	behind bool // the last save failed
	timer  *time.Timer
	sought time.Time
}

func (s *seat) stop() {
	if s != nil && s.timer != nil {
		s.timer.Stop()
	}
}

// sit makes s the duel being played. It may be nil.
func (a *Arena) sit(s *seat) {
	a.seat.stop()
	if a.seat = s; s == nil {
		a.favour()
		return
	}
	s.timer = time.AfterFunc(time.Second, func() {
		_ = a.do(func() error {
			if a.seat != s {
				return nil
			}
			return a.step(s, duel.Tick{})
		})
	})
}

func (a *Arena) start(start lobby.Start) error {
	a.stopImport()
	d, err := duel.New(start.Pact, a.config.Profile.Key(), start.Lot, Now())
	if err != nil {
		return err
	}
	view := d.View()
	s := &seat{duel: d, record: store.Duel{Game: store.Game{Mode: store.ModeDuel, Started: view.At.Wall}}}
	opponent := start.Pact.Player(view.Me.Other())
	if p, ok := a.room.Peer(opponent); ok {
		s.record.Game.Opponent.Name, s.record.Route = p.Name, a.visitors[opponent].route
	}
	if opponent == a.cable.to {
		s.record.Game.Mode, s.record.Game.Opponent.Name = store.ModeComputer, lobby.Name(a.cable.level)
	}
	a.config.Log.Info("duel started", "id", view.ID, "opponent", opponent)
	a.sit(s)
	return a.step(s, duel.Hail{})
}

func (a *Arena) load(id store.GameID) (*seat, error) {
	record, err := a.config.Profile.Duel(id)
	if err != nil {
		return nil, err
	}
	d, err := duel.Resume(record.Saved, a.config.Profile.Key())
	if err != nil {
		return nil, fmt.Errorf("duel %s: %w", id, err)
	}
	return &seat{duel: d, view: d.View(), record: record}, nil
}

func (a *Arena) resume() error {
	open, err := a.config.Profile.OpenDuels()
	i := slices.IndexFunc(open, func(d store.OpenDuel) bool { return !d.Over })
	if err != nil || i < 0 {
		return err
	}
	s, err := a.load(open[i].ID)
	if err != nil {
		return err
	}
	a.config.Log.Info("duel resumed", "id", s.view.ID)
	a.room.Sit(s.view.Pact)
	a.sit(s)
	return a.step(s, duel.Tick{})
}

// step plays one input: save, then send. It returns the core's refusal, if any.
func (a *Arena) step(s *seat, in duel.Input) error {
	out, refusal := s.duel.Step(Now(), in)
	before := s.view
	s.view = s.duel.View()
	opponent := s.view.Pact.Player(s.view.Me.Other())
	if out.Save || s.behind {
		a.save(s, out.Kept)
	}
	// What is held back now goes out when the opponent misses it.
	for i := 0; i < len(out.Send) && !s.behind; i++ {
		a.send(opponent, lan.Frame{Duel: &out.Send[i]})
	}
	a.logChange(before, s.view)
	if s != a.seat {
		return refusal
	}
	if s.view.Over {
		a.room.Finish(s.view.Match.Starter)
	}
	if s.behind && out.Wake == 0 {
		out.Wake = time.Second
	}
	if s.timer.Stop(); out.Wake > 0 {
		s.timer.Reset(out.Wake)
	}
	a.favour()
	a.seek(s)
	return refusal
}

func (a *Arena) logChange(before, now duel.View) {
	switch log := a.config.Log; {
	case now.Over && (!before.Over || now.Confirmed != before.Confirmed):
		log.Info("duel ended", "id", now.ID, "result", now.Result.For(now.Me), "reason", now.Result.Reason, "confirmed", now.Confirmed)
	case now.Drawn && !before.Drawn:
		log.Info("lot drawn", "id", now.ID)
	case (now.Silence > 0) != (before.Silence > 0) && !now.Over:
		log.Info("outage", "id", now.ID, "begins", now.Silence > 0, "my_link_down", now.Offline)
	}
}

func (a *Arena) save(s *seat, kept int) {
	if s.behind {
		kept = 0
	}
	r := &s.record
	r.Game.MySecret = s.view.Secret
	r.Game, r.Saved, r.Settled = r.Game.WithStanding(s.view.Standing, s.view.Me), s.duel.Saved(), s.view.Settled
	r.Game.Abandoned = s.view.Disowned && !r.Game.Confirmed
	err := a.config.Profile.SaveDuel(*r, kept)
	if err != nil && !s.behind {
		a.config.Log.Error("duel not saved", "err", err)
	}
	a.trouble, s.behind = err, err != nil
	if v := a.visitors[r.Game.Opponent.ID]; v != nil && r.Game.Over() {
		v.score = nil
	}
}

// favour tells the network whose silence matters.
func (a *Arena) favour() {
	switch s := a.seat; {
	case a.node == nil:
	case s == nil || s.view.Settled:
		a.node.Favour("")
	default:
		a.node.Favour(s.record.Game.Opponent.ID)
	}
}

// seek looks for an opponent who has gone quiet, each second until the duel is settled.
func (a *Arena) seek(s *seat) {
	opponent := s.record.Game.Opponent.ID
	missing := s.view.Silence > 0 || a.visitors[opponent] == nil
	if missing && s.record.Game.Mode == store.ModeDuel && !s.view.Settled && a.node != nil && time.Since(s.sought) > 900*time.Millisecond {
		s.sought = time.Now()
		a.node.Seek(opponent, s.record.Route.Addr)
	}
}
