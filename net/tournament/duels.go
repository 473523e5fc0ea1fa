package tournament

import (
	"slices"

	"bullpen/board/match"
	"bullpen/board/pairing"
	"bullpen/net/duel"
	"bullpen/net/seats"
)

// find returns the match and the duel of a slot, whatever its Try, or nil.
func find(rounds []Round, s Slot) (*Match, *Duel) {
	if s.Round < 1 || s.Round > len(rounds) || s.Match < 1 || s.Match > len(rounds[s.Round-1].Matches) {
		return nil, nil
	}
	m := &rounds[s.Round-1].Matches[s.Match-1]
	if s.Duel < 1 || s.Duel > len(m.Duels) {
		return nil, nil
	}
	return m, &m.Duels[s.Duel-1]
}

// changeDuel plays an event about one slot. Only a Rule reaches back to an earlier round.
func (t *Tournament) changeDuel(e Event) error {
	m, d := find(t.rounds, e.Slot)
	if d == nil || e.Kind != Rule && e.Slot.Round != len(t.rounds) || e.Kind != ends && e.Slot.Try != d.Try {
		return seats.ErrNotNow
	}
	if _, named := m.SideOf(e.Player); !named && e.Player != pairing.Nobody {
		return seats.ErrNoSeat
	}
	switch {
	case e.Kind == begins:
		d.ID, d.Starter = e.ID, e.Starter
	case e.Kind == ends:
		d.ID, d.Starter, d.Ending, t.annulled[e.ID] = e.ID, e.Starter, e.Ending, e.On
	case e.Kind == Rule:
		d.Ruling = new(e.Player)
	case e.Kind == Replay && d.Replayable():
		t.replay(m, d)
	case e.Kind == Forfeit && !d.Over() && !d.Begun():
		t.forfeit(m, e.Player)
	default:
		return seats.ErrNotNow
	}
	if t.lastRound().PlayOff && e.Slot.Round == len(t.rounds) {
		m.playOn()
	}
	return nil
}

// replay clears a duel. One that was forfeited brings back the rest of its match, and its players.
func (t *Tournament) replay(m *Match, d *Duel) {
	if !d.Missed() {
		t.annulled[d.ID] = t.annulled[d.ID] || d.Won()
		*d = Duel{Try: d.Try + 1}
		return
	}
	for i, each := range m.Duels {
		if each.Missed() {
			m.Duels[i] = Duel{Try: each.Try + 1}
		}
	}
	for _, p := range m.Players {
		t.seatOf(p).Play.out = false
	}
}

// forfeit gives the rest of a match to the player who has come, if any. Whoever has not is paired no more until
// they say that they are back.
func (t *Tournament) forfeit(m *Match, came pairing.Player) {
	for i, d := range m.Duels {
		if !d.Over() && !d.Begun() {
			m.Duels[i].Ending = &Ending{Winner: came, Reason: NoShow}
		}
	}
	for _, p := range m.Players {
		if p != came {
			t.seatOf(p).Play.out = true
		}
	}
}

// playOn gives a play-off's match two more duels for as long as it is level. A correction may take those back.
func (m *Match) playOn() {
	untouched := func(d Duel) bool { return d == Duel{} }
	if n := len(m.Duels); n > 2 && untouched(m.Duels[n-1]) && untouched(m.Duels[n-2]) {
		m.Duels = m.Duels[:n-2]
	}
	score, last := m.Score(), m.Duels[len(m.Duels)-1]
	if m.Over() && score[0] == score[1] && last.Winner() != pairing.Nobody && len(m.Duels) < maxDuels {
		m.Duels = append(slices.Clip(m.Duels), Duel{}, Duel{})
	}
}

// forfeitLeavers ends each match that waits for a player who has left, or has been removed.
func (t *Tournament) forfeitLeavers() {
	for i := range t.tables {
		m, d := find(t.rounds, t.tables[i].slot)
		if d == nil || d.Begun() || !t.Phase().Open() {
			continue
		}
		gone := func(p pairing.Player) bool { return !t.seated(t.seatOf(p)) }
		stay := slices.DeleteFunc(slices.Clone(m.Players[:]), gone)
		if len(stay) < len(m.Players) {
			// The duel is open and has not begun, so this is taken.
			_ = t.take(Event{Kind: Forfeit, Slot: t.tables[i].slot, Player: append(stay, pairing.Nobody)[0]})
		}
	}
}

// pactOf returns a duel's, but for its host's seal. It is the rematch of the other of its pair if that has been
// played, so that each player starts one.
func (t *Tournament) pactOf(s Slot) duel.Pact {
	m, _ := find(t.rounds, s)
	pact := duel.Pact{
		Terms: t.opening.Plan.Terms,
		Host:  t.seatOf(m.Players[match.Host]).Play.id,
		Guest: t.seatOf(m.Players[match.Guest]).Play.id,
		Nonce: s.Nonce(t.opening.ID),
	}
	at := s.Duel - 1
	for _, other := range []int{at ^ 1, at - 1} {
		if other >= 0 && m.Duels[other].Begun() {
			pact.Rematch = duel.Rematch{Of: m.Duels[other].ID, Starter: m.Duels[other].Starter.Other()}
			break
		}
	}
	return pact
}
