package cli

import (
	"context"
	"strconv"

	"bullpen/app/internal/fresh"
	"bullpen/board"
	"bullpen/board/puzzle"
)

type puzzleOptions struct {
	rules     rulesOptions
	level     puzzle.Level
	seed      puzzle.Seed
	seedGiven bool
}

func newPuzzleOptions() *puzzleOptions {
	return &puzzleOptions{rules: classicRules(), level: puzzle.Medium}
}

// flags returns those that name a puzzle, and then a command's others.
func (o *puzzleOptions) flags(others ...flag) []flag {
	seed := value{wants: "cli.wants_seed", placeholder: "usage.number"}
	seed.set = func(s string) bool {
		n, err := strconv.ParseUint(s, 10, 64)
		o.seed, o.seedGiven = puzzle.Seed(n), true
		return err == nil && o.seed < puzzle.Seeds
	}
	return append(o.rules.flags(
		flag{name: "level", about: "flag.level", value: choice(&o.level, puzzle.Levels, "cli.wants_difficulty")},
		flag{name: "seed", about: "flag.seed", value: seed},
	), others...)
}

// name draws a seed unless one was given.
func (o *puzzleOptions) name() puzzle.Name {
	name := puzzle.Name{Rules: o.rules.Rules, Level: o.level, Seed: o.seed}
	if !o.seedGiven {
		name.Seed = puzzle.NewSeed(fresh.Random())
	}
	return name
}

func puzzleCommand(con *console) command {
	o := newPuzzleOptions()
	return command{
		name:     "puzzle",
		summary:  "command.puzzle",
		flags:    o.flags(),
		examples: []string{"bullpen puzzle --level hard --seed 7"},
		run:      func(context.Context, []string) error { return o.run(con) },
	}
}

type puzzleJSON struct {
	Rows   []board.Row  `json:"rows"`
	Secret board.Code   `json:"secret"`
	Link   string       `json:"link"`
	Level  puzzle.Level `json:"level"`
	Seed   puzzle.Seed  `json:"seed"`
}

func (o *puzzleOptions) run(con *console) error {
	name := o.name()
	p := name.Make()
	if con.json {
		made := puzzleJSON{Rows: p.Rows, Secret: p.Secret, Link: name.Link(), Level: name.Level, Seed: name.Seed}
		return printJSON(con, made)
	}
	var lines []string
	for _, row := range p.Rows {
		lines = append(lines, spell(row))
	}
	con.say("cli.puzzle")
	return con.print(append(lines, name.Link())...)
}
