package watching

import (
	"bytes"
	"slices"

	"github.com/libp2p/go-libp2p/core/peer"

	"bullpen/app/duels"
	"bullpen/net/duel"
	"bullpen/net/mesh"
	"bullpen/net/wire"
)

// maxBacklog is how many duels may wait for one viewer. Only bots play fast enough to need two.
const maxBacklog = 256

// A viewer is a peer who watches my duels, and how far it has been shown them.
type viewer struct {
	wire.Watch
	machine mesh.Machine
	backlog []*duels.Progress
	newest  *duels.Progress // the last to join the backlog

	// These are of the first in the backlog.
	begun bool   // its pact has been sent
	sent  int    // how many of its events have
	last  []byte // the signature of the last of those
}

func (v *viewer) wants(opponent peer.ID) bool { return v.With == "" || v.With == opponent }

// offer adds a duel to the backlog, if the viewer has asked for it and has not had it.
func (v *viewer) offer(p *duels.Progress) {
	asked := v.wants(p.Opponent()) && (v.Past || !p.Over)
	if asked && v.newest != p && len(v.backlog) < maxBacklog {
		v.backlog, v.newest = append(v.backlog, p), p
	}
}

// withdraw stops showing a duel. If it is offered again, it starts anew.
func (v *viewer) withdraw(p *duels.Progress) {
	if v.newest == p {
		v.backlog = slices.DeleteFunc(v.backlog, func(other *duels.Progress) bool { return other == p })
		v.newest, v.begun = nil, v.begun && len(v.backlog) > 0
	}
}

// savedEvents returns a duel's, and whether they are on the disk. One that is not could be lost,
// and another signed in its place.
func savedEvents(p *duels.Progress) (events []duel.Event, saved bool) {
	return p.Record.Saved.Receipt.Events, p.Trouble == nil
}

func (v *viewer) behind() bool {
	if len(v.backlog) != 1 {
		return len(v.backlog) > 1
	}
	events, saved := savedEvents(v.backlog[0])
	return saved && (!v.begun || v.sent != len(events))
}

// continues reports whether some events go on from those that were sent. A restored backup may have replaced some.
func (v *viewer) continues(events []duel.Event) bool {
	if !v.begun || v.sent > len(events) {
		return false
	}
	return v.sent == 0 || bytes.Equal(v.last, events[v.sent-1].Signature)
}

// next returns the next piece for a viewer, if there is one.
func (v *viewer) next(now duel.Instant) *duel.Piece {
	for v.behind() {
		p := v.backlog[0]
		events, saved := savedEvents(p)
		if !saved || v.begun && v.sent == len(events) {
			v.backlog, v.begun = v.backlog[1:], false
			continue
		}
		piece := &duel.Piece{Left: p.Clocks(now)}
		piece.Series[p.Me], piece.Series[p.Me.Other()] = p.Record.Before.Wins, p.Record.Before.Losses
		if !v.continues(events) {
			piece.Pact, v.begun, v.sent = new(p.Pact), true, 0
		}
		piece.Events = events[v.sent:min(len(events), v.sent+duel.PieceSize)]
		v.sent += len(piece.Events)
		if v.sent > 0 {
			v.last = events[v.sent-1].Signature
		}
		return piece
	}
	return nil
}
