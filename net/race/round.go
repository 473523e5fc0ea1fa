package race

import (
	"cmp"
	"slices"

	"bullpen/board/solver"
)

// A run is one player's round.
type run struct {
	Score // its Used is that of its last guess, until the round ends

	counted, possible int // how many numbers fit so many of its rows
}

func (n *run) feat() feat { return feat{guesses: len(n.Rows), used: n.Used} }

// A feat is what it took a player to crack the number.
type feat struct {
	guesses int
	used    Millis
}

// compare puts the better first: fewer guesses, and then less time.
func (f feat) compare(other feat) int {
	return cmp.Or(f.guesses-other.guesses, cmp.Compare(f.used, other.used))
}

// candidates counts the numbers that still fit.
func (r *Race) candidates(n *run) int {
	if n.counted != len(n.Rows) && n.possible != 1 {
		n.counted, n.possible = len(n.Rows), solver.Counts(r.opening.Terms.Rules, n.Rows)[len(n.Rows)]
	}
	return n.possible
}

func (r *Race) start() error {
	if !slices.ContainsFunc(r.seats, func(s *seat) bool { return !s.gone }) {
		return ErrNobody
	}
	for _, s := range r.seats {
		if !s.gone {
			s.runs[r.round] = &run{}
		}
	}
	r.round++
	r.phase, r.used, r.allowed = Running, 0, millisOf(r.opening.Terms.Clock)
	return nil
}

func (r *Race) guess(key Key, g Guess) error {
	s := r.byKey[key]
	if s == nil || s.gone {
		return ErrNoSeat
	}
	if g.Round < 1 || g.Round > r.round || s.in(g.Round) == nil {
		return ErrNotNow
	}
	n := s.in(g.Round)
	repeated := g.Row >= 1 && g.Row <= len(n.Rows) && n.Rows[g.Row-1].Guess == g.Code
	roundIsOn := g.Round == r.round && r.phase.InRound()
	rowIsDue := g.Row == len(n.Rows)+1 && !n.Rows.Done()
	switch {
	case repeated:
		r.out.Tell = append(r.out.Tell, key)
		return errNoNews
	case !roundIsOn || !rowIsDue:
		return ErrNotNow
	case r.phase == Paused:
		return ErrPaused
	}
	rules := r.opening.Terms.Rules
	if err := rules.Check(g.Code); err != nil {
		return err
	}
	// Sights share the rows, so those are never written over.
	n.Rows, n.Used = append(slices.Clip(n.Rows), rules.Score(r.opening.Draws[r.round-1].Secret, g.Code)), r.used
	r.out.Tell = append(r.out.Tell, key)
	if n.Rows.Done() {
		r.closeIfAllDone()
	}
	return nil
}

func (r *Race) closeIfAllDone() {
	guessing := func(s *seat) bool { return !s.gone && !s.in(r.round).Rows.Done() }
	if r.phase.InRound() && !slices.ContainsFunc(r.seats, guessing) {
		r.closeRound()
	}
}

// closeRound gives the best run as many points as the round had players, and each next one a point less.
func (r *Race) closeRound() {
	var cracked []*seat
	field := 0
	for _, s := range r.seats {
		n := s.in(r.round)
		if n == nil {
			continue
		}
		field++
		if n.Rows.Cracked() {
			cracked = append(cracked, s)
		} else if !n.Rows.Done() {
			n.Used = r.used
		}
	}
	byFeat := func(a, b *seat) int { return a.in(r.round).feat().compare(b.in(r.round).feat()) }
	rank(cracked, byFeat, func(i, place int) {
		s := cracked[i]
		n := s.in(r.round)
		n.Place, n.Points = place, field+1-place
		s.points += n.Points
	})
	r.phase = Break
	r.rescore()
}

// rank sorts a list, and gives each item its place from 1. Equals share one.
func rank[T comparable](list []T, compare func(a, b T) int, give func(i, place int)) {
	slices.SortStableFunc(list, compare)
	place := 0
	for i := range list {
		if i == 0 || compare(list[i-1], list[i]) != 0 {
			place = i + 1
		}
		give(i, place)
	}
}

// rescore notes a change to the standings, of which everyone is told while they show.
func (r *Race) rescore() {
	r.standings = nil
	if r.ended() > 0 {
		r.out.Scored, r.out.TellAll = true, r.out.TellAll || !r.phase.InRound()
	}
}

// ended counts the rounds that are over.
func (r *Race) ended() int {
	if r.phase.InRound() {
		return r.round - 1
	}
	return r.round
}

func (r *Race) ranked() []Standing {
	if r.standings == nil {
		list := make([]Standing, len(r.seats))
		for i, s := range r.seats {
			list[i] = Standing{Name: r.nameOf(s), Points: s.points}
		}
		byPoints := func(a, b Standing) int { return b.Points - a.Points }
		rank(list, byPoints, func(i, place int) { list[i].Place = place })
		r.standings = list
	}
	return r.standings
}
