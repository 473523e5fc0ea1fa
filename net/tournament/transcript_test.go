package tournament_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"bullpen/board/match"
	"bullpen/board/pairing"
	"bullpen/net/duel"
	"bullpen/net/lobby"
	"bullpen/net/seats"
	"bullpen/net/tournament"
	"bullpen/net/tournament/tournamenttest"
)

const ana, boris, chen, dana, eva pairing.Player = 1, 2, 3, 4, 5

func newClub(tb tournamenttest.TB, system pairing.System, players int) *tournamenttest.Club {
	plan := tournament.Standard
	plan.Title, plan.System = "Friday Cup", system
	c := tournamenttest.New(tb, plan, []lobby.Name{"Ana", "Boris", "Chen", "Dana", "Eva"}[:min(players, 5)]...)
	for n := 5; n < players; n++ {
		c.Join(lobby.Name(fmt.Sprint("Player ", n+1)))
	}
	return c
}

// transcript writes the rounds and the table, with the stage of each match that is not done.
func transcript(c *tournamenttest.Club) string {
	var lines []string
	r, o := c.Results(), c.Overview()
	for n, round := range r.Rounds {
		var facts []string
		for i, m := range round.Matches {
			fact := fmt.Sprintf("%s %d-%d %s", r.Player(m.Players[0]).Name, m.Score()[0], m.Score()[1], r.Player(m.Players[1]).Name)
			if m.Forfeited() {
				fact += " forfeited"
			}
			if m.Corrected() {
				fact += " corrected"
			}
			if n+1 == o.Round && !m.Over() {
				fact += strings.TrimRight(fmt.Sprintf(" %s %s", o.Boards[i].Stage, o.Boards[i].Question), " ")
			}
			facts = append(facts, fact)
		}
		if round.Rest != pairing.Nobody {
			facts = append(facts, string(r.Player(round.Rest).Name)+" rests")
		}
		lines = append(lines, strings.Join(facts, ", "))
	}
	var table []string
	for _, s := range r.Standings {
		table = append(table, fmt.Sprint(s.Place, ".", s.Name, " ", s.Points))
	}
	return strings.Join(append(lines, fmt.Sprintf("%s, %d to come: %s", o.Phase, o.Remaining, strings.Join(table, " "))), "\n")
}

func reads(t *testing.T, c *tournamenttest.Club, want ...string) {
	t.Helper()
	if got := transcript(c); got != strings.Join(want, "\n") {
		t.Fatalf("got\n%s\nwant\n%s", got, strings.Join(want, "\n"))
	}
}

func rule(round, number, duel int, winner pairing.Player) tournament.Event {
	return tournament.Event{Kind: tournament.Rule, Slot: tournament.Slot{Round: round, Match: number, Duel: duel}, Player: winner}
}

func TestAnEveningWithALatecomerANoShowACorrectionAndACrash(t *testing.T) {
	c := newClub(t, pairing.RoundRobin, 3)
	reads(t, c, "gathering, 3 to come: 1.Ana 0 1.Boris 0 1.Chen 0")
	c.Start()
	c.Win(boris)
	c.Join("Dana")
	c.Crash()
	reads(t, c, "Boris 1-0 Chen waiting, Ana rests", "running, 3 to come: 1.Ana 1 1.Boris 1 3.Chen 0 3.Dana 0")
	c.Win(boris)
	c.Start()
	c.Say(chen)
	c.Wait(119 * time.Second)
	c.Do(tournament.Event{Kind: tournament.AddTime})
	c.Wait(60 * time.Second)
	reads(t, c, "Boris 2-0 Chen, Ana rests", "Boris 0-0 Ana waiting, Chen 0-0 Dana waiting",
		"running, 2 to come: 1.Boris 2 2.Ana 1 3.Chen 0 3.Dana 0")
	c.Wait(time.Second)
	reads(t, c, "Boris 2-0 Chen, Ana rests", "Boris 0-0 Ana waiting nobody-came, Chen 2-0 Dana forfeited",
		"running, 1 to come: 1.Boris 2 2.Chen 2 3.Ana 1 4.Dana 0")
	c.Say(ana)
	c.Wait(29 * time.Second)
	c.Win(ana) // they are late, and the organiser has waited
	c.Win(boris)
	c.Do(rule(1, 1, 2, chen))
	c.Crash()
	if o := c.Overview(); len(o.Next.Matches) != 1 || !o.Members[c.Key(dana)].Out {
		t.Errorf("the no-show is paired again: %+v", o.Next)
	}
	c.SitOut(c.Key(dana), false)
	c.Start()
	for _, winner := range []pairing.Player{ana, ana, boris, dana} {
		c.Win(winner)
	}
	c.Start()
	c.Win(dana)
	c.Win(dana)
	c.Do(tournament.Event{Kind: tournament.End})
	reads(t, c, "Boris 1-1 Chen corrected, Ana rests", "Boris 1-1 Ana, Chen 2-0 Dana forfeited",
		"Chen 0-2 Ana, Boris 1-1 Dana", "Ana 0-2 Dana", "over, 0 to come: 1.Ana 3 1.Boris 3 1.Chen 3 1.Dana 3")
	if err := c.Step(rule(1, 1, 2, boris)); !errors.Is(err, seats.ErrOver) {
		t.Errorf("a correction after the end: %v", err)
	}
}

