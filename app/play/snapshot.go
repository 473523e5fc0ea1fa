package play

import (
	"context"
	"net/netip"
	"slices"
	"time"

	"github.com/libp2p/go-libp2p/core/peer"

	"bullpen/app/store"
	"bullpen/net/duel"
	"bullpen/net/lan"
	"bullpen/net/lobby"
	"bullpen/net/race"
)

// A Snapshot is the Arena at one moment. It never changes.
type Snapshot struct {
	Me      peer.ID
	Name    lobby.Name
	Network lan.Status
	Nearby  []Player

	Offer   *lobby.Offer // mine
	Joining peer.ID      // the player whose answer I await
	Bid     lobby.Bid    // to that player
	Refusal error        // why my last bid came to nothing
	Table   *Table       // nil in the lobby
	Trouble error        // why the profile cannot be written

	Requests   []lobby.Request // that wait for my consent
	Missed     []lobby.Request
	Blocks     []store.Block
	Forgotten  []store.Block // taken off my ladder
	Daily      lobby.Daily   // as I tell it to the room
	Watching   *Watching     // nil unless I watch
	Organising *Organising   // nil unless I have a race, or have not put its results away
	Entered    *Entered      // nil unless I have asked for a seat in one
	Line       *Line         // nil until I make or accept an invitation
	// LadderVersion changes whenever Ladder may give something new.
	LadderVersion int
	// EndingsSaved grows whenever the profile has news of a duel that is over.
	EndingsSaved int

	// Stale is closed when there is a newer snapshot.
	Stale <-chan struct{}

	computerOffer *lobby.Offer // the computer is not listed as nearby
	closed        bool
}

// A Player is someone else on the network.
type Player struct {
	lobby.Peer
	Addr  netip.AddrPort
	Score store.Score
	Race  *race.Notice // that they organise
}

// A Table is the duel being played, or just played.
type Table struct {
	duel.View
	Record       store.Duel
	Present      bool       // the opponent is connected
	Mine, Theirs lobby.Wish // for a rematch

	Series      store.Score // over the rematches, with this duel once it counts
	Said, Heard lobby.Remark
	Listens     bool // the opponent is here, and can be sent a phrase
	Watchable   bool
	Watchers    int
	Signing     bool // the opponent is here, and has yet to sign the duel's card
	Carded      bool // the card has both signatures
}

// Deserted reports whether the opponent has gone. A link by invitation may be down for a moment, as a relay renews it.
func (t *Table) Deserted() bool { return !t.Present && t.Record.Route.Way == "" }

// Player returns one of those nearby, or the friend of my invitation.
func (s Snapshot) Player(id peer.ID) (Player, bool) {
	if i := slices.IndexFunc(s.Nearby, func(p Player) bool { return p.ID == id }); i >= 0 {
		return s.Nearby[i], true
	}
	if s.Line != nil && s.Line.Present && s.Line.Friend.ID == id {
		return Player{Peer: s.Line.Friend}, true
	}
	return Player{}, false
}

// Snapshot returns the present state.
func (a *Arena) Snapshot() Snapshot {
	a.mu.Lock()
	defer a.mu.Unlock()
	s := Snapshot{
		Me: a.me, Name: a.name, Network: a.status,
		Offer: a.room.Offer(), Joining: a.room.Joining(), Refusal: a.refusal, Trouble: a.trouble, Stale: a.changed, closed: a.closed, EndingsSaved: a.endingsSaved,
		Requests: a.room.Requests(), Missed: a.room.Missed(), Blocks: a.blocks, Forgotten: a.forgotten, Daily: a.daily, Watching: a.seat.watching(), LadderVersion: a.ladderVersion,
	}
	s.Bid, _ = a.room.Bid()
	for _, p := range a.room.Peers() {
		if c := a.contacts[p.ID]; c.route.InProcess() {
			s.computerOffer = p.Offer
		} else {
			s.Nearby = append(s.Nearby, Player{p, c.route.Addr, c.score, c.raceOf(p)})
		}
	}
	if a.organising != nil {
		s.Organising = a.organising.on(a.status)
	}
	if a.entered != nil {
		s.Entered = new(*a.entered)
		s.Entered.Present = s.Entered.Present && (s.Entered.Own || a.contacts[s.Entered.Organiser.ID] != nil)
	}
	if a.line != nil {
		s.Line = a.lineOf(a.line)
	}
	if t := a.table(); t != nil {
		s.Table = a.tableOf(t)
	}
	return s
}

// tableOf describes the table's session. The caller holds mu.
func (a *Arena) tableOf(s *session) *Table {
	game, c := s.shown.record.Game, a.contacts[s.opponent]
	opponent, _ := a.room.Peer(s.opponent)
	t := &Table{
		View: s.shown.view, Record: s.shown.record, Present: c != nil, Series: s.before.With(game),
		Listens: opponent.Features.Has(lobby.Phrases), Watchable: a.room.Watchable(), Watchers: a.audience(s),
		Signing: game.EarnsCard() && a.rated(s.opponent) && !s.carded, Carded: s.carded,
	}
	t.Mine, t.Theirs = a.room.Wishes()
	t.Said, t.Heard = a.room.Remarks()
	if t.Present && t.Watchable {
		t.Watchers = max(t.Watchers, c.audience) // a watcher may have asked only one of us
	}
	return t
}

// Await returns the first snapshot that satisfies a condition, or the last one
// and the context's error or ErrClosed.
func (a *Arena) Await(ctx context.Context, done func(Snapshot) bool) (Snapshot, error) {
	for {
		s := a.Snapshot()
		if done(s) {
			return s, nil
		}
		if s.closed {
			return s, ErrClosed
		}
		select {
		case <-s.Stale:
		case <-ctx.Done():
			return s, ctx.Err()
		}
	}
}

// awaitFor is Await for a span at the most. The caller sees from the snapshot how that went.
func (a *Arena) awaitFor(ctx context.Context, span time.Duration, done func(Snapshot) bool) Snapshot {
	ctx, cancel := a.within(ctx, span)
	defer cancel()
	s, _ := a.Await(ctx, done)
	return s
}
