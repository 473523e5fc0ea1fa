package store

import (
	"slices"
	"testing"

	"bullpen/board"
	"bullpen/board/puzzle"
)

func TestEveryKindIsWhole(t *testing.T) {
	for i, k := range kinds {
		if k.mode.kind() != &kinds[i] || k.shape == 0 || k.vet == nil || !slices.Contains(lists, k.list) {
			t.Errorf("%q is listed twice, or lacks a shape, a check or a list", k.mode)
		}
	}
}

func TestEachKindThatIsPlayedHereReturnsToAGameOfItsOwn(t *testing.T) {
	var set Settings
	gameOf := func(mode Mode) Game {
		return Game{ID: GameID(mode), Mode: mode, Rules: board.Classic, Puzzle: Pick{Level: puzzle.Levels[0]}}
	}
	for _, mode := range Modes() {
		if set.ReturnsTo(gameOf(mode)) {
			t.Errorf("%s shares a setting", mode)
		}
		set.ReturnTo(gameOf(mode))
	}
	for _, mode := range Modes() {
		if want := !mode.Dueled() && mode.Shape() != ShapeRace && mode.Shape() != ShapeTournament; set.ReturnsTo(gameOf(mode)) != want {
			t.Errorf("%s: got %+v", mode, set)
		}
	}
}
