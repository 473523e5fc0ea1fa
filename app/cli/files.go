package cli

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"io"
	"os"
	"strconv"

	"github.com/libp2p/go-libp2p/core/peer"

	"bullpen/app/explain"
	"bullpen/app/store"
	"bullpen/app/text"
	"bullpen/board"
	"bullpen/board/match"
	"bullpen/net/duel"
)

// read reads the file that the command names; "-" is standard input.
func (c *call) read() ([]byte, error) {
	if c.args[0] == "-" {
		return store.ReadText(c.Stdin)
	}
	f, err := os.Open(c.args[0])
	if err != nil {
		return nil, err
	}
	defer f.Close() //nolint:errcheck // it was only read
	return store.ReadText(f)
}

func (c *call) export(context.Context) error {
	return c.withProfile(store.Open, func(profile *store.Profile) error {
		if len(c.args) == 0 || c.args[0] == "-" {
			return profile.Export(c.Stdout)
		}
		return store.WriteFile(c.args[0], profile.Export)
	})
}

func (c *call) importGames(context.Context) error {
	content, err := c.read()
	if err != nil {
		return err
	}
	return c.withProfile(store.Open, func(profile *store.Profile) error {
		imported, err := profile.Import(content)
		if err != nil {
			return err
		}
		if c.json {
			return printJSON(c, imported)
		}
		return c.print(explain.Imported(c.t, imported))
	})
}

type verdictJSON struct {
	ID        duel.Hash    `json:"id"`
	Valid     bool         `json:"valid"`
	Over      bool         `json:"over"`
	Winner    peer.ID      `json:"winner,omitempty"`
	Reason    board.Reason `json:"reason,omitempty"`
	Confirmed bool         `json:"confirmed"`
	Verified  bool         `json:"verified"`
}

// verify checks every receipt in a file: bare, or in a bot's line.
func (c *call) verify(context.Context) error {
	content, err := c.read()
	if err != nil {
		return err
	}
	decoder := json.NewDecoder(bytes.NewReader(content))
	for n := 1; ; n++ {
		var raw json.RawMessage
		if err := decoder.Decode(&raw); errors.Is(err, io.EOF) && n > 1 {
			return nil
		}
		s, err := c.check(raw)
		if err != nil {
			values := text.With{"Number": strconv.Itoa(n), "Cause": explain.Error(c.t, err)}
			return complaint{c.t.T("verify.invalid", values), exitFailure}
		}
		if err := c.printVerdict(s); err != nil {
			return err
		}
	}
}

func (c *call) check(raw json.RawMessage) (duel.Standing, error) {
	var (
		game    store.Game
		receipt duel.Receipt
	)
	if json.Unmarshal(raw, &game) == nil && game.Receipt != nil {
		return game.Verify()
	}
	if json.Unmarshal(raw, &receipt) == nil && receipt.Version != 0 {
		return receipt.Verify()
	}
	return duel.Standing{}, complaint{c.t.T("verify.not_receipt"), exitFailure}
}

func (c *call) printVerdict(s duel.Standing) error {
	v := verdictJSON{ID: s.ID, Valid: true, Over: s.Over, Reason: s.Result.Reason, Confirmed: s.Confirmed, Verified: s.Verified}
	winner := s.Result.Loser.Other()
	if s.Over && !s.Result.Void {
		v.Winner = s.Pact.Player(winner)
	}
	if c.json {
		return printJSON(c, v)
	}
	id := text.ID("verify.guest_won")
	switch {
	case !s.Over:
		id = "verify.unfinished"
	case s.Result.Void:
		id = "verify.void"
	case winner == match.Host:
		id = "verify.host_won"
	}
	line := c.t.T(id, text.With{"ID": s.ID.String()[:12], "Reason": c.t.Reason(v.Reason), "Winner": v.Winner.String()})
	switch {
	case s.Verified:
		line += " " + c.t.T("result.verified") + "."
	case s.Over && !s.Confirmed:
		line += " " + c.t.T("result.unconfirmed") + "."
	}
	return c.print(line)
}
