package play

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"sync"
	"testing"
	"time"

	"bullpen/app/bots"
	"bullpen/app/hub"
	"bullpen/app/meeting"
	"bullpen/app/racing"
	"bullpen/app/store"
	"bullpen/app/text"
	"bullpen/board"
	"bullpen/board/match"
	"bullpen/board/notepad"
	"bullpen/board/solver"
	"bullpen/net/duel"
	"bullpen/net/lan"
	"bullpen/net/race"
	"bullpen/net/seats"
	"bullpen/net/wire"
)

var venue = racing.Venue{Texts: text.In(text.English)}

func order(tb testing.TB, a *Player, kinds ...seats.Kind) {
	tb.Helper()
	for _, kind := range kinds {
		check(tb, a.Racing.Order(race.Event{Kind: kind}))
	}
}

func pursueRace(t *testing.T, a *Player, address lan.Address) error {
	return meeting.PursueRace(t.Context(), a.Hub, a.Racing, address, duel.Hash{})
}

func inPhase(phase race.Phase, round int) func(Snapshot) bool {
	return func(s Snapshot) bool {
		return s.Entered != nil && s.Entered.Present && s.Entered.Phase == phase && s.Entered.Number == round
	}
}

func answered(s Snapshot) bool { return len(s.Entered.Round().Rows) == 1 }

// gathered returns an organiser of three rounds, their secrets, and some players who have their seats.
func gathered(t *testing.T, count int) (organiser *Player, secrets []board.Code, players []*Player) {
	t.Helper()
	organiser = newPlayer(t)
	check(t, organiser.Racing.Open(race.Plan{Terms: race.Terms{Rules: board.Classic, Rounds: 3, Clock: match.MaxClock}}, venue))
	stored, err := organiser.Profile.Organised()
	check(t, err)
	for _, draw := range stored.Opening.Draws {
		secrets = append(secrets, draw.Secret)
	}
	for range count {
		p := newPlayer(t)
		check(t, pursueRace(t, p, addressOf(t, organiser)))
		await(t, p, inPhase(race.Gathering, 0))
		players = append(players, p)
	}
	return organiser, secrets, players
}

// miss returns a guess that is not the secret.
func miss(secret board.Code) board.Code { return secret[1:] + secret[:1] }

// restarted stops a player where it stands, and starts its profile again.
func restarted(t *testing.T, a *Player, meet *Player) *Player {
	t.Helper()
	a.Close()
	again := playerOf(t, a.Profile)
	check(t, again.Racing.ResumeRace(venue), again.Racing.ResumeSeat())
	// On loopback it has another port, and there is no mDNS. A player dials its organiser too, and that may cross the first try.
	_, err := meeting.Find(t.Context(), meet.Hub, addressOf(t, again))
	check(t, err)
	return again
}

func onlyGame(t *testing.T, a *Player) store.Game {
	t.Helper()
	ids, err := a.Profile.History()
	if err != nil || len(ids) != 1 {
		t.Fatalf("History has %v, %v", ids, err)
	}
	g, err := a.Profile.Game(ids[0])
	check(t, err)
	return g
}

