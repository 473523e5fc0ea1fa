package race

import (
	"slices"

	"bullpen/net/duel"
	"bullpen/net/lobby"
	"bullpen/net/seats"
)

// A Sight is all that one player may know of a race. Each replaces the one before.
type Sight struct {
	Name      lobby.Name `json:"name"`                   // as the others see it
	Real      lobby.Name `json:"real_name,omitempty"`    // where that is another
	Countdown Millis     `json:"countdown_ms,omitempty"` // until a round starts
	Phase     Phase      `json:"phase"`
	Left      Millis     `json:"left_ms"`
	Round     Round      `json:"round,omitzero"` // the last to have begun
	// Next is the seal of the round to come, if there is one.
	Next duel.Hash `json:"next,omitzero"`

	// These are set between rounds, and at the end. The standings are the first few, and the player's own.
	Players   int        `json:"players,omitempty"`
	Standings []Standing `json:"standings,omitempty"`
	// Unplaced says that the player's own place is one of those that the organiser hides.
	Unplaced bool `json:"-"`
}

// A Round is one as a player sees it. It has its Draw once it has ended.
type Round struct {
	Number int       `json:"number"`
	Seal   duel.Hash `json:"seal"`
	Draw
	Missed bool `json:"missed,omitempty"` // the player was not in it
	Score
}

// A Score is what a player did in a round.
type Score struct {
	Rows   Rows   `json:"rows"`
	Used   Millis `json:"used_ms"`         // until the player was done, or the round ended
	Place  int    `json:"place,omitempty"` // among those who cracked it, once it has ended
	Points int    `json:"points,omitempty"`
	Aid    Aid    `json:"aid,omitempty"`
}

// WithoutWarmUp returns the sight for a player whose program knows none, and who waits for the first round meanwhile.
func (s Sight) WithoutWarmUp() Sight {
	if s.Round.Number == warmUp && s.Phase != Over {
		s.Phase, s.Left, s.Round = Gathering, 0, Round{}
	}
	return s
}

// Begun reports whether there is such a round. The warm-up has no number to show that.
func (r Round) Begun() bool { return r.Seal != duel.Hash{} }

// Sight returns a player's, or the Refusal that says why they have no seat.
func (r *Race) Sight(key seats.Key) (Sight, error) {
	s, err := r.hall.Sitting(key)
	if err != nil {
		return Sight{}, err
	}
	sight := Sight{
		Name:      r.hall.Shown(s),
		Phase:     r.phase,
		Left:      r.left(),
		Countdown: r.countdown,
		Round:     r.Round(key, r.round),
	}
	if s.Name() != sight.Name {
		sight.Real = s.Name()
	}
	if r.round < r.opening.Terms.Rounds && r.phase != Over {
		sight.Next = r.draw(r.round+1, s).seal(r.opening.ID, r.round+1)
	}
	if r.round > 0 && !r.phase.InRound() {
		all := r.ranked()
		sight.Players, sight.Standings = len(all.shown), slices.Clip(all.shown[:min(all.public, maxLeaders)])
		sight.Unplaced = indexOf(sight.Name, all.shown) >= all.public
		if StandingOf(sight.Name, sight.Standings).Place == 0 {
			sight.Standings = append(sight.Standings, StandingOf(sight.Name, all.shown))
		}
	}
	return sight, nil
}

// Round returns one that has begun, as a player with a seat sees it.
func (r *Race) Round(key seats.Key, number int) Round {
	if number > r.round || number == warmUp && !r.warmedUp {
		return Round{}
	}
	s := r.hall.Seat(key)
	draw, n := r.draw(number, s), s.Play.runs[number]
	round := Round{Number: number, Seal: draw.seal(r.opening.ID, number), Missed: n == nil}
	if n != nil {
		round.Score = n.Score
	}
	if number < r.round || !r.phase.InRound() {
		round.Draw = draw
	}
	return round
}

// A Notice is what anyone on the network may know of a race.
type Notice struct {
	ID     duel.Hash `json:"id"`
	Terms  Terms     `json:"terms"`
	Round  int       `json:"round"` // the last to have begun
	Locked bool      `json:"locked,omitempty"`
	MadeUp bool      `json:"made_up,omitempty"`
	After  duel.Hash `json:"after,omitzero"` // the race whose players have kept their seats
}

// Notice returns the race's, and whether it is still going on.
func (r *Race) Notice() (Notice, bool) {
	o := r.opening
	n := Notice{ID: o.ID, Terms: o.Terms, Round: r.round, After: o.After}
	n.Locked, n.MadeUp = r.hall.Locked(), r.hall.MadeUp()
	return n, r.phase != Over
}
