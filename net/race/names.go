package race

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

// shown returns the name by which the other players know a seat.
func (r *Race) shown(s *seat) lobby.Name {
	if r.madeUp || r.vetted && !s.passed {
		return s.alias
	}
	return s.name
}

// Shown returns the name by which the others know a player, or "" if that has no seat.
func (r *Race) Shown(key Key) lobby.Name {
	if s := r.byKey[key]; s != nil {
		return r.shown(s)
	}
	return ""
}

// taken lists the names and aliases of every other seat.
func (r *Race) taken(self *seat) []Looks {
	taken := make([]Looks, 0, 2*len(r.seats)+len(r.pupils))
	for _, s := range r.seats {
		if s != self {
			taken = append(taken, s.nameLooks, s.aliasLooks)
		}
	}
	return taken
}

// setName gives a seat a pupil's name as the list spells it, if that is free. Any other is told from all of those.
func (r *Race) setName(s *seat, name lobby.Name) {
	s.typedLooks = LooksOf(name)
	if i := r.freePupil(s.typedLooks, s); i >= 0 {
		s.name, s.pupil = r.opening.Class.Pupils[i], true
	} else {
		s.name, s.pupil = Numbered(name, append(r.taken(s), r.pupils...)), false
	}
	s.nameLooks = LooksOf(s.name)
}

func (r *Race) setAlias(s *seat, alias lobby.Name) {
	s.alias = Numbered(alias, append(r.taken(s), r.pupils...))
	s.aliasLooks = LooksOf(s.alias)
}

// freePupil returns where a name is on the class's list, or -1 if it is not, or if another seat has it.
func (r *Race) freePupil(name Looks, self *seat) int {
	i := slices.IndexFunc(r.pupils, name.Like)
	has := func(s *seat) bool { return s != self && s.name == r.opening.Class.Pupils[i] }
	if i < 0 || slices.ContainsFunc(r.seats, has) {
		return -1
	}
	return i
}

// christen names a new seat.
func (r *Race) christen(s *seat, e Event) error {
	given := r.past[e.Key].given
	name, alias := cmp.Or(given, lobby.CleanName(string(e.Name))), lobby.CleanName(string(e.Alias))
	if name == "" || alias == "" {
		return ErrNoName
	}
	r.setName(s, name)
	r.setAlias(s, alias)
	s.passed = e.On || given != "" || r.needsNoPassing(s)
	return nil
}

func (r *Race) needsNoPassing(s *seat) bool { return !r.vetted || s.pupil }

func (r *Race) rename(s *seat, name lobby.Name) error {
	name = lobby.CleanName(string(name))
	if name == "" {
		return ErrNoName
	}
	r.remember(s.key, func(p *past) { p.given = name })
	r.setName(s, name)
	return r.pass(s, s.name)
}

// pass shows a name to the others, unless it is no longer the one that the organiser saw.
func (r *Race) pass(s *seat, seen lobby.Name) error {
	if s.name != seen {
		return errNoNews
	}
	s.passed = true
	r.tell(s.key)
	r.rescore()
	return nil
}

// MayMend reports whether a player may change their own name.
func (r *Race) MayMend(key Key) bool {
	s, p := r.byKey[key], r.past[key]
	return s != nil && !s.gone && !s.pupil && r.phase != Over && p.given == "" && p.mends < maxMends
}

// mend changes a player's own name, which then waits to be passed like any other.
func (r *Race) mend(s *seat, name lobby.Name) error {
	name = lobby.CleanName(string(name))
	if name == "" {
		return ErrNoName
	}
	before, allowed := s.names, r.MayMend(s.key)
	r.setName(s, name)
	switch {
	case s.name == before.name:
		s.names = before
		return errNoNews
	case !allowed:
		s.names = before
		return ErrNameFixed
	}
	s.passed = r.needsNoPassing(s)
	r.remember(s.key, func(p *past) { p.mends++ })
	r.tell(s.key)
	r.rescore()
	return nil
}
