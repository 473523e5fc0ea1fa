package tournament_test

import (
	"encoding/json"
	"slices"
	"testing"

	"github.com/libp2p/go-libp2p/core/peer"

	"bullpen/board/pairing"
	"bullpen/net/duel"
	"bullpen/net/lobby"
	"bullpen/net/tournament"
)

func TestAnOrganiserCanAppointNoOtherDuelThanItsOwn(t *testing.T) {
	c := newClub(t, "", 4)
	c.Start()
	me := c.Results().Player(ana).ID
	for name, change := range map[string]func(*tournament.Fixture){
		"another duel's nonce": func(f *tournament.Fixture) { f.Pact.Nonce = duel.Hash{1} },
		"other terms":          func(f *tournament.Fixture) { f.Pact.Terms.Clock = 5 },
		"against myself":       func(f *tournament.Fixture) { f.Pact.Guest = me },
		"between others":       func(f *tournament.Fixture) { f.Pact.Host = c.Results().Player(boris).ID },
		"no such stage":        func(f *tournament.Fixture) { f.Stage = "later" },
	} {
		sight, _ := c.Sight(c.Key(ana))
		change(sight.Match)
		if sight.Check(c.Notice(), me) == nil {
			t.Errorf("%s is taken", name)
		}
	}
}

func played(tb testing.TB) tournament.Results {
	c := newClub(tb, pairing.RoundRobin, 3)
	for range 2 {
		c.Start()
		c.Finish()
	}
	return c.Results()
}

func TestResultsThatNoTournamentCouldHaveAreRefused(t *testing.T) {
	for name, change := range map[string]func(*tournament.Results, *tournament.Match){
		"a point from nowhere": func(r *tournament.Results, _ *tournament.Match) { r.Standings[0].Points++ },
		"a player twice":       func(r *tournament.Results, _ *tournament.Match) { r.Standings[1] = r.Standings[0] },
		"a stranger":           func(_ *tournament.Results, m *tournament.Match) { m.Players[0] = 9 },
		"a third duel":         func(_ *tournament.Results, m *tournament.Match) { m.Duels = append(m.Duels, tournament.Duel{}) },
		"a lie": func(_ *tournament.Results, m *tournament.Match) {
			m.Duels[0].Ending.Rows[0][0].Guess = m.Duels[0].Ending.Secrets[1]
		},
		"a third side":    func(_ *tournament.Results, m *tournament.Match) { m.Duels[0].Starter = 2 },
		"a steering name": func(r *tournament.Results, _ *tournament.Match) { r.Players[0].Name = "\x1b[2J" },
	} {
		r := played(t)
		change(&r, &r.Rounds[0].Matches[0])
		if r.Validate() == nil {
			t.Errorf("%s is taken", name)
		}
	}
}

// FuzzMessage has a player take whatever an organiser sends, and set out the table of any results that pass.
func FuzzMessage(f *testing.F) {
	c := newClub(f, "", 3)
	c.Start()
	sight, _ := c.Sight(c.Key(boris))
	message, _ := json.Marshal(tournament.Message{Sight: &sight, Notice: new(c.Notice())})
	results, _ := json.Marshal(played(f))
	f.Add(message)
	f.Add(results)
	f.Fuzz(func(t *testing.T, text []byte) {
		var m tournament.Message
		if json.Unmarshal(text, &m) == nil && m.Sight != nil && m.Notice != nil && m.Notice.Check() == nil {
			_ = m.Sight.Check(*m.Notice, c.Results().Player(boris).ID)
		}
		r, _, err := new(tournament.Binder).Add(tournament.Sheet{Part: 1, Parts: 1, Bytes: text})
		for i := 0; err == nil && i < len(r.Standings); i++ {
			p := r.Standings[i].Player
			if len(r.Cells(p)) != len(r.Rounds) || len(r.Against(p)) != len(r.Standings) || len(tournament.Season([]tournament.Results{r})) != len(r.Standings) {
				t.Errorf("the table of %s is ragged", text)
			}
		}
	})
}

func TestTheCrossTableHasEachMatchFromBothSides(t *testing.T) {
	r := played(t)
	for i, s := range r.Standings {
		points := 0
		for k, cell := range r.Against(s.Player) {
			points += cell.Score[0]
			if other := r.Against(r.Standings[k].Player)[i]; k != i && (other.Score[0] != cell.Score[1] || other.Round != cell.Round) {
				t.Errorf("%d against %d is %+v, and the other way %+v", i, k, cell, other)
			}
		}
		if points != s.Points {
			t.Errorf("the cells of %s add up to %d, and not %d", s.Name, points, s.Points)
		}
	}
}

func TestASeasonFollowsAKeyOrElseAName(t *testing.T) {
	type line struct {
		key    peer.ID
		name   lobby.Name
		points int
	}
	evening := func(lines ...line) (r tournament.Results) {
		for i, l := range lines {
			number := pairing.Player(i + 1)
			r.Players = append(r.Players, tournament.Player{Number: number, Name: l.name, ID: l.key})
			if l.name != "Onlooker" {
				r.Rounds = append(r.Rounds, tournament.Round{Rest: number})
			}
			r.Standings = append(r.Standings, tournament.Standing{Name: l.name, Rank: pairing.Rank{Player: number, Place: i + 1, Points: l.points}})
		}
		return r
	}
	got := tournament.Season([]tournament.Results{
		evening(line{"a", "Ana", 4}, line{"b", "Boris", 2}, line{"c", "Chen", 0}, line{"d", "Onlooker", 0}),
		evening(line{"new phone", "boris", 4}, line{"stranger", "Ana", 3}, line{"a", "Ana P.", 2}),
	})
	want := []tournament.SeasonLine{{"Ana P.", 1, 6, 2, 1}, {"boris", 1, 6, 2, 1}, {"Ana", 3, 3, 1, 0}, {"Chen", 4, 0, 1, 0}}
	if !slices.Equal(got, want) || !tournament.SameSeason("Friday Cup", "friday cup") || tournament.SameSeason("Friday Cup", "Monday Cup") {
		t.Errorf("got %v", got)
	}
}

func TestTheNonceIsTheProtocolsVector(t *testing.T) {
	id := duel.Hash(slices.Repeat([]byte{3}, 32))
	if got := (tournament.Slot{Round: 1, Match: 2, Duel: 1}).Nonce(id).String(); got != "8ce4e809f287c08f899ae6c1e187ade3bb9e2a43a0b12febb18ab0dd1f1e5f67" {
		t.Error(got)
	}
}
