package tournament

import (
	"net/netip"
	"slices"

	"bullpen/board/pairing"
	"bullpen/net/duel"
	"bullpen/net/lobby"
	"bullpen/net/race"
	"bullpen/net/seats"
)

// A Notice is what anyone on the network may know of a tournament.
type Notice struct {
	ID     duel.Hash `json:"id"`
	Plan   Plan      `json:"plan"`
	Round  int       `json:"round"` // the last to have begun
	Locked bool      `json:"locked,omitempty"`
}

// Notice returns the tournament's.
func (t *Tournament) Notice() Notice {
	return Notice{ID: t.opening.ID, Plan: t.opening.Plan, Round: len(t.rounds), Locked: t.hall.Locked()}
}

// A Sight is all that one player needs of a tournament. Each replaces the one before.
type Sight struct {
	Phase      Phase      `json:"phase"`
	Round      int        `json:"round"`  // the last to have begun
	Rounds     int        `json:"rounds"` // that are expected, or 0 before the first
	PlayOff    bool       `json:"play_off,omitempty"`
	Real       lobby.Name `json:"real_name,omitempty"` // where the others see another
	MayRename  bool       `json:"may_rename,omitempty"`
	Out        bool       `json:"out,omitempty"`   // the player is not paired until they are back
	Rests      bool       `json:"rests,omitempty"` // in this round
	RestPoints int        `json:"rest_points,omitempty"`
	Match      *Fixture   `json:"match,omitempty"` // of this round
	Table      Glimpse    `json:"table"`
}

// A Glimpse is the part of the table that a player is sent.
type Glimpse struct {
	Mine    Standing   `json:"mine"`
	Players int        `json:"players"`
	Leaders []Standing `json:"leaders,omitempty"`
}

// A Fixture is a match as one of its players sees it.
type Fixture struct {
	Opponent  lobby.Name `json:"opponent"`
	Score     [2]int     `json:"score"` // mine first
	Stage     Stage      `json:"stage"`
	Corrected bool       `json:"corrected,omitempty"`
	Forfeited bool       `json:"forfeited,omitempty"`

	// These are of the duel that is on or next, until the match is Done.
	Slot       Slot           `json:"slot,omitzero"`
	Pact       duel.Pact      `json:"pact,omitzero"` // but for the host's seal
	Addr       netip.AddrPort `json:"addr,omitzero"` // where the organiser sees the opponent; the caller sets it
	Duel       duel.Hash      `json:"duel,omitzero"` // once it has begun
	TheirReady bool           `json:"their_ready,omitempty"`
	TheirAway  bool           `json:"their_away,omitempty"`
	Left       race.Millis    `json:"left_ms,omitempty"` // of the wait, unless that is held or has run out
}

// Sight returns a player's, or the seats.Refusal that says why they have no seat.
func (t *Tournament) Sight(key seats.Key) (Sight, error) {
	s, err := t.hall.Sitting(key)
	if err != nil {
		return Sight{}, err
	}
	d, last := t.derive(), t.lastRound()
	sight := Sight{
		Phase: t.Phase(), Round: len(t.rounds), PlayOff: last.PlayOff, MayRename: t.hall.MayMend(key),
		Out: s.Play.out, Rests: last.Rest == s.Play.number,
	}
	if sight.Rests {
		sight.RestPoints = last.RestPoints()
	}
	standing := func(r pairing.Rank) Standing { return Standing{Name: t.hall.Shown(t.seatOf(r.Player)), Rank: r} }
	mine := slices.IndexFunc(d.ranks, func(r pairing.Rank) bool { return r.Player == s.Play.number })
	sight.Table.Mine = standing(d.ranks[mine])
	if s.Name() != sight.Table.Mine.Name {
		sight.Real = s.Name()
	}
	if len(t.rounds) == 0 {
		return sight, nil // so a newcomer is no news to those who wait
	}
	sight.Rounds, sight.Table.Players = d.format.Rounds, len(d.ranks)
	for _, r := range d.ranks[:min(len(d.ranks), maxLeaders)] {
		sight.Table.Leaders = append(sight.Table.Leaders, standing(r))
	}
	if i := last.Of(s.Play.number); i >= 0 {
		sight.Match = t.fixture(last.Matches[i], s)
	}
	return sight, nil
}

func (t *Tournament) fixture(m Match, s *seat) *Fixture {
	at, side := t.tableOf(s)
	opponent, score := t.seatOf(m.Players[side.Other()]), m.Score()
	f := &Fixture{
		Opponent: t.hall.Shown(opponent), Score: [2]int{score[side], score[side.Other()]},
		Corrected: m.Corrected(), Forfeited: m.Forfeited(),
	}
	if t.hall.Seat(opponent.Key) != opponent {
		f.Opponent = opponent.Alias()
	}
	if f.Stage, _ = t.stageOf(at); f.Stage == Done {
		return f
	}
	f.Slot, f.Pact, f.Duel = at.slot, t.pactOf(at.slot), m.Duels[at.slot.Duel-1].ID
	if f.Stage == Waiting || f.Stage == Meeting {
		f.TheirReady, f.TheirAway = at.ready[side.Other()], t.hall.Empty(opponent)
	}
	if f.Stage == Waiting && !t.held {
		f.Left = race.Millis(at.left.Milliseconds())
	}
	return f
}

// Keys lists those who have a seat, and those who wait for one.
func (t *Tournament) Keys() (keys []seats.Key) {
	for _, s := range t.hall.Seats() {
		keys = append(keys, s.Key)
	}
	for _, k := range t.hall.Knocks() {
		keys = append(keys, k.Key)
	}
	return keys
}

// SitOut takes a player's wish not to be paired, or to be paired again. So that the journal has a bound, one who has
// asked to sit out very often no longer can.
func (t *Tournament) SitOut(key seats.Key, out bool) {
	if s, err := t.hall.Sitting(key); err == nil && (!out || s.Play.outs < maxOuts) {
		_ = t.Step(Event{Kind: SitOut, Player: s.Play.number, On: out}) // it is refused only after the end
	}
}

// Knock returns a player's, if they wait at the door.
func (t *Tournament) Knock(key seats.Key) (seats.Knock, bool) { return t.hall.Knock(key) }

// Member returns what is known of a seat's player. Its Number is Nobody if there is no such seat.
func (t *Tournament) Member(key seats.Key) Member {
	s := t.hall.Seat(key)
	if s == nil {
		return Member{}
	}
	return Member{Number: s.Play.number, Out: s.Play.out, Phone: s.From.Browser(), Awaited: s.Play.awaited}
}
