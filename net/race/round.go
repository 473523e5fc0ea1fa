package race

import (
	"cmp"
	"slices"

	"bullpen/board/solver"
	"bullpen/net/seats"
)

// warmUp is the number of the round that may come before the first, and is not scored.
const warmUp = 0

// A run is one player's round.
type run struct {
	Score // its Used is that of its last guess, until the round ends

	scored            bool
	counted, possible int // how many numbers fit so many of its rows
}

func newRun(s *seat) *run { return &run{Score: Score{Aid: s.Play.aid}} }

// compareFeats puts first the better of two who have cracked it: fewer guesses, and then less time if that counts.
func (t Terms) compareFeats(a, b Score) int {
	if t.Untimed {
		return len(a.Rows) - len(b.Rows)
	}
	return cmp.Or(len(a.Rows)-len(b.Rows), cmp.Compare(a.Used, b.Used))
}

// candidates counts the numbers that still fit.
func (r *Race) candidates(n *run) int {
	if n.counted != len(n.Rows) && n.possible != 1 {
		n.counted, n.possible = len(n.Rows), solver.Counts(n.Aid.Rules(r.opening.Terms.Rules), n.Rows)[len(n.Rows)]
	}
	return n.possible
}

// mayBegin reports whether the race is at a point where a Start or a WarmUp can come.
func (r *Race) mayBegin(kind seats.Kind) bool {
	if kind == WarmUp {
		return r.phase == Gathering && !r.warmedUp && r.opening.WarmUp != Draw{}
	}
	return (r.phase == Gathering || r.phase == Break) && r.round < r.opening.Terms.Rounds
}

// count begins the countdown to a Start or a WarmUp. That is not in the journal.
func (r *Race) count(to seats.Kind) error {
	switch {
	case !r.mayBegin(to):
		return seats.ErrNotNow
	case len(r.hall.Keys()) == 0:
		return ErrNobody
	case r.countdown == 0:
		r.countdown, r.countsTo, r.out.TellAll = countdown, to, true
	}
	return nil
}

func (r *Race) begin(kind seats.Kind) error {
	if len(r.hall.Keys()) == 0 {
		return ErrNobody
	}
	if kind == WarmUp {
		r.warmedUp = true
	} else {
		r.round++
	}
	for _, s := range r.hall.Seats() {
		if !s.Gone {
			s.Play.runs[r.round] = newRun(s)
		}
	}
	r.phase, r.used, r.allowed, r.countdown, r.waited = Running, 0, millisOf(r.opening.Terms.Clock), 0, 0
	return nil
}

func (r *Race) guess(key seats.Key, g Guess) error {
	s := r.hall.Seat(key)
	if s == nil || s.Gone {
		return seats.ErrNoSeat
	}
	if g.Round < warmUp || g.Round > r.round || s.Play.runs[g.Round] == nil {
		return seats.ErrNotNow
	}
	n := s.Play.runs[g.Round]
	repeated := g.Row >= 1 && g.Row <= len(n.Rows) && n.Rows[g.Row-1].Guess == g.Code
	roundIsOn := g.Round == r.round && r.phase.InRound()
	rowIsDue := g.Row == len(n.Rows)+1 && !n.Rows.Done()
	switch {
	case repeated:
		r.tell(key)
		return seats.ErrNoNews
	case !roundIsOn || !rowIsDue:
		return seats.ErrNotNow
	case r.phase == Paused:
		return ErrPaused
	}
	rules := n.Aid.Rules(r.opening.Terms.Rules)
	if err := rules.Check(g.Code); err != nil {
		return err
	}
	// Sights share the rows, so those are never written over.
	n.Rows, n.Used = append(slices.Clip(n.Rows), rules.Score(r.draw(r.round, s).Secret, g.Code)), r.used
	r.tell(key)
	if n.Rows.Done() {
		r.closeIfAllDone()
	}
	return nil
}

func (r *Race) isGuessing(s *seat) bool { return !s.Gone && !s.Play.runs[r.round].Rows.Done() }

func (r *Race) closeIfAllDone() {
	if r.phase.InRound() && !slices.ContainsFunc(r.hall.Seats(), r.isGuessing) {
		r.closeRound()
	}
}

// waitsForAbsent reports whether everyone who is here is done. With nobody here, it is the network that has gone.
func (r *Race) waitsForAbsent() (waits bool) {
	for _, s := range r.hall.Seats() {
		if r.hall.Empty(s) {
			continue
		}
		if r.isGuessing(s) {
			return false
		}
		waits = true
	}
	return waits && !slices.ContainsFunc(r.hall.Knocks(), r.holdsRound)
}

// holdsRound reports whether a player is at the door, and asks for a seat that has guesses left.
func (r *Race) holdsRound(k seats.Knock) bool {
	s := r.hall.Seat(k.Seat)
	return s != nil && !r.hall.Away(k.Key) && r.isGuessing(s)
}

func (r *Race) closeRound() {
	for _, s := range slices.Concat(r.hall.Seats(), r.hall.Removed()) {
		if n := s.Play.runs[r.round]; n != nil && !n.Rows.Done() {
			n.Used = r.used
		}
	}
	if r.round == warmUp {
		r.phase, r.out.TellAll = Gathering, true
		return
	}
	r.score(r.round)
	r.phase = Break
	r.rescore()
}

// score gives the best run as many points as the round had players, and each next one a point less.
func (r *Race) score(round int) {
	var cracked []*run
	field := 0
	for _, s := range r.hall.Seats() {
		if n := s.Play.runs[round]; n != nil {
			field, n.scored = field+1, true
			if n.Rows.Cracked() {
				cracked = append(cracked, n)
			}
		}
	}
	byFeat := func(a, b *run) int { return r.opening.Terms.compareFeats(a.Score, b.Score) }
	rank(cracked, byFeat, func(i, place int) { cracked[i].Place, cracked[i].Points = place, field+1-place })
}

// ended counts the rounds that are over.
func (r *Race) ended() int {
	if r.phase.InRound() {
		return max(0, r.round-1)
	}
	return r.round
}
