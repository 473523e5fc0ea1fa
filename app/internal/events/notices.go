package events

import (
	"maps"

	"github.com/libp2p/go-libp2p/core/peer"

	"bullpen/net/lobby"
)

// Notices has at most one notice of an event for each peer. It never changes, so snapshots share it.
type Notices[N comparable] map[peer.ID]N

// With returns the notices with a peer's new one, or for the zero one with none.
func (ns Notices[N]) With(id peer.ID, n N) Notices[N] {
	if ns[id] == n {
		return ns
	}
	next := Notices[N]{}
	maps.Copy(next, ns)
	if next[id] = n; n == *new(N) {
		delete(next, id)
	}
	return next
}

// Of returns a peer's notice, or nil. That of one whom I have blocked is left out.
func (ns Notices[N]) Of(p lobby.Peer) *N {
	if n, organises := ns[p.ID]; organises && !p.Blocked {
		return &n
	}
	return nil
}

// Told has my own event's notice, as each peer was last told it.
type Told[N comparable] map[peer.ID]N

// Update takes a peer as told of a notice, and reports whether that is news. It is the zero one, which says that
// the last is closed, for a peer whom I have blocked. One who lacks the feature is told nothing.
func (t Told[N]) Update(p lobby.Peer, feature lobby.Feature, n N) (now, last N, news bool) {
	if !p.Blocked && p.Features.Has(feature) {
		now = n
	}
	last, t[p.ID] = t[p.ID], now
	return now, last, now != last && p.Features.Has(feature)
}
