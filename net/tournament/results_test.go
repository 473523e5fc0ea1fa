package tournament_test

import (
	"encoding/json"
	"fmt"
	"reflect"
	"slices"
	"testing"

	"github.com/libp2p/go-libp2p/core/peer"

	"bullpen/board/pairing"
	"bullpen/net/duel"
	"bullpen/net/lobby"
	. "bullpen/net/tournament"
	"bullpen/net/wire"
)

func TestSheetsAndSightsFitTheirFramesWithTheLongestNames(t *testing.T) {
	c := newClub(t, pairing.Swiss, 0)
	for n := range MaxPlayers {
		c.Join(lobby.Name(fmt.Sprint(n, "<&>👨‍👩‍👧‍👦👨‍👩‍👧‍👦👨‍👩‍👧‍👦👨‍👩‍👧‍👦👨‍👩‍👧‍👦👨‍👩‍👧‍👦👨‍👩‍👧‍👦👨‍👩‍👧‍👦👨‍👩‍👧‍👦<<<<<<<<<<<")))
	}
	c.Start()
	c.Win(ana)
	r := c.Results()
	sight, err := c.Sight(c.Key(ana))
	messages := []Message{{Sight: &sight}}
	for _, s := range r.Sheets() {
		messages = append(messages, Message{Sheet: &s})
	}
	for _, m := range messages {
		if _, failure := wire.Encode(wire.Frame{Tournament: &m}); err != nil || failure != nil {
			t.Fatal(err, failure)
		}
	}
	if len(messages) < 3 || !reflect.DeepEqual(carried(t, r), r) {
		t.Errorf("%d messages carry other results", len(messages))
	}
}

func TestAnOrganiserCanAppointNoOtherDuelThanItsOwn(t *testing.T) {
	c := newClub(t, "", 4)
	c.Start()
	me := c.Results().Player(ana).ID
	for name, change := range map[string]func(*Fixture){
		"another duel's nonce": func(f *Fixture) { f.Pact.Nonce = duel.Hash{1} },
		"other terms":          func(f *Fixture) { f.Pact.Terms.Clock = 5 },
		"against myself":       func(f *Fixture) { f.Pact.Guest = me },
		"between others":       func(f *Fixture) { f.Pact.Host = c.Results().Player(boris).ID },
		"no such stage":        func(f *Fixture) { f.Stage = "later" },
	} {
		sight, _ := c.Sight(c.Key(ana))
		if change(sight.Match); sight.Check(c.Notice(), me) == nil {
			t.Errorf("%s is taken", name)
		}
	}
}

func played(tb testing.TB) Results {
	c := newClub(tb, pairing.RoundRobin, 3)
	for range 2 {
		c.Start()
		c.Finish()
	}
	return c.Results()
}

func TestResultsThatNoTournamentCouldHaveAreRefused(t *testing.T) {
	for name, change := range map[string]func(*Results, *Match){
		"a point from nowhere": func(r *Results, _ *Match) { r.Standings[0].Points++ },
		"a player twice":       func(r *Results, _ *Match) { r.Standings[1] = r.Standings[0] },
		"a stranger":           func(_ *Results, m *Match) { m.Players[0] = 9 },
		"a third duel":         func(_ *Results, m *Match) { m.Duels = append(m.Duels, Duel{}) },
		"a lie":                func(_ *Results, m *Match) { m.Duels[0].Ending.Rows[0][0].Guess = m.Duels[0].Ending.Secrets[1] },
		"a third side":         func(_ *Results, m *Match) { m.Duels[0].Starter = 2 },
		"a steering name":      func(r *Results, _ *Match) { r.Players[0].Name = "\x1b[2J" },
	} {
		r := played(t)
		if change(&r, &r.Rounds[0].Matches[0]); r.Validate() == nil {
			t.Errorf("%s is taken", name)
		}
	}
}

// FuzzMessage has a player take whatever an organiser sends, and set out the table of any results that pass.
func FuzzMessage(f *testing.F) {
	c := newClub(f, "", 3)
	c.Start()
	sight, _ := c.Sight(c.Key(boris))
	message, _ := json.Marshal(Message{Sight: &sight, Notice: new(c.Notice())})
	results, _ := json.Marshal(played(f))
	f.Add(message)
	f.Add(results)
	f.Fuzz(func(t *testing.T, text []byte) {
		var m Message
		if json.Unmarshal(text, &m) == nil && m.Sight != nil && m.Notice != nil && m.Notice.Check() == nil {
			_ = m.Sight.Check(*m.Notice, c.Results().Player(boris).ID)
		}
		r, _, err := new(Binder).Add(Sheet{Part: 1, Parts: 1, Bytes: text})
		for i := 0; err == nil && i < len(r.Standings); i++ {
			p := r.Standings[i].Player
			if len(r.Cells(p)) != len(r.Rounds) || len(r.Against(p)) != len(r.Standings) || len(Season([]Results{r})) != len(r.Standings) {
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
	evening := func(lines ...line) (r Results) {
		for i, l := range lines {
			number := pairing.Player(i + 1)
			r.Players = append(r.Players, Player{Number: number, Name: l.name, ID: l.key})
			r.Standings = append(r.Standings, Standing{Name: l.name, Rank: pairing.Rank{Player: number, Place: i + 1, Points: l.points}})
		}
		return r
	}
	got := Season([]Results{
		evening(line{"a", "Ana", 4}, line{"b", "Boris", 2}, line{"c", "Chen", 0}),
		evening(line{"new phone", "boris", 4}, line{"stranger", "Ana", 3}, line{"a", "Ana P.", 2}),
	})
	want := []SeasonLine{{"Ana P.", 1, 6, 2, 1}, {"boris", 1, 6, 2, 1}, {"Ana", 3, 3, 1, 0}, {"Chen", 4, 0, 1, 0}}
	if !slices.Equal(got, want) || !SameSeason("Friday Cup", "friday cup") || SameSeason("Friday Cup", "Monday Cup") {
		t.Errorf("got %v", got)
	}
}
