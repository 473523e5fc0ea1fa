package tournament

import (
	"cmp"
	"slices"

	"github.com/libp2p/go-libp2p/core/peer"

	"bullpen/board"
	"bullpen/board/match"
	"bullpen/board/pairing"
	"bullpen/net/duel"
	"bullpen/net/lobby"
	"bullpen/net/race"
)

// Results are what is kept of a tournament. Their JSON is a contract.
type Results struct {
	Title lobby.Name  `json:"title"`
	Terms match.Terms `json:"terms"`
	// Format has the count of rounds that is expected, or at the end that there were. A play-off's are not counted.
	Format    Format         `json:"format"`
	Finished  bool           `json:"finished"`
	Me        pairing.Player `json:"me,omitempty"`
	Players   []Player       `json:"players"` // those too who were removed after a match
	Rounds    []Round        `json:"rounds"`
	Standings []Standing     `json:"standings"`
}

// A Player is one of a tournament's. No two have one name.
type Player struct {
	Number pairing.Player `json:"number"`
	Name   lobby.Name     `json:"name"`
	ID     peer.ID        `json:"id"`
	// Shown is in the organiser's results alone. It is the name that the room has seen, where that is another.
	Shown lobby.Name `json:"shown,omitempty"`
}

// A Standing is a line of the table.
type Standing struct {
	Name lobby.Name `json:"name"`
	pairing.Rank
}

// Leads reports whether the player is in first place, which takes a point.
func (s Standing) Leads() bool { return s.Place == 1 && s.Points > 0 }

// Tied reports whether the first place of a table is shared on points, and no play-off has parted it.
func Tied(table []Standing) bool {
	var ranks []pairing.Rank
	for _, s := range table {
		ranks = append(ranks, s.Rank)
	}
	return len(pairing.Contenders(ranks)) > 1
}

// A Round is the matches that are played at once.
type Round struct {
	Matches []Match        `json:"matches"`
	Rest    pairing.Player `json:"rest,omitempty"`
	MadeUp  bool           `json:"made_up,omitempty"`  // that rest gives no point
	PlayOff bool           `json:"play_off,omitempty"` // it gives no points
}

// A Match is two players' duels. The first player is the host of each.
type Match struct {
	Players [2]pairing.Player `json:"players"`
	Duels   []Duel            `json:"duels"`
}

// A Duel is one of a match, played or not.
type Duel struct {
	Try     int        `json:"try,omitempty"` // as in its Slot
	ID      duel.Hash  `json:"id,omitzero"`   // once its lot is drawn
	Starter match.Side `json:"starter,omitempty"`
	Ending  *Ending    `json:"ending,omitempty"`
	// Ruling, if set, is the winner by the organiser's word. It may be Nobody.
	Ruling *pairing.Player `json:"ruling,omitempty"`
}

// NoShow is the reason of a duel that a player did not come to.
const NoShow board.Reason = "no-show"

// An Ending is what a duel's signed events prove, or else a NoShow.
type Ending struct {
	Winner pairing.Player `json:"winner,omitempty"`
	Reason board.Reason   `json:"reason"`
	// These are by side: each one's own secret and guesses. A very long duel has no rows.
	Secrets [2]board.Code `json:"secrets,omitzero"`
	Rows    [2]race.Rows  `json:"rows,omitzero"`
}

// Begun reports whether the duel's players have sat down to it.
func (d Duel) Begun() bool { return d.ID != duel.Hash{} }

// Missed reports whether it was forfeited without being played.
func (d Duel) Missed() bool { return d.Ending != nil && d.Ending.Reason == NoShow }

// Won reports whether it was played to a win.
func (d Duel) Won() bool { return d.Ending != nil && d.Ending.Winner != pairing.Nobody && !d.Missed() }

// Replayable reports whether it may be played again: it has no winner, or has one only as the other was out of reach.
func (d Duel) Replayable() bool { return !d.Won() || d.Ending.Reason == board.Forfeit }

// Over reports whether it has its result. A void duel has none until the organiser lets it stand.
func (d Duel) Over() bool { return d.Ruling != nil || d.Won() || d.Missed() }

// Winner returns who has its point, if anyone.
func (d Duel) Winner() pairing.Player {
	switch {
	case d.Ruling != nil:
		return *d.Ruling
	case d.Ending != nil:
		return d.Ending.Winner
	}
	return pairing.Nobody
}

// Corrected reports whether the result is the organiser's word, and not the duel's own.
func (d Duel) Corrected() bool {
	return d.Ruling != nil && (d.Ending == nil || d.Ending.Winner != *d.Ruling)
}

