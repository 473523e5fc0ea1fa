package race

import (
	"cmp"

	"bullpen/board"
	"bullpen/board/solver"
	"bullpen/net/seats"
)

// An Overview is a race as its organiser may see it. The room may see a Runner's Shown, and not its Name or its Rows.
type Overview struct {
	Notice

	Class       Class
	HidesBottom bool
	Phase       Phase
	Left        Millis
	Countdown   Millis // until a round starts, if one is about to
	ToWarmUp    bool   // that round is the warm-up
	MayWarmUp   bool
	// Closing is how much longer the round waits, once only those who are away are not done.
	Closing Millis
	Secret  board.Code // of the last round, once that has ended, if everyone had the same
	Runners []Runner   // in the order of joining
	seats.List
	Standings []Standing // as the players see them
}

// A Runner is how one player is doing in the last round to have begun.
type Runner struct {
	Score

	seats.Listed
	Helped Aid        // from the next round, if this one has had another
	Missed bool       // it was not in the round
	Secret board.Code // once the round has ended
	Total  int        // of its points
	// Progress is as solver.Headway has it, and 1 once the number is cracked.
	Progress float64
}

// Compare puts first the runner who is ahead. Those who have cracked the number
// stand as the round will place them, and the rest by their progress.
func (t Terms) Compare(a, b Runner) int {
	if a.Rows.Cracked() && b.Rows.Cracked() {
		return t.compareFeats(a.Score, b.Score)
	}
	return cmp.Compare(b.Progress, a.Progress)
}

// Overview returns the race's.
func (r *Race) Overview() Overview {
	all := r.ranked()
	o := Overview{
		Class:       r.opening.Class,
		HidesBottom: r.hidesBottom,
		Phase:       r.phase,
		Left:        r.left(),
		Countdown:   r.countdown,
		ToWarmUp:    r.countdown > 0 && r.countsTo == WarmUp,
		MayWarmUp:   r.mayBegin(WarmUp),
		List:        r.hall.List(),
		Standings:   all.shown[:all.public],
	}
	o.Notice, _ = r.Notice()
	if r.phase == Running && r.waited > 0 {
		o.Closing = awayWait - r.waited
	}
	if r.round > 0 && !r.phase.InRound() && !r.opening.Terms.Own {
		o.Secret = r.opening.Draws[r.round-1].Secret
	}
	for i, s := range r.hall.Seats() {
		o.Runners = append(o.Runners, r.runner(s, o.Seats[i]))
	}
	return o
}

func (r *Race) runner(s *seat, listed seats.Listed) Runner {
	n := s.Play.runs[r.round]
	runner := Runner{Listed: listed, Helped: s.Play.aid, Missed: n == nil, Total: s.Play.points()}
	if n == nil {
		return runner
	}
	runner.Score = n.Score
	if !r.phase.InRound() {
		runner.Secret = r.draw(r.round, s).Secret
	}
	if n.Rows.Cracked() {
		runner.Progress = 1
	} else if len(n.Rows) > 0 {
		runner.Progress = solver.Headway(r.opening.Terms.Rules, r.candidates(n))
	}
	return runner
}
