package cli

import (
	"context"
	"encoding/json"
	"errors"
	"io"
	"strconv"

	"github.com/libp2p/go-libp2p/core/peer"

	"bullpen/app/explain"
	"bullpen/app/internal/jsonfile"
	"bullpen/app/store"
	"bullpen/app/text"
	"bullpen/board"
	"bullpen/board/match"
	"bullpen/net/duel"
)

type verdictJSON struct {
	ID        duel.Hash    `json:"id"`
	Valid     bool         `json:"valid"`
	Over      bool         `json:"over"`
	Winner    peer.ID      `json:"winner,omitempty"`
	Reason    board.Reason `json:"reason,omitempty"`
	Confirmed bool         `json:"confirmed"`
	Verified  bool         `json:"verified"`
}

// verify checks every receipt in a file, bare or in a bot's line, and each against the others.
func (c *call) verify(ctx context.Context) error {
	err := c.read(func(file io.Reader) error {
		values, docket := jsonfile.NewReader(file), duel.Docket{}
		for n := 1; ctx.Err() == nil; n++ {
			raw, err := values.Value()
			switch {
			case errors.Is(err, io.EOF) && n > 1:
				return nil
			case errors.Is(err, jsonfile.ErrValueTooBig):
				return c.invalid(n, err)
			case err != nil && !jsonfile.Malformed(err):
				return err
			}
			s, err := c.check(raw, docket)
			if err != nil {
				return c.invalid(n, err)
			}
			if err := c.printVerdict(s); err != nil {
				return err
			}
		}
		return ctx.Err()
	})
	if err == nil && !c.json {
		c.tell(c.t.T("verify.limits"))
	}
	return err
}

func (c *call) invalid(n int, why error) error {
	id := text.ID("verify.invalid")
	if errors.As(why, new(*duel.ForkError)) {
		id = "verify.contradicts"
	}
	return complaint{c.t.T(id, text.With{"Number": strconv.Itoa(n), "Cause": explain.Error(c.t, why)}), exitFailure}
}

func (c *call) check(raw json.RawMessage, docket duel.Docket) (s duel.State, err error) {
	var (
		game    store.Game
		receipt duel.Receipt
	)
	switch {
	case json.Unmarshal(raw, &game) == nil && game.Receipt != nil:
		receipt = *game.Receipt
		s, err = game.Verify()
	case json.Unmarshal(raw, &receipt) == nil && receipt.Version != 0:
		s, err = receipt.Verify()
	default:
		err = complaint{c.t.T("verify.not_receipt"), exitFailure}
	}
	if err != nil {
		return s, err
	}
	return s, docket.Add(receipt)
}

func (c *call) printVerdict(s duel.State) error {
	v := verdictJSON{ID: s.ID, Valid: true, Over: s.Over, Reason: s.Result.Reason, Confirmed: s.Proven(), Verified: s.Verified}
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
	case !s.Confirmed && s.Result.Reason.Silent():
		id = "verify.pending"
	case s.Result.Void:
		id = "verify.void"
	case winner == match.Host:
		id = "verify.host_won"
	}
	line := c.t.T(id, text.With{"ID": explain.ShortID(store.GameID(s.ID.String())), "Reason": c.t.Reason(v.Reason), "Winner": v.Winner.String()})
	switch {
	case s.Verified:
		line += " " + c.t.T("result.verified") + "."
	case s.OneSided:
		line += " " + c.t.T("verify.one_sided")
	case s.Over && !s.Confirmed:
		line += " " + c.t.T("verify.unconfirmed")
	}
	return c.print(line)
}
