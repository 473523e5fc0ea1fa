// Package pairing says who meets whom in a tournament, and how its players rank.
package pairing

import (
	"maps"
	"math/bits"
	"math/rand/v2"
	"slices"
)

// A System is a way to pair a tournament's rounds.
type System string

// The systems.
const (
	Swiss      System = "swiss"       // players with close scores meet, for a few rounds
	RoundRobin System = "round-robin" // everyone meets everyone
)

// Systems lists them.
var Systems = []System{Swiss, RoundRobin}

// SmallField is the most players for whom a round robin is the usual choice.
const SmallField = 6

// Suited returns the usual system for a count of players.
func Suited(players int) System {
	if players <= SmallField {
		return RoundRobin
	}
	return Swiss
}

// Rounds returns how many a field needs. A Swiss has one more than a knock-out would, unless that is more than
// half the field: up to there, no pairing can leave a later round without one.
func (s System) Rounds(players int) int {
	players = max(2, players)
	seats := players + players%2
	if s == RoundRobin {
		return seats - 1
	}
	return min(bits.Len(uint(players-1))+1, seats/2)
}

// A Player is a number from 1, for the whole of a tournament.
type Player int

// Nobody stands where there is no player.
const Nobody Player = 0

// RestPoints is what a rest is worth: half a match of two duels.
const RestPoints = 1

// A Match is two players, and the duels that each has won.
type Match struct {
	Players [2]Player `json:"players"`
	Score   [2]int    `json:"score"`
}

// A Round is the matches that are played at once.
type Round struct {
	Matches []Match `json:"matches"`
	Rest    Player  `json:"rest,omitempty"`    // the odd one out
	MadeUp  bool    `json:"made_up,omitempty"` // that rest gives no point: see MadeUpRests
}

// A History is the rounds so far.
type History []Round

// Points returns each player's.
func (h History) Points() map[Player]int {
	points := map[Player]int{}
	for _, r := range h {
		if r.Rest != Nobody && !r.MadeUp {
			points[r.Rest] += RestPoints
		}
		for _, m := range r.Matches {
			points[m.Players[0]] += m.Score[0]
			points[m.Players[1]] += m.Score[1]
		}
	}
	return points
}

// MadeUpRests lists the players of a round robin whose rests give no point. A rest stands in for a match, so one who
// has had as many matches as anyone has made up for it. That is unless everyone has rested, as in any odd field.
func (h History) MadeUpRests() (players []Player) {
	matches, rested, most := map[Player]int{}, map[Player]bool{}, 0
	for _, r := range h {
		rested[r.Rest] = true
		for _, m := range r.Matches {
			for _, p := range m.Players {
				matches[p]++
				most = max(most, matches[p])
			}
		}
	}
	unrested := func(p Player) bool { return !rested[p] }
	if !slices.ContainsFunc(slices.Collect(maps.Keys(matches)), unrested) {
		return nil
	}
	for _, r := range h {
		if r.Rest != Nobody && matches[r.Rest] == most {
			players = append(players, r.Rest)
		}
	}
	return players
}

// met says of each two of some players whether they have been paired. To have met Nobody is to have rested.
func (h History) met(players []Player) [][]bool {
	at, met := map[Player]int{}, make([][]bool, len(players))
	for i, p := range players {
		at[p], met[i] = i, make([]bool, len(players))
	}
	note := func(a, b Player) {
		i, first := at[a]
		k, second := at[b]
		if first && second {
			met[i][k], met[k][i] = true, true
		}
	}
	for _, r := range h {
		note(r.Rest, Nobody)
		for _, m := range r.Matches {
			note(m.Players[0], m.Players[1])
		}
	}
	return met
}

// Unmet returns how many rounds some players need at the least, before each has met every other.
func (h History) Unmet(players []Player) (rounds int) {
	met, pairs := h.met(players), 0
	for i := range players {
		unmet := 0
		for k := range players {
			if k != i && !met[i][k] {
				unmet++
			}
		}
		rounds, pairs = max(rounds, unmet), pairs+unmet
	}
	perRound := max(2, len(players)-len(players)%2) // each pair has been counted twice
	return max(rounds, (pairs+perRound-1)/perRound)
}

// A Draw is all that the pairing of a round goes by.
type Draw struct {
	System  System
	History History
	Players []Player // who take part in it; a round robin wants them in the same order each time
	Later   int      // how many rounds are to follow it
	Random  *rand.Rand
}

// What a pair costs. Each outweighs the sum of all that come after it.
const (
	metAgain  int64 = 1 << 52
	restAgain int64 = 1 << 51
	highRest  int64 = 1 << 40 // for each point of the player who rests
	apart     int64 = 1 << 16 // for the square of the gap in points, or each round that a meeting is early
	chance    int64 = 1 << 8
)

// Pair returns the round. Nobody meets twice or rests twice: a player who cannot be paired otherwise is left out.
//
// A Swiss makes as many matches as it can. It then rests as low a score as it can, and then makes the sum of the
// squares of the gaps in points least. The match of the leader comes first.
func (d Draw) Pair() (r Round) {
	players := slices.Clone(d.Players)
	if len(players)%2 == 1 {
		players = append(players, Nobody)
	}
	points, met := d.History.Points(), d.History.met(players)
	cost := d.costs(players, points, met)
	mate := cheapest(cost)
	if d.System == Swiss {
		mate = lookAhead(mate, cost, met, d.Later)
	}
	for i, k := range mate {
		switch a, b := players[i], players[k]; {
		case k < i || met[i][k]:
		case b == Nobody:
			r.Rest = a
		case points[b] > points[a]:
			r.Matches = append(r.Matches, Match{Players: [2]Player{b, a}})
		default:
			r.Matches = append(r.Matches, Match{Players: [2]Player{a, b}})
		}
	}
	slices.SortStableFunc(r.Matches, func(a, b Match) int { return points[b.Players[0]] - points[a.Players[0]] })
	if len(r.Matches) == 0 {
		return Round{}
	}
	return r
}

func (d Draw) costs(players []Player, points map[Player]int, met [][]bool) [][]int64 {
	cost := make([][]int64, len(players))
	for k, b := range players {
		cost[k] = make([]int64, len(players))
		for i, a := range players[:k] {
			c, gap := d.Random.Int64N(chance), int64(points[a]-points[b])
			switch {
			case met[i][k] && b == Nobody:
				c += restAgain
			case met[i][k]:
				c += metAgain
			case d.System == RoundRobin:
				c += apart * int64(circleRound(i, k, len(players)))
			case b == Nobody:
				c += highRest * int64(points[a])
			default:
				c += apart * gap * gap
			}
			cost[i][k], cost[k][i] = c, c
		}
	}
	return cost
}

// circleRound returns when two of an even field meet, if the last stays put and the others move round a circle.
func circleRound(i, k, field int) int {
	if k == field-1 {
		k = i
	}
	return (i + k) % (field - 1)
}
