package watching

import (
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
	shown   duel.Cursor     // in the first of the backlog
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
		if v.newest = nil; len(v.backlog) == 0 {
			v.shown = duel.Cursor{}
		}
	}
}

// lacks reports whether the viewer has more to see of a duel. An event that is not on the disk could be lost,
// and another signed in its place.
func (v *viewer) lacks(p *duels.Progress) bool {
	return p.Trouble == nil && v.shown.Behind(p.Record.Saved.Receipt)
}

func (v *viewer) behind() bool {
	return len(v.backlog) > 1 || len(v.backlog) == 1 && v.lacks(v.backlog[0])
}

// next returns the next piece for a viewer, if there is one.
func (v *viewer) next(now duel.Instant) *duel.Piece {
	for v.behind() {
		p := v.backlog[0]
		if !v.lacks(p) {
			v.backlog, v.shown = v.backlog[1:], duel.Cursor{}
			continue
		}
		piece := v.shown.Next(p.Record.Saved.Receipt)
		piece.Left = p.Clocks(now)
		piece.Series[p.Me], piece.Series[p.Me.Other()] = p.Record.Before.Wins, p.Record.Before.Losses
		return piece
	}
	return nil
}
