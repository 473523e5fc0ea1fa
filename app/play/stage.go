package play

// A stage is the one duel of two players that a window shows.
type stage struct {
	shown  *verdict
	passed recent // the duels before it
	agreed bool   // both players have shown it, or one before it
}

// take moves to another duel only where one player alone cannot have chosen it.
func (s *stage) take(v verdict) {
	old := s.shown
	switch {
	case old != nil && old.id == v.id && !v.told:
		s.shown = nil
		return
	case old != nil && old.id == v.id:
		if old.Proven() && !v.Proven() { // a proof stays, whatever is sent afterwards
			return
		}
	case !v.told, old != nil && old.Pact.Rematch.Of == v.id:
		return
	case v.agreed && !s.agreed: // the first that both show puts aside whatever one alone has
	case s.passed.has(v.id):
		return
	case old == nil, v.agreed:
	case s.agreed && (v.OnlyBy != "" || v.Pact.Rematch.Of != old.id || !v.Drawn): // only a rematch that both have signed can follow
		return
	case v.OnlyBy != "" && !old.Over:
		return
	}
	if old != nil && old.id != v.id {
		s.passed.add(old.id)
	}
	s.shown, s.agreed = &v, s.agreed || v.agreed
}
