package web

import (
	"crypto/sha256"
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
	Rows    []row       `json:"rows,omitempty"`

	Secret    board.Code      `json:"secret"`
	Standings []race.Standing `json:"standings,omitempty"`
}

type row struct {
	board.Row
	Label string `json:"label"` // for a screen reader
	Again string `json:"again"` // the warning for a draft that repeats it
}

func named(n race.Notice, name lobby.Name) state {
	return state{Race: n.ID, Name: name, Hue: sha256.Sum256([]byte(name))[sha256.Size-1]}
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
	s.Round, s.Left, s.Ticking, s.Subtitle = round.Number, sight.Left, sight.Phase == race.Running, t.Round(round.Number, n.Terms)
	s.Secret, s.Standings = round.Secret, sight.Standings
	s.Headline, s.Detail = t.RaceNews(n.Terms, sight.Phase, round, race.StandingOf(sight.Name, sight.Standings), sight.Players)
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
	}
	for i, r := range round.Rows {
		s.Rows = append(s.Rows, row{r, t.Row(r), t.T("board.tried", text.With{"Rows": t.Rows([]int{i})})})
	}
	return s
}
