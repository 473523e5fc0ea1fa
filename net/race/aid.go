package race

import (
	"slices"

	"bullpen/board"
	"bullpen/net/seats"
)

// An Aid is the help that the organiser gives one player.
type Aid string

// The aids.
const (
	NoAid      Aid = ""
	ByPosition Aid = "positions" // each guess is answered so
	Hints      Aid = "hints"
)

// Aids lists those that a race of some rules has.
func Aids(r board.Rules) []Aid {
	if r.Format == board.Positions {
		return []Aid{NoAid, Hints}
	}
	return []Aid{NoAid, ByPosition, Hints}
}

// Rules returns those by which a player with the aid is answered.
func (a Aid) Rules(r board.Rules) board.Rules {
	if a == ByPosition {
		r.Format = board.Positions
	}
	return r
}

// help sets a seat's aid from the next round. A run that is on and has none gets it at once, on its earlier rows too.
func (r *Race) help(s *seat, aid Aid) error {
	rules := r.opening.Terms.Rules
	switch {
	case s == nil:
		return seats.ErrNoSeat
	case r.phase == Over:
		return seats.ErrOver
	case !slices.Contains(Aids(rules), aid):
		return seats.ErrNotNow
	}
	s.Play.aid = aid
	if n := s.Play.runs[r.round]; n != nil && r.phase.InRound() && n.Aid == NoAid && !n.Rows.Done() {
		var rows Rows
		for _, row := range n.Rows {
			rows = append(rows, aid.Rules(rules).Score(r.draw(r.round, s).Secret, row.Guess))
		}
		*n = run{Score: Score{Rows: rows, Used: n.Used, Aid: aid}}
		r.tell(s.Key)
	}
	return nil
}
