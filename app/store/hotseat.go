package store

import (
	"slices"
	"strings"
	"time"

	"bullpen/board"
	"bullpen/board/hotseat"
	"bullpen/board/match"
	"bullpen/board/notepad"
)

// HotSeatState is what a duel at one computer keeps beyond the rest of a Game, which is
// told as its first player sees it.
type HotSeatState struct {
	Clock      match.Seconds    `json:"clock_seconds"`
	Increment  match.Seconds    `json:"increment_seconds"`
	Left       [2]time.Duration `json:"left_nanoseconds"`
	TheirNotes notepad.Pad      `json:"their_notes,omitzero"`
	WinsBefore [2]int           `json:"wins_before"` // in the series
}

// HotSeat returns the position of a duel at one computer.
func (g Game) HotSeat() hotseat.Game {
	h := hotseat.Game{Secrets: [2]board.Code{g.MySecret, g.Secret}, Resigned: g.Reason == board.Resigned}
	h.Match = match.Match{Terms: match.Terms{Rules: g.Rules, Clock: g.HotSeatState.Clock, Increment: g.HotSeatState.Increment, Grace: match.Standard.Grace}}
	if !g.MovedFirst {
		h.Match.Starter = match.Guest
	}
	for side, rows := range [2][]board.Row{g.Guesses, g.TheirGuesses} {
		h.Match.Players[side] = match.Player{Ready: h.Secrets[side] != "", Left: g.HotSeatState.Left[side], Rows: rows}
	}
	return h
}

// WithHotSeat returns the game at another position.
func (g Game) WithHotSeat(h hotseat.Game) Game {
	terms, first, second := h.Match.Terms, h.Match.Players[match.Host], h.Match.Players[match.Guest]
	g.Rules, g.HotSeatState.Clock, g.HotSeatState.Increment, g.MovedFirst = terms.Rules, terms.Clock, terms.Increment, h.Match.Starter == match.Host
	g.MySecret, g.Guesses, g.Secret, g.TheirGuesses = h.Secrets[match.Host], first.Rows, h.Secrets[match.Guest], second.Rows
	g.HotSeatState.Left, g.Result, g.Reason = [2]time.Duration{first.Left, second.Left}, "", ""
	if result, over := h.Result(); over {
		g.Result, g.Reason = result.For(match.Host), result.Reason
	}
	g.Confirmed = g.Over()
	return g
}

// replayHotSeat is replay for a duel at one computer. An unfinished one has no secrets, and is not taken.
func (g *Game) replayHotSeat() error {
	switch {
	case strings.HasPrefix(string(g.ID), dayPrefix) || !g.HotSeatState.TheirNotes.Valid():
		return ErrBadGame
	case !g.Over():
		return nil
	}
	told := g.HotSeat()
	h, err := hotseat.Game{Match: match.New(told.Match.Terms, told.Match.Starter)}, told.Match.Terms.Validate()
	for err == nil {
		mover := h.Mover()
		code := told.Secrets[mover]
		if !h.Match.Picking() {
			code = ""
			if rows, made := told.Match.Players[mover].Rows, h.Match.Players[mover].Guesses(); made < len(rows) {
				code = rows[made].Guess
			}
		}
		if code == "" {
			break
		}
		h, err = h.Enter(code)
	}
	if g.Reason == board.Resigned {
		h = h.Resign()
	}
	again := g.WithHotSeat(h.Spend(h.Match.Players[h.Mover()].Left)) // what has not ended yet ends on time
	if err != nil || again.Result != g.Result || again.Reason != g.Reason || again.Secret != g.Secret || !g.Confirmed ||
		!slices.Equal(again.Guesses, g.Guesses) || !slices.Equal(again.TheirGuesses, g.TheirGuesses) || g.Receipt != nil || g.Opponent != (Opponent{}) {
		return ErrBadGame
	}
	return nil
}