func TestBotsRaceInEachRuleSetAndAllHoldTheSameResults(t *testing.T) {
	var races sync.WaitGroup // side by side, since each mostly waits for its countdowns
	defer races.Wait()
	each := func(t *testing.T, rules board.Rules) {
		organiser := newPlayer(t)
		check(t, organiser.Racing.Open(race.Plan{Terms: race.Terms{Rules: rules, Rounds: 2, Clock: match.MaxClock}}, venue))
		reports, failures := make(chan store.Game, 2), make(chan error, 2)
		for seed, level := range []solver.Level{solver.Club, solver.Expert} {
			bot := newPlayer(t).Racer(bots.Bot{
				Level: level, Random: rand.New(rand.NewPCG(1, uint64(seed))),
				Think: func(time.Duration) time.Duration { return 0 }, Report: func(g store.Game) error { reports <- g; return nil },
			})
			address := addressOf(t, organiser)
			go func() { failures <- bot.Run(t.Context(), address, 1) }()
		}
		ended := 0
		whole, err := organiser.Racing.Conduct(t.Context(), racing.Conductor{Players: 2, Rest: 0, Played: func(race.Played) { ended++ }})
		check(t, err, <-failures, <-failures, whole.Race.Validate())
		for range 2 {
			mine := (<-reports).Race
			for i, round := range whole.Race.Rounds {
				line, _ := round.Line(mine.Me)
				if want := (race.Played{Number: i + 1, Secret: round.Secret, Lines: []race.Line{line}}); !line.Rows.Cracked() || !reflect.DeepEqual(mine.Rounds[i], want) {
					t.Errorf("the player has %+v, and the organiser %+v", mine.Rounds[i], round)
				}
			}
			if ended != 2 || !mine.Finished || !slices.Equal(mine.Standings, whole.Race.Standings) || !reflect.DeepEqual(onlyGame(t, organiser).Race, whole.Race) {
				t.Errorf("the player has %+v, and the organiser %+v", mine, whole.Race)
			}
		}
		rungs, err := organiser.Ladder.Rungs()
		if _, stored := organiser.Profile.Organised(); err != nil || len(rungs) > 0 || !errors.Is(stored, store.ErrNoGame) {
			t.Errorf("a race that is over leaves %v, %v, %v", rungs, err, stored)
		}
	}
	for _, rules := range board.AllRules() {
		races.Go(func() { t.Run(fmt.Sprint(rules), func(t *testing.T) { each(t, rules) }) })
	}
}

func TestARaceGoesOnAfterItsOrganiserRestarts(t *testing.T) {
	organiser, secrets, players := gathered(t, 1)
	ann := players[0]
	check(t, organiser.Racing.Enter(organiser.Hub.Me()))
	await(t, organiser, inPhase(race.Gathering, 0))
	order(t, organiser, race.Start)
	await(t, ann, inPhase(race.Running, 1))
	check(t, ann.Racing.Guess(1, secrets[0]))
	await(t, ann, answered)
	order(t, organiser, race.EndRound, race.Start)
	check(t, organiser.Racing.Guess(2, miss(secrets[1])))
	await(t, ann, inPhase(race.Running, 2))
	before := await(t, organiser, answered).Port

	organiser.Close()
	await(t, ann, func(s Snapshot) bool { return !s.Entered.Present })
	check(t, ann.Racing.Guess(2, secrets[1]))
	organiser = restarted(t, organiser, ann)
	await(t, ann, answered)
	await(t, organiser, inPhase(race.Running, 2))
	check(t, organiser.Racing.Guess(2, secrets[1]))
	after := await(t, organiser, func(s Snapshot) bool { return s.Organising.Phase == race.Break }).Organising
	want := []race.Standing{{Name: "Ox", Place: 1, Points: 4}, {Name: "Ox (2)", Place: 2, Points: 1}}
	if organiser.Snapshot().Port.Code != before.Code || !slices.Equal(after.Standings, want) || await(t, ann, inPhase(race.Break, 2)).Entered.Round().Broken {
		t.Errorf("it was %+v, and is %+v", before, after)
	}
	order(t, organiser, race.End)
	if g := onlyGame(t, organiser); g.Race.Me != "Ox (2)" || !g.Race.Organised || g.Result != board.Loss {
		t.Errorf("the organiser keeps %+v", g.Race)
	}
}

func TestAPlayerWhoRestartsKeepsTheirSeatAndIsToldWhatTheyMissed(t *testing.T) {
	organiser, secrets, players := gathered(t, 1)
	ann, notes := players[0], notepad.Pad{}.PressDigit(3)
	order(t, organiser, race.Start)
	await(t, ann, inPhase(race.Running, 1))
	check(t, ann.Racing.Note(1, notes), ann.Racing.Guess(1, miss(secrets[0])))
	await(t, ann, answered)
	ann = restarted(t, ann, organiser)
	if e := await(t, ann, inPhase(race.Running, 1)).Entered; e.Notes != notes || len(e.Round().Rows) != 1 {
		t.Fatalf("it comes back to %+v", e)
	}
	ann.Close()
	await(t, organiser, func(s Snapshot) bool { return s.Organising.Away[s.Organising.Runners[0].Key] })
	order(t, organiser, race.EndRound, race.Start, race.EndRound, race.Start)
	ann = restarted(t, ann, organiser)
	e := await(t, ann, inPhase(race.Running, 3)).Entered
	if e.Notes == notes || e.Rounds[0].Secret != secrets[0] || e.Rounds[1].Secret != secrets[1] || e.Rounds[0].Broken || e.Rounds[2].Secret != "" {
		t.Errorf("it comes back to %+v", e)
	}
	check(t, ann.Racing.Leave())
	await(t, organiser, func(s Snapshot) bool { return s.Organising.Phase == race.Break })
	if g := onlyGame(t, ann); g.Result != board.Void || len(g.Race.Rounds) != 2 || ann.Snapshot().Racing() {
		t.Errorf("having left, it keeps %+v", g.Race)
	}
}

