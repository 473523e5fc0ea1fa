package store

import (
	"errors"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/libp2p/go-libp2p/core/peer"

	"bullpen/board"
	"bullpen/board/match"
	"bullpen/board/notepad"
	"bullpen/board/solo"
	"bullpen/net/duel"
	"bullpen/net/lobby"
	"bullpen/net/race"
	"bullpen/net/tournament"
)

// A GameID names a game for good, on any machine.
type GameID string

// DayID returns the ID of a date's game. A date has one, as its daily or in the
// archive, so it cannot count twice.
func DayID(day solo.Day) GameID { return GameID(dayPrefix + strconv.Itoa(int(day))) }

const dayPrefix = "day-"

// Day returns the date whose game this names, or 0.
func (id GameID) Day() solo.Day {
	day, _ := strconv.Atoi(strings.TrimPrefix(string(id), dayPrefix))
	if DayID(solo.Day(day)) != id {
		return 0
	}
	return solo.Day(day)
}

// A Game is one game of any mode, as it is stored, exported and printed. Its
// JSON is a contract: add to it, and change nothing.
type Game struct {
	ID      GameID      `json:"id"`
	Mode    Mode        `json:"mode"`
	Started time.Time   `json:"started"`
	Rules   board.Rules `json:"rules"`

	Result    board.Outcome `json:"result,omitempty"`
	Reason    board.Reason  `json:"reason,omitempty"`
	Confirmed bool          `json:"confirmed"`
	Secret    board.Code    `json:"secret,omitempty"` // the one I had to crack
	Guesses   []board.Row   `json:"guesses"`

	Notes notepad.Pad `json:"notes,omitzero"`

	// Alone.
	Day   solo.Day `json:"day,omitempty"`
	Hints int      `json:"hints,omitempty"`
	Link  string   `json:"link,omitempty"` // a friend's, which holds the secret
	// Clues are rows that came with the game: a puzzle's, or those of the game that it tries again.
	Clues  []board.Row `json:"clues,omitempty"`
	Puzzle Pick        `json:"puzzle,omitzero"`

	// In duels.
	Opponent     Opponent      `json:"opponent,omitzero"`
	MovedFirst   bool          `json:"moved_first"`
	MySecret     board.Code    `json:"my_secret,omitempty"`
	TheirGuesses []board.Row   `json:"their_guesses"`
	Receipt      *duel.Receipt `json:"receipt,omitempty"` // set only on its way out or in
	HotSeatState HotSeatState  `json:"seats,omitzero"`    // at one computer
	Invited      bool          `json:"invited,omitempty"` // by an invitation, which keeps it off the ladder
	// Abandoned says that an unconfirmed duel stays as it is, as there is nobody left to confirm it.
	Abandoned bool `json:"-"`

	// A race has its Race, and no guesses of its own. What RaceRound makes of it has a Round instead.
	Race  *race.Results `json:"race,omitempty"`
	Round int           `json:"-"`

	// A tournament has its Tournament. What TournamentDuel makes of it has a Round and a Pair instead.
	Tournament *tournament.Results `json:"tournament,omitempty"`
	Pair       [2]lobby.Name       `json:"-"`
}

// An Opponent is the other player of a duel.
type Opponent struct {
	ID   peer.ID    `json:"id"`
	Name lobby.Name `json:"name"`
}

// Over reports whether the game has ended.
func (g Game) Over() bool { return g.Result != "" }

// OnSilence reports whether a duel's ending rests on the opponent's silence alone. It is then neither a win nor a loss.
func (g Game) OnSilence() bool { return !g.Confirmed && g.Reason.Silent() }

// Pending reports whether such an ending may yet be confirmed, or changed.
func (g Game) Pending() bool { return g.OnSilence() && !g.Abandoned }

