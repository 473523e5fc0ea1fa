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
	gone        bool   // it has left, and keeps its points
	runs        []*run // by round; nil for one that it missed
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
		if name == "" || alias == "" {
			return ErrNoName
		}
		s = &seat{key: e.Key, name: r.unique(name, nil), alias: r.unique(alias, nil), runs: make([]*run, r.opening.Terms.Rounds)}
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

// unique numbers a name that any other seat has, whether as its own or as its alias.
func (r *Race) unique(name lobby.Name, self *seat) lobby.Name {
	taken := make(map[string]bool, 2*len(r.seats))
	for _, s := range r.seats {
		if s != self {
			taken[strings.ToLower(string(s.name))], taken[strings.ToLower(string(s.alias))] = true, true
		}
	}
	runes := []rune(name)
	for n := 2; taken[strings.ToLower(string(name))]; n++ {
		number := fmt.Sprintf(" (%d)", n)
		name = lobby.CleanName(string(runes[:min(len(runes), lobby.MaxName-len(number))]) + number)
	}
	return name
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
	case e.Kind == Remove:
		r.removed[s.key] = true
		r.unseat(s)
	case s.gone:
		return errNoNews
	case slices.ContainsFunc(s.runs, func(n *run) bool { return n != nil && len(n.Rows) > 0 }):
		s.gone = true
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
	s.name = r.unique(name, s)
	s.alias = s.name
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
