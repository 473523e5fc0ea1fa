package match

import "bullpen/board"

// Conduct is what is known of one player when a duel ends.
type Conduct struct {
	Cheated  bool // proven by the player's own signed words
	Cracked  bool // guessed the other's secret
	Ready    bool // picked a secret
	Flagged  bool // ran out of time
	Resigned bool
	Absent   bool // was the one missing when the link failed
}

// A Result is how a duel ended.
type Result struct {
	Reason board.Reason
	Void   bool
	Loser  Side // meaningless if Void
}

// For returns the outcome for one side.
func (r Result) For(s Side) board.Outcome {
	switch {
	case r.Void:
		return board.Void
	case r.Loser == s:
		return board.Loss
	}
	return board.Win
}

// Decide returns the result of a duel that has ended: the first line that applies.
func Decide(conduct [2]Conduct, starter Side) Result {
	h, g := conduct[Host], conduct[Guest]
	switch {
	case h.Cheated && g.Cheated:
		return Result{Reason: board.Cheated, Void: true}
	case h.Cheated || g.Cheated:
		return loses(h.Cheated, board.Cheated)
	case h.Cracked || g.Cracked:
		return loses(g.Cracked, board.Cracked)
	case h.Flagged && g.Ready, g.Flagged && h.Ready:
		return loses(h.Flagged, board.OutOfTime)
	case h.Resigned && g.Resigned:
		return Result{Reason: board.Resigned, Loser: starter}
	case h.Resigned || g.Resigned:
		return loses(h.Resigned, board.Resigned)
	case h.Absent != g.Absent:
		return loses(h.Absent, board.Forfeit)
	case h.Flagged || g.Flagged:
		return Result{Reason: board.NoSecret, Void: true}
	}
	return Result{Reason: board.ConnectionLost, Void: true}
}

func loses(host bool, reason board.Reason) Result {
	if host {
		return Result{Reason: reason, Loser: Host}
	}
	return Result{Reason: reason, Loser: Guest}
}
