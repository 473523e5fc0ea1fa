package race

import (
	"errors"
	"slices"

	"bullpen/board"
	"bullpen/net/duel"
	"bullpen/net/lobby"
	"bullpen/net/seats"
)

// An Entry is a player's side of a race. It is a value: each move gives the next one.
// It keeps the first seal and the answers that it was given, and holds the organiser to them.
type Entry struct {
	ID    duel.Hash `json:"id"`
	Terms Terms     `json:"terms"`

	Name      lobby.Name `json:"name"`
	Phase     Phase      `json:"phase"` // empty until the organiser has answered
	Left      Millis     `json:"left_ms"`
	Real      lobby.Name `json:"real_name,omitempty"`
	Countdown Millis     `json:"-"`
	WarmUp    Round      `json:"warm_up,omitzero"` // nothing is at stake, so it is not checked
	// Number is the last round to have begun.
	Number    int        `json:"number"`
	Rounds    []Checked  `json:"rounds"` // one for each of the terms'
	Players   int        `json:"players"`
	Standings []Standing `json:"standings"`

	Pending Guess `json:"pending,omitzero"` // awaits its answer
}

// Checked is a Round, and what the player has made of it. Its Number is 0 until it has been seen.
type Checked struct {
	Round
	// Broken says that the organiser changed the seal or a row, or revealed a number that does not fit them.
	Broken bool `json:"broken,omitempty"`
}

// Enter returns the entry for a race.
func Enter(n Notice) Entry {
	return Entry{ID: n.ID, Terms: n.Terms, Rounds: make([]Checked, n.Terms.Rounds)}
}

// Round returns the last to have begun.
func (e Entry) Round() Checked {
	if e.Number == 0 {
		return Checked{Round: e.WarmUp}
	}
	return e.Rounds[e.Number-1]
}

// Playing reports whether the player has yet to finish a round that is on.
func (e Entry) Playing() bool { return e.Phase.InRound() && !e.Round().Rows.Done() }

// ErrPending refuses a guess while the last has no answer.
var ErrPending = errors.New("the last guess awaits its answer")

// Guess makes a code the Pending guess.
func (e Entry) Guess(code board.Code) (Entry, error) {
	switch {
	case !e.Playing():
		return e, seats.ErrNotNow
	case e.Phase == Paused:
		return e, ErrPaused
	case e.Pending != Guess{}:
		return e, ErrPending
	}
	if err := e.Terms.Check(code); err != nil {
		return e, err
	}
	e.Pending = Guess{Round: e.Number, Row: len(e.Round().Rows) + 1, Code: code}
	return e, nil
}

// See takes a sight. An error means that the organiser broke the protocol.
func (e Entry) See(s Sight) (Entry, error) {
	s = s.withCleanNames()
	if err := s.validate(); err != nil {
		return e, err
	}
	if s.Round.Number < e.Number {
		return e, malformed("the round has gone back")
	}
	if s.Round.Number > 0 {
		seen, err := e.SeePast(s.Round)
		if err != nil {
			return e, err
		}
		e = seen
	} else if s.Round.Begun() {
		if err := s.Round.validate(e.Terms.Rules); err != nil {
			return e, err
		}
		e.WarmUp = s.Round
	}
	e.Phase, e.Left, e.Number, e.Countdown, e.Real = s.Phase, s.Left, s.Round.Number, s.Countdown, s.Real
	if s.Standings != nil {
		e.Players, e.Standings = s.Players, s.Standings
	} else if i := indexOf(e.Name, e.Standings); i >= 0 {
		e.Standings = slices.Clone(e.Standings)
		e.Standings[i].Name = s.Name
	}
	e.Name = s.Name
	if e.Number < len(e.Rounds) && s.Next != (duel.Hash{}) {
		e.Rounds = slices.Clone(e.Rounds)
		e.Rounds[e.Number].hold(s.Next)
	}
	unanswered := e.Pending.Round == e.Number && e.Pending.Row > len(e.Round().Rows)
	if !e.Playing() || !unanswered {
		e.Pending = Guess{}
	}
	return e, nil
}

// SeePast takes one round, and holds it to its seal and to the rows already seen.
// An error means that the organiser broke the protocol.
func (e Entry) SeePast(r Round) (Entry, error) {
	if r.Number < 1 || r.Number > len(e.Rounds) {
		return e, malformed("the race has no such round")
	}
	if err := r.validate(e.Terms.Rules); err != nil {
		return e, err
	}
	e.Rounds = slices.Clone(e.Rounds)
	c := &e.Rounds[r.Number-1]
	if c.Secret != "" {
		return e, nil // it has been judged
	}
	c.hold(r.Seal)
	if c.Number > 0 && !e.extends(c.Rows, r) {
		c.Broken = true
	}
	r.Seal = c.Seal
	if r.Secret != "" && !r.holdsUp(e.ID) {
		c.Broken = true
	}
	c.Round = r
	return e, nil
}

// holdsUp reports whether a round's revealed secret opens its seal, and fits every answer.
func (r Round) holdsUp(race duel.Hash) bool {
	return r.seal(race, r.Number) == r.Seal && board.Fits(r.Secret, r.Rows)
}

// hold keeps the first seal that the round is given.
func (c *Checked) hold(seal duel.Hash) {
	if c.Seal == (duel.Hash{}) {
		c.Seal = seal
	}
	c.Broken = c.Broken || c.Seal != seal
}

// extends reports whether a round has the rows that I hold, and at most my pending guess after them.
func (e Entry) extends(held Rows, r Round) bool {
	rows := r.Rows
	if n := len(rows); n == len(held)+1 && e.Pending == (Guess{Round: r.Number, Row: n, Code: rows[n-1].Guess}) {
		rows = rows[:n-1]
	}
	return slices.EqualFunc(rows, held, func(now, then board.Row) bool {
		if then.Marks == "" { // an aid may have added them
			now.Marks = ""
		}
		return now == then
	})
}

// Results returns what the player keeps: each round in which they made a guess, or that ended with them in it.
func (e Entry) Results() Results {
	lastRoundEnded := e.Phase == Break && e.Number == e.Terms.Rounds
	results := Results{
		Terms:     e.Terms,
		Finished:  e.Phase == Over || lastRoundEnded,
		Me:        e.Name,
		Players:   e.Players,
		Standings: append([]Standing{}, e.Standings...),
	}
	for _, c := range e.Rounds {
		endedWithMe := c.Secret != "" && !c.Missed
		if len(c.Rows) > 0 || endedWithMe {
			results.Rounds = append(results.Rounds, Played{
				Number: c.Number,
				Secret: c.Secret,
				Broken: c.Broken,
				Lines:  []Line{{Name: e.Name, Score: c.Score}},
			})
		}
	}
	return results
}
