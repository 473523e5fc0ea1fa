package race

import (
	"errors"
	"math/rand/v2"
	"strconv"
	"time"

	"bullpen/board"
	"bullpen/board/match"
	"bullpen/net/duel"
	"bullpen/net/internal/tagged"
)

// The limits of a race. docs/race.md gives them to the organiser.
const (
	MaxPlayers = 200
	MaxRounds  = 20
	MaxGuesses = 25 // of one player in a round
	// Extension is what the organiser adds to a round at a time.
	Extension match.Seconds = 30

	// maxAdmissions bounds the journal, since a player can leave and join again at will.
	maxAdmissions = 10 * MaxPlayers
	// maxMends is how often one player may change their own name. It bounds the journal too.
	maxMends = 5
	// maxLeaders is how much of the standings a player is sent.
	maxLeaders = 5
)

// Terms are what the organiser picks.
type Terms struct {
	board.Rules
	Rounds int           `json:"rounds"`
	Clock  match.Seconds `json:"clock_seconds"` // of each round
}

// Standard are the terms of an organiser who has chosen none.
var Standard = Terms{Rules: board.Classic, Rounds: 5, Clock: 3 * 60}

// ErrRounds refuses terms, as do match.ErrClock and the errors of board.Rules.
var ErrRounds = errors.New("a race has from 1 to 20 rounds")

// Validate reports why there can be no race on these terms, or nil.
func (t Terms) Validate() error {
	switch {
	case t.Rounds < 1 || t.Rounds > MaxRounds:
		return ErrRounds
	case t.Clock < match.MinClock || t.Clock > match.MaxClock:
		return match.ErrClock
	}
	return t.Rules.Validate()
}

// Millis is a span in milliseconds, as frames and records state it.
type Millis int64

const second Millis = 1000

func millisOf(s match.Seconds) Millis { return Millis(s) * second }

// Duration converts m.
func (m Millis) Duration() time.Duration { return time.Duration(m) * time.Millisecond }

// Less returns what is left of m after a span, and never less than nothing.
func (m Millis) Less(span time.Duration) Millis { return max(0, m-Millis(span.Milliseconds())) }

// A Draw is a round's secret, and the salt that hides it in its seal.
type Draw struct {
	Secret board.Code `json:"secret,omitempty"`
	Salt   duel.Hash  `json:"salt,omitzero"`
}

// seal commits the organiser to the draw, for one round of one race.
func (d Draw) seal(race duel.Hash, round int) duel.Hash {
	return tagged.Sum("race secret", race.String(), strconv.Itoa(round), string(d.Secret), d.Salt.String())
}

// An Opening is all that is fixed when a race opens. It holds the secrets.
type Opening struct {
	ID    duel.Hash `json:"id"`
	Terms Terms     `json:"terms"`
	Draws []Draw    `json:"draws"`
}

// Open draws a race. Each call of fresh must return new random bytes.
func Open(terms Terms, fresh func() duel.Hash) (Opening, error) {
	if err := terms.Validate(); err != nil {
		return Opening{}, err
	}
	o := Opening{ID: fresh(), Terms: terms}
	for range terms.Rounds {
		random := rand.New(rand.NewChaCha8(fresh())) //nolint:gosec // ChaCha8 is cryptographic
		o.Draws = append(o.Draws, Draw{Secret: terms.Random(random), Salt: fresh()})
	}
	return o, nil
}
