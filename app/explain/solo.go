package explain

import (
	"bullpen/app/store"
	"bullpen/app/text"
	"bullpen/board"
	"bullpen/net/race"
)

// A soloTeller tells a game that is played alone.
type soloTeller struct{}

func (soloTeller) names(t *text.Catalog, _ store.Game) [2]string { return [2]string{t.T("clock.you")} }

func (soloTeller) outcome(g store.Game) board.Outcome { return g.Result }

func (soloTeller) headline(t *text.Catalog, g store.Game) string { return t.Headline(g.Result) }

func (soloTeller) ending(t *text.Catalog, g store.Game) string {
	switch {
	case g.Result == board.Win:
		return t.N("solo.cracked", len(g.Guesses))
	case g.Reason == board.Resigned:
		return t.T("solo.gave_up")
	}
	return t.T("solo.ran_out")
}

func (soloTeller) closeness(t *text.Catalog, g store.Game) string {
	rows := g.Rows()
	if g.Reason == board.Cracked {
		return sayLeft(t, g, rows[:len(rows)-1], "close.deduced", "close.picked")
	}
	return sayLeft(t, g, rows, "close.you_one", "close.you")
}

func (soloTeller) detail(t *text.Catalog, g store.Game) string {
	switch {
	case !g.Over(), g.Reason == board.Cracked:
		return t.N("duel.guesses", len(g.Guesses))
	case g.Reason == board.Resigned:
		return t.T("history.gave_up")
	}
	return t.Reason(g.Reason)
}

func (soloTeller) facts(t *text.Catalog, g store.Game) []string {
	facts := append(t.Kind(g.Rules), t.Difficulty(g.Rules.Format))
	if len(g.Clues) > 0 {
		facts = append(facts, t.T("solo.retried", text.With{"Row": t.Number(len(g.Clues) + 1)}))
	}
	return facts
}

// A puzzleTeller tells a puzzle, which is solved or not. One number was left from the start, so none is close.
type puzzleTeller struct{ soloTeller }

func (puzzleTeller) headline(t *text.Catalog, g store.Game) string { return solvedOrNot(t, g) }

func solvedOrNot(t *text.Catalog, g store.Game) string {
	if g.Result == board.Win {
		return t.T("puzzle.solved")
	}
	return t.T("puzzle.unsolved")
}

func (p puzzleTeller) ending(t *text.Catalog, g store.Game) string {
	if g.Result == board.Win && len(g.Guesses) == 1 {
		return t.T("puzzle.first_try")
	}
	return p.soloTeller.ending(t, g)
}

func (puzzleTeller) closeness(*text.Catalog, store.Game) string { return "" }

func (puzzleTeller) facts(t *text.Catalog, g store.Game) []string {
	return append(t.Kind(g.Rules), t.PuzzleLevel(g.Puzzle.Level))
}

// A raceTeller tells a whole race, which has its Race, or else one player's round of it.
type raceTeller struct{ soloTeller }

func (raceTeller) outcome(g store.Game) board.Outcome {
	if g.Race != nil && g.Result == board.Loss {
		return board.Void // second of thirty is no defeat
	}
	return g.Result
}

func (raceTeller) headline(t *text.Catalog, g store.Game) string {
	r := g.Race
	if r == nil {
		return solvedOrNot(t, g)
	}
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

func (r raceTeller) ending(t *text.Catalog, g store.Game) string {
	switch {
	case g.Race != nil:
		return t.N("race.players", g.Race.Players)
	case g.Reason == board.Cheated:
		return t.T("race.broken")
	case g.Reason == board.OutOfTime:
		return t.T("race.ended_first")
	}
	return r.soloTeller.ending(t, g)
}

func (r raceTeller) detail(t *text.Catalog, g store.Game) string { return r.ending(t, g) }

func (r raceTeller) facts(t *text.Catalog, g store.Game) []string {
	if g.Race != nil {
		return t.Race(g.Race.Terms)
	}
	return r.soloTeller.facts(t, g)
}
