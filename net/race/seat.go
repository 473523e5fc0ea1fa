package race

import (
	"slices"

	"bullpen/net/seats"
)

// A seat is one player of a race. Its chair picks their numbers.
type seat = seats.Seat[play]

// A play is what a race keeps at a seat.
type play struct {
	aid  Aid
	runs []*run // by round, from the warm-up; nil for one that the player missed
}

func (p play) points() (sum int) {
	for _, n := range p.runs {
		if n != nil {
			sum += n.Points
		}
	}
	return sum
}

// guessed reports whether a seat has anything to show in the results.
func guessed(s *seat) bool {
	return slices.ContainsFunc(s.Play.runs[1:], func(n *run) bool { return n != nil && len(n.Rows) > 0 })
}

func (r *Race) newHall() *seats.Hall[play] {
	return seats.New(seats.Hooks[play]{
		Most:    func() int { return MaxPlayers },
		Take:    func(e seats.Event) error { return r.take(Seating(e)) },
		Played:  guessed,
		Sat:     r.sat,
		Tell:    r.tell,
		Changed: r.rescore,
	}, r.opening.Class.Pupils)
}

// sat puts a player who has taken their seat in the round that is on.
func (r *Race) sat(s *seat) {
	if s.Play.runs == nil {
		s.Play.runs, r.ranking = make([]*run, 1+r.opening.Terms.Rounds), nil
	}
	if r.phase.InRound() && s.Play.runs[r.round] == nil {
		s.Play.runs[r.round] = newRun(s)
	}
}

// changeSeats plays an event of the hall's. A round that has ended without a player who is restored is scored again.
func (r *Race) changeSeats(e Event) error {
	if err := r.hall.Apply(e.seating()); err != nil {
		return err
	}
	switch e.Kind {
	case seats.Restore:
		for i, n := range r.hall.Seat(e.Key).Play.runs[1 : 1+r.ended()] {
			if n != nil && !n.scored {
				r.score(i + 1)
			}
		}
		r.rescore()
	case seats.Leaves, seats.Remove, seats.Evict:
		r.closeIfAllDone()
	case seats.Lock, seats.MadeUp, seats.Vet:
		r.out.TellAll = true
	}
	return nil
}

// Hall returns the race's seats, to be read. They change only by Step.
func (r *Race) Hall() *seats.Hall[play] { return r.hall }
