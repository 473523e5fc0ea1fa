package cli

import (
	"context"
	"errors"
	"maps"
	"slices"
	"strings"

	"bullpen/board"
	"bullpen/board/solver"
)

type solveOptions struct {
	rules rulesOptions
	tree  bool
}

func solveCommand(con *console) command {
	o := &solveOptions{rules: classicRules()}
	return command{
		name:     "solve",
		summary:  "command.solve",
		details:  "command.solve_details",
		operands: operands{usage: "usage.solve", most: unlimited},
		flags:    o.rules.flags(flag{name: "tree", about: "flag.tree", value: onOff(&o.tree)}),
		examples: []string{"bullpen solve 1234=1b2c 5689=0b0c", "bullpen solve --tree 1234=PEAP"},
		run:      stoppable(con, 0, func(_ context.Context, args []string) error { return o.run(con, args) }),
	}
}

type solveJSON struct {
	Candidates int          `json:"candidates"`
	Best       board.Code   `json:"best"`
	Optimal    bool         `json:"optimal"`
	Remaining  []board.Code `json:"remaining,omitempty"`
}

func (o *solveOptions) run(con *console, args []string) error {
	t := con.texts()
	game, err := readGame(t, o.rules, args)
	if err != nil {
		return err
	}
	rows, err := game.answeredRows()
	if err != nil {
		return err
	}
	advice, err := solver.Advise(game.rules.Rules, rows)
	if contradiction, ok := errors.AsType[*solver.Contradiction](err); ok {
		return failure(game.contradiction(contradiction.Rows))
	}
	if o.tree {
		return printStrategy(con, game.rules.Rules, rows)
	}
	solved := solveJSON{
		Candidates: advice.Candidates,
		Best:       advice.Guess,
		Optimal:    advice.Optimal,
		Remaining:  solver.Remaining(game.rules.Rules, rows),
	}
	lines := []string{t.N("solo.possible", advice.Candidates) + ". " + t.Advice(advice)}
	if solved.Remaining != nil {
		lines = append(lines, t.Remaining(solved.Remaining))
	}
	return printEither(con, solved, lines...)
}

func printStrategy(con *console, rules board.Rules, rows []board.Row) error {
	tree, err := solver.Strategy(rules, rows)
	if err != nil {
		return err
	}
	if con.json {
		return printJSON(con, tree)
	}
	var lines []string
	var walk func(node *solver.Tree, label string, depth int)
	walk = func(node *solver.Tree, label string, depth int) {
		lines = append(lines, strings.Repeat("  ", depth)+label+string(node.Guess))
		for _, answer := range slices.Sorted(maps.Keys(node.Next)) {
			walk(node.Next[answer], answer+": ", depth+1)
		}
	}
	walk(tree, "", 0)
	return con.print(lines...)
}
