package web

import (
	"crypto/sha256"
	"encoding/json"
	"errors"
	"strings"

	"bullpen/app/text"
	"bullpen/board"
	"bullpen/net/duel"
	"bullpen/net/lobby"
	"bullpen/net/race"
)

// A stage is which of its faces the page shows.
type stage string

const (
	stageDoor    stage = "door"    // it has no seat yet
	stageWaiting stage = "waiting" // for a round
	stagePlaying stage = "playing"
	stagePaused  stage = "paused"
	stageDone    stage = "done" // with a round that goes on
	stageEnded   stage = "ended"
)

// A state is all that the page shows. Its sentences are made here, so the script knows no language.
// page/play.js has the same types.
type state struct {
	Race  duel.Hash  `json:"race"`
	Stage stage      `json:"stage"`
	Name  lobby.Name `json:"name"`
	Hue   byte       `json:"hue"`
	// Fixed says that the name cannot be changed.
	Fixed    bool   `json:"fixed"`
	Subtitle string `json:"subtitle"`
	Headline string `json:"headline"`
	Detail   string `json:"detail"`

	Round   int         `json:"round"`
	Left    race.Millis `json:"left"`
	Ticking bool        `json:"ticking"`
	Rows    []board.Row `json:"rows,omitempty"`

	Secret    board.Code      `json:"secret"`
	Standings []race.Standing `json:"standings,omitempty"`
}

func (s state) encoded() []byte {
	//nolint:gosec // a Sight has the secret only once its round has ended
	text, _ := json.Marshal(s) // plain fields cannot fail
	return text
}

func named(n race.Notice, name lobby.Name) state {
	return state{Race: n.ID, Name: name, Hue: sha256.Sum256([]byte(name))[sha256.Size-1]}
}

// stateOf returns the state of a visitor's seat, and a channel that is closed when there is a newer one.
func (s *Site) stateOf(v *visit) (state, <-chan struct{}) {
	switch sight, stale, refusal := s.race.Sight(v.key()); {
	case errors.Is(refusal, race.ErrNoSeat):
		return state{Stage: stageDoor}, nil
	case refusal != nil:
		return state{Stage: stageEnded, Headline: v.t.Refusal(race.ErrRemoved)}, nil
	default:
		return seatState(v.t, s.race.Notice(), sight), stale
	}
}

func doorState(t *text.Catalog, n race.Notice, alias lobby.Name) state {
	s := named(n, alias)
	terms := t.Race(n.Terms)
	for i := range terms {
		terms[i] = strings.ReplaceAll(terms[i], " ", "\u00a0") // so that the line breaks between them
	}
	s.Stage, s.Fixed, s.Detail = stageDoor, n.MadeUp, strings.Join(terms, text.Dot)
	if n.Locked {
		s.Headline = t.Refusal(race.ErrLocked)
	}
	return s
}

func seatState(t *text.Catalog, n race.Notice, sight race.Sight) state {
	s, round := named(n, sight.Name), sight.Round
	s.Round, s.Subtitle = round.Number, t.Round(round.Number, n.Terms)
	s.Left, s.Ticking = sight.Left, sight.Phase == race.Running
	s.Rows, s.Secret, s.Standings = round.Rows, round.Secret, sight.Standings
	switch {
	case sight.Phase == race.Over:
		s.Stage = stageEnded
	case !sight.Phase.InRound():
		s.Stage = stageWaiting
	case round.Rows.Done():
		s.Stage = stageDone
	case sight.Phase == race.Paused:
		s.Stage = stagePaused
	default:
		s.Stage = stagePlaying
		return s
	}
	mine := race.StandingOf(sight.Name, sight.Standings)
	s.Headline, s.Detail = t.RaceNews(n.Terms, sight.Phase, round, mine, sight.Players)
	return s
}
