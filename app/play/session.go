package play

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

// A session is one duel in memory: the one being played, or an old one being
// settled. It saves before it sends, and a slow disk holds up nothing but itself.
type session struct {
	id       duel.Hash
	opponent peer.ID // set before its first step
	config   Config
	links    *mesh.Mesh
	publish  func(*session, progress) // is called under mu, so in order
	tick     func()

	// The arena's lock guards these.
	users  int
	shown  progress
	before store.Score // of the series, before this duel
	// These say whether its card has been sent to the opponent, and whether it has both signatures.
	proposed, carded bool

	mu        sync.Mutex
	duel      *duel.Duel // nil until it is started or loaded
	now       progress
	unsaved   bool // the disk lacks some of it
	stopTimer func()
}

// A progress is a session after one step.
type progress struct {
	view    duel.View
	record  store.Duel
	saved   bool  // the step tried to save
	trouble error // why the last try failed
}

// begin makes the session a new duel's. Nothing else may be using it yet.
func (s *session) begin(d *duel.Duel, record store.Duel) {
	view := d.View()
	record.Game = record.Game.WithState(view.State, view.Me)
	s.duel, s.opponent, s.unsaved = d, record.Game.Opponent.ID, true
	s.now = progress{view: view, record: record}
}

// load reads the duel from the profile, unless it is in memory, and returns where it stands.
func (s *session) load() (progress, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.duel != nil {
		return s.now, nil
	}
	record, err := s.config.duelStore().Duel(store.GameID(s.id.String()))
	if err != nil {
		return progress{}, err
	}
	d, err := duel.Resume(record.Saved, s.config.duelStore().Key())
	if err != nil {
		return progress{}, fmt.Errorf("duel %s: %w", s.id, err)
	}
	s.duel, s.opponent, s.now = d, record.Game.Opponent.ID, progress{view: d.View(), record: record}
	return s.now, nil
}

// play takes one input, and returns the core's refusal, if any.
func (s *session) play(in duel.Input) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.step(in)
}

// reconnect greets the opponent on a new link.
func (s *session) reconnect(route mesh.Route) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.now.record.Route = route
	if err := s.step(duel.Link{Up: true}); err != nil {
		return err
	}
	return s.step(duel.Hail{})
}

// checkRoute tells the core whether I still have my end of the link. It asks for
// the network's status under the lock, so that the newest one is the last to count.
func (s *session) checkRoute(status func() lan.Status) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.step(duel.Link{Up: status().Holds(s.now.record.Route)})
}

func (s *session) note(notes notepad.Pad) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.now.record.Game.Notes, s.now.saved = notes, false
	err := s.config.Profile.SaveGame(s.now.record.Game)
	s.publish(s, s.now)
	return err
}

// step saves, sends, sets the timer and publishes, in that order. The caller holds mu.
func (s *session) step(in duel.Input) error {
	out, refusal := s.duel.Step(s.config.Clock.Now(), in)
	before := s.now.view
	s.now.view, s.now.saved = s.duel.View(), out.Save || s.unsaved
	if s.now.saved {
		s.save(out.Kept)
	}
	// What is held back now goes out when the opponent misses it.
	for i := 0; i < len(out.Send) && !s.unsaved; i++ {
		s.links.Send(s.opponent, wire.Frame{Duel: &out.Send[i]})
	}
	if s.unsaved && out.Wake == 0 {
		out.Wake = time.Second
	}
	s.stopTimer()
	if out.Wake > 0 {
		s.stopTimer = s.config.Clock.After(out.Wake, s.tick)
	}
	s.logChange(before, s.now.view)
	s.publish(s, s.now)
	return refusal
}

func (s *session) save(kept int) {
	if s.unsaved {
		kept = 0
	}
	r, view := &s.now.record, s.now.view
	r.Game.MySecret = view.Secret
	r.Game, r.Saved, r.Settled = r.Game.WithState(view.State, view.Me), s.duel.Saved(), view.Settled
	r.Game.Abandoned = view.Disowned && !r.Game.Confirmed
	err := s.config.duelStore().SaveDuel(*r, kept)
	if err != nil && s.now.trouble == nil {
		s.config.Log.Error("duel not saved", "err", err)
	}
	s.now.trouble, s.unsaved = err, err != nil
}

func (s *session) logChange(before, now duel.View) {
	switch log := s.config.Log; {
	case now.Over && (!before.Over || now.Confirmed != before.Confirmed):
		log.Info("duel ended", "id", now.ID, "result", now.Result.For(now.Me), "reason", now.Result.Reason, "confirmed", now.Confirmed)
	case now.Drawn && !before.Drawn:
		log.Info("lot drawn", "id", now.ID)
	case (now.Silence > 0) != (before.Silence > 0) && !now.Over:
		log.Info("outage", "id", now.ID, "begins", now.Silence > 0, "my_link_down", now.Offline)
	}
}
