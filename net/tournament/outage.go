package tournament

import (
	"time"

	"bullpen/board"
	"bullpen/net/duel"
)

// An outage is the organiser's own, by a crash or a sleep. A phone's player runs in the organiser's program, so it
// was gone as long, and its clock ran.
type outage struct {
	duels map[duel.Hash]bool // that were on
	left  time.Duration      // for which an ending may still be its doing
}

// noteOutage says that one has just ended.
func (t *Tournament) noteOutage() {
	t.outage = outage{duels: map[duel.Hash]bool{}, left: t.opening.Plan.Terms.Grace.Duration() + confirmWait}
	for _, m := range t.lastRound().Matches {
		for _, d := range m.Duels {
			t.outage.duels[d.ID] = d.Begun() && !d.Over()
		}
	}
}

// lostByOutage reports whether a phone may have lost a duel by the last one. A duel that has begun with no word of
// Ready since then was on, though the crash came before the journal had it.
func (t *Tournament) lostByOutage(at *table, m Match, s duel.State) bool {
	wasOn := t.outage.duels[s.ID] || at.ready != [2]bool{true, true}
	byTime := s.Result.Reason == board.Forfeit || s.Result.Reason == board.OutOfTime
	return byTime && t.outage.left > 0 && wasOn && t.seatOf(m.Players[s.Result.Loser]).From.Browser()
}
