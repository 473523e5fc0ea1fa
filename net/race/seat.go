package race

import (
	"slices"

	"bullpen/net/lobby"
)

// A seat is one player of a race.
type seat struct {
	names

	key   Key
	from  Origin
	chair int // picks its numbers; no other seat has the same
	aid   Aid
	gone  bool   // it has left, and keeps its points
	runs  []*run // by round, from the warm-up; nil for one that it missed
}

// A past is what a race remembers of a key, with a seat or without.
type past struct {
	given        lobby.Name // by the organiser
	mends, joins int
	lost         Refusal // why it no longer has the seat that it had, or asked for
}

// remember changes a key's past.
func (r *Race) remember(key Key, change func(*past)) {
	p := r.past[key]
	change(&p)
	r.past[key] = p
}

func (s *seat) points() (sum int) {
	for _, n := range s.runs {
		if n != nil {
			sum += n.Points
		}
	}
	return sum
}

// guessed reports whether the seat has anything to show in the results.
func (s *seat) guessed() bool {
	return slices.ContainsFunc(s.runs[1:], func(n *run) bool { return n != nil && len(n.Rows) > 0 })
}

// join seats a player whom the door has let through.
func (r *Race) join(e Event) error {
	s := r.byKey[e.Key]
	if s == nil {
		s = &seat{key: e.Key, from: e.From, chair: r.freeChair(), runs: make([]*run, 1+r.opening.Terms.Rounds)}
		if err := r.christen(s, e); err != nil {
			return err
		}
		r.seats, r.byKey[e.Key], r.ranking = append(r.seats, s), s, nil
		if r.past[e.Key].joins == 0 {
			r.keysFrom[quota{source: e.From.source(), pupil: s.pupil}]++
		}
	}
	r.remember(e.Key, func(p *past) { p.joins, p.lost = p.joins+1, "" })
	r.sit(s)
	return nil
}

// sit puts a player in their seat, and in the round that is on.
func (r *Race) sit(s *seat) {
	s.gone = false
	if r.phase.InRound() && s.runs[r.round] == nil {
		s.runs[r.round] = newRun(s)
	}
	r.withdraw(s.key)
	r.tell(s.key)
}

func (r *Race) freeChair() (chair int) {
	taken := map[int]bool{}
	for _, s := range slices.Concat(r.seats, r.removed) {
		taken[s.chair] = true
	}
	for taken[chair] {
		chair++
	}
	return chair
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
	case e.Kind == Pass:
		return r.pass(s, e.Name)
	case e.Kind == Help:
		return r.help(s, e.Aid)
	case e.Kind == Reseat:
		return r.reseat(s, e.To, e.From)
	case e.Kind == Remove:
		r.removed = append(r.removed, s)
		r.unseat(s, ErrRemoved)
	case e.Kind == Evict:
		r.unseat(s, ErrFull)
	case s.gone:
		return errNoNews
	case s.guessed():
		s.gone = true
		r.tell(s.key)
	default:
		r.unseat(s, "")
	}
	r.closeIfAllDone()
	return nil
}

// unseat takes a player out of the standings and the results. The points of the others stay.
func (r *Race) unseat(s *seat, why Refusal) {
	delete(r.byKey, s.key)
	r.seats = slices.DeleteFunc(r.seats, func(other *seat) bool { return other == s })
	r.remember(s.key, func(p *past) { p.lost = why })
	r.dropKnocks(func(k Knock) bool { return k.Seat == s.key })
	r.tell(s.key)
	r.rescore()
}

// restore undoes a removal. A round that has ended without the player is scored again with them.
func (r *Race) restore(key Key) error {
	i := slices.IndexFunc(r.removed, func(s *seat) bool { return s.key == key })
	switch {
	case i < 0:
		return ErrNoSeat
	case r.phase == Over:
		return ErrOver
	case len(r.seats) >= MaxPlayers:
		return ErrFull
	}
	s := r.removed[i]
	r.removed = slices.Delete(r.removed, i, i+1)
	r.setName(s, s.name)
	r.setAlias(s, s.alias)
	r.seats, r.byKey[key] = append(r.seats, s), s
	r.remember(key, func(p *past) { p.lost = "" })
	for round := 1; round <= r.ended(); round++ {
		if n := s.runs[round]; n != nil && !n.scored {
			r.score(round)
		}
	}
	if !s.gone {
		r.sit(s)
	}
	r.rescore()
	return nil
}

// reseat gives a seat, with its name and its points, to another key.
func (r *Race) reseat(s *seat, to Key, from Origin) error {
	if r.byKey[to] != nil {
		return ErrNotNow
	}
	old := s.key
	r.past[to] = r.past[old]
	r.remember(old, func(p *past) { *p = past{joins: p.joins, lost: ErrMoved} })
	delete(r.byKey, old)
	s.key, s.from, r.byKey[to] = to, from, s
	r.sit(s)
	r.dropKnocks(func(k Knock) bool { return k.Seat == old })
	r.tell(old)
	return nil
}

// Keys lists those who have a seat, and have not left.
func (r *Race) Keys() (keys []Key) {
	for _, s := range r.seats {
		if !s.gone {
			keys = append(keys, s.key)
		}
	}
	return keys
}

// Known lists those who have a seat, and those who have lost one and are to be told why.
func (r *Race) Known() []Key {
	keys := r.Keys()
	for key, p := range r.past {
		if p.lost != "" {
			keys = append(keys, key)
		}
	}
	return keys
}

// MayLeave reports whether a player could come back after leaving.
func (r *Race) MayLeave(key Key) bool { return r.phase != Over && r.past[key].joins <= maxReturns }
