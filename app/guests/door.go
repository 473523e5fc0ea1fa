package guests

import (
	"errors"

	"bullpen/app/store"
	"bullpen/app/web"
	"bullpen/net/lobby"
)

// maxGuests is how many may run at once. A newcomer takes the place of one whose phone has gone.
const maxGuests = 200

// The reasons for which a browser cannot join.
var (
	errClosed  = errors.New("phones cannot duel just now")
	errFull    = errors.New("there is no room for another guest")
	errRemoved = errors.New("the host has removed the guest")
	errNoName  = errors.New("the name has nothing visible")
)

// Knows implements web.Game.
func (s *Service) Knows(b web.Browser) bool { return s.at(b) != nil }

// Remembers implements web.Game. One who was removed needs the new code.
func (s *Service) Remembers(b web.Browser) bool {
	record, err := s.config.Profile.Guest(subprofileOf(b))
	return err == nil && record.RemovedFrom == ""
}

// Attend implements web.Game.
func (s *Service) Attend(b web.Browser) (leave func()) {
	name := subprofileOf(b)
	count := func(by int) {
		s.mu.Lock()
		before, g := s.pages[name], s.guests[name]
		s.pages[name] += by
		cameOrWent := before == 0 || s.pages[name] == 0
		if s.pages[name] == 0 {
			delete(s.pages, name)
		}
		s.mu.Unlock()
		if g != nil && cameOrWent {
			g.Hub.Publish()
		}
	}
	count(1)
	return func() { count(-1) }
}

// removed reports whether the host has removed a guest since the port was opened.
func (s *Service) removed(record store.Guest) bool {
	return record.RemovedFrom != "" && record.RemovedFrom == string(s.config.Port.Pass())
}

// join runs a browser's guest, under the key that it had before if it has been here.
func (s *Service) join(b web.Browser, name lobby.Name) error {
	if name == "" {
		return errNoName
	}
	s.switching.Lock()
	defer s.switching.Unlock()
	if s.at(b) != nil {
		return nil
	}
	before, err := s.config.Profile.Guest(subprofileOf(b))
	switch {
	case err != nil && !errors.Is(err, store.ErrNoGame):
		return err
	case s.removed(before):
		return errRemoved
	}
	if err := s.makeRoom(); err != nil {
		return err
	}
	record := store.Guest{Subprofile: subprofileOf(b), Name: name, Seen: s.host.Clock.Now().Wall}
	if err := s.config.Profile.SaveGuest(record); err != nil {
		return err
	}
	return s.start(record)
}

// makeRoom stops the idle guest who has been away longest, if all places are taken. The caller holds switching.
func (s *Service) makeRoom() error {
	s.mu.Lock()
	open, full := s.open, len(s.guests) >= maxGuests
	var gone *guest
	for _, g := range s.guests {
		idle := !g.listed.Present && !g.listed.Dueling
		if idle && (gone == nil || g.changed < gone.changed) {
			gone = g
		}
	}
	s.mu.Unlock()
	switch {
	case !open:
		return errClosed
	case full && gone == nil:
		return errFull
	case full:
		s.stop(gone)
	}
	return nil
}

// rename changes a guest's name for good.
func (s *Service) rename(g *guest, name lobby.Name) error {
	if name == "" {
		return errNoName
	}
	s.switching.Lock()
	defer s.switching.Unlock()
	if s.withID(g.id) != g {
		return errClosed // it has just been removed, which this save would undo
	}
	record := g.record()
	record.Name = name
	if err := s.config.Profile.SaveGuest(record); err != nil {
		return err
	}
	return g.Hub.Rename(name)
}

// leave stops a guest who is in no duel. It can join again, as the same player.
func (s *Service) leave(g *guest) error {
	s.switching.Lock()
	defer s.switching.Unlock()
	g.computer.LetSettle()
	if err := g.Hub.Leave(); err != nil {
		return err
	}
	s.stop(g)
	return nil
}
