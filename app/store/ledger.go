package store

import (
	"cmp"
	"maps"
	"slices"
	"time"

	"github.com/libp2p/go-libp2p/core/peer"

	"bullpen/board"
)

// ledgerLines is how many dropped duels a ledger tells apart. Two copies of a profile
// that have gone their own ways for no longer than that are merged exactly.
const ledgerLines = 32

// A ledger is how a subprofile's duels have ended: a line for each of the latest, and the sums of the rest.
type ledger struct {
	Lines []ledgerLine `json:"lines,omitempty"`
	Sums  []ledgerSum  `json:"sums,omitempty"`
	// Summed is the latest start among the duels in Sums. A duel with no line that began no later is taken to be there.
	Summed time.Time `json:"summed,omitzero"`
}

type ledgerLine struct {
	ID       GameID        `json:"id"`
	Opponent peer.ID       `json:"opponent"`
	Started  time.Time     `json:"started"`
	Outcome  board.Outcome `json:"outcome,omitempty"` // empty until the end, and void unless it counts
}

type ledgerSum struct {
	Opponent peer.ID `json:"opponent"`
	Score    Score   `json:"score"`
}

func lineOf(g Game) ledgerLine {
	line := ledgerLine{ID: g.ID, Opponent: g.Opponent.ID, Started: g.Started.UTC()}
	if g.Over() {
		line.Outcome = countedOutcome(g)
	}
	return line
}

// index returns the place of a duel's line, or -1.
func (l *ledger) index(id GameID) int {
	return slices.IndexFunc(l.Lines, func(line ledgerLine) bool { return line.ID == id })
}

func (l *ledger) covers(started time.Time) bool {
	return !l.Summed.IsZero() && !started.After(l.Summed)
}

// hasEnding reports whether the ledger knows of a duel's end.
func (l *ledger) hasEnding(g Game) bool {
	if i := l.index(g.ID); i >= 0 {
		return l.Lines[i].Outcome != ""
	}
	return l.covers(g.Started)
}

// note enters a duel as it stands. One that is under way always gets a line, so it counts on a clock that was set back.
func (l *ledger) note(g Game) {
	switch i := l.index(g.ID); {
	case i >= 0 && l.Lines[i].counts() && !g.Confirmed: // another copy of the profile has seen more of it
	case i >= 0:
		l.Lines[i] = lineOf(g)
	case !g.Over() || !l.covers(g.Started):
		l.Lines = append(l.Lines, lineOf(g))
	}
}

// shorten sums up the oldest lines, but for those of duels that are still kept, which may change.
func (l *ledger) shorten(isKept func(GameID) bool) {
	dropped := slices.DeleteFunc(slices.Clone(l.Lines), func(line ledgerLine) bool { return isKept(line.ID) })
	for _, line := range dropped[:max(0, len(dropped)-ledgerLines)] {
		i := slices.IndexFunc(l.Sums, func(sum ledgerSum) bool { return sum.Opponent == line.Opponent })
		if i < 0 {
			i, l.Sums = len(l.Sums), append(l.Sums, ledgerSum{Opponent: line.Opponent})
		}
		l.Sums[i].Score.add(line.Outcome)
		if line.Started.After(l.Summed) {
			l.Summed = line.Started
		}
		l.Lines = slices.DeleteFunc(l.Lines, func(other ledgerLine) bool { return other.ID == line.ID })
	}
}

// summedDuels counts the wins and losses in Sums.
func (l *ledger) summedDuels() (n int) {
	for _, sum := range l.Sums {
		n += sum.Score.Duels
	}
	return n
}

// merge adds another copy's duels. It takes the sums of only one of the two, since no duel may count twice.
func (l *ledger) merge(other ledger) {
	if cmp.Or(other.Summed.Compare(l.Summed), cmp.Compare(other.summedDuels(), l.summedDuels())) > 0 {
		*l, other = other, *l
		l.Lines = slices.Clone(l.Lines)
	}
	for _, line := range other.Lines {
		switch i := l.index(line.ID); {
		case i < 0 && !l.covers(line.Started):
			l.Lines = append(l.Lines, line)
		case i >= 0 && line.Outcome != "" && !l.Lines[i].counts():
			l.Lines[i] = line
		}
	}
}

func (line ledgerLine) counts() bool { return line.Outcome == board.Win || line.Outcome == board.Loss }

func (l *ledger) scores() map[peer.ID]Score {
	scores := map[peer.ID]Score{}
	for _, sum := range l.Sums {
		scores[sum.Opponent] = sum.Score
	}
	for _, line := range l.Lines {
		score := scores[line.Opponent]
		score.add(line.Outcome)
		scores[line.Opponent] = score
	}
	maps.DeleteFunc(scores, func(_ peer.ID, s Score) bool { return s.Duels == 0 })
	return scores
}
