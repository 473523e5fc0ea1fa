package seats

import "slices"

// join seats a player whom the door has let through.
func (h *Hall[P]) join(e Event) error {
	s := h.byKey[e.Key]
	if s == nil {
		s = &Seat[P]{Key: e.Key, From: e.From, Chair: h.freeChair()}
		if err := h.christen(s, e); err != nil {
			return err
		}
		h.seats, h.byKey[e.Key] = append(h.seats, s), s
		if h.past[e.Key].joins == 0 {
			h.keysFrom[quota{source: e.From.source(), pupil: s.pupil}]++
		}
	}
	h.remember(e.Key, func(p *past) { p.joins, p.lost = p.joins+1, "" })
	h.sit(s)
	return nil
}

// sit puts a player in their seat.
func (h *Hall[P]) sit(s *Seat[P]) {
	s.Gone = false
	h.game.Sat(s)
	h.withdraw(s.Key)
	h.tell(s.Key)
}

func (h *Hall[P]) freeChair() (chair int) {
	taken := map[int]bool{}
	for _, s := range slices.Concat(h.seats, h.removed) {
		taken[s.Chair] = true
	}
	for taken[chair] {
		chair++
	}
	return chair
}

func (h *Hall[P]) changeSeat(e Event) error {
	s := h.byKey[e.Key]
	switch {
	case s == nil:
		return ErrNoSeat
	case e.Kind == Rename:
		return h.rename(s, e.Name)
	case e.Kind == Mends:
		return h.mend(s, e.Name)
	case e.Kind == Pass && s.passed:
		return ErrNoNews
	case e.Kind == Pass:
		return h.pass(s, e.Name)
	case e.Kind == Reseat:
		return h.reseat(s, e.To, e.From)
	case e.Kind == Remove:
		h.removed = append(h.removed, s)
		h.unseat(s, ErrRemoved)
	case e.Kind == Evict:
		h.unseat(s, ErrFull)
	case e.Kind != Leaves:
		return ErrNotNow
	case s.Gone:
		return ErrNoNews
	case h.game.Played(s):
		s.Gone = true
		h.tell(s.Key)
	default:
		h.unseat(s, "")
	}
	return nil
}

// unseat takes a player out of the standings. The points of the others stay.
func (h *Hall[P]) unseat(s *Seat[P], why Refusal) {
	delete(h.byKey, s.Key)
	h.seats = slices.DeleteFunc(h.seats, func(other *Seat[P]) bool { return other == s })
	h.remember(s.Key, func(p *past) { p.lost = why })
	h.dropKnocks(func(k Knock) bool { return k.Seat == s.Key })
	h.tell(s.Key)
	h.game.Changed()
}

// restore undoes a removal.
func (h *Hall[P]) restore(key Key) error {
	i := slices.IndexFunc(h.removed, func(s *Seat[P]) bool { return s.Key == key })
	switch {
	case i < 0:
		return ErrNoSeat
	case len(h.seats) >= h.game.Most():
		return ErrFull
	}
	s := h.removed[i]
	h.removed = slices.Delete(h.removed, i, i+1)
	h.setName(s, s.name)
	h.setAlias(s, s.alias)
	h.seats, h.byKey[key] = append(h.seats, s), s
	h.remember(key, func(p *past) { p.lost = "" })
	if !s.Gone {
		h.sit(s)
	}
	h.game.Changed()
	return nil
}

// reseat gives a seat, with its name and its points, to another key.
func (h *Hall[P]) reseat(s *Seat[P], to Key, from Origin) error {
	if h.byKey[to] != nil {
		return ErrNotNow
	}
	old := s.Key
	h.past[to] = h.past[old]
	h.remember(old, func(p *past) { *p = past{joins: p.joins, lost: ErrMoved} })
	delete(h.byKey, old)
	s.Key, s.From, h.byKey[to] = to, from, s
	h.sit(s)
	h.dropKnocks(func(k Knock) bool { return k.Seat == old })
	h.tell(old)
	return nil
}
