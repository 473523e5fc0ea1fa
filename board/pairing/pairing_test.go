package pairing

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"pgregory.net/rapid"
)

func field(n int) (players []Player) {
	for p := range Player(n) {
		players = append(players, p+1)
	}
	return players
}

// eachPairing visits every way to pair an even number of things.
func eachPairing[T any](rest []T, pairs [][2]T, visit func([][2]T)) {
	if len(rest) == 0 {
		visit(pairs)
	}
	for i := 1; i < len(rest); i++ {
		eachPairing(slices.Concat(rest[1:i], rest[i+1:]), append(pairs, [2]T{rest[0], rest[i]}), visit)
	}
}

func TestTheMatchingIsAsCheapAsAnyThatBruteForceFinds(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for try := range 3000 {
		n, dearest := 2+2*random.IntN(5), []int64{2, 5, 30, 1000}[try%4]
		cost, vertices := make([][]int64, n), make([]int, n)
		for i := range cost {
			cost[i], vertices[i] = make([]int64, n), i
			for k := range i {
				cost[i][k] = random.Int64N(dearest)
				if try%3 == 0 && i/3 != k/3 { // cheap triangles force blossoms
					cost[i][k] += dearest
				}
				cost[k][i] = cost[i][k]
			}
		}
		least := int64(math.MaxInt64)
		eachPairing(vertices, nil, func(pairs [][2]int) {
			var sum int64
			for _, p := range pairs {
				sum += 2 * cost[p[0]][p[1]]
			}
			least = min(least, sum)
		})
		var sum int64
		mate := cheapest(cost)
		for i, k := range mate {
			if sum += cost[i][k]; mate[k] != i || k == i {
				t.Fatalf("%v is no matching of %v", mate, cost)
			}
		}
		if sum != least {
			t.Fatalf("%v costs %d, and the best of %v costs %d", mate, sum, cost, least)
		}
	}
}

// play gives a round random results.
func play(r Round, random *rand.Rand) Round {
	for i := range r.Matches {
		wins := random.IntN(3)
		r.Matches[i].Score = [2]int{wins, 2 - wins}
	}
	return r
}

func hasMet(h History, a, b Player) bool {
	return slices.ContainsFunc(h, func(r Round) bool {
		return b == Nobody && r.Rest == a || slices.ContainsFunc(r.Matches, func(m Match) bool {
			return m.Players == [2]Player{a, b} || m.Players == [2]Player{b, a}
		})
	})
}

// merit is what a Swiss makes least, in order: the matches that it lacks, a missing rest, that rest's points, the gaps.
func merit(h History, pairs [][2]Player) []int {
	points, sum := h.Points(), make([]int, 4)
	for _, p := range pairs {
		switch gap := points[p[0]] - points[p[1]]; {
		case hasMet(h, p[0], p[1]):
		case p[1] == Nobody:
			sum[1], sum[2] = -1, points[p[0]]
		default:
			sum[0], sum[3] = sum[0]-1, sum[3]+gap*gap
		}
	}
	return sum
}

func TestASwissIsAsCloseAsBruteForceWhoeverComesAndGoes(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		random := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
		everyone, absent := field(rapid.IntRange(2, 10).Draw(t, "players")), rapid.IntRange(0, 3).Draw(t, "absent in 10")
		var h History
		for range 7 {
			here := slices.DeleteFunc(slices.Clone(everyone), func(Player) bool { return random.IntN(10) < absent })
			r := Draw{System: Swiss, History: h, Players: here, Random: random}.Pair()
			var pairs [][2]Player
			if r.Rest != Nobody {
				pairs = append(pairs, [2]Player{r.Rest, Nobody})
			}
			for _, m := range r.Matches {
				pairs = append(pairs, m.Players)
			}
			for _, p := range pairs {
				if hasMet(h, p[0], p[1]) {
					t.Fatalf("%v again, after %v", p, h)
				}
			}
			if len(here)%2 == 1 {
				here = append(here, Nobody)
			}
			got := merit(h, pairs)
			eachPairing(here, nil, func(other [][2]Player) {
				if m := merit(h, other); m[0] < 0 && slices.Compare(m, got) < 0 {
					t.Fatalf("after %v, %v (%v) is better than %v (%v)", h, other, m, r, got)
				}
			})
			h = append(h, play(r, random))
		}
	})
}

