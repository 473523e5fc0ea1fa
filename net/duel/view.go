package duel

import (
	"time"

	"bullpen/board"
	"bullpen/board/match"
)

// A View is a duel as one player sees it after a step. It never changes.
type View struct {
	State
	Me     match.Side
	Secret board.Code // my own

	At      Instant          // the moment that the spans below refer to
	Left    [2]time.Duration // the opponent's is my estimate
	Running [2]bool
	Silence time.Duration // the length of the present outage, or 0
	Offline bool          // my own link is down
	Stopped time.Duration // how long it is since my clocks last ran
	// Disowned says that the opponent has no record of the duel. It is then Settled as it stands.
	Disowned bool
}

// View returns the duel as of its last step. It is Over once I have ended it.
func (d *Duel) View() View {
	v := View{State: d.state(), Me: d.me, At: d.Times.At, Offline: d.offline, Disowned: d.disowned}
	if d.holdsSecret() {
		v.Secret = d.Secret
	}
	v.Over, v.Stopped = d.ended(), d.Times.Now-d.Times.Ended
	if !v.Over {
		v.Result, v.Confirmed, v.Settled = match.Result{}, false, false
	}
	v.Settled = v.Settled || v.Disowned
	if past := d.Times.Now - d.Times.Heard - d.Times.Pace.Silence.quietAfter(); past >= 0 && !v.Settled {
		v.Silence = past + Pace(0).quietAfter() // what a slow link keeps quiet for is no part of the outage
	}
	for _, s := range match.Sides {
		v.Left[s] = d.match.Players[s].Left
		switch {
		case d.logs[s].end == causeFlag:
			v.Left[s] = 0
		case d.running(s):
			v.Left[s] = max(0, v.Left[s]-max(0, d.Times.Ended-d.Times.Since[s]))
			v.Running[s] = !v.Over
		}
	}
	return v
}

// LeftAt returns what a side's clock shows at a later instant.
func (v View) LeftAt(s match.Side, now Instant) time.Duration {
	if !v.Running[s] {
		return v.Left[s]
	}
	return max(0, v.Left[s]-now.Sub(v.At))
}

// MyTurn reports whether I may guess.
func (v View) MyTurn() bool { return v.Running[v.Me] && !v.Match.Picking() }

// MustPick reports whether I have yet to pick my secret.
func (v View) MustPick() bool { return v.Running[v.Me] && v.Match.Picking() }
