package solver

// replay returns the guesses that a book takes over a set's secrets.
func (s *space) replay(b book, set []code) int {
	if len(set) <= 2 {
		return 2*len(set) - 1
	}
	total := len(set)
	for _, p := range split(s.Rules, set, b.guess(s.Digits)) {
		if p.class != winning(s.Rules) {
			total += s.replay(b.after(p.class), p.set)
		}
	}
	return total
}

// polish appends a copy of a rough book in which every small position is played optimally.
func (s *space) polish(b, rough book, set []code) book {
	if len(set) <= s.small() {
		e := s.endgame(set)
		if _, total := e.fewest(e.all()); total < s.replay(rough, set) {
			return s.record(b, class(rough[0]), set, func(part []code) code {
				guess, _ := e.fewest(e.pick(part))
				return guess
			})
		}
		return append(b, rough...)
	}
	start := len(b)
	b = append(b, rough[:nodeSize]...)
	for _, p := range split(s.Rules, set, rough.guess(s.Digits)) {
		if len(p.set) > 2 {
			b = s.polish(b, rough.after(p.class), p.set)
		}
	}
	b[start:].seal()
	return b
}
