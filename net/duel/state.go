package duel

import (
	"bullpen/board"
	"bullpen/board/match"
)

// State is all that the two logs say. It is the same for anyone who holds them.
type State struct {
	Pact    Pact
	ID      Hash
	Drawn   bool // the lot is known, and Match.Starter with it
	Match   match.Match
	Secrets [2]board.Code // each side's own, once revealed

	Over      bool
	Result    match.Result
	Confirmed bool // no further event can change who won
	Verified  bool // both secrets are revealed and every answer was true
	Settled   bool // neither log has an event still to come
	// OneSided marks a void that rests on one player's end from before the lot, which
	// the other has not acknowledged. That settles the duel for the two who were in
	// it, but any loser can sign such an end afterwards.
	OneSided bool
}

// Proven reports whether the result is confirmed for someone who has only the receipt.
func (s State) Proven() bool { return s.Confirmed && !s.OneSided }

func (l *ledger) state() State {
	h, g := &l.logs[match.Host], &l.logs[match.Guest]
	ended, cheated := h.end != "" || g.end != "", h.cheated || g.cheated
	s := State{
		Pact: l.pact, ID: l.id, Drawn: l.drawn(), Match: l.match,
		Secrets:  [2]board.Code{h.secret, g.secret},
		Over:     ended || cheated || l.match.Cracked(),
		Verified: h.revealed && g.revealed && !cheated,
		Settled:  l.complete(match.Host) && l.complete(match.Guest),
	}
	switch {
	case h.early || g.early:
		s.Result = match.Result{Reason: board.ConnectionLost, Void: true}
		s.Confirmed, s.Settled = true, true
		hostUnaware := !h.early && h.saw < len(g.hashes)
		guestUnaware := !g.early && g.saw < len(h.hashes)
		s.OneSided = hostUnaware || guestUnaware
	case s.Over:
		s.Result = match.Decide([2]match.Conduct{l.conduct(match.Host), l.conduct(match.Guest)}, l.match.Starter)
		loser := s.Result.Loser
		beyondRecall := !s.Result.Void && l.complete(loser.Other()) && l.outOfMoves(loser)
		s.Confirmed = s.Settled || beyondRecall
	}
	return s
}

// complete reports whether a side has ended and has nothing left to reveal.
func (l *ledger) complete(s match.Side) bool {
	return l.logs[s].end != "" && (l.logs[s].revealed || !l.match.Players[s].Ready)
}

// outOfMoves reports whether no new guess by a side could win it the duel.
func (l *ledger) outOfMoves(s match.Side) bool {
	return l.logs[s].end != "" || l.logs[s].cheated || l.match.Cracked()
}

func (l *ledger) conduct(s match.Side) match.Conduct {
	own, other, player := &l.logs[s], &l.logs[s.Other()], l.match.Players[s]
	// Until a side has had its say, the other's complaint stands.
	accused := own.end == "" && (other.end == causeStall || other.end == causeGrace) && !other.absent
	return match.Conduct{
		Cheated:  own.cheated,
		Cracked:  player.Cracked() || player.Pending != "" && player.Pending == other.secret,
		Ready:    player.Ready,
		Flagged:  own.end == causeFlag,
		Resigned: own.end == causeResign,
		Absent:   own.absent || accused,
	}
}
