package cli

import (
	"bytes"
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

func verifyCommand(con *console) command {
	run := func(ctx context.Context, args []string) error {
		err := con.read(args[0], func(file io.Reader) error { return verify(ctx, con, file) })
		if err == nil && !con.json {
			con.say("verify.limits")
		}
		return err
	}
	return command{
		name:     "verify",
		summary:  "command.verify",
		details:  "command.verify_details",
		operands: oneFile,
		examples: []string{"bullpen watch --games 1 --json | bullpen verify -"},
		run:      stoppable(con, 0, run),
	}
}

// verify checks every receipt in a file, bare or in a bot's line, and each against the others.
func verify(ctx context.Context, con *console, file io.Reader) error {
	t := con.texts()
	values, docket := jsonfile.NewReader(file), duel.Docket{}
	for number := 1; ctx.Err() == nil; {
		raw, err := values.Value()
		switch {
		case errors.Is(err, io.EOF) && number > 1:
			return nil
		case errors.Is(err, jsonfile.ErrValueTooBig):
			return invalidReceipt(t, number, err)
		case err != nil && !jsonfile.Malformed(err):
			return err
		case isURLAlone(raw):
			continue
		}
		s, err := checkReceipt(t, raw, docket)
		if err != nil {
			return invalidReceipt(t, number, err)
		}
		verdict := newVerdictJSON(s)
		if err := printEither(con, verdict, describeVerdict(t, s, verdict.Winner)); err != nil {
			return err
		}
		number++
	}
	return ctx.Err()
}

// isURLAlone reports whether a value is the line with which the phones command begins.
func isURLAlone(raw json.RawMessage) bool {
	var first urlJSON
	fields := json.NewDecoder(bytes.NewReader(raw))
	fields.DisallowUnknownFields()
	return fields.Decode(&first) == nil && first.URL != ""
}

func invalidReceipt(t *text.Catalog, number int, why error) error {
	id := text.ID("verify.invalid")
	if errors.As(why, new(*duel.ForkError)) {
		id = "verify.contradicts"
	}
	return failure(t.T(id, text.With{"Number": strconv.Itoa(number), "Cause": explain.Error(t, why)}))
}

// checkReceipt verifies one value of the file, and adds its receipt to those seen.
func checkReceipt(t *text.Catalog, raw json.RawMessage, seen duel.Docket) (s duel.State, err error) {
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
		err = failure(t.T("verify.not_receipt"))
	}
	if err != nil {
		return s, err
	}
	return s, seen.Add(receipt)
}

func newVerdictJSON(s duel.State) verdictJSON {
	verdict := verdictJSON{
		ID:        s.ID,
		Valid:     true,
		Over:      s.Over,
		Reason:    s.Result.Reason,
		Confirmed: s.Proven(),
		Verified:  s.Verified,
	}
	if s.Over && !s.Result.Void {
		verdict.Winner = s.Pact.Player(s.Result.Loser.Other())
	}
	return verdict
}

func describeVerdict(t *text.Catalog, s duel.State, winner peer.ID) string {
	outcome := text.ID("verify.guest_won")
	switch {
	case !s.Over:
		outcome = "verify.unfinished"
	case !s.Confirmed && s.Result.Reason.Silent():
		outcome = "verify.pending"
	case s.Result.Void:
		outcome = "verify.void"
	case s.Result.Loser == match.Guest:
		outcome = "verify.host_won"
	}
	line := t.T(outcome, text.With{
		"ID":     explain.ShortID(store.GameID(s.ID.String())),
		"Reason": t.Reason(s.Result.Reason),
		"Winner": winner.String(),
	})
	switch {
	case s.Verified:
		line += " " + t.T("result.verified") + "."
	case s.OneSided:
		line += " " + t.T("verify.one_sided")
	case s.Over && !s.Confirmed:
		line += " " + t.T("verify.unconfirmed")
	}
	return line
}
