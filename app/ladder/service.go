// Package ladder keeps a player's results against others: it signs the card of each duel, trades
// cards with the room, and reads the ladder and the score against each peer from the profile.
package ladder

import (
	"maps"
	"sync"

	"github.com/libp2p/go-libp2p/core/peer"
	"golang.org/x/time/rate"

	"bullpen/app/duels"
	"bullpen/app/hub"
	"bullpen/app/internal/serial"
	"bullpen/app/store"
	"bullpen/net/duel"
	"bullpen/net/lobby"
	"bullpen/net/wire"
)

// A Service is one player's ladder. Its methods are safe to call from any goroutine.
type Service struct {
	hub     *hub.Hub
	profile *store.Profile
	// chores does the work on the profile, so no link waits for that, and a duel's save finds
	// at most one of its writes ahead.
	chores serial.Queue

	mu        sync.Mutex
	rivals    map[peer.ID]*rival
	forgotten []store.Block
	unrated   bool      // as my hello last said
	proposed  duel.Hash // the last duel whose card I have sent to its opponent
	carded    duel.Hash // the last at the table whose card has both signatures
	version   int
}

// A rival is a connected peer. The service's lock guards its fields.
type rival struct {
	cards   *rate.Limiter
	trade   *trade // of its present link
	score   store.Score
	scoring sync.Mutex // keeps an older reading of the score from landing on a newer
}

// A Snapshot is the service at one moment. It never changes.
type Snapshot struct {
	// Version changes whenever Rungs may give something new.
	Version   int
	Forgotten []store.Block           // taken off my ladder
	Scores    map[peer.ID]store.Score // mine against each peer who is here
	Signing   bool                    // the opponent is here, and has yet to sign the table's card
	Carded    bool                    // that card has both signatures
}

// New adds the service to a hub, and subscribes it to that hub's duels.
func New(h *hub.Hub, played *duels.Service, profile *store.Profile) *Service {
	l := &Service{hub: h, profile: profile, rivals: map[peer.ID]*rival{}}
	h.Register(hub.Service{
		Feature:     lobby.Cards,
		Owns:        func(f wire.Frame) bool { return f.Card != nil || f.Deal != nil || f.Hand != nil },
		Came:        l.came,
		Spoke:       l.spoke,
		Went:        l.went,
		PeerChanged: l.peerChanged,
		RoomChanged: l.roomChanged,
		Close:       l.chores.Close,
	})
	played.Subscribe(l.duelStepped)
	l.Reread()
	return l
}

// Snapshot returns the present state, beside that of the duels.
func (l *Service) Snapshot(beside duels.Snapshot) Snapshot {
	l.mu.Lock()
	defer l.mu.Unlock()
	s := Snapshot{Version: l.version, Forgotten: l.forgotten, Scores: map[peer.ID]store.Score{}}
	for id, r := range l.rivals {
		s.Scores[id] = r.score
	}
	if t := beside.Table; t != nil {
		s.Carded = l.carded == t.ID
		s.Signing = !s.Carded && t.Record.Game.EarnsCard() && beside.Opponent != nil && l.rates(*beside.Opponent)
	}
	return s
}

// Reread takes note that something else has changed the profile: a block, an import or a restore.
func (l *Service) Reread() {
	forgotten, err := l.profile.Forgotten()
	l.hub.Warn("forgotten players not read", err)
	l.mu.Lock()
	l.forgotten = forgotten
	l.version++
	rivals := maps.Clone(l.rivals)
	l.mu.Unlock()
	for id := range rivals {
		l.rescore(id)
	}
	l.hub.Publish()
}

// Flush returns once the work that the service has now is on the disk.
func (l *Service) Flush() { l.chores.Flush() }

// update makes a change under the lock, and publishes it.
func (l *Service) update(change func()) {
	l.mu.Lock()
	defer l.mu.Unlock()
	change()
	l.hub.Publish()
}

func (l *Service) came(p hub.Peer) {
	l.mu.Lock()
	if l.rivals[p.ID] == nil {
		l.rivals[p.ID] = &rival{cards: rate.NewLimiter(cardsPerSecond, cardBurst)}
	}
	l.rivals[p.ID].trade = &trade{}
	l.mu.Unlock()
	l.rescore(p.ID)
}

func (l *Service) went(id peer.ID) { l.update(func() { delete(l.rivals, id) }) }

func (l *Service) spoke(from peer.ID, f wire.Frame) error {
	switch {
	case f.Card != nil:
		return l.takeCard(from, *f.Card)
	case f.Deal != nil:
		return l.takeDeal(from, *f.Deal)
	}
	return l.takeHand(from, *f.Hand)
}

func (l *Service) peerChanged(id peer.ID) {
	l.mu.Lock()
	defer l.mu.Unlock()
	p, connected := l.hub.Peer(id)
	if r := l.rivals[id]; r != nil && connected {
		l.meet(p, r.trade)
		l.deal(p.ID, r.trade) // a block may have held that up
	}
}

// roomChanged makes up for what was held back, when I come onto the ladder.
func (l *Service) roomChanged() {
	l.mu.Lock()
	defer l.mu.Unlock()
	was := l.unrated
	l.hub.Read(func(room *lobby.Room) { l.unrated = room.Traits().Unrated })
	if !was || l.unrated {
		return
	}
	for id, r := range l.rivals {
		l.proposeUnsigned(id)
		l.deal(id, r.trade)
	}
}

func (l *Service) duelStepped(p duels.Progress) {
	if !p.EndingSaved() {
		return
	}
	l.rescore(p.Opponent())
	l.mu.Lock()
	defer l.mu.Unlock()
	if p.Trouble == nil && p.Record.Game.EarnsCard() && l.proposed != p.ID {
		l.proposed = p.ID
		// Both players propose, so whichever confirms the result last gets it signed.
		l.propose(p.Opponent(), func() ([]duel.Card, error) {
			card, err := l.profile.Card(p.ID)
			return []duel.Card{card}, err
		})
	}
}

// rescore reads my record against a peer from the profile, if that peer is here.
func (l *Service) rescore(id peer.ID) {
	l.mu.Lock()
	r := l.rivals[id]
	l.mu.Unlock()
	if r == nil {
		return
	}
	r.scoring.Lock()
	defer r.scoring.Unlock()
	score, err := l.profile.Score(id)
	l.hub.Warn("score not read", err)
	l.update(func() { r.score = score })
}
