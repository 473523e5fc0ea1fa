package lobby

import (
	"errors"
	"slices"
	"time"
)

// A Phrase names a set text, which each player reads in their own language.
type Phrase string

// The phrases.
const (
	GoodLuck   Phrase = "good-luck"
	GoodGame   Phrase = "good-game"
	WellPlayed Phrase = "well-played"
	Thanks     Phrase = "thanks"
	MustGo     Phrase = "must-go"
)

var phrases = []Phrase{GoodLuck, GoodGame, WellPlayed, Thanks, MustGo}

const (
	phrasesPerDuel = 4
	// phraseGap is the least time between my phrases. Half of it is asked of the opponent, for lag.
	phraseGap = 2 * time.Second
)

// ErrTalkative refuses a phrase that is past the limits, or that nobody would hear.
var ErrTalkative = errors.New("too many phrases")

// A Remark is one player's last phrase at a table.
type Remark struct {
	Phrase Phrase
	Count  int // of their phrases at this duel
	at     time.Duration
}

// Spent reports whether that was the last phrase that the duel allows.
func (m Remark) Spent() bool { return m.Count >= phrasesPerDuel }

func (m *Remark) add(p Phrase, now, gap time.Duration) bool {
	if !slices.Contains(phrases, p) || m.Spent() || m.Count > 0 && now-m.at < gap {
		return false
	}
	*m = Remark{Phrase: p, Count: m.Count + 1, at: now}
	return true
}

// Say sends a phrase to my opponent.
func (r *Room) Say(p Phrase) error {
	t := r.table
	if t == nil {
		return ErrTalkative
	}
	opponent, _ := r.Peer(t.opponent)
	if !opponent.Features.Has(Phrases) || !t.said.add(p, r.now, phraseGap) {
		return ErrTalkative
	}
	r.send(t.opponent, Message{Say: p})
	return nil
}
