package cli

import (
	"context"

	"bullpen/app/internal/fresh"
	"bullpen/board/solo"
)

type challengeJSON struct {
	Link string `json:"link"`
}

func challengeCommand(con *console) command {
	rules := duelRules()
	run := func(_ context.Context, args []string) error {
		secret, err := readCode(con.texts(), rules, args[0])
		if err != nil {
			return err
		}
		challenge, err := solo.NewChallenge(rules.Rules, secret, fresh.Random())
		if err != nil {
			return err
		}
		return printEither(con, challengeJSON{Link: challenge.Link()}, challenge.Link())
	}
	return command{
		name:     "challenge",
		summary:  "command.challenge",
		operands: operands{usage: "usage.secret", least: 1, most: 1},
		flags:    rules.flags(),
		examples: []string{"bullpen challenge 4271", "bullpen challenge --digits 5 --repeats 00417"},
		run:      run,
	}
}
