package explain

import (
	"strconv"

	"bullpen/app/store"
	"bullpen/app/text"
	"bullpen/board"
	"bullpen/board/solver"
	"bullpen/net/lobby"
)

// Title names a game: "Daily #359", or "Duel with Quiet Ox".
func Title(t *text.Catalog, g store.Game) string {
	if day := g.PuzzleName().Day(); day > 0 {
		return t.T("puzzle.of_day", text.With{"Day": strconv.Itoa(int(day))})
	}
	if g.Tournament != nil {
		return t.Player(g.Tournament.Title)
	}
	if g.Pair != [2]lobby.Name{} {
		return Pair(t, g.Pair)
	}
	if g.Round > 0 {
		return t.T("race.round_of", text.With{"Round": t.Number(g.Round)})
	}
	return t.T(kinds[g.Mode].title, text.With{"Day": strconv.Itoa(int(g.Day)), "Name": Opponent(t, g)})
}

// Opponent names the other player of a duel.
func Opponent(t *text.Catalog, g store.Game) string {
	if g.Mode.AgainstComputer() {
		return t.Level(solver.Level(g.Opponent.Name))
	}
	return string(t.Known(g.Opponent.ID, g.Opponent.Name))
}

// Names names the two sides of a game, mine first.
func Names(t *text.Catalog, g store.Game) [2]string { return tellerOf(g).names(t, g) }

// Outcome returns the result as it feels to those at this computer, for a colour or a chime.
func Outcome(g store.Game) board.Outcome { return tellerOf(g).outcome(g) }

// Headline says who won.
func Headline(t *text.Catalog, g store.Game) string { return tellerOf(g).headline(t, g) }

// Ending says why a game ended as it did.
func Ending(t *text.Catalog, g store.Game) string { return tellerOf(g).ending(t, g) }

// Closeness says how close a finished game was, by the numbers that were still possible.
// It is empty where the answers may be lies, or nobody has guessed.
func Closeness(t *text.Catalog, g store.Game) string {
	undecided := g.Result == board.Void || g.Pending()
	if undecided || g.Reason == board.Cheated || len(g.Guesses)+len(g.TheirGuesses) == 0 {
		return ""
	}
	return tellerOf(g).closeness(t, g)
}

// Detail says in a few words how a game ended, or how far it has come.
func Detail(t *text.Catalog, g store.Game) string { return tellerOf(g).detail(t, g) }

// Facts lists the rules that a game was played by.
func Facts(t *text.Catalog, g store.Game) []string { return tellerOf(g).facts(t, g) }

// ChanceTitle names a duel's chart of chances.
func ChanceTitle(t *text.Catalog, g store.Game) string {
	if g.Mode.SharedScreen() {
		return t.T("chance.of", text.With{"Name": Names(t, g)[0]})
	}
	return t.T("chance.mine")
}

// numbersLeft counts those that fit some rows.
func numbersLeft(g store.Game, rows []board.Row) int { return solver.Counts(g.Rules, rows)[len(rows)] }

// sayLeft says how many numbers fit some rows, by one text if that is a single number and otherwise by another.
func sayLeft(t *text.Catalog, g store.Game, rows []board.Row, one, many text.ID) string {
	name, count := text.With{"Name": Opponent(t, g)}, numbersLeft(g, rows)
	if count == 1 {
		return t.T(one, name)
	}
	return t.N(many, count, name)
}
