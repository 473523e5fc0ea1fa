package explain

import (
	"bullpen/app/store"
	"bullpen/app/text"
	"bullpen/board"
	"bullpen/net/lobby"
)

// A duelTeller tells a duel with another player, from my side.
type duelTeller struct{}

func (duelTeller) names(t *text.Catalog, g store.Game) [2]string {
	return [2]string{t.T("clock.you"), Opponent(t, g)}
}

func (duelTeller) outcome(g store.Game) board.Outcome {
	if g.OnSilence() {
		return board.Void
	}
	return g.Result
}

func (d duelTeller) headline(t *text.Catalog, g store.Game) string {
	if g.Pending() {
		return t.T("result.pending")
	}
	return t.Headline(d.outcome(g))
}

func (duelTeller) ending(t *text.Catalog, g store.Game) string {
	switch {
	case g.Pending():
		return t.T("ending.pending", text.With{"Name": Opponent(t, g)})
	case g.Abandoned && g.Result == board.Win && g.Reason == board.Forfeit:
		return t.T("ending.win_abandoned", text.With{"Name": Opponent(t, g)})
	}
	return t.Ending(g.Result, g.Reason, Opponent(t, g))
}

func (duelTeller) closeness(t *text.Catalog, g store.Game) string {
	switch {
	case g.Reason != board.Cracked:
		return t.T("close.both", bothLeft(t, g))
	case g.Result == board.Win:
		return sayLeft(t, g, g.TheirGuesses, "close.they_one", "close.they")
	}
	return sayLeft(t, g, g.Guesses, "close.you_one", "close.you")
}

// bothLeft fills a text with the count of the numbers that each side had left.
func bothLeft(t *text.Catalog, g store.Game) text.With {
	return text.With{"Mine": t.Number(numbersLeft(g, g.Guesses)), "Theirs": t.Number(numbersLeft(g, g.TheirGuesses))}
}

func (duelTeller) detail(t *text.Catalog, g store.Game) string {
	switch {
	case g.Abandoned:
		return t.T("history.abandoned")
	case !g.Over():
		return ""
	case g.Pending():
		return t.T("history.pending")
	case !g.Confirmed:
		return t.T("history.unconfirmed")
	case g.Reason == board.Cracked:
		return t.N("duel.guesses", len(g.Guesses))
	case g.Reason == board.Resigned && g.Result == board.Win:
		return t.T("history.they_resigned")
	case g.Reason == board.Forfeit && g.Result == board.Win:
		return t.T("history.they_left")
	}
	return t.Reason(g.Reason)
}

func (duelTeller) facts(t *text.Catalog, g store.Game) []string { return t.Rules(g.Rules) }

// A computerTeller tells a duel with the computer. That has no connection to
// lose, so a duel that ends by a lost one was left past its grace period.
type computerTeller struct{ duelTeller }

func (c computerTeller) ending(t *text.Catalog, g store.Game) string {
	if g.Reason == board.ConnectionLost && !g.Pending() {
		return t.T("ending.interrupted")
	}
	return c.duelTeller.ending(t, g)
}

func (c computerTeller) detail(t *text.Catalog, g store.Game) string {
	if g.Reason == board.ConnectionLost && g.Confirmed {
		return t.T("history.interrupted")
	}
	return c.duelTeller.detail(t, g)
}

// A hotSeatTeller tells a duel of two people at one computer, and takes neither's side.
type hotSeatTeller struct{ duelTeller }

func (hotSeatTeller) names(t *text.Catalog, g store.Game) [2]string {
	if g.Pair != [2]lobby.Name{} {
		return [2]string{t.Short(g.Pair[0], 12), t.Short(g.Pair[1], 12)}
	}
	return [2]string{t.T("hotseat.first"), t.T("hotseat.second")}
}

func (h hotSeatTeller) winnerAndLoser(t *text.Catalog, g store.Game) (winner, loser string) {
	names := h.names(t, g)
	if g.Result == board.Win {
		return names[0], names[1]
	}
	return names[1], names[0]
}

func (hotSeatTeller) outcome(g store.Game) board.Outcome {
	if g.Result == board.Loss {
		return board.Win // the other one at this computer has won
	}
	return g.Result
}

func (h hotSeatTeller) headline(t *text.Catalog, g store.Game) string {
	if g.Result == board.Void {
		return t.Headline(board.Void)
	}
	winner, _ := h.winnerAndLoser(t, g)
	return t.T("hotseat.won", text.With{"Name": winner})
}

// winnersGuesses counts them in a cracked duel: whoever guessed last has not made fewer.
func winnersGuesses(g store.Game) int { return max(len(g.Guesses), len(g.TheirGuesses)) }

func (h hotSeatTeller) ending(t *text.Catalog, g store.Game) string {
	_, loser := h.winnerAndLoser(t, g)
	switch {
	case g.Reason == board.Cracked:
		return t.N("solo.cracked", winnersGuesses(g))
	case g.Result == board.Void:
		return h.duelTeller.ending(t, g)
	case g.Reason == board.Resigned:
		return t.T("hotseat.resigned", text.With{"Name": loser})
	case g.Reason != board.OutOfTime: // only a tournament's duel
		return loser + ": " + t.Reason(g.Reason) + "."
	}
	return t.T("hotseat.flagged", text.With{"Name": loser})
}

func (hotSeatTeller) closeness(t *text.Catalog, g store.Game) string {
	if g.Reason != board.Cracked {
		return t.T("close.hotseat", bothLeft(t, g))
	}
	losers := g.Guesses
	if g.Result == board.Win {
		losers = g.TheirGuesses
	}
	return sayLeft(t, g, losers, "close.other_one", "close.other")
}

func (hotSeatTeller) detail(t *text.Catalog, g store.Game) string {
	switch {
	case !g.Over():
		return ""
	case g.Reason == board.Cracked:
		return t.N("duel.guesses", winnersGuesses(g))
	}
	return t.Reason(g.Reason)
}
