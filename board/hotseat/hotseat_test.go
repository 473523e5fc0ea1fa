package hotseat

import (
	"errors"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"bullpen/board"
	"bullpen/board/match"
)

// play starts a game in which the second player guesses first, and enters some codes.
func play(t *testing.T, codes string) Game {
	t.Helper()
	g := Game{Match: match.New(match.Terms{Rules: board.Classic, Clock: 60, Increment: 2}, match.Guest)}
	for code := range strings.FieldsSeq(codes) {
		var err error
		g, err = g.Spend(5 * time.Second).Enter(board.Code(code))
		if err != nil {
			t.Fatal(err)
		}
	}
	return g
}

func TestEachWayToEnd(t *testing.T) {
	for name, c := range map[string]struct {
		game Game
		want match.Result
	}{
		"the starter cracks":     {play(t, "4271 0586 4271"), match.Result{Reason: board.Cracked, Loser: match.Host}},
		"the other cracks":       {play(t, "4271 0586 0586 0586").Resign().Spend(time.Hour), match.Result{Reason: board.Cracked, Loser: match.Guest}},
		"the mover resigns":      {play(t, "4271 0586 1234").Resign(), match.Result{Reason: board.Resigned, Loser: match.Host}},
		"the mover's time is up": {play(t, "4271 0586").Spend(55 * time.Second).Resign(), match.Result{Reason: board.OutOfTime, Loser: match.Guest}},
		"one never picks":        {play(t, "4271").Spend(time.Minute), match.Result{Reason: board.OutOfTime, Loser: match.Guest}},
		"nobody picks":           {play(t, "").Spend(time.Minute), match.Result{Reason: board.NoSecret, Void: true}},
	} {
		_, err := c.game.Enter("1234")
		if got, over := c.game.Result(); !over || got != c.want || !errors.Is(err, match.ErrOver) {
			t.Errorf("%s: got %+v, %t, and then %v", name, got, over, err)
		}
	}
}

func TestOnlyTheMoversClockRunsAndABadCodeCostsNothing(t *testing.T) {
	g, err := play(t, "4271 0586 1234").Enter("1123")
	if p := g.Match.Players; !errors.Is(err, board.ErrRepeat) || g.Mover() != match.Host || p[match.Host].Left != 55*time.Second || p[match.Guest].Left != 52*time.Second {
		t.Errorf("got %+v, %v", g, err)
	}
}

func TestTurnsAlternateAndEveryAnswerIsTrue(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		rules, starter := rapid.SampledFrom(board.DuelRules()).Draw(t, "rules"), rapid.SampledFrom(match.Sides[:]).Draw(t, "starter")
		g := Game{Match: match.New(match.Terms{Rules: rules, Clock: 60}, starter)}
		for i, code := range rapid.SliceOfN(rapid.SampledFrom(rules.Codes()), 2, 20).Draw(t, "codes") {
			want := match.Side(i % 2)
			if i >= 2 && starter == match.Guest {
				want = want.Other()
			}
			if !g.over() && g.Mover() != want {
				t.Fatalf("move %d is the %v's", i, g.Mover())
			}
			g, _ = g.Enter(code)
		}
		for _, side := range match.Sides {
			if !board.Fits(g.Secrets[side.Other()], g.Match.Players[side].Rows) {
				t.Errorf("the %v was misled: %+v", side, g)
			}
		}
	})
}
