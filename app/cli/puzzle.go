package cli

import (
	"context"
	"slices"
	"strings"

	"bullpen/app/play"
	"bullpen/board"
	"bullpen/board/puzzle"
)

type puzzleJSON struct {
	Rows   []board.Row  `json:"rows"`
	Secret board.Code   `json:"secret"`
	Link   string       `json:"link"`
	Level  puzzle.Level `json:"level"`
	Seed   puzzle.Seed  `json:"seed"`
}

func (c *call) puzzle(context.Context) error {
	name := puzzle.Name{Rules: c.terms.Rules, Level: c.level, Seed: c.seed}
	if !slices.Contains(c.given, "seed") {
		name.Seed = puzzle.NewSeed(play.NewRandom())
	}
	p := name.Make()
	if c.json {
		return printJSON(c, puzzleJSON{p.Rows, p.Secret, name.Link(), name.Level, name.Seed})
	}
	var lines []string
	for _, row := range p.Rows {
		lines = append(lines, spell(row))
	}
	c.tell(c.t.T("cli.puzzle"))
	return c.print(strings.Join(append(lines, name.Link()), "\n"))
}