// Reviewable reports whether the duel has guesses to show.
func (d Duel) Reviewable() bool {
	return d.Ending != nil && len(d.Ending.Rows[0])+len(d.Ending.Rows[1]) > 0
}

// Score counts each side's points.
func (m Match) Score() (score [2]int) {
	for _, d := range m.Duels {
		if side, named := m.SideOf(d.Winner()); named {
			score[side]++
		}
	}
	return score
}

// SideOf returns a player's, if the match has them.
func (m Match) SideOf(p pairing.Player) (side match.Side, named bool) {
	i := slices.Index(m.Players[:], p)
	return match.Side(max(0, i)), i >= 0
}

// open returns the index of the first duel that has no result, or -1.
func (m Match) open() int { return slices.IndexFunc(m.Duels, func(d Duel) bool { return !d.Over() }) }

// Over reports whether each duel has its result.
func (m Match) Over() bool { return m.open() < 0 }

// Corrected reports whether any of its duels is.
func (m Match) Corrected() bool { return slices.ContainsFunc(m.Duels, Duel.Corrected) }

// Forfeited reports whether a player did not come to one of its duels.
func (m Match) Forfeited() bool {
	return slices.ContainsFunc(m.Duels, func(d Duel) bool { return d.Missed() && !d.Corrected() })
}

// RestPoints returns what its rest is worth.
func (r Round) RestPoints() int {
	if r.MadeUp || r.PlayOff {
		return 0
	}
	return pairing.RestPoints
}

// Of returns the index of a player's match, or -1.
func (r Round) Of(p pairing.Player) int {
	return slices.IndexFunc(r.Matches, func(m Match) bool { return m.Players[0] == p || m.Players[1] == p })
}

// Over reports whether each match is.
func (r Round) Over() bool {
	return !slices.ContainsFunc(r.Matches, func(m Match) bool { return !m.Over() })
}

// histories returns the scores of some rounds: those that give points, and those of a play-off.
func histories(rounds []Round) (scored, playOff pairing.History) {
	for _, r := range rounds {
		round := pairing.Round{Rest: r.Rest, MadeUp: r.MadeUp}
		for _, m := range r.Matches {
			round.Matches = append(round.Matches, pairing.Match{Players: m.Players, Score: m.Score()})
		}
		if r.PlayOff {
			playOff = append(playOff, round)
		} else {
			scored = append(scored, round)
		}
	}
	return scored, playOff
}

// Public returns the organiser's results as the room may see them.
func (r Results) Public() Results {
	r.Me, r.Players, r.Standings = pairing.Nobody, slices.Clone(r.Players), slices.Clone(r.Standings)
	for i, p := range r.Players {
		r.Players[i] = Player{Number: p.Number, Name: cmp.Or(p.Shown, p.Name), ID: p.ID}
	}
	for i, s := range r.Standings {
		r.Standings[i].Name = r.Player(s.Player).Name
	}
	return r
}

// Player returns the one with a number, or the zero one.
func (r Results) Player(p pairing.Player) Player {
	if i := slices.IndexFunc(r.Players, func(each Player) bool { return each.Number == p }); i >= 0 {
		return r.Players[i]
	}
	return Player{}
}

// Number returns that of the player with a key, or Nobody.
func (r Results) Number(id peer.ID) pairing.Player {
	for _, s := range r.Standings {
		if r.Player(s.Player).ID == id {
			return s.Player
		}
	}
	return pairing.Nobody
}

// line returns the index of a player's standing, or -1.
func (r Results) line(p pairing.Player) int {
	return slices.IndexFunc(r.Standings, func(s Standing) bool { return s.Player == p })
}

// Standing returns a player's, or one with no place.
func (r Results) Standing(p pairing.Player) Standing {
	if i := r.line(p); i >= 0 {
		return r.Standings[i]
	}
	return Standing{}
}

// Winners names those in first place, unless nobody has a point.
func (r Results) Winners() (names []lobby.Name) {
	for _, s := range r.Standings {
		if s.Leads() {
			names = append(names, s.Name)
		}
	}
	return names
}

// Outcome says how the tournament went for the player. It is void for one who had no part, and until its end.
func (r Results) Outcome() board.Outcome {
	switch {
	case r.Me == pairing.Nobody || !r.Finished:
		return board.Void
	case r.Standing(r.Me).Leads():
		return board.Win
	}
	return board.Loss
}

// Progress orders the copies of one tournament's results, since its duels are only ever added to.
func (r Results) Progress() (steps int) {
	for _, round := range r.Rounds {
		for _, m := range round.Matches {
			for _, d := range m.Duels {
				steps++
				if d.Over() {
					steps++
				}
			}
		}
	}
	return steps
}
