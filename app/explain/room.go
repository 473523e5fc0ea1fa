package explain

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/libp2p/go-libp2p/core/peer"

	"bullpen/app/ladder"
	"bullpen/app/text"
	"bullpen/app/watching"
	"bullpen/board/match"
	"bullpen/board/rating"
	"bullpen/net/lobby"
)

var declines = map[lobby.Reason]text.ID{
	lobby.OtherRules: "declined.rules",
	lobby.TooFast:    "declined.too_fast",
	lobby.TooSlow:    "declined.too_slow",
	lobby.Busy:       "declined.busy",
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
func Watched(t *text.Catalog, w watching.Watched) string {
	if w.Undecided() {
		return t.T("result.pending") + ". " + t.T("watch.pending")
	}
	id := text.ID("watch.won")
	if w.Result.Void {
		id = "watch.void"
	}
	words := t.T(id, text.With{"Name": t.Player(w.Names[w.Result.Loser.Other()]), "Reason": t.Reason(w.Result.Reason)})
	switch {
	case w.OnlyBy != "":
		words += " " + OnlyBy(t, w)
	case w.Verified:
		words += " " + t.T("result.verified") + "."
	case !w.Confirmed:
		words += " " + t.T("watch.unconfirmed")
	}
	return words
}

// OnlyBy says whose word alone a watched duel is.
func OnlyBy(t *text.Catalog, w watching.Watched) string {
	return t.T("watch.only_by", text.With{"Name": t.Player(w.Names[w.Pact.SideOf(w.OnlyBy)])})
}

// Rating writes a rating, with a question mark if it is provisional.
func Rating(r rating.Rung[peer.ID]) string {
	if r.Provisional {
		return strconv.Itoa(r.Rating) + "?"
	}
	return strconv.Itoa(r.Rating)
}

// RatingChange writes my rating after a duel, and what the duel did to it.
func RatingChange(t *text.Catalog, c ladder.RatingChange) string {
	by := strings.Replace(fmt.Sprintf("%+d", c.By), "-", "−", 1)
	return t.T("ladder.rating", text.With{"Rating": Rating(c.After)}) + " (" + by + ")"
}

// Record says what a rating rests on.
func Record(t *text.Catalog, r ladder.Rung) string {
	return t.N("history.duels", r.Duels) + ", " + t.N("ladder.wins", r.Wins)
}
