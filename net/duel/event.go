package duel

import (
	"strconv"
	"time"

	"bullpen/board"
	"bullpen/board/match"
)

// Kind says what an event does.
type Kind string

// The kinds of event, in the order of a duel.
const (
	kindLot    Kind = "lot"    // Value is the author's lot value
	kindCommit Kind = "commit" // Value is the commitment; Used
	kindGuess  Kind = "guess"  // Code is the guess; Used
	kindAnswer Kind = "answer" // Answer
	kindEnd    Kind = "end"    // Cause, Absent
	kindReveal Kind = "reveal" // Code is the secret and Value the salt
)

// A Cause says what made a player end the duel.
type Cause string

// The causes. Only the author's own flag and resignation decide a result by
// themselves: a crack or a cheat must show in the logs.
const (
	causeCrack  Cause = "crack"
	causeFlag   Cause = "flag"
	causeResign Cause = "resign"
	causeCheat  Cause = "cheat"
	causeStall  Cause = "stall"
	causeGrace  Cause = "grace"
	causeReply  Cause = "reply" // the other player ended first
)

// Millis is a span in whole milliseconds, as the wire carries it.
type Millis int64

func millis(d time.Duration) Millis { return Millis(d / time.Millisecond) }

// duration converts m, held to a year either way so that no peer can overflow it.
func (m Millis) duration() time.Duration {
	const year = 365 * 24 * 3600 * 1000
	return time.Duration(min(max(m, -year), year)) * time.Millisecond
}

// An Event is one signed entry of a player's log.
type Event struct {
	Duel Hash       `json:"duel"`
	By   match.Side `json:"by"`
	N    int        `json:"n"`    // its place in the author's log, from 0
	Prev Hash       `json:"prev"` // the author's previous event, or the duel's ID
	Saw  Hash       `json:"saw"`  // the opponent's last event that the author held, or the duel's ID
	Kind Kind       `json:"kind"`

	Value  Hash       `json:"value,omitzero"`
	Code   board.Code `json:"code,omitempty"`
	Answer string     `json:"answer,omitempty"` // as board.Answer spells it
	Used   Millis     `json:"used_ms,omitempty"`
	Cause  Cause      `json:"cause,omitempty"`
	Absent bool       `json:"absent,omitempty"`

	Signature []byte `json:"sig"`
}

// hash is what the author signs and what later events point to.
func (e Event) hash() Hash {
	return digest("event", e.Duel.String(), decimal(e.By), decimal(e.N), e.Prev.String(), e.Saw.String(),
		string(e.Kind), e.Value.String(), string(e.Code), e.Answer, decimal(e.Used), string(e.Cause),
		strconv.FormatBool(e.Absent))
}

// bare reports whether e sets only the fields of its kind, which bounds its size.
func (e Event) bare() bool {
	k := e.Kind
	return (e.Value == Hash{} || k == kindLot || k == kindCommit || k == kindReveal) &&
		(e.Code == "" || k == kindGuess || k == kindReveal) && len(e.Code) <= 16 &&
		(e.Answer == "" || k == kindAnswer) &&
		(e.Used == 0 || k == kindCommit || k == kindGuess) &&
		(e.Cause == "" && !e.Absent || k == kindEnd)
}
