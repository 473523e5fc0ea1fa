package store

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	bolt "go.etcd.io/bbolt"

	"bullpen/board"
	"bullpen/board/solo"
	"bullpen/board/solver"
	"bullpen/net/duel"
	"bullpen/net/lobby"
)

// The reasons for which a file is not imported, beside an ImportError.
var (
	ErrNotExport   = errors.New("not an export")
	ErrNewerExport = errors.New("an export of a newer format")
)

// The reasons for which one game is refused, beside those of Game.Verify.
var (
	ErrBadValue = errors.New("a value has the wrong form")
	ErrBadGame  = errors.New("the game could not have been played as it is written")
)

// An ImportError says where a file is broken: in which game, or else at which line.
type ImportError struct {
	Game, Line int
	Err        error
}

func (e *ImportError) Error() string {
	return fmt.Sprintf("game %d, line %d: %v", e.Game, e.Line, e.Err)
}

func (e *ImportError) Unwrap() error { return e.Err }

// Imported counts the games of an import.
type Imported struct {
	Added int `json:"added"`
	Known int `json:"known"` // were here already
	// Unfinished games are exported without their secret, so only a date's can be taken up.
	Unfinished int `json:"unfinished"`
}

// Import adds the games of an export: all of them, or on any error none.
func (p *Profile) Import(text []byte) (n Imported, err error) {
	games, err := parseExport(text)
	if err != nil {
		return n, err
	}
	err = p.update(func(tx *bolt.Tx) error {
		for _, g := range games {
			if !g.Over() && g.Day == 0 {
				n.Unfinished++
				continue
			}
			old, err := getGame(tx, g.ID)
			switch {
			case err == nil && !g.supersedes(old):
				n.Known++
				continue
			case err != nil && !errors.Is(err, ErrNoGame):
			case g.Receipt != nil:
				err = putDuel(tx, Duel{Game: g, Saved: duel.Saved{Receipt: *g.Receipt}, Settled: true}, 0)
			default:
				err = putGame(tx, g)
			}
			if n.Added++; err != nil {
				return err
			}
		}
		return nil
	})
	return n, err
}

// supersedes reports whether g is further on than the stored game of its ID.
func (g Game) supersedes(old Game) bool {
	switch {
	case old.Mode.Dueled() || g.Mode.Dueled():
		return old.Over() && !old.Confirmed && g.Confirmed && g.Opponent.ID == old.Opponent.ID
	case old.Over():
		return g.Over() && g.Mode == ModeDaily && old.Mode == ModeArchive // the streak comes along
	}
	return g.Over() || len(g.Guesses) > len(old.Guesses)
}

func parseExport(text []byte) ([]Game, error) {
	var file struct {
		Format int               `json:"format"`
		Games  []json.RawMessage `json:"games"`
	}
	err := json.Unmarshal(text, &file)
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok && bytes.HasPrefix(bytes.TrimSpace(text), []byte("{")) {
		return nil, &ImportError{Line: 1 + bytes.Count(text[:syntax.Offset], []byte("\n")), Err: err}
	}
	switch {
	case file.Format > exportFormat:
		return nil, ErrNewerExport
	case err != nil || file.Format < 1 || file.Games == nil:
		return nil, ErrNotExport
	}
	games := make([]Game, len(file.Games))
	for i, raw := range file.Games {
		if err = ErrBadValue; json.Unmarshal(raw, &games[i]) == nil && !games[i].Started.IsZero() {
			err = games[i].vet()
		}
		if err != nil {
			return nil, &ImportError{Game: i + 1, Err: err}
		}
	}
	return games, nil
}

var plainID = regexp.MustCompile(`^[0-9A-Za-z-]{1,80}$`)

// vet checks a game from outside by playing it again, and gives an unfinished
// date's game its secret back.
func (g *Game) vet() error {
	g.Opponent.Name, g.Started = lobby.CleanName(string(g.Opponent.Name)), g.Started.UTC()
	dated := g.Mode == ModeDaily || g.Mode == ModeArchive
	switch {
	case !plainID.MatchString(string(g.ID)) || g.Rules.Validate() != nil || dated != (g.Day > 0) || g.Day < 0 || !g.Notes.Valid():
		return ErrBadGame
	case g.Mode == ModeComputer && !slices.Contains(solver.Levels, solver.Level(g.Opponent.Name)):
		return ErrBadGame
	case g.Mode.Dueled() && g.Over():
		_, err := g.Verify()
		return err
	case !dated && !g.Mode.Dueled() && g.Mode != ModePractice && g.Mode != ModeFriend:
		return ErrBadGame
	case !dated && !g.Over():
		return nil
	case dated && !g.Over():
		g.Secret = g.Day.Secret()
	}
	if dated != strings.HasPrefix(string(g.ID), dayPrefix) || dated && (g.ID != DayID(g.Day) || g.Rules.Digits != board.MinDigits || g.Rules.Repeats) {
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
	played.GaveUp = g.Solo().GaveUp
	again := g.WithSolo(played)
	if err != nil || again.Result != g.Result || again.Reason != g.Reason || !slices.Equal(again.Guesses, g.Guesses) ||
		g.Receipt != nil || g.Opponent != (Opponent{}) || len(g.TheirGuesses) > 0 || g.MySecret != "" {
		return ErrBadGame
	}
	return nil
}
