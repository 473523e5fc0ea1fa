package tournament

import (
	"bullpen/board"
	"bullpen/board/match"
	"bullpen/board/pairing"
	"bullpen/board/solver"
	"bullpen/net/duel"
	"bullpen/net/race"
	"bullpen/net/seats"
)

// An account is a duel as one of its players has shown it. It holds the signed events of both.
type account struct {
	slot     Slot
	follower *duel.Follower
	state    duel.State
	events   int
	// counted is how many of each side's rows its progress has been worked out for.
	counted  [2]int
	progress [2]float64
}

// Show takes the next piece of a player's duel. An error means that its sender broke the protocol. A piece of any
// duel but one that the player has in the last round is passed over.
func (t *Tournament) Show(key seats.Key, piece duel.Piece) error {
	s, _ := t.hall.Sitting(key)
	if s == nil || !t.Phase().Open() {
		return nil
	}
	at, side := t.tableOf(s)
	if at == nil {
		return nil
	}
	if piece.Pact != nil {
		at.accounts[side] = t.open(t.lastRound().Of(s.Play.number), *piece.Pact)
	}
	a := at.accounts[side]
	if a == nil {
		return nil
	}
	if err := a.follower.Take(duel.Instant{}, piece); err != nil {
		at.accounts[side] = nil
		return err
	}
	a.state, a.events = a.follower.View().State, a.events+len(piece.Events)
	if a.slot == at.slot && a.events > at.events {
		at.quiet, at.events = 0, a.events
	}
	t.weigh(at, a)
	t.forfeitLeavers()
	return nil
}

// open returns an empty account of a match's duel, or nil if the pact is that of none.
func (t *Tournament) open(index int, pact duel.Pact) *account {
	for i, d := range t.lastRound().Matches[index].Duels {
		for try := max(0, d.Try-1); try <= d.Try; try++ {
			slot := Slot{Round: len(t.rounds), Match: index + 1, Duel: i + 1, Try: try}
			want := t.pactOf(slot)
			want.LotSeal = pact.LotSeal
			if d.Begun() && (try != d.Try || pact.ID() != d.ID) || !d.Begun() && pact != want {
				continue
			}
			if follower, err := duel.Follow(pact); err == nil {
				return &account{slot: slot, follower: follower}
			}
		}
	}
	return nil
}

// weigh takes from an account what its signatures prove: that both have sat down, and how the duel has ended.
func (t *Tournament) weigh(at *table, a *account) {
	m, d := find(t.rounds, a.slot)
	s := a.state
	if d == nil || !s.Drawn || t.annulled[s.ID] || d.Begun() && d.ID != s.ID {
		return
	}
	e := Event{Kind: ends, Slot: a.slot, ID: s.ID, Starter: s.Match.Starter}
	won, current := s.Proven() && !s.Result.Void, a.slot.Try == d.Try
	// A win that is proved late stands, unless the two have agreed to play that duel again.
	replayAgreed := at.slot.Duel == a.slot.Duel && at.ready == [2]bool{true, true}
	switch {
	case won && d.Ending == nil && t.lostByOutage(at, *m, s):
		e.Ending, e.On = endingOf(s, *m), true
		e.Ending.Winner, e.Ending.Reason = pairing.Nobody, board.ConnectionLost
	case won && !d.Won() && (current || !replayAgreed), s.Proven() && d.Ending == nil && current:
		e.Ending = endingOf(s, *m)
	case !d.Begun() && !d.Over() && current:
		e.Kind = begins
	default:
		return
	}
	_ = t.take(e) // the slot is one of the last round
}

func endingOf(s duel.State, m Match) *Ending {
	e := &Ending{Reason: s.Result.Reason, Secrets: s.Secrets}
	if !s.Result.Void {
		e.Winner = m.Players[s.Result.Loser.Other()]
	}
	host, guest := s.Match.Players[match.Host].Rows, s.Match.Players[match.Guest].Rows
	if max(len(host), len(guest)) <= race.MaxGuesses && e.Reason != board.Cheated {
		e.Rows = [2]race.Rows{host, guest}
	}
	return e
}

// furthest returns the account that has the most of the table's duel, or nil.
func (at *table) furthest() (best *account) {
	for _, a := range at.accounts {
		if a != nil && a.slot == at.slot && (best == nil || best.events < a.events) {
			best = a
		}
	}
	return best
}

// headway says of each side how far it has come towards the other's secret.
func (a *account) headway() [2]float64 {
	rules := a.state.Pact.Terms.Rules
	for side, p := range a.state.Match.Players {
		if a.counted[side] == len(p.Rows) {
			continue
		}
		a.counted[side], a.progress[side] = len(p.Rows), 1
		if !p.Cracked() {
			a.progress[side] = solver.Headway(rules, solver.Counts(rules, p.Rows)[len(p.Rows)])
		}
	}
	return a.progress
}
