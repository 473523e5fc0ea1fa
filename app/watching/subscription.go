package watching

import (
	"context"
	"errors"
	"maps"
	"slices"
	"time"

	"github.com/libp2p/go-libp2p/core/peer"

	"bullpen/app/hub"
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

// A subscription is my request to be shown duels, until I take it back. The service's lock guards it.
type subscription struct {
	// ask says what to ask of a peer, if anything.
	ask func(lobby.Peer) (wire.Watch, bool)
	// tell is given a duel whenever what is known of it may have changed.
	tell      func(verdict)
	sources   map[peer.ID]*source
	witnesses map[peer.ID]*witness
	stage     stage // what a window shows of it
}

// A source is a player whom I have asked, on its present link.
type source struct {
	asked    wire.Watch
	full     bool           // it has refused me
	waiting  bool           // to ask again
	follower *duel.Follower // only the link's own goroutine touches it
}

func newSubscription(ask func(lobby.Peer) (wire.Watch, bool)) *subscription {
	s := &subscription{ask: ask, sources: map[peer.ID]*source{}, witnesses: map[peer.ID]*witness{}}
	s.tell = s.stage.take
	return s
}

// source returns what I have asked of a peer, or nil. The subscription may be nil.
func (s *subscription) source(id peer.ID) *source {
	if s == nil {
		return nil
	}
	return s.sources[id]
}

// Watch follows the duels between two players until the context ends, in place of any that I
// watched. They show in the Snapshot. Both are asked, so either may drop out.
func (w *Service) Watch(ctx context.Context, one, other peer.ID) error {
	opponents := map[peer.ID]peer.ID{one: other, other: one}
	return w.subscribe(ctx, newSubscription(func(p lobby.Peer) (wire.Watch, bool) {
		with, playing := opponents[p.ID]
		return wire.Watch{With: with, Past: true}, playing
	}))
}

func (w *Service) subscribe(ctx context.Context, s *subscription) error {
	if w.hub.Closed() {
		return hub.ErrClosed
	}
	w.update(func() {
		w.unsubscribe()
		w.subscription = s
		w.askRoom()
	})
	context.AfterFunc(ctx, func() {
		w.update(func() {
			if w.subscription == s {
				w.unsubscribe()
			}
		})
	})
	return nil
}

// unsubscribe stops watching. The caller holds mu.
func (w *Service) unsubscribe() {
	if w.subscription != nil {
		for id := range w.subscription.sources {
			w.hub.Send(id, wire.Frame{Watch: &wire.Watch{Stop: true}})
		}
		w.subscription = nil
	}
}

// askRoom asks everyone whose duels I want. The caller holds mu.
func (w *Service) askRoom() {
	for _, p := range w.hub.Peers() {
		w.ask(p)
	}
}

// ask asks a peer for its duels, if I want them and have not asked for the same. The caller holds mu.
func (w *Service) ask(p hub.Peer) {
	s := w.subscription
	if s == nil || !p.Features.Has(lobby.Watching) {
		return
	}
	request, wanted := s.ask(p.Peer)
	if old := s.sources[p.ID]; wanted && (old == nil || old.asked != request) {
		s.sources[p.ID] = &source{asked: request}
		w.hub.Send(p.ID, wire.Frame{Watch: &request})
	}
}

// refusedBy asks again after a while, as a watcher may have left by then. The caller holds mu.
func (w *Service) refusedBy(id peer.ID) {
	const againAfter = 10 * time.Second
	src := w.subscription.source(id)
	if src == nil {
		return
	}
	src.full = true
	w.subscription.reconsider(id, w.hub.Clock.Now().Up)
	if src.waiting {
		return
	}
	src.waiting = true
	w.hub.Clock.After(againAfter, func() {
		w.mu.Lock()
		defer w.mu.Unlock()
		src.waiting = false
		if w.subscription.source(id) == src {
			w.hub.Send(id, wire.Frame{Watch: &src.asked})
		}
	})
}

// takePiece checks a piece, outside every lock. One that I did not ask for is charged for.
func (w *Service) takePiece(from peer.ID, piece duel.Piece) error {
	w.mu.Lock()
	s, src := w.subscription, w.subscription.source(from)
	w.mu.Unlock()
	if src == nil {
		return w.hub.Charge(from)
	}
	if piece.Pact != nil {
		if err := src.begin(from, *piece.Pact); err != nil {
			return err
		}
	}
	if src.follower == nil {
		return nil
	}
	if err := src.follower.Take(w.hub.Clock.Now(), piece); err != nil {
		return err
	}
	shown := watched(src.follower, piece)
	for _, side := range match.Sides {
		p, _ := w.hub.Peer(shown.Pact.Player(side))
		shown.Names[side] = p.Name
	}
	w.update(func() {
		src.full = false
		s.hear(from, shown, w.hub.Clock.Now().Up)
	})
	return nil
}

// begin follows a new duel of the source's, unless it answers an earlier Watch than my last.
func (src *source) begin(from peer.ID, pact duel.Pact) (err error) {
	players := []peer.ID{pact.Host, pact.Guest}
	if !slices.Contains(players, from) {
		return errStrayDuel
	}
	src.follower = nil
	if src.asked.With == "" || slices.Contains(players, src.asked.With) {
		src.follower, err = duel.Follow(pact)
	}
	return err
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

func (s *subscription) watching() *Watching {
	if s == nil {
		return nil
	}
	open := slices.ContainsFunc(slices.Collect(maps.Values(s.sources)), func(src *source) bool { return !src.full })
	w := &Watching{Full: len(s.sources) > 0 && !open}
	w.Duel, w.Rival = s.stage.duels()
	return w
}