func TestEachPlayerStartsOneDuelEvenAfterAVoidOne(t *testing.T) {
	c := newClub(t, "", 2)
	c.Start()
	c.Win(ana)
	void := c.Sit(ana)
	void.Step(match.Host, duel.CutOff{})
	void.Show(match.Guest)
	c.Crash()
	reads(t, c, "Ana 1-0 Boris asked void", "running, 0 to come: 1.Ana 1 2.Boris 0")
	c.Do(c.Overview().Boards[0].Default())
	void.Show(match.Host)
	reads(t, c, "Ana 1-0 Boris waiting", "running, 0 to come: 1.Ana 1 2.Boris 0")
	c.Win(boris)
	duels := c.Results().Rounds[0].Matches[0].Duels
	if duels[0].Starter == duels[1].Starter || duels[1].ID == void.View(match.Host).ID || duels[1].Corrected() {
		t.Errorf("got %+v", duels)
	}
	if err := c.Step(tournament.Event{Kind: tournament.Replay, Slot: tournament.Slot{Round: 1, Match: 1, Duel: 1}}); !errors.Is(err, seats.ErrNotNow) {
		t.Errorf("a duel that was won is played again: %v", err)
	}
}

// deserted returns a duel from which Boris has gone for longer than the grace, as Ana alone has shown it.
func deserted(t *testing.T) (*tournamenttest.Club, *tournamenttest.Duel) {
	t.Helper()
	c := newClub(t, "", 2)
	c.Start()
	d := c.Sit(ana)
	d.Cut = true
	d.Step(match.Guest, duel.Link{Up: false})
	d.Wait(70)
	d.Show(match.Host)
	return c, d
}

func TestOnePlayersWordIsAskedAboutAndAProofIsTaken(t *testing.T) {
	c, d := deserted(t)
	c.Wait(time.Minute)
	reads(t, c, "Ana 0-0 Boris playing", "running, 0 to come: 1.Ana 0 1.Boris 0") // to the organiser, Boris is here and plays on
	c.Attend(map[seats.Key]bool{c.Key(boris): true})
	reads(t, c, "Ana 0-0 Boris asked unconfirmed", "running, 0 to come: 1.Ana 0 1.Boris 0")
	b := c.Overview().Boards[0]
	c.Do(b.Default())
	if b.Claimed != ana {
		t.Errorf("got %+v", b)
	}
	// He comes back before it is played again, and his own log admits the absence.
	d.Cut = false
	d.Step(match.Guest, duel.Link{Up: true})
	d.Wait(3)
	d.Show(match.Host)
	reads(t, c, "Ana 1-0 Boris waiting", "running, 0 to come: 1.Ana 1 2.Boris 0")
}

