package tournament

import (
	"slices"
	"time"

	"bullpen/board/match"
	"bullpen/board/pairing"
	"bullpen/net/seats"
)

const (
	// meetWait is how long two players who are ready have, at the least, to reach each other.
	meetWait = 30 * time.Second
	// mostSpared is how often one wait is stretched to that, so that no player can keep it going.
	mostSpared = 4
	// confirmWait is how long a duel that has ended may take to be proved.
	confirmWait = 15 * time.Second
	// longestGap is the most time that passes at one go. A longer gap is an organiser that was asleep or stuck.
	longestGap = 2 * time.Second
	// patientTries is how often a duel is played again when nobody is there to ask.
	patientTries = 2
)

// A table is a match of the last round, beyond what the journal has.
type table struct {
	slot     Slot // of the duel that is on or next; zero once the match is over
	ready    [2]bool
	left     time.Duration // of the wait for that duel to begin
	quiet    time.Duration // since either player showed a new event
	spared   int
	events   int // the most that an account of that duel has had
	accounts [2]*account
}

// A Stage is where a match stands.
type Stage string

// The stages.
const (
	Waiting Stage = "waiting" // for a player to be ready
	Meeting Stage = "meeting" // both are, and may sit down
	Playing Stage = "playing"
	Asked   Stage = "asked" // the duel has no result that the program could take, and the organiser is to decide
	Done    Stage = "done"
)

// A Question is what the program cannot settle about a duel. Each goes away by itself if the players settle it.
type Question string

// The questions.
const (
	NobodyCame  Question = "nobody-came"
	Apart       Question = "apart"       // both are ready, and the duel does not begin
	Void        Question = "void"        // it has ended with no winner
	Unconfirmed Question = "unconfirmed" // its ending rests on one player's word
	Silent      Question = "silent"      // nothing has been heard of it for longer than a move can take
)

// layTables brings each table to its match's next duel.
func (t *Tournament) layTables() {
	matches := t.lastRound().Matches
	if len(t.tables) != len(matches) {
		t.tables = make([]table, len(matches))
	}
	for i, m := range matches {
		var next Slot
		if at := m.open(); at >= 0 {
			next = Slot{Round: len(t.rounds), Match: i + 1, Duel: at + 1, Try: m.Duels[at].Try}
		}
		if at := &t.tables[i]; at.slot != next {
			*at = table{slot: next, left: t.opening.Plan.Wait.Duration(), accounts: at.accounts}
		}
	}
}

// tableOf returns a player's in the last round, or nil.
func (t *Tournament) tableOf(s *seat) (*table, match.Side) {
	i := t.lastRound().Of(s.Play.number)
	if i < 0 {
		return nil, 0
	}
	side, _ := t.lastRound().Matches[i].SideOf(s.Play.number)
	return &t.tables[i], side
}

// Ready takes a player's word that they wait for a duel. One that comes late is no fault.
func (t *Tournament) Ready(key seats.Key, slot Slot) {
	s, err := t.hall.Sitting(key)
	if err != nil {
		return
	}
	if at, side := t.tableOf(s); at != nil && at.slot == slot && !at.ready[side] {
		if at.ready[side] = true; at.ready[side.Other()] || at.left == 0 {
			at.spare()
		}
	}
}

// spare leaves a player time to do their part, once the other has come late or a link has been lost.
func (at *table) spare() {
	if at.left < meetWait && at.spared < mostSpared {
		at.left, at.spared = meetWait, at.spared+1
	}
}

// Pass lets a span go by. A player who alone is ready at the end of a wait wins the rest of the match.
func (t *Tournament) Pass(span time.Duration) {
	if t.held || !t.Phase().Open() {
		return
	}
	if span > t.opening.Plan.Terms.Grace.Duration() {
		t.noteOutage()
	}
	span = min(span, longestGap)
	t.outage.left -= span
	for i := range t.tables {
		at := &t.tables[i]
		at.left, at.quiet = max(0, at.left-span), at.quiet+span
		m, d := find(t.rounds, at.slot)
		if d == nil || d.Begun() || at.left > 0 || at.ready[match.Host] == at.ready[match.Guest] {
			continue
		}
		came := m.Players[match.Guest]
		if at.ready[match.Host] {
			came = m.Players[match.Host]
		}
		_ = t.take(Event{Kind: Forfeit, Slot: at.slot, Player: came}) // the duel is open and has not begun
	}
}

func (t *Tournament) addTime() {
	for i := range t.tables {
		t.tables[i].left = min(t.tables[i].left+Extension.Duration(), MaxWait.Duration())
	}
}

// stageOf returns a table's, and its question if it has one. Players may still begin a duel that is asked about.
func (t *Tournament) stageOf(at *table) (Stage, Question) {
	_, d := find(t.rounds, at.slot)
	switch {
	case d == nil:
		return Done, ""
	case d.Ending != nil:
		return Asked, Void
	case d.Begun():
		if q := t.doubt(at); q != "" {
			return Asked, q
		}
		return Playing, ""
	case at.ready == [2]bool{true, true} && at.left == 0:
		return Meeting, Apart
	case at.ready == [2]bool{true, true}:
		return Meeting, ""
	case at.left == 0 && at.ready == [2]bool{}:
		return Waiting, NobodyCame
	}
	return Waiting, ""
}

// playing reports whether a duel is on, with no question about it.
func (t *Tournament) playing(s Slot) bool {
	return slices.ContainsFunc(t.tables, func(at table) bool {
		stage, _ := t.stageOf(&at)
		return at.slot == s && stage == Playing
	})
}

// doubt returns the question about a duel that has begun, if any. An ending that one player can write alone does
// not overrule the other, if that one is here and plays on.
func (t *Tournament) doubt(at *table) Question {
	m, _ := find(t.rounds, at.slot)
	ended, goesOn, guesses := false, false, 0
	for side, a := range at.accounts {
		if a == nil || a.slot != at.slot {
			continue
		}
		ended = ended || a.state.Over
		goesOn = goesOn || !a.state.Over && !t.hall.Empty(t.seatOf(m.Players[side]))
		guesses = max(guesses, a.state.Match.Players[side].Guesses()+1)
	}
	terms := t.opening.Plan.Terms
	longestMove := (terms.Clock + match.Seconds(guesses)*terms.Increment + terms.Grace).Duration()
	switch {
	case ended && !goesOn && at.quiet >= confirmWait:
		return Unconfirmed
	case at.quiet >= longestMove+confirmWait:
		return Silent
	}
	return ""
}

// Default returns the answer to a board's question where nobody is there to give one. No player's word decides it:
// the duel is played again, and whoever does not come to that forfeits.
func (b Board) Default() Event {
	switch {
	case b.Question == NobodyCame:
		return Event{Kind: Forfeit, Slot: b.Slot}
	case b.Slot.Try < patientTries:
		return Event{Kind: Replay, Slot: b.Slot}
	}
	return Event{Kind: Rule, Slot: b.Slot, Player: pairing.Nobody}
}
