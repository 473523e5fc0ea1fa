package store

import (
	"regexp"
	"slices"
	"strings"

	"bullpen/board"
	"bullpen/board/solo"
	"bullpen/board/solver"
	"bullpen/net/duel"
	"bullpen/net/lobby"
)

var plainID = regexp.MustCompile(`^[0-9A-Za-z-]{1,80}$`)

func (g *Game) suitsItsDay() bool {
	return g.ID == DayID(g.Day) && g.Rules.Digits == board.MinDigits && !g.Rules.Repeats
}

// vet checks a game from outside by playing it again, and gives an unfinished
// date's game its secret back.
func (g *Game) vet(in list) error {
	g.Opponent.Name, g.Started = lobby.CleanName(string(g.Opponent.Name)), g.Started.UTC()
	dated := g.Mode == ModeDaily || g.Mode == ModeArchive
	switch {
	case !plainID.MatchString(string(g.ID)) || g.Rules.Validate() != nil || dated != (g.Day > 0) || g.Day < 0 || !g.Notes.Valid():
		return ErrBadGame
	case g.claimsRace():
		return g.vetRace()
	case g.Mode == ModePuzzle:
		return g.replayPuzzle()
	case g.posesAsPuzzle():
		return ErrBadGame
	case g.Mode == ModeHotSeat:
		return g.replayHotSeat()
	case g.Mode == ModeComputer && !slices.Contains(solver.Levels, solver.Level(g.Opponent.Name)):
		return ErrBadGame
	case in == rescuedList:
		return g.vetRescued()
	case g.Mode.Dueled() && g.Over():
		_, err := g.Verify()
		return err
	}
	return g.vetAlone(dated)
}

// vetRescued is vet for a duel that has lost its receipt. Only its form can be checked, and it earns no card.
func (g *Game) vetRescued() error {
	reasons := []board.Reason{board.Cracked, board.OutOfTime, board.Resigned, board.Forfeit, board.Cheated, board.NoSecret, board.ConnectionLost}
	switch {
	case !g.Mode.Dueled(), g.Receipt != nil, g.Opponent.ID == "", new(duel.Hash).UnmarshalText([]byte(g.ID)) != nil:
		return ErrBadGame
	case !slices.Contains([]board.Outcome{board.Win, board.Loss, board.Void}, g.Result), !slices.Contains(reasons, g.Reason):
		return ErrBadGame
	}
	for _, secret := range []board.Code{g.Secret, g.MySecret} {
		if secret != "" && g.Rules.Check(secret) != nil {
			return ErrBadGame
		}
	}
	for _, row := range slices.Concat(g.Guesses, g.TheirGuesses) {
		if answer, err := g.Rules.ParseAnswer(row.String()); err != nil || answer != row.Answer || g.Rules.Check(row.Guess) != nil {
			return ErrBadGame
		}
	}
	return nil
}

// vetAlone is vet for the modes of one player, and for a duel that has not ended, which is never taken up.
func (g *Game) vetAlone(dated bool) error {
	switch {
	case !dated && !g.Mode.Dueled() && g.Mode != ModePractice && g.Mode != ModeFriend:
		return ErrBadGame
	case !dated && !g.Over():
		return nil
	case dated && !g.Over():
		g.Secret = g.Day.Secret()
	}
	if dated != strings.HasPrefix(string(g.ID), dayPrefix) || dated && !g.suitsItsDay() {
		return ErrBadGame
	}
	return g.replay()
}

func (g *Game) replay() error {
	played := solo.Game{Rules: g.Rules, Secret: g.Secret}
	err := g.Rules.Check(g.Secret)
	for i := 0; i < len(g.Guesses) && err == nil; i++ {
		played, err = played.Guess(g.Guesses[i].Guess)
	}
	if err != nil || slices.ContainsFunc(g.Clues, func(clue board.Row) bool {
		return g.Rules.Check(clue.Guess) != nil || clue.Cracked() || g.Rules.Score(g.Secret, clue.Guess) != clue
	}) {
		return ErrBadGame
	}
	played.GaveUp = g.Solo().GaveUp
	again := g.WithSolo(played)
	if again.Result != g.Result || again.Reason != g.Reason || !slices.Equal(again.Guesses, g.Guesses) ||
		g.Receipt != nil || g.Opponent != (Opponent{}) || len(g.TheirGuesses) > 0 || g.MySecret != "" {
		return ErrBadGame
	}
	return nil
}
