package shell

import (
	"time"

	"bullpen/app/store"
)

// deskPause is how long a desk must lie still to be saved, so that a guess seldom waits behind its own draft.
const deskPause = time.Second

// desks holds those that have changed in this run.
type desks struct {
	latest  map[store.DeskName]store.Desk
	unsaved map[store.DeskName]bool
	timer   *time.Timer
}

// Desk returns what KeepDesk was last given for a name, in this run or an earlier one.
func (s *Shell) Desk(name store.DeskName) store.Desk {
	if d, ok := s.desks.latest[name]; ok {
		return d
	}
	return s.preferences.Desk(name)
}

// KeepDesk saves a desk once the player pauses, or as the window closes.
func (s *Shell) KeepDesk(name store.DeskName, d store.Desk) {
	if s.desks.timer == nil {
		s.desks = desks{
			latest: map[store.DeskName]store.Desk{}, unsaved: map[store.DeskName]bool{},
			timer: time.AfterFunc(deskPause, func() { s.Later(s.saveDesks) }),
		}
	}
	s.desks.latest[name], s.desks.unsaved[name] = d, true
	s.desks.timer.Reset(deskPause)
}

func (s *Shell) saveDesks() {
	for name := range s.desks.unsaved {
		d := s.desks.latest[name]
		// The player has asked for no save, so a failure is left for their next move to report.
		s.Persist(func() error { return s.preferences.SaveDesk(name, d) }, func(error) {})
	}
	clear(s.desks.unsaved)
}
