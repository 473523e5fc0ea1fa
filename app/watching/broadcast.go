package watching

import (
	"time"

	"github.com/libp2p/go-libp2p/core/peer"

	"bullpen/app/duels"
	"bullpen/app/hub"
	"bullpen/net/lobby"
	"bullpen/net/mesh"
	"bullpen/net/wire"
)

const (
	maxViewers = 64
	// MaxViewersPerMachine keeps one computer from taking all of a duel's places.
	MaxViewersPerMachine = 8
	// showAfter keeps the viewers' frames, and their work on them, out of the way of a move and its answer.
	showAfter = 60 * time.Millisecond
	// piecesPerShow keeps a long duel from filling a link's queue at one go.
	piecesPerShow = 16
)

// A broadcast is my duels as they go to their viewers. Those get copies of what is already saved,
// from a timer of their own, so none of them can touch or slow a duel.
type broadcast struct {
	latest  *duels.Progress // of the last duel that was at my table; the viewers' backlogs share it
	viewers map[peer.ID]*viewer
	// How many watch each peer, by its own word, and how many I have told it watch me.
	theirCounts, toldCounts map[peer.ID]int

	due       bool // the timer is set
	stopTimer func()
	closed    bool
}

func newBroadcast() broadcast {
	return broadcast{
		viewers:     map[peer.ID]*viewer{},
		theirCounts: map[peer.ID]int{},
		toldCounts:  map[peer.ID]int{},
		stopTimer:   func() {},
	}
}

func (b *broadcast) forget(id peer.ID) {
	delete(b.viewers, id)
	delete(b.theirCounts, id)
	delete(b.toldCounts, id)
}

// hasPlaceFor reports whether one more viewer may come from a machine.
func (b *broadcast) hasPlaceFor(machine mesh.Machine) bool {
	neighbours := 0
	for _, v := range b.viewers {
		if v.machine == machine {
			neighbours++
		}
	}
	return len(b.viewers) < maxViewers && neighbours < MaxViewersPerMachine
}

// myCount counts those who watch the table's duel through me.
func (b *broadcast) myCount(room *lobby.Room, table lobby.Table) (count int) {
	for id, v := range b.viewers {
		if id != table.Opponent && v.wants(table.Opponent) && !room.Hides(id) {
			count++
		}
	}
	return count
}

// watchers counts those of the table's duel. Some may have asked only one of its players.
func (b *broadcast) watchers(room *lobby.Room) int {
	table, _ := room.Table()
	if !table.Watchable {
		return 0
	}
	return max(b.myCount(room, table), b.theirCounts[table.Opponent])
}

// untoldCount returns my count of watchers, if my opponent has been told another.
func (b *broadcast) untoldCount(room *lobby.Room) (opponent peer.ID, count int, untold bool) {
	table, _ := room.Table()
	if _, connected := room.Peer(table.Opponent); !table.Watchable || !connected {
		return "", 0, false
	}
	count = b.myCount(room, table)
	return table.Opponent, count, count != b.toldCounts[table.Opponent]
}

// arrange puts the table's duel before the viewers who may see it, and takes it from those who may
// not. It reports whether there is anything to send.
func (b *broadcast) arrange(room *lobby.Room) (due bool) {
	table, _ := room.Table()
	_, _, due = b.untoldCount(room)
	for id, v := range b.viewers {
		switch {
		case b.latest == nil || b.latest.ID != table.ID:
		case table.Watchable && !room.Hides(id):
			v.offer(b.latest)
		default:
			v.withdraw(b.latest)
		}
		due = due || v.behind()
	}
	return due
}

// duelStepped brings a duel up to date for its viewers, if it is the table's or was the last.
func (w *Service) duelStepped(p duels.Progress) {
	w.mu.Lock()
	defer w.mu.Unlock()
	b := &w.broadcast
	if b.latest != nil && b.latest.ID == p.ID {
		p.Record.Before = b.latest.Record.Before // a duel that is loaded again does not know its series
		*b.latest = p
	} else if table, _ := w.hub.Table(); table.ID == p.ID {
		b.latest = &p
	}
	w.attendToViewers()
}

// watchedBy takes a peer's Watch. The caller holds mu.
func (w *Service) watchedBy(p hub.Peer, request wire.Watch) {
	b := &w.broadcast
	delete(b.viewers, p.ID)
	var shunned bool
	w.hub.Read(func(room *lobby.Room) { shunned = room.Shuns(p.ID) })
	switch {
	case request.Stop:
	case shunned || !b.hasPlaceFor(p.Machine):
		w.hub.Send(p.ID, wire.Frame{Full: true})
	default:
		b.viewers[p.ID] = &viewer{Watch: request, machine: p.Machine}
	}
}

// attendToViewers sets the timer if there is anything to send. The caller holds mu.
func (w *Service) attendToViewers() {
	b, due := &w.broadcast, false
	w.hub.Read(func(room *lobby.Room) { due = b.arrange(room) })
	if due && !b.due && !b.closed {
		b.due, b.stopTimer = true, w.hub.Clock.After(showAfter, w.Flush)
	}
}

// Flush sends the viewers what they lack, or a first part of much, without waiting for the timer.
func (w *Service) Flush() {
	w.sending.Lock()
	defer w.sending.Unlock()
	for id, frames := range w.dueFrames() { // they are encoded outside mu
		for _, f := range frames {
			w.hub.Send(id, f)
		}
	}
}

func (w *Service) dueFrames() map[peer.ID][]wire.Frame {
	w.mu.Lock()
	defer w.mu.Unlock()
	b, frames, now := &w.broadcast, map[peer.ID][]wire.Frame{}, w.hub.Clock.Now()
	w.hub.Read(func(room *lobby.Room) {
		b.arrange(room) // the room may have changed an instant ago
		if opponent, count, untold := b.untoldCount(room); untold {
			b.toldCounts[opponent] = count
			frames[opponent] = []wire.Frame{{Audience: &count}}
		}
	})
	for id, v := range b.viewers {
		for range piecesPerShow {
			if piece := v.next(now); piece != nil {
				frames[id] = append(frames[id], wire.Frame{Piece: piece})
			}
		}
	}
	b.due = false
	w.attendToViewers()
	return frames
}
