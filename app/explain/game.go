package explain

import (
	"strconv"

	"bullpen/app/store"
	"bullpen/app/text"
	"bullpen/board"
	"bullpen/board/solver"
	"bullpen/net/race"
)

var modes = map[store.Mode]text.ID{
	store.ModeDaily: "mode.daily", store.ModeArchive: "mode.archive", store.ModePractice: "mode.practice",
	store.ModeFriend: "mode.friend", store.ModeDuel: "mode.duel", store.ModeComputer: "mode.computer", store.ModeHotSeat: "mode.hotseat",
	store.ModePuzzle: "mode.puzzle", store.ModeRace: "rail.race",
}

// Title names a game: "Daily #359", or "Duel with Quiet Ox".
func Title(t *text.Catalog, g store.Game) string {
	if day := g.PuzzleName().Day(); day > 0 {
		return t.T("puzzle.of_day", text.With{"Day": strconv.Itoa(int(day))})
	}
	if g.Round > 0 {
		return t.T("race.round_of", text.With{"Round": t.Number(g.Round)})
	}
	return t.T(modes[g.Mode], text.With{"Day": strconv.Itoa(int(g.Day)), "Name": Opponent(t, g)})
}

// Opponent names the other player of a duel.
func Opponent(t *text.Catalog, g store.Game) string {
	if g.Mode == store.ModeComputer {
		return t.Level(solver.Level(g.Opponent.Name))
	}
	return string(t.Known(g.Opponent.ID, g.Opponent.Name))
}

// Names names the two sides of a game, mine first.
func Names(t *text.Catalog, g store.Game) [2]string {
	if g.Mode == store.ModeHotSeat {
		return [2]string{t.T("hotseat.first"), t.T("hotseat.second")}
	}
	return [2]string{t.T("clock.you"), Opponent(t, g)}
}

// winnerAndLoser names those of a decided duel at one computer.
func winnerAndLoser(t *text.Catalog, g store.Game) (winner, loser string) {
	names := Names(t, g)
	if g.Result == board.Win {
		return names[0], names[1]
	}
	return names[1], names[0]
}

// Outcome returns the result for those at this computer. Of two there, one has always won.
func Outcome(g store.Game) board.Outcome {
	if g.Mode == store.ModeHotSeat && g.Result == board.Loss {
		return board.Win
	}
	if g.OnSilence() || g.Race != nil && g.Result == board.Loss { // second of thirty is no defeat
		return board.Void
	}
	return g.Result
}

// Headline says who won.
func Headline(t *text.Catalog, g store.Game) string {
	if g.Race != nil {
		return raceHeadline(t, *g.Race)
	}
	if g.Pending() {
		return t.T("result.pending")
	}
	if g.Mode == store.ModePuzzle || g.Mode == store.ModeRace {
		return t.T(map[bool]text.ID{true: "puzzle.solved", false: "puzzle.unsolved"}[g.Result == board.Win])
	}
	if g.Mode != store.ModeHotSeat || g.Result == board.Void {
		return t.Headline(Outcome(g))
	}
	winner, _ := winnerAndLoser(t, g)
	return t.T("hotseat.won", text.With{"Name": winner})
}

func raceHeadline(t *text.Catalog, r race.Results) string {
	switch mine := race.StandingOf(r.Me, r.Standings); {
	case !r.Finished:
		return t.T("filter.unfinished")
	case r.Outcome() == board.Win:
		return t.Headline(board.Win)
	case mine.Points > 0:
		return t.Placing(mine, r.Players)
	}
	return t.Winners(race.Winners(r.Standings))
}

