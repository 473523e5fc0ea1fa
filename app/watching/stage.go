package watching

import "slices"

// A stage is what a window shows of two players' duels. Neither of them can choose that alone.
type stage struct {
	agreed *verdict  // the last duel that both have shown, or a rematch that follows from it
	passed recent    // the duels before it
	words  []verdict // until there is one, the last that each has shown, in the order in which they first did
}

func (s *stage) take(v verdict) {
	switch old := s.agreed; {
	case old != nil && old.id == v.id:
		if v.Proven() || !old.Proven() { // a proof stays, whatever is sent afterwards
			s.agreed = &v
		}
	case s.passed.has(v.id):
	case old == nil && v.agreed:
		s.agreed, s.words = &v, nil
	case old == nil:
		s.takeWord(v)
	case old.Pact.Rematch.Of == v.id:
		s.passed.add(v.id)
	case v.agreed, v.Drawn && v.Pact.Rematch.Of == old.id: // both have signed its lot, so it is later
		s.passed.add(old.id)
		s.agreed = &v
	}
}

func (s *stage) takeWord(v verdict) {
	switch i := slices.IndexFunc(s.words, func(word verdict) bool { return word.by == v.by }); {
	case v.told && i >= 0:
		s.words[i] = v
	case v.told:
		s.words = append(s.words, v)
	case i >= 0 && s.words[i].id == v.id:
		s.words = slices.Delete(s.words, i, i+1)
	}
}

// duels returns the one to show, if any, and the other player's if the two show different ones.
func (s *stage) duels() (first, second *Watched) {
	switch {
	case s.agreed != nil:
		return &s.agreed.Watched, nil
	case len(s.words) == 0:
		return nil, nil
	case len(s.words) == 1:
		return new(s.words[0].Watched), nil
	}
	first, second = new(s.words[0].Watched), new(s.words[1].Watched)
	first.OnlyBy, second.OnlyBy = s.words[0].by, s.words[1].by
	return first, second
}
