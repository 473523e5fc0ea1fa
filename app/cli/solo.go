package cli

import (
	"context"
	"errors"

	"bullpen/app/explain"
	"bullpen/app/play"
	"bullpen/app/text"
	"bullpen/board"
	"bullpen/board/solo"
)

func (c *call) daily(ctx context.Context) error {
	c.request = play.OpenDaily
	return c.open(ctx)
}

// code reads an argument that must be a legal secret or guess.
func (c *call) code(word string) (board.Code, error) {
	err := c.terms.Check(board.Code(word))
	if err == nil {
		return board.Code(word), nil
	}
	words := word + ": " + explain.Code(c.t, c.terms.Rules, err)
	switch {
	case errors.Is(err, board.ErrLength) && len(word) == board.MaxDigits:
		words += " " + c.t.T("cli.try_flag", text.With{"Flag": "--digits 5"})
	case errors.Is(err, board.ErrRepeat):
		words += " " + c.t.T("cli.try_flag", text.With{"Flag": "--repeats"})
	}
	return "", complaint{words, exitUsage}
}

type challengeJSON struct {
	Link string `json:"link"`
}

func (c *call) challenge(context.Context) error {
	secret, err := c.code(c.args[0])
	if err != nil {
		return err
	}
	challenge, err := solo.NewChallenge(c.terms.Rules, secret, play.NewRandom())
	if err != nil {
		return err
	}
	if c.json {
		return printJSON(c, challengeJSON{challenge.Link()})
	}
	return c.print(challenge.Link())
}
