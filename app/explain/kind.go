package explain

import (
	"bullpen/app/store"
	"bullpen/app/text"
	"bullpen/board"
)

// A kind is the words for one mode of game.
type kind struct {
	title  text.ID // with the placeholders Day and Name
	group  text.ID // the option of History's filter that shows it
	giveUp text.ID // what giving up costs; only a kind that is played alone has it
	teller teller
}

// A teller puts the games of one shape into words. The exported functions in game.go describe its methods.
type teller interface {
	names(*text.Catalog, store.Game) [2]string
	outcome(store.Game) board.Outcome
	headline(*text.Catalog, store.Game) string
	ending(*text.Catalog, store.Game) string
	closeness(*text.Catalog, store.Game) string
	detail(*text.Catalog, store.Game) string
	facts(*text.Catalog, store.Game) []string
	// share returns the facts of Share's first line, and its other lines.
	share(*text.Catalog, store.Game, drawer) (head, body []string)
}

var kinds = map[store.Mode]kind{
	store.ModeDuel:     {title: "mode.duel", group: "filter.duels", teller: duelTeller{}},
	store.ModeComputer: {title: "mode.computer", group: "filter.duels", teller: computerTeller{}},
	store.ModeDaily:    {title: "mode.daily", group: "rail.daily", giveUp: "daily.give_up_body", teller: soloTeller{}},
	store.ModeArchive:  {title: "mode.archive", group: "rail.daily", giveUp: "solo.give_up_body", teller: soloTeller{}},
	store.ModePractice: {
		title: "rail.practice", group: "rail.practice", giveUp: "solo.give_up_body", teller: soloTeller{},
	},
	store.ModePuzzle: {
		title: "mode.puzzle", group: "rail.puzzles", giveUp: "puzzle.give_up_body", teller: puzzleTeller{},
	},
	store.ModeFriend: {
		title: "mode.friend", group: "rail.friend", giveUp: "solo.give_up_body", teller: soloTeller{},
	},
	store.ModeHotSeat:    {title: "mode.hotseat", group: "rail.friend", teller: hotSeatTeller{}},
	store.ModeRace:       {title: "rail.race", group: "rail.events", teller: raceTeller{}},
	store.ModeTournament: {title: "cup.title", group: "rail.events", teller: tournamentTeller{}},
}

// tellerOf tells a game of no known mode, such as one that could not be read, as one played alone.
func tellerOf(g store.Game) teller {
	if k, known := kinds[g.Mode]; known {
		return k.teller
	}
	return soloTeller{}
}

// Group returns the option of History's filter that shows a mode's games.
func Group(mode store.Mode) text.ID { return kinds[mode].group }

// GiveUpCost returns the text that says what it costs to give up a game that is played alone.
func GiveUpCost(mode store.Mode) text.ID { return kinds[mode].giveUp }