// Closeness says how close a finished game was, by the numbers that were still possible.
// It is empty where the answers may be lies, or nobody has guessed.
func Closeness(t *text.Catalog, g store.Game) string {
	if g.Result == board.Void || g.Pending() || g.Reason == board.Cheated || g.Mode == store.ModePuzzle || len(g.Guesses)+len(g.TheirGuesses) == 0 {
		return ""
	}
	left := func(rows []board.Row) int { return solver.Counts(g.Rules, rows)[len(rows)] }
	sentence := func(count int, one, many text.ID) string {
		if count == 1 {
			return t.T(one, text.With{"Name": Opponent(t, g)})
		}
		return t.N(many, count, text.With{"Name": Opponent(t, g)})
	}
	mine := g.Rows()
	losers := mine
	if g.Result == board.Win {
		losers = g.TheirGuesses
	}
	switch cracked := g.Reason == board.Cracked; {
	case cracked && g.Mode == store.ModeHotSeat:
		return sentence(left(losers), "close.other_one", "close.other")
	case cracked && !g.Mode.Dueled():
		return sentence(left(mine[:len(mine)-1]), "close.deduced", "close.picked")
	case cracked && g.Result == board.Win:
		return sentence(left(losers), "close.they_one", "close.they")
	case cracked, !g.Mode.TwoSided():
		return sentence(left(losers), "close.you_one", "close.you")
	}
	both := map[bool]text.ID{true: "close.both", false: "close.seats"}[g.Mode.Dueled()]
	return t.T(both, text.With{"Mine": t.Number(left(g.Guesses)), "Theirs": t.Number(left(g.TheirGuesses))})
}

// Ending says why a game ended as it did.
func Ending(t *text.Catalog, g store.Game) string {
	switch {
	case g.Pending():
		return t.T("ending.pending", text.With{"Name": Opponent(t, g)})
	case g.Abandoned && g.Result == board.Win && g.Reason == board.Forfeit:
		return t.T("ending.win_abandoned", text.With{"Name": Opponent(t, g)})
	case Interrupted(g):
		return t.T("ending.interrupted")
	case g.Mode == store.ModeHotSeat && g.Reason == board.Cracked:
		return t.N("solo.cracked", max(len(g.Guesses), len(g.TheirGuesses))) // whoever guessed last has not made fewer
	case g.Mode == store.ModeHotSeat && g.Result != board.Void:
		_, loser := winnerAndLoser(t, g)
		return t.T(map[board.Reason]text.ID{board.Resigned: "hotseat.resigned", board.OutOfTime: "hotseat.flagged"}[g.Reason], text.With{"Name": loser})
	case g.Race != nil:
		return t.N("race.players", g.Race.Players)
	case g.Mode == store.ModeRace && g.Reason == board.Cheated:
		return t.T("race.broken")
	case g.Mode == store.ModeRace && g.Reason == board.OutOfTime:
		return t.T("race.ended_first")
	case g.Mode.TwoSided():
		return t.Ending(g.Result, g.Reason, Opponent(t, g))
	case g.Mode == store.ModePuzzle && g.Result == board.Win && len(g.Guesses) == 1:
		return t.T("puzzle.first_try")
	case g.Result == board.Win:
		return t.N("solo.cracked", len(g.Guesses))
	case g.Reason == board.Resigned:
		return t.T("solo.gave_up")
	}
	return t.T("solo.ran_out")
}

// Interrupted reports whether a duel with the computer, which has no connection to lose, was left past its grace period.
func Interrupted(g store.Game) bool {
	return g.Mode == store.ModeComputer && g.Reason == board.ConnectionLost
}

// Facts says what kind of game one alone is.
func Facts(t *text.Catalog, g store.Game) []string {
	if g.Mode == store.ModePuzzle {
		return append(t.Kind(g.Rules), t.PuzzleLevel(g.Puzzle.Level))
	}
	if g.Race != nil {
		return t.Race(g.Race.Terms)
	}
	facts := append(t.Kind(g.Rules), t.Difficulty(g.Rules.Format))
	if len(g.Clues) > 0 {
		facts = append(facts, t.T("solo.retried", text.With{"Row": t.Number(len(g.Clues) + 1)}))
	}
	return facts
}
