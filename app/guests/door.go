package guests

import (
	"cmp"
	"errors"

	"github.com/libp2p/go-libp2p/core/peer"

	"bullpen/app/store"
	"bullpen/app/web"
	"bullpen/board/match"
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
		if g == nil {
			return
		}
		if by > 0 {
			g.outage.note(func() { g.outage.asleep = false })
		}
		if cameOrWent {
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
func (s *Service) join(v web.Visitor, name lobby.Name) error {
	b := v.Browser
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
	s.sweep(before.ID)
	if err := s.makeRoom(); err != nil {
		return err
	}
	record := store.Guest{Subprofile: subprofileOf(b), Name: name, Seen: s.host.Clock.Now().Wall}
	if err := s.config.Profile.SaveGuest(record); err != nil {
		return err
	}
	return s.start(record, v)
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
		s.drop(gone)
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
	if !g.played() {
		return errClosed // it has just been removed, which this save would undo
	}
	record := g.record()
	record.Name = name
	if err := s.config.Profile.SaveGuest(record); err != nil {
		return err
	}
	return g.Hub.Rename(name)
}

// leave dismisses a guest who is in no duel. It can join again, as the same player.
func (s *Service) leave(g *guest) error {
	s.switching.Lock()
	defer s.switching.Unlock()
	g.computer.LetSettle()
	if err := cmp.Or(g.Hub.Leave(), g.entrant.Leave()); err != nil {
		return err
	}
	s.dismiss(g)
	return nil
}

// Remove keeps a guest out until the port is next opened, and resigns its duel. It is refused for the
// host's own opponent, since that would hand the host a win.
func (s *Service) Remove(id peer.ID) error {
	s.switching.Lock()
	defer s.switching.Unlock()
	g := s.withID(id)
	if g == nil {
		return nil // it has just left
	}
	if table, _ := s.host.Table(); table.Opponent == id && !table.Over {
		return lobby.ErrBusy
	}
	record := g.record()
	record.RemovedFrom = string(s.config.Port.Pass())
	if err := s.config.Profile.SaveGuest(record); err != nil {
		return err
	}
	s.dismiss(g)
	g.Hub.Cancel()
	defer func() { _ = g.entrant.Leave() }() // refused only in a duel that is about to end
	switch now := g.Duels.Snapshot(); {
	case !now.Dueling():
		return g.Hub.Leave()
	case g.opponentHasEnded(now.Table):
		return nil // the guest is about to hear of that ending, which a resignation could overturn
	}
	if err := g.Duels.Resign(); !errors.Is(err, match.ErrOver) {
		return err
	}
	return nil
}

// dismiss takes a guest from its browser. It runs on unseen, since an opponent whose phone is locked
// has yet to learn how their duel ended. The caller holds switching.
func (s *Service) dismiss(g *guest) {
	s.update(func() {
		if s.guests[g.kept.Name] == g {
			delete(s.guests, g.kept.Name)
		}
	})
	g.Hub.Publish()
}

// sweep stops the dismissed guests that have nothing left to settle, and one who is coming back.
// The caller holds switching.
func (s *Service) sweep(returning peer.ID) {
	for _, g := range s.running() {
		if g.played() {
			continue
		}
		now := g.Duels.Snapshot()
		switch {
		case g.id == returning:
			s.stop(g)
		case !now.Dueling() && len(g.wanted(now, false)) == 0:
			s.drop(g)
		}
	}
}

// drop stops a guest. One who has never played is forgotten too, so that joining again and again
// cannot fill the profile's places. The caller holds switching.
func (s *Service) drop(g *guest) {
	s.stop(g)
	s.host.Warn("guest not forgotten", s.config.Profile.ForgetNewcomer(g.kept.Name))
}
