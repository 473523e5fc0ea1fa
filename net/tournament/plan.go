package tournament

import (
	"errors"
	"slices"
	"strconv"
	"time"

	"bullpen/board"
	"bullpen/board/match"
	"bullpen/board/pairing"
	"bullpen/net/duel"
	"bullpen/net/internal/tagged"
	"bullpen/net/lobby"
)

// The limits of a tournament. docs/tournament.md gives them to the organiser.
const (
	MaxPlayers = 64
	MaxCircle  = 16 // players of a round robin
	MaxRounds  = 20

	MinWait match.Seconds = 5
	MaxWait match.Seconds = 30 * 60
	// Extension is what the organiser adds to a wait at a time.
	Extension match.Seconds = 60

	// maxPlayOffs is how many rounds a play-off may have, and maxDuels how many duels one of its matches.
	maxPlayOffs, maxDuels = 10, 20
	// maxOuts is how often a player may ask to sit out.
	maxOuts = 2 * MaxRounds
	// maxLeaders is how much of the standings a player is sent before the end.
	maxLeaders = 8
)

// A Plan is what the organiser picks.
type Plan struct {
	Title  lobby.Name     `json:"title"`
	Terms  match.Terms    `json:"terms"`            // of each duel
	System pairing.System `json:"system,omitempty"` // empty leaves it to the size of the field
	Rounds int            `json:"rounds,omitempty"` // at the most; 0 leaves it to the size of the field
	Wait   match.Seconds  `json:"wait_seconds"`     // for a player to be ready
}

// Standard is the plan of an organiser who has chosen nothing. It lacks a title.
var Standard = Plan{Terms: match.Terms{Rules: board.Classic, Clock: 3 * 60, Grace: match.Standard.Grace}, Wait: 2 * 60}

// The reasons for which a plan is refused, beside those of its terms.
var (
	ErrTitle  = errors.New("a tournament needs a name")
	ErrSystem = errors.New("the system is unknown")
	ErrRounds = errors.New("a tournament has up to 20 rounds")
	ErrWait   = errors.New("the wait is from 5 seconds to 30 minutes")
)

// Validate reports why there can be no tournament on a plan, or nil.
func (p Plan) Validate() error {
	switch {
	case p.Title == "" || !p.Title.Plain():
		return ErrTitle
	case p.System != "" && !slices.Contains(pairing.Systems, p.System):
		return ErrSystem
	case p.Rounds < 0 || p.Rounds > MaxRounds:
		return ErrRounds
	case p.Wait < MinWait || p.Wait > MaxWait:
		return ErrWait
	}
	return p.Terms.Validate()
}

// A Format is a system and its count of rounds.
type Format struct {
	System pairing.System `json:"system"`
	Rounds int            `json:"rounds"`
}

// For returns the format that the plan gives a count of players.
func (p Plan) For(players int) Format {
	f := Format{System: p.System, Rounds: p.Rounds}
	if f.System == "" {
		if f.System = pairing.Suited(players); f.Rounds > 0 && f.Rounds < f.System.Rounds(players) {
			f.System = pairing.Swiss // too few for everyone to meet
		}
	}
	if f.Rounds == 0 {
		f.Rounds = f.System.Rounds(players)
	}
	f.Rounds = min(f.Rounds, pairing.RoundRobin.Rounds(players))
	return f
}

// Lasts estimates how long some rounds take, to the nearest five minutes. A round waits for its slowest match. Each
// of that match's duels is taken to use three quarters of both clocks, or else eight minutes.
func (p Plan) Lasts(rounds int) time.Duration {
	const guesses, slowDuel, between, step = 7, 8 * time.Minute, time.Minute, 5 * time.Minute
	clock := (p.Terms.Clock + guesses*p.Terms.Increment).Duration()
	round := 2*min(clock*3/2, slowDuel) + between
	return max(step, (time.Duration(rounds) * round).Round(step))
}

// An Opening is all that is fixed when a tournament opens.
type Opening struct {
	ID   duel.Hash `json:"id"`
	Plan Plan      `json:"plan"`
}

// A Slot names one duel of a tournament.
type Slot struct {
	// These count from 1.
	Round int `json:"round"`
	Match int `json:"match"`
	Duel  int `json:"duel"`
	Try   int `json:"try,omitempty"` // how often it has been set to be played again
}

// Nonce returns that of the duel's pact. So its players sign which duel of which tournament it is.
func (s Slot) Nonce(tournament duel.Hash) duel.Hash {
	return tagged.Sum("tournament duel", tournament.String(),
		strconv.Itoa(s.Round), strconv.Itoa(s.Match), strconv.Itoa(s.Duel), strconv.Itoa(s.Try))
}
