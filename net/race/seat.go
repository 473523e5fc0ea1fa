package race

import (
	"fmt"
	"slices"
	"strings"

	"bullpen/net/lobby"
)

// A seat is one player of a race.
type seat struct {
	key         Key
	name, alias lobby.Name
	looks       []string // of the two
	gone        bool     // it has left, and keeps its points
	runs        []*run   // by round; nil for one that it missed
	points      int
}

// in returns the seat's run in a round, or nil.
func (s *seat) in(round int) *run {
	if round < 1 {
		return nil
	}
	return s.runs[round-1]
}

func (r *Race) nameOf(s *seat) lobby.Name {
	if r.madeUp {
		return s.alias
	}
	return s.name
}

// join seats a player. One who has a seat only gets their Sight again.
func (r *Race) join(e Event) error {
	s := r.byKey[e.Key]
	switch {
	case r.removed[e.Key]:
		return ErrRemoved
	case s != nil && !s.gone:
		r.out.Tell = append(r.out.Tell, e.Key)
		return errNoNews
	case r.phase == Over:
		return ErrOver
	case s == nil && r.locked && !e.On:
		return ErrLocked
	case s == nil && len(r.seats) >= MaxPlayers, r.admissions >= maxAdmissions:
		return ErrFull
	}
	if s == nil {
		name, alias := lobby.CleanName(string(e.Name)), lobby.CleanName(string(e.Alias))
		if r.madeUp {
			name = alias
		}
		if given := r.given[e.Key]; given != "" {
			name, alias = given, given
		}
		if name == "" || alias == "" {
			return ErrNoName
		}
		s = &seat{key: e.Key, runs: make([]*run, r.opening.Terms.Rounds)}
		s.setNames(r.unique(name, nil), r.unique(alias, nil))
		r.seats, r.byKey[e.Key], r.standings = append(r.seats, s), s, nil
	}
	s.gone = false
	r.admissions++
	if r.phase.InRound() && s.in(r.round) == nil {
		s.runs[r.round-1] = &run{}
	}
	r.out.Tell = append(r.out.Tell, e.Key)
	return nil
}

// unique numbers a name that looks like any other seat's, whether its own or its alias.
func (r *Race) unique(name lobby.Name, self *seat) lobby.Name {
	taken := make(map[string]bool, 4*len(r.seats))
	for _, s := range r.seats {
		if s == self {
			continue
		}
		for _, look := range s.looks {
			taken[look] = true
		}
	}
	numbered := name
	for n := 2; slices.ContainsFunc(looksOf(numbered), func(look string) bool { return taken[look] }); n++ {
		numbered = name.With(fmt.Sprintf(" (%d)", n))
	}
	return numbered
}

// looksOf returns the forms in which another name may not match a name:
// by its letters in any case, and by their shapes.
func looksOf(name lobby.Name) []string {
	return []string{strings.ToLower(string(name)), name.Likeness()}
}

func (s *seat) setNames(name, alias lobby.Name) {
	s.name, s.alias, s.looks = name, alias, append(looksOf(name), looksOf(alias)...)
}

func (r *Race) changeSeat(e Event) error {
	s := r.byKey[e.Key]
	switch {
	case s == nil:
		return ErrNoSeat
	case r.phase == Over:
		return ErrOver
	case e.Kind == Rename:
		return r.rename(s, e.Name)
	case e.Kind == Mends:
		return r.mend(s, e.Name)
	case e.Kind == Remove:
		r.removed[s.key] = true
		r.unseat(s)
	case s.gone:
		return errNoNews
	case slices.ContainsFunc(s.runs, func(n *run) bool { return n != nil && len(n.Rows) > 0 }):
		s.gone = true
		r.out.Tell = append(r.out.Tell, s.key)
	default:
		r.unseat(s)
	}
	r.closeIfAllDone()
	return nil
}

func (r *Race) rename(s *seat, name lobby.Name) error {
	name = lobby.CleanName(string(name))
	if name == "" {
		return ErrNoName
	}
	r.given[s.key] = name
	name = r.unique(name, s)
	s.setNames(name, name)
	r.out.Tell = append(r.out.Tell, s.key)
	r.rescore()
	return nil
}

// MayMend reports whether a player may change their own name.
func (r *Race) MayMend(key Key) bool {
	s := r.byKey[key]
	isOrganisers := r.madeUp || r.given[key] != ""
	return s != nil && !s.gone && r.phase != Over && !isOrganisers && r.mends[key] < maxMends
}

// mend changes a player's own name, and leaves the made-up one.
func (r *Race) mend(s *seat, name lobby.Name) error {
	name = lobby.CleanName(string(name))
	if name == "" {
		return ErrNoName
	}
	name = r.unique(name, s)
	switch {
	case name == r.nameOf(s):
		return errNoNews
	case !r.MayMend(s.key):
		return ErrNameFixed
	}
	r.mends[s.key]++
	s.setNames(name, s.alias)
	r.out.Tell = append(r.out.Tell, s.key)
	r.rescore()
	return nil
}

// unseat takes a player out of the standings and the results. The points of the others stay.
func (r *Race) unseat(s *seat) {
	delete(r.byKey, s.key)
	r.seats = slices.DeleteFunc(r.seats, func(other *seat) bool { return other == s })
	r.out.Tell = append(r.out.Tell, s.key)
	r.rescore()
}