func TestAPhoneLosesNoDuelByTheOrganisersOutage(t *testing.T) {
	const taken, asked = "Ana 1-0 Boris waiting", "Ana 0-0 Boris asked void"
	for crash, want := range map[string]string{"none": taken, "before the duel": taken, "at its start": asked, "in it": asked} {
		c := newClub(t, "", 1)
		phone := c.Newcomer("Boris")
		phone.From.Machine = ""
		c.Do(tournament.Seating(phone))
		c.Start()
		if crash == "before the duel" {
			c.Crash()
		}
		d := c.Begin(c.Fixture(ana).Pact)
		c.Say(ana)
		c.Say(boris)
		if crash != "at its start" {
			d.Show(match.Host)
		}
		if want == asked {
			c.Crash()
		}
		d.Cut = true
		d.Step(match.Guest, duel.Link{Up: false})
		d.Wait(70)
		d.Cut = false
		d.Step(match.Guest, duel.Link{Up: true})
		d.Wait(3)
		d.Show(match.Host, match.Guest)
		if got := transcript(c); !strings.HasPrefix(got, want+"\n") {
			t.Fatalf("crash %s: got\n%s\nwant %s", crash, got, want)
		}
		// Either way the organiser can have it played again, and its proof then stays out.
		c.Do(tournament.Event{Kind: tournament.Replay, Slot: tournament.Slot{Round: 1, Match: 1, Duel: 1}})
		c.Crash()
		d.Show(match.Host, match.Guest)
		reads(t, c, "Ana 0-0 Boris waiting", "running, 0 to come: 1.Ana 0 1.Boris 0")
	}
}

func TestADuelThatIsOnCannotBeGivenAway(t *testing.T) {
	c := newClub(t, "", 2)
	c.Start()
	c.Sit(ana)
	if err := c.Step(rule(1, 1, 1, ana)); !errors.Is(err, seats.ErrNotNow) {
		t.Errorf("got %v", err)
	}
}

func TestWithNobodyToAskADeserterForfeitsByNotComing(t *testing.T) {
	c, _ := deserted(t)
	c.Attend(map[seats.Key]bool{c.Key(boris): true})
	c.Wait(15 * time.Second)
	c.Do(c.Overview().Boards[0].Default())
	c.Say(ana)
	c.Wait(2 * time.Minute)
	reads(t, c, "Ana 2-0 Boris forfeited", "break, 0 to come: 1.Ana 2 2.Boris 0")
	c.Do(tournament.Event{Kind: tournament.Replay, Slot: tournament.Slot{Round: 1, Match: 1, Duel: 2}}) // he turns up, and the organiser relents
	reads(t, c, "Ana 0-0 Boris waiting", "running, 0 to come: 1.Ana 0 1.Boris 0")
}

func TestNoOtherDuelCounts(t *testing.T) {
	c := newClub(t, pairing.RoundRobin, 4)
	c.Start()
	mine := c.Fixture(ana).Pact
	others := map[string]func(*duel.Pact){
		"an old one":       func(p *duel.Pact) { p.Nonce = duel.Hash{1} },
		"on other terms":   func(p *duel.Pact) { p.Terms.Clock++ },
		"with a friend":    func(p *duel.Pact) { p.Guest = c.Results().Player(boris).ID },
		"started by whim":  func(p *duel.Pact) { p.Rematch.Of = duel.Hash{1} },
		"of another match": func(p *duel.Pact) { *p = c.Fixture(boris).Pact },
	}
	before := transcript(c)
	for name, change := range others {
		pact := mine
		change(&pact)
		d := c.Begin(pact)
		d.Crack(d.Players[match.Host])
		if err := c.Send(c.Key(ana), d.Receipt(match.Host)); err != nil || transcript(c) != before {
			t.Errorf("%s: %v\n%s", name, err, transcript(c))
		}
	}
	d := c.Sit(ana)
	d.Step(match.Host, duel.Resign{})
	forged := d.Receipt(match.Host)
	forged.Events = slices.Clone(forged.Events)
	at := slices.IndexFunc(forged.Events, func(e duel.Event) bool { return e.Cause == "resign" })
	forged.Events[at].By = match.Guest
	if err := c.Send(c.Key(ana), forged); err == nil || c.Results().Standings[0].Points > 0 {
		t.Errorf("a forged resignation: %v\n%s", err, transcript(c))
	}
	second := c.Begin(mine) // the two try the same duel again
	second.Crack(ana)
	second.Show(match.Host, match.Guest)
	d.Show(match.Guest)
	if r := c.Results(); r.Standing(ana).Points != 0 || r.Standings[0].Points != 1 {
		t.Errorf("got\n%s", transcript(c))
	}
}

