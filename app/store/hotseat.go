package store

import (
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
	h.Match.Terms = match.Terms{
		Rules:     g.Rules,
		Clock:     g.HotSeatState.Clock,
		Increment: g.HotSeatState.Increment,
		Grace:     match.Standard.Grace,
	}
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
	g.Rules, g.MovedFirst = terms.Rules, h.Match.Starter == match.Host
	g.MySecret, g.Guesses = h.Secrets[match.Host], first.Rows
	g.Secret, g.TheirGuesses = h.Secrets[match.Guest], second.Rows
	g.HotSeatState.Clock, g.HotSeatState.Increment = terms.Clock, terms.Increment
	g.HotSeatState.Left = [2]time.Duration{first.Left, second.Left}
	g.Result, g.Reason = "", ""
	if result, over := h.Result(); over {
		g.Result, g.Reason = result.For(match.Host), result.Reason
	}
	g.Confirmed = g.Over()
	return g
}

// vetHotSeat replays a duel at one computer. An unfinished one has no secrets, and is never taken up.
func vetHotSeat(g *Game) error {
	switch {
	case !g.HotSeatState.TheirNotes.Valid():
		return ErrBadGame
	case !g.Over():
		return nil
	case !g.Confirmed || g.Receipt != nil || g.Opponent != Opponent{}:
		return ErrBadGame
	}
	h, err := replayMoves(g.HotSeat())
	if err != nil {
		return ErrBadGame
	}
	if g.Reason == board.Resigned {
		h = h.Resign()
	}
	h = h.Spend(h.Match.Players[h.Mover()].Left) // what has not ended yet ends on time
	if !g.playedAlike(g.WithHotSeat(h)) {
		return ErrBadGame
	}
	return nil
}

// replayMoves enters a duel's secrets and guesses into a new one, until the player to move has no more.
func replayMoves(told hotseat.Game) (h hotseat.Game, err error) {
	h.Match = match.New(told.Match.Terms, told.Match.Starter)
	for err = told.Match.Terms.Validate(); err == nil; {
		mover := h.Mover()
		rows, made := told.Match.Players[mover].Rows, h.Match.Players[mover].Guesses()
		switch {
		case h.Match.Picking() && told.Secrets[mover] != "":
			h, err = h.Enter(told.Secrets[mover])
		case !h.Match.Picking() && made < len(rows):
			h, err = h.Enter(rows[made].Guess)
		default:
			return h, nil
		}
	}
	return h, err
}