// whole plays a tournament in which everyone stays, and fails unless each round has them all and no pair comes twice.
func whole(t *testing.T, s System, players, rounds int, seed uint64) (h History) {
	t.Helper()
	random := rand.New(rand.NewPCG(seed, 0))
	for round := range rounds {
		r := Draw{System: s, History: h, Players: field(players), Later: rounds - round - 1, Random: random}.Pair()
		again := slices.ContainsFunc(r.Matches, func(m Match) bool { return hasMet(h, m.Players[0], m.Players[1]) })
		oddRests := r.Rest != Nobody && !hasMet(h, r.Rest, Nobody)
		if again || len(r.Matches) != players/2 || oddRests != (players%2 == 1) {
			t.Fatalf("%s of %d, seed %d: %v after %v", s, players, seed, r, h)
		}
		h = append(h, play(r, random))
	}
	return h
}

func TestEveryFieldHasAllItsRounds(t *testing.T) {
	for players := 2; players <= 64; players++ {
		whole(t, Swiss, players, Swiss.Rounds(players), 1)
	}
	for players := 2; players <= 16; players++ {
		rounds := RoundRobin.Rounds(players)
		if got := History(nil).Unmet(field(players)); got != rounds {
			t.Errorf("%d players need %d rounds, and not %d", players, rounds, got)
		}
		if left := whole(t, RoundRobin, players, rounds, 1).Unmet(field(players)); left != 0 {
			t.Errorf("%d players still need %d rounds", players, left)
		}
	}
}

func TestALongSwissOfFewPlayersNeverPairsItselfIntoACorner(t *testing.T) {
	for players := 3; players <= mostForeseen; players++ {
		for seed := range uint64(12) {
			whole(t, Swiss, players, RoundRobin.Rounds(players)-int(seed%2), seed)
		}
	}
}

func TestALatecomerMeetsEveryoneInARoundRobin(t *testing.T) {
	h := whole(t, RoundRobin, 4, 1, 1)
	for random := rand.New(rand.NewPCG(1, 0)); h.Unmet(field(5)) > 0; {
		r := Draw{System: RoundRobin, History: h, Players: field(5), Random: random}.Pair()
		if h = append(h, r); len(h) > 6 {
			t.Fatalf("too many rounds: %v", h)
		}
	}
}

func round(rest Player, scores ...[4]int) Round {
	r := Round{Rest: rest}
	for _, s := range scores {
		r.Matches = append(r.Matches, Match{Players: [2]Player{Player(s[0]), Player(s[1])}, Score: [2]int{s[2], s[3]}})
	}
	return r
}

func spell(ranks []Rank) (lines []string) {
	for _, r := range ranks {
		line := fmt.Sprintf("%d. p%d %d %d", r.Place, r.Player, r.Points, r.TieBreak)
		if r.Direct != nil {
			line += fmt.Sprint(" direct ", *r.Direct)
		}
		lines = append(lines, line)
	}
	return lines
}

