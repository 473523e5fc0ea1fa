package shell

import (
	"bullpen/app/store"
	"bullpen/app/ui/kit"
)

// saves is the work on the disk that the UI thread has asked for. It is done one piece at a
// time and in order, off that thread.
type saves struct {
	running     *save
	waiting     []func() // what is to run on the UI thread once there is none running
	settingsDue bool     // a save of the settings waits

	moves int      // how many are being saved, or wait to be
	input []func() // the keys and pastes that have come meanwhile
}

type save struct {
	result chan error
	then   func(error)
}

// InTurn runs f once every save that has been asked for has come back: at once, if there is none.
// A save that f asks for starts straight away, so f can hand it the newest state.
func (s *Shell) InTurn(f func()) {
	if s.saves.running == nil {
		f()
	} else {
		s.saves.waiting = append(s.saves.waiting, f)
	}
}

// Persist does work that may wait for the disk, in its turn and off the UI thread. Then is given the
// result on that thread, even if the player has left the screen.
func (s *Shell) Persist(work func() error, then func(error)) {
	s.InTurn(func() {
		running := &save{result: make(chan error, 1), then: then}
		s.saves.running = running
		go func() {
			running.result <- work()
			s.Later(func() { s.finish(running) })
		}()
	})
}

// finish waits for a save, unless it has been finished before, and starts what is next.
func (s *Shell) finish(running *save) {
	q := &s.saves
	if q.running != running {
		return
	}
	err := <-running.result
	// What then asks for goes behind what waits already.
	running.then(err)
	q.running = nil
	for q.running == nil && len(q.waiting) > 0 {
		next := q.waiting[0]
		q.waiting = q.waiting[1:]
		next()
	}
}

// Saving reports whether any save is yet to come back.
func (s *Shell) Saving() bool { return s.saves.running != nil }

// FinishSaving has the UI thread wait for every save, which it may do only as the window closes.
func (s *Shell) FinishSaving() {
	for s.Saving() {
		s.finish(s.saves.running)
	}
}

// HoldInput keeps the player's keys from the screen until release is called. They are then played in
// order, as if the move that they follow had taken no time.
func (s *Shell) HoldInput() (release func()) {
	q := &s.saves
	q.moves++
	return func() {
		q.moves--
		for q.moves == 0 && len(q.input) > 0 {
			next := q.input[0]
			q.input = q.input[1:]
			next()
		}
	}
}

// Move saves something that the player has played. The screen shows it only once it is saved, so
// their keys wait for that. The rest of the window goes on.
func (s *Shell) Move(work func() error, then func(error)) {
	release := s.HoldInput()
	s.Persist(work, func(err error) {
		then(err)
		release()
	})
}

// Moving reports whether a move is being saved.
func (s *Shell) Moving() bool { return s.saves.moves > 0 }

// SendKey gives a key to the screen, after any move that is being saved.
func (s *Shell) SendKey(k kit.Key) { s.sendInput(func() { s.screen.Key(k) }) }

// sendInput drops what has had to wait, if the player has gone to another screen meanwhile.
func (s *Shell) sendInput(play func()) {
	if !s.Moving() {
		play()
		return
	}
	screen := s.screen
	s.saves.input = append(s.saves.input, func() {
		if s.screen == screen {
			play()
		}
	})
}

// Set changes the settings at once, and saves them in the background. It reports a failure of that.
func (s *Shell) Set(change func(*store.Settings)) {
	if !s.preferences.Choose(change) || s.saves.settingsDue {
		return
	}
	s.saves.settingsDue = true
	s.InTurn(func() {
		s.saves.settingsDue = false
		s.Persist(s.preferences.SaveSettings, s.Report)
	})
}