// Marked reports whether my guesses earn an overall mark, and whether my opponent's do.
// Those of a player who has left the game do not, since the hard ones come last.
// Nor does an opening that the other player's ending has left alone.
func (g Game) Marked() [2]bool {
	marked := func(guesses []board.Row, unbeaten board.Outcome) bool {
		otherLeft := g.Result == unbeaten && g.Reason != board.Cheated && !g.OnSilence()
		pastOpening := len(guesses) > 1 || slices.ContainsFunc(guesses, board.Row.Cracked)
		return (g.Reason.PlayedOut() || otherLeft) && pastOpening
	}
	return [2]bool{marked(g.Guesses, board.Win), marked(g.TheirGuesses, board.Loss)}
}

// Rows returns all that I had to go on: the clues, and then my guesses.
func (g Game) Rows() []board.Row { return slices.Concat(g.Clues, g.Guesses) }

// Solo returns a solo game's position.
func (g Game) Solo() solo.Game {
	return solo.Game{Rules: g.Rules, Secret: g.Secret, Rows: g.Guesses, GaveUp: g.Reason == board.Resigned}
}

// WithSolo returns the game at another position.
func (g Game) WithSolo(s solo.Game) Game {
	g.Rules, g.Secret, g.Guesses = s.Rules, s.Secret, s.Rows
	g.Result, g.Reason = s.Ending()
	g.Confirmed = g.Over()
	return g
}

// WithState returns the game with all that a duel's logs say of it, as one side sees it.
func (g Game) WithState(s duel.State, me match.Side) Game {
	them := me.Other()
	g.ID, g.Rules, g.Opponent.ID = GameID(s.ID.String()), s.Pact.Terms.Rules, s.Pact.Player(them)
	g.MovedFirst = s.Drawn && s.Match.Starter == me
	g.Guesses, g.TheirGuesses = s.Match.Players[me].Rows, s.Match.Players[them].Rows
	g.Result, g.Reason, g.Confirmed, g.Secret = "", "", false, ""
	if s.Over {
		g.Result, g.Reason = s.Result.For(me), s.Result.Reason
		g.Confirmed, g.Secret = s.Confirmed, s.Secrets[them]
	}
	if s.Secrets[me] != "" {
		g.MySecret = s.Secrets[me]
	}
	return g
}

// Public returns the game as it may be shown: without secrets until it is over.
func (g Game) Public() Game {
	if !g.Over() {
		g.Secret, g.MySecret, g.Link, g.Receipt = "", "", "", nil
	}
	g.Guesses, g.TheirGuesses = append([]board.Row{}, g.Guesses...), append([]board.Row{}, g.TheirGuesses...)
	return g
}

// ErrUnproven refuses a game that says other things than its receipt.
var ErrUnproven = errors.New("the game does not match its receipt")

// Verify checks the game's receipt, and that the game says what the receipt proves.
func (g Game) Verify() (duel.State, error) {
	if g.Receipt == nil {
		return duel.State{}, ErrUnproven
	}
	s, err := g.Receipt.Verify()
	if err == nil && !g.matches(s) {
		err = ErrUnproven
	}
	return s, err
}

// matches reports whether the game is a duel's state as one of its sides sees it.
func (g Game) matches(s duel.State) bool {
	for _, me := range match.Sides {
		proven := g.WithState(s, me)
		sameDuel := proven.ID == g.ID && proven.Rules == g.Rules && proven.Opponent == g.Opponent
		if sameDuel && g.playedAlike(proven) && proven.Confirmed == g.Confirmed && proven.MovedFirst == g.MovedFirst {
			return true
		}
	}
	return false
}

// playedAlike reports whether two games have the same secrets, guesses and ending.
func (g Game) playedAlike(other Game) bool {
	sameSecrets := g.Secret == other.Secret && g.MySecret == other.MySecret
	sameGuesses := slices.Equal(g.Guesses, other.Guesses) && slices.Equal(g.TheirGuesses, other.TheirGuesses)
	return sameSecrets && sameGuesses && g.Result == other.Result && g.Reason == other.Reason
}
