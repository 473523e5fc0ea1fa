package duels

import (
	"fmt"
	"sync"
	"time"

	"github.com/libp2p/go-libp2p/core/peer"

	"bullpen/app/store"
	"bullpen/board/notepad"
	"bullpen/net/duel"
	"bullpen/net/lan"
	"bullpen/net/mesh"
	"bullpen/net/wire"
)

// A Progress is a duel after one step.
type Progress struct {
	duel.View
	Record  store.Duel
	Saving  bool  // the step tried to save
	Trouble error // why the last try failed
}

// Opponent returns the other player's ID.
func (p Progress) Opponent() peer.ID { return p.Record.Game.Opponent.ID }

// EndingSaved reports whether the step has given the store news of a duel that is over.
func (p Progress) EndingSaved() bool { return p.Saving && p.Record.Game.Over() }

// A session is one duel in memory: the one being played, or an old one being
// settled. It saves before it sends, and a slow disk holds up nothing but itself.
type session struct {
	service *Service
	id      duel.Hash

	// The service's lock guards these.
	users int
	shown Progress

	mu        sync.Mutex // is taken before every other lock
	duel      *duel.Duel // nil until it is started or loaded
	now       Progress
	unsaved   bool // the disk lacks some of it
	held      bool // it takes no tick
	stopTimer func()
}

// load reads the duel from the store, unless it is in memory, and returns where it stands.
func (s *session) load() (Progress, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.duel != nil {
		return s.now, nil
	}
	record, err := s.service.config.Store.Duel(store.GameID(s.id.String()))
	if err != nil {
		return Progress{}, err
	}
	resumed, err := duel.Resume(record.Saved, s.service.hub.Key())
	if err != nil {
		return Progress{}, fmt.Errorf("duel %s: %w", s.id, err)
	}
	s.duel, s.now = resumed, Progress{View: resumed.View(), Record: record}
	return s.now, nil
}

// follow notes the score of the duels before this one, and returns where it stands.
func (s *session) follow(series store.Score) Progress {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.now.Record.Before = series
	return s.now
}

// play takes one input, and returns the core's refusal, if any.
func (s *session) play(in duel.Input) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.step(in)
}

// tick lets the core look at the time. A duel by invitation also learns whether my end of its link is
// still there, since the local network's node, which tells that to other duels, may not be running.
func (s *session) tick() error {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.held {
		return nil
	}
	if route := s.now.Record.Route; route.Way != "" && !s.now.Over && !s.service.hub.Loopback {
		if up := lan.Look().Holds(route); up == s.now.Offline {
			if err := s.step(duel.Link{Up: up}); err != nil {
				return err
			}
		}
	}
	return s.step(duel.Tick{})
}

func (s *session) hold() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.held = !s.now.Over
}

// hail is a duel's first step on a link.
func hail(route mesh.Route) duel.Hail { return duel.Hail{Pace: duel.Pace(route.Pace)} }

// reconnect greets the opponent on a new link.
func (s *session) reconnect(route mesh.Route) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.now.Record.Route = route
	if err := s.step(duel.Link{Up: true}); err != nil {
		return err
	}
	return s.step(hail(route))
}

// checkRoute tells the core whether I still have my end of the link. It asks for
// the network's status under the lock, so that the newest one is the last to count.
func (s *session) checkRoute() error {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.step(duel.Link{Up: s.service.hub.Network().Holds(s.now.Record.Route)})
}

// note saves the whole duel with new notes.
func (s *session) note(notes notepad.Pad) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.now.Record.Game.Notes, s.unsaved = notes, true
	return s.step(duel.Tick{})
}

// step saves, sends, sets the timer and publishes, in that order. The caller holds mu.
func (s *session) step(in duel.Input) error {
	h, before := s.service.hub, s.now.View
	s.held = false
	out, refusal := s.duel.Step(h.Clock.Now(), in)
	s.now.View, s.now.Saving = s.duel.View(), out.Save || s.unsaved
	if s.now.Saving {
		s.save(out.Kept)
	}
	if !s.unsaved { // what is held back now goes out when the opponent misses it
		for i := range out.Send {
			h.Send(s.now.Opponent(), wire.Frame{Duel: &out.Send[i]})
		}
	} else if out.Wake == 0 {
		out.Wake = time.Second
	}
	s.stopTimer()
	if out.Wake > 0 {
		s.stopTimer = h.Clock.After(out.Wake, func() { s.service.wake(s) })
	}
	s.logChange(before, s.now.View)
	s.service.publish(s, s.now)
	return refusal
}

func (s *session) save(kept int) {
	if s.unsaved {
		kept = 0
	}
	r, view := &s.now.Record, s.now.View
	r.Game.MySecret = view.Secret
	r.Game = r.Game.WithState(view.State, view.Me)
	r.Game.Abandoned = view.Disowned && !r.Game.Confirmed
	r.Saved, r.Settled = s.duel.Saved(), view.Settled
	err := s.service.config.Store.SaveDuel(*r, kept)
	if err != nil && s.now.Trouble == nil {
		s.service.hub.Log.Error("duel not saved", "err", err)
	}
	s.now.Trouble, s.unsaved = err, err != nil
}

func (s *session) logChange(before, now duel.View) {
	switch log := s.service.hub.Log; {
	case now.Over && (!before.Over || now.Confirmed != before.Confirmed):
		result := now.Result.For(now.Me)
		log.Info("duel ended", "id", now.ID, "result", result, "reason", now.Result.Reason, "confirmed", now.Confirmed)
	case now.Drawn && !before.Drawn:
		log.Info("lot drawn", "id", now.ID)
	case (now.Silence > 0) != (before.Silence > 0) && !now.Over:
		log.Info("outage", "id", now.ID, "begins", now.Silence > 0, "my_link_down", now.Offline)
	}
	if now.Settled && !before.Settled {
		s.service.hub.Log.Info("duel settled", "id", now.ID)
	}
}
