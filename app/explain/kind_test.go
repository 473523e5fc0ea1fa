package explain

import (
	"maps"
	"regexp"
	"slices"
	"testing"

	"bullpen/app/store"
	"bullpen/app/text"
	"bullpen/board"
	"bullpen/board/match"
	"bullpen/net/tournament"
)

func TestEveryKindOfTheStoreHasItsWords(t *testing.T) {
	if got, want := slices.Sorted(maps.Keys(kinds)), slices.Sorted(slices.Values(store.Modes())); !slices.Equal(got, want) {
		t.Fatalf("there are words for %v, and the store has %v", got, want)
	}
	for _, language := range text.Languages {
		catalog := text.In(language)
		for mode, k := range kinds {
			ids := []text.ID{k.title, k.group}
			if shape := mode.Shape(); shape == store.ShapeSolo || shape == store.ShapePuzzle {
				ids = append(ids, k.giveUp)
			}
			for _, id := range ids {
				if catalog.T(id) == string(id) {
					t.Errorf("%s: %s has no text %q", language, mode, id)
				}
			}
		}
	}
}

func TestEveryKindTellsAWinAndALossInWords(t *testing.T) {
	catalog, bareID := text.In(text.English), regexp.MustCompile(`^([a-z]+\.[a-z_]+)?$|<no value>`)
	cracked := []board.Row{board.Classic.Score("4271", "1234"), board.Classic.Score("4271", "4271")}
	for _, mode := range store.Modes() {
		won := store.Game{Mode: mode, Rules: board.Classic, Confirmed: true, Guesses: cracked, Result: board.Win, Reason: board.Cracked}
		won.Opponent.Name, won.Puzzle.Level = "club", "easy"
		won.Tournament = &tournament.Results{Title: "Cup", Terms: match.Standard, Format: tournament.Standard.For(2)}
		lost := won
		lost.Guesses, lost.Result, lost.Reason = cracked[:1], board.Loss, board.Resigned
		for _, g := range []store.Game{won, lost} {
			told := append(Facts(catalog, g), Title(catalog, g), Headline(catalog, g), Ending(catalog, g), Detail(catalog, g))
			if !mode.Deduced() {
				told = append(told, Closeness(catalog, g))
			}
			if slices.ContainsFunc(told, bareID.MatchString) {
				t.Errorf("%s: %q", mode, told)
			}
		}
	}
}
