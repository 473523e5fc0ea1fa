package play

import (
	"context"
	"maps"
	"slices"

	"github.com/libp2p/go-libp2p/core/peer"

	"bullpen/net/duel"
	"bullpen/net/lobby"
	"bullpen/net/wire"
)

// maxEndings is how many duels may wait to be reported.
const maxEndings = 4 * maxBacklog

// A Reporter is told what Follow learns.
type Reporter struct {
	// Ended gets each duel once.
	Ended func(Watched) error
	// Settled, if set, gets a duel again that was undecided when it ended, once its result is sure.
	Settled func(Watched) error
	// Refused is told of each player who takes no more watchers.
	Refused func(lobby.Peer)
}

// A following is what Follow has yet to report. The arena's lock guards it.
type following struct {
	endings  []verdict // each with the time at which it was first over
	reported recent
	open     recent           // of those, the undecided
	settled  []Watched        // were open
	refusers map[peer.ID]bool // those that the Reporter knows of
}

// take holds a duel for as long as it is over, and reports whether it is new here.
func (f *following) take(v verdict) (added bool) {
	i := slices.IndexFunc(f.endings, func(e verdict) bool { return e.id == v.id })
	switch over := v.told && v.Over; {
	case over && v.Sure() && f.open.has(v.id):
		f.open.remove(v.id)
		f.settled = append(f.settled, v.Watched)
	case i >= 0 && f.endings[i].Sure() && !v.Sure(): // a proof stays, whatever is sent afterwards
	case over && i >= 0:
		v.at = f.endings[i].at
		f.endings[i] = v
	case i >= 0:
		f.endings = slices.Delete(f.endings, i, i+1)
	case over && !f.reported.has(v.id) && len(f.endings) < maxEndings:
		f.endings = append(f.endings, v)
		return true
	}
	return false
}

// due takes out the duels that are settled, and those whose reveals or second account have had their time.
func (f *following) due(s *seat, now duel.Instant) (ended []Watched) {
	f.endings = slices.DeleteFunc(f.endings, func(v verdict) bool {
		if final := v.agreed && v.Settled && v.Sure(); !final && now.Up-v.at < settleWait {
			return false
		}
		// A player who is linked first must not get an old duel through before the other is there.
		host, guest := v.Pact.Host, v.Pact.Guest
		if v.agreed || v.OnlyBy != "" || !s.there(host, guest) || !s.there(guest, host) {
			ended = append(ended, v.Watched)
			f.reported.add(v.id)
			if v.Undecided() {
				f.open.add(v.id)
			}
		}
		return true
	})
	return ended
}

// newRefusers lists the players who have refused a seat since the last call. The caller holds mu.
func (a *Arena) newRefusers(f *following, s *seat) (refusers []lobby.Peer) {
	maps.DeleteFunc(f.refusers, func(id peer.ID, _ bool) bool { return s.sources[id] == nil || !s.sources[id].full })
	for id, src := range s.sources {
		if p, _ := a.room.Peer(id); src.full && !f.refusers[id] && (src.asked.With == "" || p.Pairing.With == src.asked.With) {
			f.refusers[id], refusers = true, append(refusers, p)
		}
	}
	return refusers
}

// Follow watches the duels of one player, or with no name of everyone, and reports each
// as it ends: a number of them, or with 0 until the context ends.
func (a *Arena) Follow(ctx context.Context, who lobby.Query, games int, to Reporter) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	f := &following{refusers: map[peer.ID]bool{}}
	s := &seat{ask: func(lobby.Peer) (wire.Watch, bool) { return wire.Watch{}, true }}
	if who != "" {
		played, err := a.config.Profile.Played()
		if err != nil {
			return err
		}
		s.ask = a.askAfter(who, played)
	}
	s.tell = func(v verdict) {
		if f.take(v) {
			a.config.Clock.After(settleWait, func() { a.update(func() {}) })
		}
	}
	if err := a.takeSeat(ctx, s); err != nil {
		return err
	}
	for count := 0; ; {
		a.mu.Lock()
		ended, refusers, stale, closed := f.due(s, a.config.Clock.Now()), a.newRefusers(f, s), a.changed, a.closed
		settled := f.settled
		f.settled = nil
		a.mu.Unlock()
		for _, p := range refusers {
			to.Refused(p)
		}
		for _, w := range settled {
			if to.Settled == nil {
				break
			}
			if err := to.Settled(w); err != nil {
				return err
			}
		}
		for _, w := range ended {
			count++
			if err := to.Ended(w); err != nil || count == games {
				return err
			}
		}
		if closed {
			return ErrClosed
		}
		select {
		case <-stale:
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}

// askAfter asks a named player for all its duels, and the rest of the room for theirs with that player. So an
// opponent has been asked before a duel begins. Of namesakes it takes one whom I have played, or else the first to come.
func (a *Arena) askAfter(who lobby.Query, played []lobby.Named) func(lobby.Peer) (wire.Watch, bool) {
	var target peer.ID
	return func(p lobby.Peer) (wire.Watch, bool) {
		if p.ID != target && who.Matches(p) {
			candidates := []lobby.Peer{p}
			if present, here := a.room.Peer(target); here {
				candidates = []lobby.Peer{present, p}
			}
			if meant, _ := who.Among(candidates, played); len(meant) > 0 && meant[0].ID != target {
				target = meant[0].ID
				a.askRoomToWatch()
			}
		}
		if p.ID == target {
			return wire.Watch{}, true
		}
		return wire.Watch{With: target}, target != ""
	}
}