func TestTiesGoByTheirFiguresInOrder(t *testing.T) {
	swiss := History{round(5, [4]int{1, 2, 2, 0}, [4]int{3, 4, 2, 0}), round(4, [4]int{1, 3, 1, 1}, [4]int{5, 2, 2, 0})}
	circle := History{
		round(0, [4]int{1, 2, 0, 2}, [4]int{3, 4, 1, 1}), round(0, [4]int{1, 3, 2, 0}, [4]int{2, 4, 0, 2}),
		round(0, [4]int{1, 4, 2, 0}, [4]int{2, 3, 2, 0}),
	}
	direct := History{round(0, [4]int{1, 2, 0, 2}, [4]int{3, 4, 1, 1}), round(0, [4]int{1, 3, 2, 0}, [4]int{2, 4, 0, 0})}
	for name, c := range map[string]struct {
		got  []Rank
		want []string
	}{
		"Buchholz, with a rest": {Swiss.Ranks(field(5), swiss, nil), []string{"1. p3 3 4", "2. p1 3 3", "2. p5 3 3", "4. p4 1 4", "5. p2 0 6"}},
		"Sonneborn–Berger":      {RoundRobin.Ranks(field(4), circle, nil), []string{"1. p2 4 10", "2. p1 4 8", "3. p4 3 9", "4. p3 1 3"}},
		"the direct meeting": {
			Swiss.Ranks(field(4), direct, nil), []string{"1. p2 2 3 direct 2", "2. p1 2 3 direct 0", "3. p3 1 3 direct 1", "3. p4 1 3 direct 1"},
		},
		"a play-off": {
			Swiss.Ranks(field(5), swiss, History{round(3, [4]int{1, 5, 1, 3}), round(0, [4]int{3, 5, 0, 2})}),
			[]string{"1. p5 3 3", "2. p3 3 4", "3. p1 3 3", "4. p4 1 4", "5. p2 0 6"},
		},
	} {
		if got := spell(c.got); !slices.Equal(got, c.want) {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
	if got := PlayOff(Contenders(Swiss.Ranks(field(5), swiss, nil))); got.Rest != 3 || got.Matches[0].Players != [2]Player{1, 5} {
		t.Errorf("the play-off is %v", got)
	}
}

// BenchmarkPairing reports the slowest round of twenty Swiss tournaments of 64.
func BenchmarkPairing(b *testing.B) {
	random, slowest := rand.New(rand.NewPCG(1, 0)), time.Duration(0)
	for b.Loop() {
		for range 20 {
			var h History
			for range Swiss.Rounds(64) {
				began := time.Now()
				r := Draw{System: Swiss, History: h, Players: field(64), Random: random}.Pair()
				slowest, h = max(slowest, time.Since(began)), append(h, play(r, random))
			}
		}
	}
	b.ReportMetric(slowest.Seconds()*1000, "ms-slowest")
	if slowest > 100*time.Millisecond {
		b.Errorf("pairing took %v", slowest)
	}
}

// A rivalry decides duels by chance. Each player is so many Elo points stronger than the next, and the starter
// wins 65% of those between equals.
type rivalry struct {
	step   float64
	random *rand.Rand
}

func (v rivalry) starterWins(starter, other Player) bool {
	odds := 65.0 / 35 * math.Pow(10, v.step*float64(other-starter)/400)
	return v.random.Float64() < odds/(1+odds)
}

// play has each match go on, two duels at a time, until it is done.
func (v rivalry) play(r Round, done func(score [2]int) bool) Round {
	for i := range r.Matches {
		for m := &r.Matches[i]; !done(m.Score); {
			for side, starter := range m.Players {
				if v.starterWins(starter, m.Players[1-side]) {
					m.Score[side]++
				} else {
					m.Score[1-side]++
				}
			}
		}
	}
	return r
}

func (v rivalry) swiss() Player {
	var h, playOff History
	for range Swiss.Rounds(16) {
		r := Draw{System: Swiss, History: h, Players: field(16), Random: v.random}.Pair()
		h = append(h, v.play(r, func(score [2]int) bool { return score != [2]int{} }))
	}
	for {
		level := Contenders(Swiss.Ranks(field(16), h, playOff))
		if len(level) == 1 {
			return level[0]
		}
		playOff = append(playOff, v.play(PlayOff(level), func(score [2]int) bool { return score[0] != score[1] }))
	}
}

func (v rivalry) knockOut() Player {
	left := field(16)
	v.random.Shuffle(len(left), func(i, k int) { left[i], left[k] = left[k], left[i] })
	for ; len(left) > 1; left = left[2:] {
		lot := v.random.IntN(2)
		if !v.starterWins(left[lot], left[1-lot]) {
			lot = 1 - lot
		}
		left = append(left, left[lot])
	}
	return left[0]
}

// BenchmarkStrongestWins reports how often the strongest of 16 wins a Swiss with its play-off, and a knock-out.
func BenchmarkStrongestWins(b *testing.B) {
	const events = 10_000
	for _, step := range []float64{0, 25, 50} {
		b.Run(fmt.Sprint(step, "-elo-apart"), func(b *testing.B) {
			for b.Loop() {
				v := rivalry{step: step, random: rand.New(rand.NewPCG(1, 0))}
				for name, winner := range map[string]func(rivalry) Player{"%-swiss": rivalry.swiss, "%-knock-out": rivalry.knockOut} {
					wins := 0
					v.random = rand.New(rand.NewPCG(1, 0))
					for range events {
						if winner(v) == 1 {
							wins++
						}
					}
					b.ReportMetric(100*float64(wins)/events, name)
				}
			}
		})
	}
}
