package seats

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"bullpen/net/lobby"
)

// names are what a seat is called.
type names struct {
	name   lobby.Name // as the organiser and the results have it
	alias  lobby.Name // made up, for the others while they may not see the name
	passed bool       // the organiser has seen the name
	pupil  bool       // it is on the class's list

	nameLooks, aliasLooks, typedLooks Looks // the last is of the name before it was numbered
}

// Looks are the forms by which two names could be taken for each other: their letters in any case, and their shapes.
type Looks [2]string

// LooksOf returns a name's.
func LooksOf(name lobby.Name) Looks { return Looks{strings.ToLower(string(name)), name.Likeness()} }

// Like reports whether the two names could be taken for each other.
func (l Looks) Like(other Looks) bool { return l[0] == other[0] || l[1] == other[1] }

// Numbered returns a name, with the least number that it needs so as not to look like one that is taken.
func Numbered(name lobby.Name, taken []Looks) lobby.Name {
	numbered := name
	for n := 2; slices.ContainsFunc(taken, LooksOf(numbered).Like); n++ {
		numbered = name.With(fmt.Sprintf(" (%d)", n))
	}
	return numbered
}

// Name returns a seat's, as the organiser and the results have it.
func (n *names) Name() lobby.Name { return n.name }

// Alias returns the name that was made up for a seat.
func (n *names) Alias() lobby.Name { return n.alias }

// Shown returns the name by which the other players know a seat.
func (h *Hall[P]) Shown(s *Seat[P]) lobby.Name {
	if h.madeUp || h.vetted && !s.passed {
		return s.alias
	}
	return s.name
}

// taken lists the names and aliases of every other seat.
func (h *Hall[P]) taken(self *Seat[P]) []Looks {
	taken := make([]Looks, 0, 2*len(h.seats)+len(h.pupilLooks))
	for _, s := range h.seats {
		if s != self {
			taken = append(taken, s.nameLooks, s.aliasLooks)
		}
	}
	return taken
}

// setName gives a seat a pupil's name as the list spells it, if that is free. Any other is told from all of those.
func (h *Hall[P]) setName(s *Seat[P], name lobby.Name) {
	s.typedLooks = LooksOf(name)
	if i := h.freePupil(s.typedLooks, s); i >= 0 {
		s.name, s.pupil = h.pupils[i], true
	} else {
		s.name, s.pupil = Numbered(name, append(h.taken(s), h.pupilLooks...)), false
	}
	s.nameLooks = LooksOf(s.name)
}

func (h *Hall[P]) setAlias(s *Seat[P], alias lobby.Name) {
	s.alias = Numbered(alias, append(h.taken(s), h.pupilLooks...))
	s.aliasLooks = LooksOf(s.alias)
}

// freePupil returns where a name is on the class's list, or -1 if it is not, or if another seat has it.
func (h *Hall[P]) freePupil(name Looks, self *Seat[P]) int {
	i := slices.IndexFunc(h.pupilLooks, name.Like)
	has := func(s *Seat[P]) bool { return s != self && s.name == h.pupils[i] }
	if i < 0 || slices.ContainsFunc(h.seats, has) {
		return -1
	}
	return i
}

// christen names a new seat.
func (h *Hall[P]) christen(s *Seat[P], e Event) error {
	given := h.past[e.Key].given
	name, alias := cmp.Or(given, lobby.CleanName(string(e.Name))), lobby.CleanName(string(e.Alias))
	if name == "" || alias == "" {
		return ErrNoName
	}
	h.setName(s, name)
	h.setAlias(s, alias)
	s.passed = e.On || given != "" || h.needsNoPassing(s)
	return nil
}

func (h *Hall[P]) needsNoPassing(s *Seat[P]) bool { return !h.vetted || s.pupil }

func (h *Hall[P]) rename(s *Seat[P], name lobby.Name) error {
	name = lobby.CleanName(string(name))
	if name == "" {
		return ErrNoName
	}
	h.remember(s.Key, func(p *past) { p.given = name })
	h.setName(s, name)
	return h.pass(s, s.name)
}

// pass shows a name to the others, unless it is no longer the one that the organiser saw.
func (h *Hall[P]) pass(s *Seat[P], seen lobby.Name) error {
	if s.name != seen {
		return ErrNoNews
	}
	s.passed = true
	h.tell(s.Key)
	h.game.Changed()
	return nil
}

// MayMend reports whether a player may change their own name.
func (h *Hall[P]) MayMend(key Key) bool {
	s, p := h.byKey[key], h.past[key]
	return s != nil && !s.Gone && !s.pupil && !h.closed && p.given == "" && p.mends < maxMends
}

// mend changes a player's own name, which then waits to be passed like any other.
func (h *Hall[P]) mend(s *Seat[P], name lobby.Name) error {
	name = lobby.CleanName(string(name))
	if name == "" {
		return ErrNoName
	}
	before, allowed := s.names, h.MayMend(s.Key)
	h.setName(s, name)
	switch {
	case s.name == before.name:
		s.names = before
		return ErrNoNews
	case !allowed:
		s.names = before
		return ErrNameFixed
	}
	s.passed = h.needsNoPassing(s)
	h.remember(s.Key, func(p *past) { p.mends++ })
	h.tell(s.Key)
	h.game.Changed()
	return nil
}
