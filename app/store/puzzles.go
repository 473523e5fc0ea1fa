package store

import (
	"bytes"
	"slices"
	"strings"
	"time"

	bolt "go.etcd.io/bbolt"

	"bullpen/board"
	"bullpen/board/puzzle"
	"bullpen/board/solo"
)

const puzzlePrefix = "puzzle-"

// A Pick is what names a puzzle, with a game's rules.
type Pick struct {
	Level puzzle.Level `json:"level"`
	Seed  puzzle.Seed  `json:"seed"`
}

// PuzzleID returns the ID of a puzzle's one game, so that it cannot be rated twice.
func PuzzleID(n puzzle.Name) GameID {
	return GameID(puzzlePrefix + strings.TrimPrefix(n.Link(), solo.Scheme))
}

// NewPuzzle makes the game of a puzzle.
func NewPuzzle(n puzzle.Name) Game {
	p := n.Make()
	return Game{
		ID:     PuzzleID(n),
		Mode:   ModePuzzle,
		Rules:  n.Rules,
		Secret: p.Secret,
		Clues:  p.Rows,
		Puzzle: Pick{Level: n.Level, Seed: n.Seed},
	}
}

// PuzzleName names a puzzle's game.
func (g Game) PuzzleName() puzzle.Name {
	return puzzle.Name{Rules: g.Rules, Level: g.Puzzle.Level, Seed: g.Puzzle.Seed}
}

// vetPuzzle makes a puzzle again from its name, which gives an unfinished one its secret back, and replays it.
func vetPuzzle(g *Game) error {
	exists := slices.Contains(puzzle.Levels, g.Puzzle.Level) && g.Puzzle.Seed < puzzle.Seeds
	if !exists || g.ID != PuzzleID(g.PuzzleName()) {
		return ErrBadGame
	}
	made := NewPuzzle(g.PuzzleName())
	if !g.Over() {
		g.Secret = made.Secret
	}
	if !slices.Equal(g.Clues, made.Clues) {
		return ErrBadGame
	}
	return g.replay()
}

// An Attempt is the little of a puzzle's Game that its rating and statistics need.
type Attempt struct {
	ID      GameID        `json:"id"`
	Started time.Time     `json:"started"`
	Rules   board.Rules   `json:"rules"`
	Puzzle  Pick          `json:"puzzle"`
	Result  board.Outcome `json:"result"`
	Guesses []board.Row   `json:"guesses"`
	Hints   int           `json:"hints"`
}

// Attempts lists the puzzles that have been begun, oldest first.
func (p *Profile) Attempts() (attempts []Attempt, err error) {
	err = p.view(func(tx *bolt.Tx) error {
		return each(tx.Bucket(gamesBucket), "", func(key, value []byte) error {
			if !bytes.HasPrefix(idIn(key), []byte(puzzlePrefix)) || !modeOf(value).Deduced() {
				return nil
			}
			attempts = append(attempts, Attempt{})
			return decode(key, value, &attempts[len(attempts)-1])
		})
	})
	return attempts, err
}
