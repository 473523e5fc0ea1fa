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

// vet checks a game from one of an export's lists. An unfinished one gets its secret back, if its ID gives that.
func (g *Game) vet(in list) error {
	g.Opponent.Name, g.Started = lobby.CleanName(string(g.Opponent.Name)), g.Started.UTC()
	k := g.Mode.kind()
	switch {
	case k == &unknownKind || !k.mayHaveID(g.ID) || !k.mayHaveParts(g):
		return ErrBadGame
	case g.Rules.Validate() != nil || !g.Notes.Valid():
		return ErrBadGame
	case k.computer && !slices.Contains(solver.Levels, solver.Level(g.Opponent.Name)):
		return ErrBadGame
	case in == rescuedList:
		return vetRescued(g, k)
	}
	return k.vet(g)
}

// mayHaveID reports whether an ID is plain, and cannot take the place of another kind's game.
func (k *kind) mayHaveID(id GameID) bool {
	for _, other := range kinds {
		if other.idPrefix != k.idPrefix && other.idPrefix != "" && strings.HasPrefix(string(id), other.idPrefix) {
			return false
		}
	}
	return plainID.MatchString(string(id)) && strings.HasPrefix(string(id), k.idPrefix)
}

// mayHaveParts reports whether a game has a date, an event, a puzzle and clues only as its kind does.
func (k *kind) mayHaveParts(g *Game) bool {
	dayFits := g.Day >= 0 && k.dated == (g.Day > 0)
	eventFits := (k.shape == ShapeRace) == (g.Race != nil) && (k.shape == ShapeTournament) == (g.Tournament != nil)
	puzzleFits := k.shape == ShapePuzzle || g.Puzzle == Pick{}
	cluesFit := k.clued || len(g.Clues) == 0
	return dayFits && eventFits && puzzleFits && cluesFit
}

// vetDuel checks a duel against its receipt. An unfinished one has none, and is never taken up.
func vetDuel(g *Game) error {
	if !g.Over() {
		return nil
	}
	_, err := g.Verify()
	return err
}

// The ways in which a duel can end.
var (
	duelResults = []board.Outcome{board.Win, board.Loss, board.Void}
	duelReasons = []board.Reason{
		board.Cracked, board.OutOfTime, board.Resigned, board.Forfeit,
		board.Cheated, board.NoSecret, board.ConnectionLost,
	}
)

// vetRescued checks the form of a duel that has lost its receipt, which is all that can be checked.
func vetRescued(g *Game, k *kind) error {
	hasDuelID := new(duel.Hash).UnmarshalText([]byte(g.ID)) == nil
	switch {
	case k.shape != ShapeDuel || !hasDuelID || g.Receipt != nil || g.Opponent.ID == "":
		return ErrBadGame
	case !slices.Contains(duelResults, g.Result) || !slices.Contains(duelReasons, g.Reason):
		return ErrBadGame
	}
	for _, secret := range []board.Code{g.Secret, g.MySecret} {
		if secret != "" && g.Rules.Check(secret) != nil {
			return ErrBadGame
		}
	}
	for _, row := range slices.Concat(g.Guesses, g.TheirGuesses) {
		answer, err := g.Rules.ParseAnswer(row.String())
		if err != nil || answer != row.Answer || g.Rules.Check(row.Guess) != nil {
			return ErrBadGame
		}
	}
	return nil
}

// vetSolo replays a finished game. An unfinished one has no secret, and is never taken up.
func vetSolo(g *Game) error {
	if !g.Over() {
		return nil
	}
	return g.replay()
}

// vetDated replays a date's game, and gives an unfinished one that date's secret.
func vetDated(g *Game) error {
	if g.ID != DayID(g.Day) || g.Rules.Digits != board.ClassicDigits || g.Rules.Repeats {
		return ErrBadGame
	}
	if !g.Over() {
		g.Secret = g.Day.Secret()
	}
	return g.replay()
}

// replay checks that one player's clues and guesses lead to the game as it is written.
func (g *Game) replay() error {
	hasDuelParts := g.Receipt != nil || g.Opponent != Opponent{} || len(g.TheirGuesses) > 0 || g.MySecret != ""
	if hasDuelParts || g.Rules.Check(g.Secret) != nil {
		return ErrBadGame
	}
	for _, clue := range g.Clues {
		if g.Rules.Check(clue.Guess) != nil || clue.Cracked() || g.Rules.Score(g.Secret, clue.Guess) != clue {
			return ErrBadGame
		}
	}
	played := solo.Game{Rules: g.Rules, Secret: g.Secret}
	for _, row := range g.Guesses {
		var err error
		if played, err = played.Guess(row.Guess); err != nil {
			return ErrBadGame
		}
	}
	played.GaveUp = g.Solo().GaveUp
	if !g.playedAlike(g.WithSolo(played)) {
		return ErrBadGame
	}
	return nil
}
