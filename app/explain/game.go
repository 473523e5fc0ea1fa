package explain

import (
	"strconv"

	"bullpen/app/store"
	"bullpen/app/text"
	"bullpen/board"
	"bullpen/board/solver"
)

var modes = map[store.Mode]text.ID{
	store.ModeDaily: "mode.daily", store.ModeArchive: "mode.archive", store.ModePractice: "mode.practice",
	store.ModeFriend: "mode.friend", store.ModeDuel: "mode.duel", store.ModeComputer: "mode.computer",
}

// Title names a game: "Daily #359", or "Duel with Quiet Ox".
func Title(t *text.Catalog, g store.Game) string {
	return t.T(modes[g.Mode], text.With{"Day": strconv.Itoa(int(g.Day)), "Name": Opponent(t, g)})
}

// Opponent names the other player of a duel.
func Opponent(t *text.Catalog, g store.Game) string {
	if g.Mode == store.ModeComputer {
		return t.Level(solver.Level(g.Opponent.Name))
	}
	return t.Player(g.Opponent.Name)
}

// Ending says why a game ended as it did.
func Ending(t *text.Catalog, g store.Game) string {
	switch {
	case g.Abandoned && g.Result == board.Win && g.Reason == board.Forfeit:
		return t.T("ending.win_abandoned", text.With{"Name": Opponent(t, g)})
	case g.Mode.Dueled():
		return t.Ending(g.Result, g.Reason, Opponent(t, g))
	case g.Result == board.Win:
		return t.N("solo.cracked", len(g.Guesses))
	case g.Reason == board.Resigned:
		return t.T("solo.gave_up")
	}
	return t.T("solo.ran_out")
}
