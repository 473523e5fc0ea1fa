package watching

import (
	"context"
	"maps"
	"slices"

	"github.com/libp2p/go-libp2p/core/peer"

	"bullpen/app/duels"
	"bullpen/app/hub"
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

// A following is what Follow has yet to report. The service's lock guards it.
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
func (f *following) due(s *subscription, now duel.Instant) (ended []Watched) {
	f.endings = slices.DeleteFunc(f.endings, func(v verdict) bool {
		host, guest := v.Pact.Host, v.Pact.Guest
		bothThere, final := s.there(host, guest) && s.there(guest, host), v.agreed && v.Settled && v.Sure()
		if !final && !duels.Overdue(now.Up-v.at, v.agreed && bothThere) {
			return false
		}
		// A player who is linked first must not get an old duel through before the other is there.
		if v.agreed || v.OnlyBy != "" || !bothThere {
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

// news is what a Reporter is told at one go.
type news struct {
	refusers       []lobby.Peer
	settled, ended []Watched
}

// collect takes out what is due to be reported.
func (w *Service) collect(f *following, s *subscription) news {
	w.mu.Lock()
	defer w.mu.Unlock()
	n := news{ended: f.due(s, w.hub.Clock.Now()), settled: f.settled}
	f.settled = nil
	maps.DeleteFunc(f.refusers, func(id peer.ID, _ bool) bool { return s.sources[id] == nil || !s.sources[id].full })
	for id, src := range s.sources {
		if !src.full || f.refusers[id] {
			continue
		}
		if p, _ := w.hub.Peer(id); src.asked.With == "" || p.Pairing.With == src.asked.With {
			f.refusers[id], n.refusers = true, append(n.refusers, p.Peer)
		}
	}
	return n
}

func (n news) any() bool { return len(n.refusers)+len(n.settled)+len(n.ended) > 0 }

// A Wanted says whose duels to follow.
type Wanted struct {
	// Who names one player. With no name it is everyone.
	Who lobby.Query
	// Played are those whom I have played. Of namesakes, one of them is meant, or else the first to come.
	Played []lobby.Named
	// Games is how many duels to report. With 0 there is no end.
	Games int
}

// Follow watches duels and reports each as it ends, until it has enough or the context ends.
func (w *Service) Follow(ctx context.Context, wanted Wanted, to Reporter) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	f, s := &following{refusers: map[peer.ID]bool{}}, newSubscription(w.askAfter(wanted))
	s.tell = func(v verdict) {
		if f.take(v) {
			w.hub.Clock.After(duels.SettleWait, w.hub.Publish)
			w.hub.Clock.After(duels.LinkedWait, w.hub.Publish)
		}
	}
	if err := w.subscribe(ctx, s); err != nil {
		return err
	}
	for count := 0; ; {
		n, err := hub.Await(ctx, w.hub, func() news { return w.collect(f, s) }, news.any)
		if err != nil {
			return err
		}
		for _, p := range n.refusers {
			to.Refused(p)
		}
		for i := 0; i < len(n.settled) && to.Settled != nil; i++ {
			if err := to.Settled(n.settled[i]); err != nil {
				return err
			}
		}
		for _, ended := range n.ended {
			count++
			if err := to.Ended(ended); err != nil || count == wanted.Games {
				return err
			}
		}
	}
}

// askAfter asks a named player for all its duels, and the rest of the room for theirs with that
// player. So an opponent has been asked before a duel begins.
func (w *Service) askAfter(wanted Wanted) func(lobby.Peer) (wire.Watch, bool) {
	if wanted.Who == "" {
		return func(lobby.Peer) (wire.Watch, bool) { return wire.Watch{}, true }
	}
	var target peer.ID
	return func(p lobby.Peer) (wire.Watch, bool) {
		if p.ID != target && wanted.Who.Matches(p) {
			candidates := []lobby.Peer{p}
			if present, here := w.hub.Peer(target); here {
				candidates = []lobby.Peer{present.Peer, p}
			}
			if meant, _ := wanted.Who.Among(candidates, wanted.Played); len(meant) > 0 && meant[0].ID != target {
				target = meant[0].ID
				w.askRoom()
			}
		}
		if p.ID == target {
			return wire.Watch{}, true
		}
		return wire.Watch{With: target}, target != ""
	}
}
