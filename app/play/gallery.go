package play

import (
	"bytes"
	"slices"
	"time"

	"github.com/libp2p/go-libp2p/core/peer"

	"bullpen/net/duel"
	"bullpen/net/wire"
)

const (
	// A duel takes so many watchers, and so many from one machine.
	maxViewers, maxViewersPerMachine = 64, 8
	// showAfter keeps the watchers' frames, and their work on them, out of the way of a move and its answer.
	showAfter = 60 * time.Millisecond
	// piecesPerShow keeps a long duel from filling a link's queue at one go.
	piecesPerShow = 16
	// maxBacklog is how many duels may wait for one watcher. Only bots play fast enough to need two.
	maxBacklog = 256
)

// A gallery is those who watch my duels. They get copies of what is already saved,
// from a timer of their own, so none of them can touch or slow a session. The arena's lock guards it.
type gallery struct {
	viewers map[peer.ID]*viewer
	due     bool // the timer is set
	stop    func()
}

type viewer struct {
	wire.Watch
	backlog []*session
	newest  *session // the last to join the backlog
	begun   bool     // the first of them has had its pact sent,
	sent    int      // and this many of its events,
	last    []byte   // the last of which has this signature
}

func (v *viewer) wants(s *session) bool { return v.With == "" || v.With == s.opponent }

// watchedBy takes a peer's Watch. The caller holds mu.
func (a *Arena) watchedBy(from peer.ID, w wire.Watch) {
	delete(a.gallery.viewers, from)
	switch {
	case w.Stop:
	case len(a.gallery.viewers) >= maxViewers || a.neighboursWatching(from) >= maxViewersPerMachine || a.room.Shuns(from):
		a.mesh.Send(from, wire.Frame{Full: true})
	default:
		a.gallery.viewers[from] = &viewer{Watch: w}
	}
}

// neighboursWatching counts the watchers on a peer's machine. The caller holds mu.
func (a *Arena) neighboursWatching(of peer.ID) (count int) {
	for id := range a.gallery.viewers {
		if a.contacts[id].machine == a.contacts[of].machine {
			count++
		}
	}
	return count
}

// audience counts those who watch a duel through me. The caller holds mu.
func (a *Arena) audience(table *session) (count int) {
	for id, v := range a.gallery.viewers {
		if id != table.opponent && v.wants(table) && a.room.Watchable() && !a.room.Hides(id) {
			count++
		}
	}
	return count
}

// attendToViewers puts the table's duel before its watchers, and sets the timer if there is anything to send. The caller holds mu.
func (a *Arena) attendToViewers() {
	g, table := &a.gallery, a.table()
	_, due := a.untoldAudience()
	for id, v := range g.viewers {
		switch {
		case table == nil:
		case !a.room.Watchable() || a.room.Hides(id):
			v.forget(table)
		case v.newest != table && v.wants(table) && (v.Past || !table.shown.view.Over) && len(v.backlog) < maxBacklog:
			v.backlog, v.newest = append(v.backlog, table), table
		}
		due = due || v.behind()
	}
	if due && !g.due && !a.closed {
		g.due, g.stop = true, a.config.Clock.After(showAfter, a.show)
	}
}

// untoldAudience returns my count of watchers, if my opponent has another. The caller holds mu.
func (a *Arena) untoldAudience() (count int, untold bool) {
	table := a.table()
	if table == nil || !a.room.Watchable() || a.contacts[table.opponent] == nil {
		return 0, false
	}
	count = a.audience(table)
	return count, count != a.contacts[table.opponent].toldAudience
}

// forget stops showing a duel. If it is allowed again, it starts anew.
func (v *viewer) forget(s *session) {
	if v.newest == s {
		v.backlog, v.newest = slices.DeleteFunc(v.backlog, func(other *session) bool { return other == s }), nil
		v.begun = v.begun && len(v.backlog) > 0
	}
}

// shownEvents returns those on the disk. One that is not could be lost, and another signed in its place.
func (s *session) shownEvents() (events []duel.Event, saved bool) {
	return s.shown.record.Saved.Receipt.Events, s.shown.trouble == nil
}

func (v *viewer) behind() bool {
	if len(v.backlog) != 1 {
		return len(v.backlog) > 1
	}
	events, saved := v.backlog[0].shownEvents()
	return saved && (!v.begun || v.sent != len(events))
}

// next returns the next piece for a viewer, if there is one.
func (v *viewer) next(now duel.Instant) *duel.Piece {
	for v.behind() {
		s := v.backlog[0]
		events, saved := s.shownEvents()
		if !saved || v.begun && v.sent == len(events) {
			v.backlog, v.begun = v.backlog[1:], false
			continue
		}
		view := s.shown.view
		piece := &duel.Piece{Left: view.Clocks(now)}
		piece.Series[view.Me], piece.Series[view.Me.Other()] = s.before.Wins, s.before.Losses
		// A restored backup may have replaced some events.
		if !v.begun || v.sent > len(events) || v.sent > 0 && !bytes.Equal(v.last, events[v.sent-1].Signature) {
			piece.Pact, v.begun, v.sent = &view.Pact, true, 0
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

// show sends the watchers what they lack. It encodes their frames outside mu.
func (a *Arena) show() {
	a.showing.Lock()
	defer a.showing.Unlock()
	frames := map[peer.ID][]wire.Frame{}
	a.mu.Lock()
	links, now := a.mesh, a.config.Clock.Now()
	for id, v := range a.gallery.viewers {
		for range piecesPerShow {
			if piece := v.next(now); piece != nil {
				frames[id] = append(frames[id], wire.Frame{Piece: piece})
			}
		}
	}
	if count, untold := a.untoldAudience(); untold {
		opponent := a.table().opponent
		a.contacts[opponent].toldAudience = count
		frames[opponent] = append(frames[opponent], wire.Frame{Audience: &count})
	}
	a.gallery.due = false
	a.attendToViewers()
	a.mu.Unlock()
	for id, list := range frames {
		for _, f := range list {
			links.Send(id, f)
		}
	}
}

// showTheRest gives the watchers the end of the last duel before I leave, as far as their links' queues hold it.
func (a *Arena) showTheRest() {
	for range 16 {
		a.show()
	}
}
