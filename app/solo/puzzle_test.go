package solo

import (
	"errors"
	"maps"
	"slices"
	"strings"
	"testing"

	"bullpen/app/store"
	"bullpen/board"
	"bullpen/board/puzzle"
	"bullpen/board/solo"
)

func TestAPuzzleHasOneGameAndLeavesTheDailyAlone(t *testing.T) {
	d := newDiary(t)
	d.win(d.ok(d.TodaysDaily()))
	name := puzzle.OfDay(d.at("2026-01-02 12:00:00").Today())
	g := d.ok(d.Puzzle(name))
	g = d.ok(d.Guess(d.ok(d.Hinted(g)), g.Clues[0].Guess))
	if again := d.ok(d.Challenge("Try " + strings.ToLower(name.Link()) + "!")); again.ID != g.ID || len(again.Guesses) != 1 || again.Hints != 1 {
		t.Errorf("the link opens %+v", again)
	}
	d.win(g)
	d.ok(d.GiveUp(d.ok(d.Puzzle(puzzle.OfDay(d.Today() - 1)))))
	d.expect(1, 1)
	if today := d.ok(d.TodaysDaily()); today.Over() || len(today.Rows()) > 0 {
		t.Errorf("today's daily is %+v", today)
	}
	if attempts, err := d.Profile.Attempts(); err != nil || len(attempts) != 2 {
		t.Errorf("%+v, %v", attempts, err)
	}
}

func TestTryingAgainDrawsAnySecretThatFitsTheRows(t *testing.T) {
	d, rules := newDiary(t), board.Classic
	rows := []board.Row{rules.Score("4271", "1234"), rules.Score("4271", "5689"), rules.Score("4271", "4270")}
	drawn := map[board.Code]bool{}
	for range 20 {
		g := d.ok(d.Keep(d.Retry(rules, rows)))
		if back := d.ok(d.Practice()); back.ID != g.ID || back.Mode != store.ModePractice || !slices.Equal(back.Rows(), rows) || len(back.Guesses) > 0 {
			t.Fatalf("practice returns to %+v", back)
		}
		if _, err := d.Choose(g, solo.Easy); !errors.Is(err, solo.ErrBegun) {
			t.Fatalf("the format changes under the rows: %v", err)
		}
		drawn[g.Secret] = true
	}
	if got := slices.Sorted(maps.Keys(drawn)); !slices.Equal(got, []board.Code{"4210", "4271", "4273"}) {
		t.Errorf("drew %v", got)
	}
}
