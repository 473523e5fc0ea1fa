package explain

import (
	"bullpen/app/duels"
	"bullpen/app/store"
	"bullpen/app/text"
	"bullpen/board/match"
)

// Score says how I stand against an opponent.
func Score(t *text.Catalog, s store.Score) string {
	id := text.ID("score.level")
	switch {
	case s.Duels == 0:
		id = "score.first"
	case s.Wins > s.Losses:
		id = "score.lead"
	case s.Wins < s.Losses:
		id = "score.trail"
	}
	return t.T(id, text.With{"Wins": t.Number(s.Wins), "Losses": t.Number(s.Losses)})
}

// Series gives the score over some rematches, or nothing before the first result.
func Series(t *text.Catalog, first, second int) string {
	if first+second == 0 {
		return ""
	}
	return t.T("score.series", text.With{"Wins": t.Number(first), "Losses": t.Number(second)})
}

// Doing says on a side's clock what that player is doing.
func Doing(t *text.Catalog, v *duels.Table, side match.Side) string {
	switch running := v.Running[side]; {
	case side != v.Me && v.Silence > 0:
		return t.T("clock.away")
	case v.Match.Picking() && running:
		return t.T("clock.picking")
	case v.Match.Picking() && v.Drawn:
		return t.T("clock.ready")
	case running && side == v.Me:
		return t.T("clock.your_turn")
	case running:
		return t.T("clock.thinking")
	}
	return t.T("clock.waiting")
}

// Awaited says what a duel that cannot go on is waiting for. It is empty while the duel goes on.
func Awaited(t *text.Catalog, v *duels.Table, opponent string) string {
	// That is only my estimate: each program keeps its own player's time.
	theirTimeSeemsUp := v.Running[v.Me.Other()] && v.Left[v.Me.Other()] == 0
	id := text.ID("duel.reconnecting")
	left, _ := v.GraceLeft()
	switch {
	case !v.Record.Game.Mode.AgainstPeer(), v.Silence == 0 && !theirTimeSeemsUp:
		return ""
	case v.Silence == 0:
		id = "duel.awaiting_flag"
	case left == 0 && v.Offline:
		id = "duel.offline_last_try"
	case left == 0:
		id = "duel.last_try"
	case v.Offline:
		id = "duel.offline"
	case theirTimeSeemsUp:
		id = "duel.awaiting_move"
	}
	return t.T(id, text.With{"Span": t.Span(left), "Name": opponent})
}

// Lot says who guesses first.
func Lot(t *text.Catalog, v *duels.Table, opponent string) string {
	switch {
	case !v.Drawn:
		return t.T("pick.drawing")
	case v.Match.Starter == v.Me:
		return t.T("pick.you_start")
	}
	return t.T("pick.they_start", text.With{"Name": opponent})
}