func TestASilentDuelAndPlayersWhoCannotMeetAreAskedAbout(t *testing.T) {
	c := newClub(t, pairing.RoundRobin, 4)
	c.Start()
	c.Say(ana)
	c.Say(dana)
	c.Sit(boris).Miss(3)
	c.Wait(254 * time.Second)
	reads(t, c, "Ana 0-0 Dana meeting apart, Boris 0-0 Chen playing", "running, 2 to come: 1.Ana 0 1.Boris 0 1.Chen 0 1.Dana 0")
	c.Wait(time.Second)
	c.Pass(time.Hour) // the organiser's sleep is nobody's wait
	reads(t, c, "Ana 0-0 Dana meeting apart, Boris 0-0 Chen asked silent", "running, 2 to come: 1.Ana 0 1.Boris 0 1.Chen 0 1.Dana 0")
}

func TestAPlayerCannotKeepARoundWaitingByShowingTheSameAgain(t *testing.T) {
	c := newClub(t, "", 2)
	c.Start()
	d := c.Sit(ana)
	for range 30 {
		d.Show(match.Guest)
		c.Wait(10 * time.Second)
	}
	reads(t, c, "Ana 0-0 Boris asked silent", "running, 0 to come: 1.Ana 0 1.Boris 0")
}

func TestAReadyPlayerWhoseLinkIsNewHasTimeToSaySoAgainButNotForEver(t *testing.T) {
	c := newClub(t, "", 2)
	c.Start()
	c.Say(ana)
	relinks := 0
	for ; c.Phase() == tournament.Running && relinks < 10; relinks++ {
		c.Say(boris)
		c.Wait(2 * time.Minute)
		c.Do(tournament.Seating(seats.Event{Kind: seats.Joins, Key: c.Key(boris)}))
		c.Wait(29 * time.Second)
	}
	if relinks < 2 || relinks == 10 {
		t.Errorf("the match is over after %d new links:\n%s", relinks, transcript(c))
	}
}

func TestARoundRobinOfLevelMatchesEndsLevelWhoeverSitsOutOrComesLate(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		c := newClub(t, pairing.RoundRobin, rapid.IntRange(3, 6).Draw(t, "players"))
		absent, late := pairing.Player(rapid.IntRange(1, 3).Draw(t, "absent")), rapid.IntRange(0, 3).Draw(t, "late")
		out := rapid.IntRange(0, 3).Draw(t, "out")
		for round := 1; round <= 4 || len(c.Overview().Next.Matches) > 0; round++ {
			if round == late {
				c.Join("Late")
			}
			c.SitOut(c.Key(absent), round == out)
			next := c.Overview().Next
			if c.Step(tournament.Event{Kind: tournament.Start, Round: next}) != nil {
				continue // those who are here have met
			}
			for i, m := range next.Matches {
				c.Do(rule(c.Overview().Round, i+1, 1, m.Players[0]), rule(c.Overview().Round, i+1, 2, m.Players[1]))
			}
		}
		if table := c.Results().Standings; table[0].Points != table[len(table)-1].Points {
			t.Fatal(transcript(c))
		}
	})
}

func TestALeaverForfeitsAndKeepsTheirPointsAndARemovedPlayerLosesTheirName(t *testing.T) {
	c := newClub(t, pairing.RoundRobin, 4)
	c.Start()
	c.Win(ana)
	back := seats.Event{Kind: seats.Joins, Key: c.Key(ana)}
	c.Do(tournament.Seating(seats.Event{Kind: seats.Leaves, Key: c.Key(ana)}), tournament.Seating(seats.Event{Kind: seats.Remove, Key: c.Key(chen)}))
	reads(t, c, "Ana 1-1 Dana forfeited, Boris 2-0 Ox 3 forfeited", "break, 1 to come: 1.Boris 2 2.Ana 1 2.Dana 1")
	c.Do(tournament.Seating(back))
	reads(t, c, "Ana 1-1 Dana forfeited, Boris 2-0 Ox 3 forfeited", "break, 2 to come: 1.Boris 2 2.Ana 1 2.Dana 1")
}

