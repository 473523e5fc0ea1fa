package tournaments

import (
	"slices"
	"time"

	"github.com/libp2p/go-libp2p/core/peer"

	"bullpen/app/internal/events"
	"bullpen/app/store"
	"bullpen/net/duel"
	"bullpen/net/lobby"
	"bullpen/net/seats"
	"bullpen/net/tournament"
)

// A State is an Entrant at one moment. It never changes.
type State struct {
	Entered *Entered // nil unless I have asked for a seat, and have not put it away
	notices events.Notices[tournament.Notice]
}

// TournamentOf returns the one that a peer organises, or nil. That of one whom I have blocked is left out.
func (s State) TournamentOf(p lobby.Peer) *tournament.Notice {
	return s.notices.Of(p)
}

// Entered is my seat in a tournament.
type Entered struct {
	tournament.Sight // its Phase is empty until the organiser has seated me
	Notice           tournament.Notice
	Organiser        store.Opponent
	Own              bool // I am the organiser too
	Present          bool // the organiser has answered on the link that we have now
	Knock            *tournament.Knock
	Refusal          seats.Refusal // why I have no seat after all
	Record           *store.Game   // once it has ended or stopped
	At               duel.Instant  // when the wait's Left was true

	ready  tournament.Slot
	nonces []duel.Hash // of the duels that I have been given; it only grows
}

// Seated reports whether there is such a seat, and its tournament goes on for me.
func (e *Entered) Seated() bool { return e != nil && e.Refusal == "" && e.Record == nil }

// Stranded reports whether I have a seat whose organiser does not answer. Another may take its place.
func (e *Entered) Stranded() bool { return e.Seated() && !e.Own && !e.Present }

// Unfinished reports whether I have a match that is not over.
func (e *Entered) Unfinished() bool {
	return e.Seated() && e.Match != nil && e.Match.Stage != tournament.Done
}

// Ready reports whether I have said so, and wait for that duel to begin.
func (e *Entered) Ready() bool { return e.beforeDuel() && e.ready == e.Match.Slot }

// Called reports whether a duel waits for me to say Ready.
func (e *Entered) Called() bool { return e.beforeDuel() && e.ready != e.Match.Slot }

func (e *Entered) beforeDuel() bool {
	return e.Unfinished() && (e.Match.Stage == tournament.Waiting || e.Match.Stage == tournament.Meeting)
}

// Has reports whether there is such a seat, and a duel is one of its tournament's.
func (e *Entered) Has(pact duel.Pact) bool { return e != nil && slices.Contains(e.nonces, pact.Nonce) }

// Disputes reports whether the organiser is deciding on a duel, or has set it to be played again.
func (e *Entered) Disputes(pact duel.Pact) bool {
	if !e.Unfinished() {
		return false
	}
	slot := e.Match.Slot
	if e.Match.Stage != tournament.Asked {
		slot.Try--
	}
	return pact.Nonce == slot.Nonce(e.Notice.ID)
}

// Opponent returns the player of my next duel, once I am ready for it, and otherwise "".
func (e *Entered) Opponent(me peer.ID) peer.ID {
	if !e.Ready() {
		return ""
	}
	return e.Match.Pact.Player(e.Match.Pact.SideOf(me).Other())
}

// LeftAt returns the wait for my next duel, at a later moment. It is 0 if none runs.
func (e *Entered) LeftAt(now duel.Instant) time.Duration {
	if !e.beforeDuel() || !e.Present {
		return 0
	}
	return e.Match.Left.Less(now.Up - e.At.Up).Duration()
}
