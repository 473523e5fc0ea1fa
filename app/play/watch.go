package play

import (
	"context"
	"errors"
	"maps"
	"slices"
	"time"

	"github.com/libp2p/go-libp2p/core/peer"

	"bullpen/board/match"
	"bullpen/net/duel"
	"bullpen/net/lobby"
	"bullpen/net/wire"
)

var errStrayDuel = errors.New("a duel that is not the one asked for")

// Watched is a duel of others, as far as I have been shown it.
type Watched struct {
	duel.View
	Receipt duel.Receipt
	Names   [2]lobby.Name
	Series  [2]int // the wins of each side, this duel's included
	// OnlyBy is the one player who has shown this duel, where the other was there and did not. It may be an old one.
	OnlyBy peer.ID
}

// Undecided reports whether the duel has an ending that rests on one player's silence.
func (w Watched) Undecided() bool { return w.Over && !w.Proven() && w.Result.Reason.Silent() }

// Sure reports whether the result is proved, and is that of the present duel.
func (w Watched) Sure() bool { return w.Proven() && w.OnlyBy == "" }

// A Watching is my place as a watcher of two players.
type Watching struct {
	Duel  *Watched // nil until they have shown one
	Rival *Watched // the other player's, if the two show different ones
	Full  bool     // both have refused me
}

// A seat is my standing request to be shown duels. The arena's lock guards it.
type seat struct {
	// ask says what to ask of a peer, if anything.
	ask func(lobby.Peer) (wire.Watch, bool)
	// tell is given a duel whenever what is known of it may have changed.
	tell      func(verdict)
	sources   map[peer.ID]*source
	witnesses map[peer.ID]*witness
	stage     stage // of a window's seat
}

// A source is a player whom I have asked, on its present link.
type source struct {
	asked    wire.Watch
	full     bool           // it has refused me
	waiting  bool           // to ask again
	follower *duel.Follower // only the link's own goroutine touches it
}

// Watch follows the duels between two players until the context ends, in place of any
// that I watched. They show in the Snapshot. Both are asked, so either may drop out.
func (a *Arena) Watch(ctx context.Context, one, other peer.ID) error {
	s := &seat{ask: func(p lobby.Peer) (wire.Watch, bool) {
		with, playing := map[peer.ID]peer.ID{one: other, other: one}[p.ID]
		return wire.Watch{With: with, Past: true}, playing
	}}
	s.tell = s.stage.take
	return a.takeSeat(ctx, s)
}

func (a *Arena) takeSeat(ctx context.Context, s *seat) error {
	s.sources, s.witnesses = map[peer.ID]*source{}, map[peer.ID]*witness{}
	err := a.do(func() error {
		a.leaveSeat()
		a.seat = s
		a.askRoomToWatch()
		return nil
	})
	context.AfterFunc(ctx, func() {
		a.update(func() {
			if a.seat == s {
				a.leaveSeat()
			}
		})
	})
	return err
}

// leaveSeat stops watching. The caller holds mu.
func (a *Arena) leaveSeat() {
	if a.seat != nil {
		for id := range a.seat.sources {
			a.mesh.Send(id, wire.Frame{Watch: &wire.Watch{Stop: true}})
		}
		a.seat = nil
	}
}

func (a *Arena) askRoomToWatch() {
	for _, p := range a.room.Peers() {
		a.askToWatch(p)
	}
}

// loseWitness lets the other player's account stand, now that this one has gone. The caller holds mu.
func (a *Arena) loseWitness(id peer.ID) {
	if a.seat != nil {
		a.seat.reconsider(id, a.config.Clock.Now().Up)
		delete(a.seat.witnesses, id)
	}
}

// askToWatch asks a peer for its duels, if my seat wants them and has not asked for the same. The caller holds mu.
func (a *Arena) askToWatch(p lobby.Peer) {
	if a.seat == nil || !p.Features.Has(lobby.Watching) {
		return
	}
	w, wanted := a.seat.ask(p)
	if old := a.seat.sources[p.ID]; wanted && (old == nil || old.asked != w) {
		a.seat.sources[p.ID] = &source{asked: w}
		a.mesh.Send(p.ID, wire.Frame{Watch: &w})
	}
}

// refusedSeat asks again after a while, as a watcher may have left by then. The caller holds mu.
func (a *Arena) refusedSeat(by peer.ID, src *source) {
	const againAfter = 10 * time.Second
	src.full = true
	a.seat.reconsider(by, a.config.Clock.Now().Up)
	if src.waiting {
		return
	}
	src.waiting = true
	a.config.Clock.After(againAfter, func() {
		a.mu.Lock()
		defer a.mu.Unlock()
		src.waiting = false
		if a.seat.source(by) == src {
			a.mesh.Send(by, wire.Frame{Watch: &src.asked})
		}
	})
}

// source returns what I have asked of a peer, or nil.
func (s *seat) source(id peer.ID) *source {
	if s == nil {
		return nil
	}
	return s.sources[id]
}

// toSeat checks a piece, outside every lock. One that I did not ask for is charged for.
func (a handler) toSeat(from peer.ID, piece duel.Piece) (err error) {
	a.mu.Lock()
	seat, src := a.seat, a.seat.source(from)
	if src == nil {
		err = a.charge(from)
	}
	a.mu.Unlock()
	if src == nil {
		return err
	}
	if pact := piece.Pact; pact != nil {
		players := []peer.ID{pact.Host, pact.Guest}
		if !slices.Contains(players, from) {
			return errStrayDuel
		}
		src.follower = nil
		if src.asked.With == "" || slices.Contains(players, src.asked.With) { // if not, it answers an earlier Watch
			src.follower, err = duel.Follow(*pact)
		}
	}
	if src.follower == nil {
		return err
	}
	if err := src.follower.Take(a.config.Clock.Now(), piece); err != nil {
		return err
	}
	w := watched(src.follower, piece)
	a.update(func() {
		for _, side := range match.Sides {
			p, _ := a.room.Peer(w.Pact.Player(side))
			w.Names[side] = p.Name
		}
		src.full = false
		seat.hear(from, w, a.config.Clock.Now().Up)
	})
	return nil
}

func watched(f *duel.Follower, last duel.Piece) Watched {
	const longest = 99_999
	w := Watched{View: f.View(), Receipt: f.Receipt()}
	for _, side := range match.Sides {
		w.Series[side] = max(0, min(last.Series[side], longest))
	}
	if w.Proven() && !w.Result.Void {
		w.Series[w.Result.Loser.Other()]++
	}
	return w
}

func (s *seat) watching() *Watching {
	if s == nil {
		return nil
	}
	open := slices.ContainsFunc(slices.Collect(maps.Values(s.sources)), func(src *source) bool { return !src.full })
	w := &Watching{Full: len(s.sources) > 0 && !open}
	w.Duel, w.Rival = s.stage.duels()
	return w
}