func TestAPlayerIsToldWhyTheyHaveNoSeat(t *testing.T) {
	organiser, _, players := gathered(t, 2)
	refused := func(a *Player, why seats.Refusal) {
		t.Helper()
		await(t, a, func(s Snapshot) bool { return s.Entered.Refusal == why })
		if _, err := a.Profile.Entered(); !errors.Is(err, store.ErrNoGame) {
			t.Errorf("after %s, the seat is kept: %v", why, err)
		}
	}
	check(t, organiser.Racing.Order(race.Event{Kind: seats.Remove, Key: seats.KeyOf(players[0].Hub.Me())}), organiser.Racing.Order(race.Event{Kind: seats.Lock, On: true}))
	refused(players[0], seats.ErrRemoved)
	late := newPlayer(t)
	check(t, pursueRace(t, late, addressOf(t, organiser)))
	refused(late, seats.ErrLocked)

	players[1].Close()
	order(t, organiser, race.End)
	await(t, late, func(s Snapshot) bool { return s.Nearby[0].Race == nil })
	check(t, organiser.Racing.PutAway())
	refused(restarted(t, players[1], organiser), seats.ErrOver)
}

func TestOneRaceAtATimeAndNoneInADuel(t *testing.T) {
	organiser, _, players := gathered(t, 1)
	dueling, _ := underWay(t, match.Standard)
	for _, err := range []error{organiser.Racing.Open(race.Plan{Terms: race.Standard}, venue), players[0].Racing.Open(race.Plan{Terms: race.Standard}, venue), organiser.RenewKey(), organiser.Racing.PutAway()} {
		if !errors.Is(err, hub.ErrRacing) {
			t.Errorf("got %v", err)
		}
	}
	if dueling.Racing.Open(race.Plan{Terms: race.Standard}, venue) == nil || pursueRace(t, dueling, addressOf(t, organiser)) == nil {
		t.Error("a race is joined to a duel")
	}
}

func TestAPeerThatBreaksTheRacesProtocolIsDropped(t *testing.T) {
	for name, message := range map[string]func(id duel.Hash) race.Message{
		"notice": func(id duel.Hash) race.Message { return race.Message{ID: id, Notice: &race.Notice{ID: id}} },
		"sight":  func(id duel.Hash) race.Message { return race.Message{ID: id, Sight: &race.Sight{Phase: race.Running}} },
		"past":   func(id duel.Hash) race.Message { return race.Message{ID: id, Past: &race.Round{Number: 99}} },
	} {
		t.Run(name, func(t *testing.T) {
			organiser, _, players := gathered(t, 1)
			organiser.Hub.Send(players[0].Hub.Me(), wire.Frame{Race: new(message(organiser.Snapshot().Organising.ID))})
			await(t, players[0], func(s Snapshot) bool { return len(s.Nearby) == 0 })
		})
	}

}

func TestASeatWhoseOrganiserHasVanishedGivesWayToAnotherRace(t *testing.T) {
	vanished, _, players := gathered(t, 1)
	another, _, _ := gathered(t, 0)
	vanished.Close()
	ann := restarted(t, players[0], another)
	check(t, pursueRace(t, ann, ""))
	if e := await(t, ann, inPhase(race.Gathering, 0)).Entered; e.Organiser.ID != another.Hub.Me() {
		t.Errorf("it has %+v", e)
	}
}

func TestAPlayerWhoIsBlockedOrUnblockedLosesOrGetsSightOfMyRaceAtOnce(t *testing.T) {
	organiser, _, players := gathered(t, 1)
	for _, blocked := range []bool{true, false} {
		check(t, organiser.Block(store.Block{ID: players[0].Hub.Me()}, blocked))
		await(t, players[0], func(s Snapshot) bool { return (s.Nearby[0].Race == nil) == blocked })
	}
}