func TestItStopsInMidRoundAndGoesOnAnotherDayWithANewPhone(t *testing.T) {
	c := newClub(t, "", 2)
	c.Start()
	c.Win(boris)
	c.Do(tournament.Event{Kind: tournament.Stop})
	c.Crash()
	c.Do(tournament.Event{Kind: tournament.GoOn}, tournament.Seating(seats.Event{Kind: seats.Joins, Key: c.Key(ana)}))
	c.Say(ana)
	c.Wait(time.Hour)
	reads(t, c, "Ana 0-1 Boris waiting", "running, 0 to come: 1.Boris 1 2.Ana 0")
	phone := c.Newcomer("boris")
	c.Do(tournament.Seating(phone))
	k, _ := c.Knock(phone.Key)
	if o := c.Overview(); o.Available() != 1 || k.Seat != c.Key(boris) {
		t.Fatalf("%d are here, and the knock is %+v", o.Available(), k)
	}
	c.Do(tournament.Seating(k.Admission()), tournament.Event{Kind: tournament.Resume})
	c.Win(boris)
	reads(t, c, "Ana 0-2 Boris", "break, 0 to come: 1.Boris 2 2.Ana 0")
}

func TestATieForFirstIsPlayedOffUntilOneLeadsByTwo(t *testing.T) {
	c := newClub(t, "", 2)
	c.Start()
	c.Win(ana)
	c.Win(boris)
	reads(t, c, "Ana 1-1 Boris", "break, 0 to come: 1.Ana 1 1.Boris 1")
	c.Start()
	for _, winner := range []pairing.Player{ana, boris, boris} {
		c.Win(winner)
	}
	c.Crash()
	c.Win(boris)
	reads(t, c, "Ana 1-1 Boris", "Ana 1-3 Boris", "break, 0 to come: 1.Boris 1 2.Ana 1")
	starts := 0
	for _, d := range c.Results().Rounds[1].Matches[0].Duels {
		starts += int(d.Starter)
	}
	if o := c.Overview(); starts != 2 || len(o.PlayOff.Matches) > 0 {
		t.Errorf("Boris started %d, and next is %+v", starts, o.PlayOff)
	}
}

func TestARoundStartsOnlyAsTheOrganiserSawIt(t *testing.T) {
	c := newClub(t, pairing.Swiss, 4)
	seen := c.Overview().Next
	c.Join("Eva")
	if err := c.Step(tournament.Event{Kind: tournament.Start, Round: seen}); !errors.Is(err, seats.ErrNotNow) {
		t.Errorf("got %v", err)
	}
}

func TestTheFieldPicksTheSystemAndTheDoorHasItsLimit(t *testing.T) {
	for players, want := range map[int]tournament.Format{
		2: {pairing.RoundRobin, 1}, 6: {pairing.RoundRobin, 5}, 7: {pairing.Swiss, 4}, 16: {pairing.Swiss, 5}, 64: {pairing.Swiss, 7},
	} {
		if got := tournament.Standard.For(players); got != want {
			t.Errorf("%d players get %v", players, got)
		}
	}
	if got := (tournament.Plan{Rounds: 3}).For(6); got.System != pairing.Swiss {
		t.Errorf("six players get %v", got)
	}
	for system, most := range map[pairing.System]int{pairing.Swiss: tournament.MaxPlayers, pairing.RoundRobin: tournament.MaxCircle} {
		c := newClub(t, system, most)
		if err := c.Step(tournament.Seating(c.Newcomer("Late"))); !errors.Is(err, seats.ErrFull) {
			t.Errorf("%s: %v", system, err)
		}
	}
	if got := tournament.Standard.Lasts(5); got != 50*time.Minute {
		t.Errorf("five rounds last %v", got)
	}
}

func TestTheRoomSeesNoNameBeforeItIsPassed(t *testing.T) {
	c := newClub(t, "", 1)
	c.Do(tournament.Seating(seats.Event{Kind: seats.Vet, On: true}))
	c.Join("Rude")
	c.Start()
	sight, _ := c.Sight(c.Key(ana))
	told, err := json.Marshal([]tournament.Message{{Sight: &sight}, {Sheet: &c.Results().Public().Sheets()[0]}})
	if public := fmt.Sprint(c.Results().Public()); err != nil || strings.Contains(string(told)+public, "Rude") || sight.Match.Opponent != "Ox 2" {
		t.Errorf("%v: %s %s", err, told, public)
	}
}

// carried returns results as a player has them, once their sheets have come.
func carried(t tournamenttest.TB, r tournament.Results) (got tournament.Results) {
	var b tournament.Binder
	for _, s := range r.Sheets() {
		var err error
		if got, _, err = b.Add(s); err != nil {
			t.Fatal(err)
		}
	}
	return got
}

