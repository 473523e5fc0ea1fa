// Package rating makes a ladder of a set of results, by the Bradley–Terry model.
// docs/fair-play.md gives the method and what it cannot stop.
package rating

import (
	"cmp"
	"math"
	"slices"
)

const (
	// centre is the rating of a player of whom nothing is known.
	centre = 1500
	// points is the rating's worth of one unit of log odds: 400 points are ten to one.
	points = 400 / math.Ln10
	// prior is the deviation of the ratings that are expected before any result, in log odds.
	prior = 250 / points
	// firstMove is the odds on the starter between equal players.
	firstMove = 0.65 / 0.35
	// pairLimit is the weight that one pair's games approach, however many there are.
	pairLimit = 20
	// establishedAt is the weight of games from which a rating is no longer provisional.
	establishedAt = 8

	maxSweeps, tolerance = 500, 1e-6
)

// A Result is one decided duel.
type Result[P cmp.Ordered] struct {
	Starter, Other P
	StarterWon     bool
}

// A Rung is one player's place on the ladder.
type Rung[P cmp.Ordered] struct {
	Player      P
	Rating      int
	Duels, Wins int
	Provisional bool
}

// Ladder rates everyone who has a result, best first. The order of the results does not matter.
func Ladder[P cmp.Ordered](results []Result[P]) []Rung[P] {
	players, rivalries := tally(results)
	strengths := fit(rivalries)
	rungs := make([]Rung[P], len(players))
	for i, player := range players {
		rung, weight := Rung[P]{Player: player, Rating: centre + int(math.Round(strengths[i]*points))}, 0.0
		for _, r := range rivalries[i] {
			games := int(r.started + r.followed)
			rung.Duels, rung.Wins, weight = rung.Duels+games, rung.Wins+int(r.wins), weight+r.weight()*float64(games)
		}
		rung.Provisional = weight < establishedAt
		rungs[i] = rung
	}
	slices.SortFunc(rungs, func(a, b Rung[P]) int {
		return cmp.Or(b.Rating-a.Rating, b.Wins-a.Wins, cmp.Compare(a.Player, b.Player))
	})
	return rungs
}

// Of returns one player's rung, which for one with no result is where everyone starts.
func Of[P cmp.Ordered](player P, results []Result[P]) Rung[P] {
	for _, r := range Ladder(results) {
		if r.Player == player {
			return r
		}
	}
	return Rung[P]{Player: player, Rating: centre, Provisional: true}
}

// A rivalry is one player's games against one opponent.
type rivalry struct {
	opponent                int32
	started, followed, wins int32
}

// weight is what each of the games counts for: 1 for a single game, and less for many.
func (r rivalry) weight() float64 { return pairLimit / float64(pairLimit-1+r.started+r.followed) }

// tally numbers the players in their own order, and lists each one's rivalries in
// that order too. So every later sum is made in one order, whatever that of the results.
func tally[P cmp.Ordered](results []Result[P]) (players []P, rivalries [][]rivalry) {
	number := map[P]int32{}
	for _, r := range results {
		number[r.Starter], number[r.Other] = 0, 0
	}
	for player := range number {
		players = append(players, player)
	}
	slices.Sort(players)
	for i, player := range players {
		number[player] = int32(i)
	}
	rivalries = make([][]rivalry, len(players))
	for _, r := range results {
		starter, other, won := number[r.Starter], number[r.Other], int32(0)
		if r.StarterWon {
			won = 1
		}
		rivalries[starter] = append(rivalries[starter], rivalry{opponent: other, started: 1, wins: won})
		rivalries[other] = append(rivalries[other], rivalry{opponent: starter, followed: 1, wins: 1 - won})
	}
	for i, games := range rivalries {
		rivalries[i] = merge(games)
	}
	return players, rivalries
}

func merge(games []rivalry) []rivalry {
	slices.SortFunc(games, func(a, b rivalry) int { return cmp.Compare(a.opponent, b.opponent) })
	merged := games[:1]
	for _, g := range games[1:] {
		if last := &merged[len(merged)-1]; last.opponent == g.opponent {
			last.started, last.followed, last.wins = last.started+g.started, last.followed+g.followed, last.wins+g.wins
		} else {
			merged = append(merged, g)
		}
	}
	return merged
}

// fit returns the likeliest strengths in log odds, by a Newton step for one player after another.
func fit(rivalries [][]rivalry) []float64 {
	strengths, odds := make([]float64, len(rivalries)), make([]float64, len(rivalries))
	for sweep, moved := 0, 1.0; sweep < maxSweeps && moved > tolerance; sweep++ {
		// The answer's mean is 0. Steps of one player at a time would find that slowly.
		var mean float64
		for _, s := range strengths {
			mean += s / float64(len(strengths))
		}
		for i := range strengths {
			strengths[i] -= mean
			odds[i] = math.Exp(strengths[i])
		}
		moved = 0
		for i, own := range rivalries {
			slope, curve := -strengths[i]/(prior*prior), 1/(prior*prior)
			for _, r := range own {
				mine, theirs := odds[i], odds[r.opponent]
				first, second := mine*firstMove/(mine*firstMove+theirs), mine/(mine+theirs*firstMove)
				started, followed, weight := float64(r.started), float64(r.followed), r.weight()
				slope += weight * (float64(r.wins) - started*first - followed*second)
				curve += weight * (started*first*(1-first) + followed*second*(1-second))
			}
			step := max(-1, min(slope/curve, 1))
			strengths[i] += step
			odds[i], moved = math.Exp(strengths[i]), max(moved, math.Abs(step))
		}
	}
	return strengths
}
