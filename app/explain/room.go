package explain

import (
	"strconv"

	"bullpen/app/play"
	"bullpen/app/text"
	"bullpen/board/match"
	"bullpen/net/lobby"
)

var declines = map[lobby.Reason]text.ID{
	lobby.OtherRules: "declined.rules", lobby.TooFast: "declined.too_fast", lobby.TooSlow: "declined.too_slow", lobby.Busy: "declined.busy",
}

func declined(t *text.Catalog, e *lobby.DeclinedError) string {
	id, known := declines[e.Reason]
	if !known {
		id = "declined.not_now"
	}
	return t.T(id, text.With{"Name": t.Player(e.By)})
}

// Pair names the two players of a duel.
func Pair(t *text.Catalog, names [2]lobby.Name) string {
	return t.Player(names[match.Host]) + " – " + t.Player(names[match.Guest])
}

// Watched says how a duel of others ended.
func Watched(t *text.Catalog, w play.Watched) string {
	id := text.ID("watch.won")
	if w.Result.Void {
		id = "watch.void"
	}
	words := t.T(id, text.With{"Name": t.Player(w.Names[w.Result.Loser.Other()]), "Reason": t.Reason(w.Result.Reason)})
	switch {
	case w.Verified:
		words += " " + t.T("result.verified") + "."
	case !w.Confirmed:
		words += " " + t.T("watch.unconfirmed")
	}
	return words
}

// Rating writes a rating, with a question mark if it is provisional.
func Rating(r play.Rung) string {
	if r.Provisional {
		return strconv.Itoa(r.Rating) + "?"
	}
	return strconv.Itoa(r.Rating)
}

// Record says what a rating rests on.
func Record(t *text.Catalog, r play.Rung) string {
	return t.N("history.duels", r.Duels) + ", " + t.N("ladder.wins", r.Wins)
}