func TestWhateverHappensTheJournalReplaysAndNobodyMeetsOrRestsTwice(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		c := newClub(t, rapid.SampledFrom(pairing.Systems).Draw(t, "system"), rapid.IntRange(2, 7).Draw(t, "players"))
		someone := func(t *rapid.T) tournament.Player { return rapid.SampledFrom(c.Results().Players).Draw(t, "player") }
		seating := func(kind seats.Kind) func(*rapid.T) {
			return func(t *rapid.T) {
				_ = c.Step(tournament.Seating(seats.Event{Kind: kind, Key: seats.KeyOf(someone(t).ID), Name: "Again", Alias: "Ox", Anew: true}))
			}
		}
		round := func(*rapid.T) {
			for _, b := range c.Overview().Boards {
				for n := 1; b.Stage != tournament.Done && n <= 2; n++ {
					m := c.Results().Rounds[b.Slot.Round-1].Matches[b.Slot.Match-1]
					b.Slot.Duel = n
					_ = c.Step(tournament.Event{Kind: tournament.Rule, Slot: b.Slot, Player: m.Players[c.Random.IntN(2)]})
				}
			}
			_ = c.Step(tournament.Event{Kind: tournament.Start, Round: c.Overview().Next})
			_ = c.Step(tournament.Event{Kind: tournament.PlayOff, Round: c.Overview().PlayOff})
		}
		t.Repeat(map[string]func(*rapid.T){
			"round": round, "another round": round, "and another": round,
			"late": func(*rapid.T) {
				_ = c.Step(tournament.Seating(c.Newcomer(lobby.Name(fmt.Sprint("Late ", c.Random.Uint32())))))
			},
			"return": seating(seats.Joins), "restore": seating(seats.Restore),
			"go": func(t *rapid.T) {
				if len(c.Results().Standings) > 1 {
					seating(rapid.SampledFrom([]seats.Kind{seats.Leaves, seats.Remove}).Draw(t, "how"))(t)
				}
			},
			"sit out": func(t *rapid.T) { c.SitOut(seats.KeyOf(someone(t).ID), rapid.Bool().Draw(t, "out")) },
			"wait": func(t *rapid.T) {
				if sight, err := c.Sight(seats.KeyOf(someone(t).ID)); err == nil && sight.Match != nil {
					c.Say(sight.Table.Mine.Player)
				}
				c.Wait(2 * time.Minute)
			},
			"any order": func(t *rapid.T) {
				slot := tournament.Slot{Round: c.Overview().Round, Match: rapid.IntRange(0, 2).Draw(t, "match"), Duel: rapid.IntRange(1, 3).Draw(t, "duel")}
				kind := rapid.SampledFrom([]tournament.Kind{tournament.Rule, tournament.Replay, tournament.Replay, tournament.Forfeit, tournament.Stop, tournament.GoOn, tournament.GoOn, tournament.Resume}).Draw(t, "kind")
				_ = c.Step(tournament.Event{Kind: kind, Slot: slot})
			},
			"": func(t *rapid.T) {
				before := c.Results()
				c.Crash()
				if !reflect.DeepEqual(before, c.Results()) {
					t.Fatalf("before the crash: %+v\nafter it: %+v", before, c.Results())
				}
				checkPairs(t, before)
				if public := before.Public(); !reflect.DeepEqual(carried(t, public), public) {
					t.Fatalf("%+v does not come through its sheets", public)
				}
				for _, p := range before.Players {
					if sight, err := c.Sight(seats.KeyOf(p.ID)); err == nil && sight.Check(c.Notice(), p.ID) != nil {
						t.Fatalf("%v: %+v", sight.Check(c.Notice(), p.ID), sight)
					}
				}
			},
		})
	})
}

func checkPairs(t *rapid.T, r tournament.Results) {
	met := map[[2]pairing.Player]int{}
	for _, round := range r.Rounds {
		if round.PlayOff {
			continue
		}
		for _, m := range round.Matches {
			met[[2]pairing.Player{slices.Min(m.Players[:]), slices.Max(m.Players[:])}]++
		}
		met[[2]pairing.Player{round.Rest}]++
	}
	for pair, times := range met {
		if times > 1 && pair != [2]pairing.Player{} {
			t.Fatalf("%v come %d times in %+v", pair, times, r)
		}
	}
}
