package store

import (
	"encoding/json"
	"reflect"
	"slices"
	"strings"
	"testing"

	"bullpen/board"
	"bullpen/board/puzzle"
	"bullpen/board/solo"
)

func puzzleGame(seed puzzle.Seed, solved bool) Game {
	g := NewPuzzle(puzzle.Name{Rules: board.Classic, Level: puzzle.Easy, Seed: seed})
	s, _ := g.Solo().Guess(g.Clues[0].Guess)
	if solved {
		s, _ = s.Guess(g.Secret)
	}
	g.Started = solo.Day(seed).Start().UTC()
	return g.WithSolo(s)
}

// withClues is a profile with a puzzle solved, one begun, and practice that tries a game again.
func withClues(t *testing.T) *Profile {
	p, retried := open(t, t.TempDir()), practice("again", 3, "2039")
	retried.Clues = []board.Row{board.Classic.Score("2039", "0123")}
	check(t, p.SaveGame(puzzleGame(1, true)), p.SaveGame(puzzleGame(2, false)), p.SaveGame(retried))
	return p
}

func TestPuzzlesTravelApartAndAnUnfinishedOneGetsItsSecretBack(t *testing.T) {
	from, to := withClues(t), open(t, t.TempDir())
	text, begun := exported(t, from), puzzleGame(2, false)
	var lists struct {
		Games   []Game `json:"games"`
		Puzzles []Game `json:"puzzle_games"`
	}
	check(t, json.Unmarshal([]byte(text), &lists))
	if len(lists.Games) != 1 || len(lists.Puzzles) != 2 || lists.Puzzles[1].Secret != "" {
		t.Fatalf("exported %s", text)
	}
	for _, want := range []Imported{{Added: 3}, {Known: 3}} {
		if n, err := to.Import([]byte(text)); err != nil || n != want || exported(t, to) != text {
			t.Errorf("got %+v, %v", n, err)
		}
	}
	if g, err := to.Game(begun.ID); err != nil || g.Secret != begun.Secret {
		t.Errorf("got %+v, %v", g, err)
	}
	before, _ := from.Attempts()
	if after, err := to.Attempts(); err != nil || len(after) != 2 || after[1].ID != begun.ID || !reflect.DeepEqual(before, after) {
		t.Errorf("the attempts %+v became %+v, %v", before, after, err)
	}
}

func TestAnImportRefusesCluesThatAreNotTheGamesOwn(t *testing.T) {
	forge := func(g Game, change func(*Game)) Game {
		g.Clues = slices.Clone(g.Clues)
		change(&g)
		return g
	}
	solved, clue := puzzleGame(1, true), board.Classic.Score("2039", "0123")
	for name, g := range map[string]Game{
		"a clue short":     forge(solved, func(g *Game) { g.Clues = g.Clues[1:] }),
		"a harder level":   forge(solved, func(g *Game) { g.Puzzle.Level = puzzle.Hard }),
		"no level":         forge(solved, func(g *Game) { g.Puzzle.Level = "" }),
		"a second ID":      forge(solved, func(g *Game) { g.ID += "X" }),
		"called practice":  forge(solved, func(g *Game) { g.Mode = ModePractice }),
		"a daily's clue":   forge(daily(3, "2039"), func(g *Game) { g.Clues = []board.Row{clue} }),
		"a false clue":     forge(practice("p", 3, "2039"), func(g *Game) { g.Clues = []board.Row{board.Classic.Score("5678", "0123")} }),
		"a winning clue":   forge(practice("p", 3, "2039"), func(g *Game) { g.Clues = g.Guesses }),
		"a clue too short": forge(practice("p", 3, "2039"), func(g *Game) { g.Clues = []board.Row{{Guess: "01"}} }),
	} {
		game, err := json.Marshal(g) //nolint:gosec // a finished game's secret is public
		check(t, err)
		if _, err := open(t, t.TempDir()).Import([]byte(`{"format":1,"games":[` + string(game) + `]}`)); err == nil || !strings.Contains(err.Error(), "game 1") {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestAStampChangesWithItsGame(t *testing.T) {
	p := withClues(t)
	before, _ := p.Stamps(Filter{Modes: []Mode{ModePuzzle}})
	check(t, p.SaveGame(puzzleGame(2, true)))
	after, err := p.Stamps(Filter{Modes: []Mode{ModePuzzle}})
	if err != nil || len(after) != 2 || after[0] != before[0] || after[1].ID != before[1].ID || after[1] == before[1] {
		t.Errorf("%v became %v, %v", before, after, err)
	}
}
