package play

import (
	"errors"
	"log/slog"
	"math/rand/v2"
	"net"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"golang.org/x/time/rate"

	"bullpen/app/store"
	"bullpen/app/text"
	"bullpen/board"
	"bullpen/board/match"
	"bullpen/board/notepad"
	"bullpen/board/solver"
	"bullpen/net/duel"
	"bullpen/net/lobby"
	"bullpen/net/mesh"
	"bullpen/net/race"
	"bullpen/net/wire"
)

var venue = Venue{Texts: text.In(text.English)}

func order(tb testing.TB, a *Arena, kinds ...race.Kind) {
	tb.Helper()
	for _, kind := range kinds {
		check(tb, a.Order(race.Event{Kind: kind}))
	}
}

func inPhase(phase race.Phase, round int) func(Snapshot) bool {
	return func(s Snapshot) bool {
		return s.Entered != nil && s.Entered.Present && s.Entered.Phase == phase && s.Entered.Number == round
	}
}

func answered(s Snapshot) bool { return len(s.Entered.Round().Rows) == 1 }

// gathered returns an organiser of three rounds, their secrets, and some players who have their seats.
func gathered(t *testing.T, count int) (organiser *Arena, secrets []board.Code, players []*Arena) {
	t.Helper()
	organiser = newPlayer(t)
	check(t, organiser.OpenRace(race.Terms{Rules: board.Classic, Rounds: 3, Clock: match.MaxClock}, venue))
	stored, err := organiser.config.Profile.Organised()
	check(t, err)
	for _, draw := range stored.Opening.Draws {
		secrets = append(secrets, draw.Secret)
	}
	for range count {
		p := newPlayer(t)
		check(t, p.PursueRace(t.Context(), addressOf(t, organiser)))
		await(t, p, inPhase(race.Gathering, 0))
		players = append(players, p)
	}
	return organiser, secrets, players
}

// miss returns a guess that is not the secret.
func miss(secret board.Code) board.Code { return secret[1:] + secret[:1] }

// restarted stops a player where it stands, and starts its profile again.
func restarted(t *testing.T, a *Arena, meet *Arena) *Arena {
	t.Helper()
	a.Close()
	again := arenaOf(t, a.config.Profile)
	check(t, again.ResumeRace(venue), again.ResumeSeat())
	// On loopback it has another port, and there is no mDNS. A player dials its organiser too, and that may cross the first try.
	_, err := meet.findSoon(t.Context(), addressOf(t, again))
	check(t, err)
	return again
}

func onlyGame(t *testing.T, a *Arena) store.Game {
	t.Helper()
	ids, err := a.config.Profile.History()
	if err != nil || len(ids) != 1 {
		t.Fatalf("History has %v, %v", ids, err)
	}
	g, err := a.config.Profile.Game(ids[0])
	check(t, err)
	return g
}

func TestBotsRaceInEachRuleSetAndAllHoldTheSameResults(t *testing.T) {
	for _, rules := range board.AllRules() {
		organiser := newPlayer(t)
		check(t, organiser.OpenRace(race.Terms{Rules: rules, Rounds: 2, Clock: match.MaxClock}, venue))
		reports, failures := make(chan store.Game, 2), make(chan error, 2)
		for seed, level := range []solver.Level{solver.Club, solver.Expert} {
			bot := Bot{
				Arena: newPlayer(t), Level: level, Random: rand.New(rand.NewPCG(1, uint64(seed))),
				Think: func(time.Duration) time.Duration { return 0 }, Report: func(g store.Game) error { reports <- g; return nil },
			}
			address := addressOf(t, organiser)
			go func() { failures <- bot.Race(t.Context(), address, 1) }()
		}
		ended := 0
		whole, err := organiser.Conduct(t.Context(), 2, 0, func(race.Played) { ended++ })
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
		rungs, err := organiser.Ladder()
		if _, stored := organiser.config.Profile.Organised(); err != nil || len(rungs) > 0 || !errors.Is(stored, store.ErrNoGame) {
			t.Errorf("a race that is over leaves %v, %v, %v", rungs, err, stored)
		}
	}
}

func TestARaceGoesOnAfterItsOrganiserRestarts(t *testing.T) {
	organiser, secrets, players := gathered(t, 1)
	ann := players[0]
	check(t, organiser.EnterRace(organiser.me))
	await(t, organiser, inPhase(race.Gathering, 0))
	order(t, organiser, race.Start)
	await(t, ann, inPhase(race.Running, 1))
	check(t, ann.RaceGuess(secrets[0]))
	await(t, ann, answered)
	order(t, organiser, race.EndRound, race.Start)
	check(t, organiser.RaceGuess(miss(secrets[1])))
	await(t, ann, inPhase(race.Running, 2))
	before := await(t, organiser, answered).Organising

	organiser.Close()
	await(t, ann, func(s Snapshot) bool { return !s.Entered.Present })
	check(t, ann.RaceGuess(secrets[1]))
	organiser = restarted(t, organiser, ann)
	await(t, ann, answered)
	await(t, organiser, inPhase(race.Running, 2))
	check(t, organiser.RaceGuess(secrets[1]))
	after := await(t, organiser, func(s Snapshot) bool { return s.Organising.Phase == race.Break }).Organising
	want := []race.Standing{{Name: "Ox", Place: 1, Points: 4}, {Name: "Ox (2)", Place: 2, Points: 1}}
	if after.Code != before.Code || !slices.Equal(after.Standings, want) || await(t, ann, inPhase(race.Break, 2)).Entered.Round().Broken {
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
	check(t, ann.RaceNote(notes), ann.RaceGuess(miss(secrets[0])))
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
	check(t, ann.LeaveRace())
	await(t, organiser, func(s Snapshot) bool { return s.Organising.Phase == race.Break })
	if g := onlyGame(t, ann); g.Result != board.Void || len(g.Race.Rounds) != 2 || ann.Snapshot().Racing() {
		t.Errorf("having left, it keeps %+v", g.Race)
	}
}

func TestARacesGuessIsSavedBeforeItIsAnswered(t *testing.T) {
	organiser, secrets, players := gathered(t, 1)
	order(t, organiser, race.Start)
	await(t, players[0], inPhase(race.Running, 1))
	free := hangDisk(t, organiser.config.Profile)
	check(t, players[0].RaceGuess(miss(secrets[0])))
	soon(t, "the guess waits for the disk", func() bool {
		stacks := make([]byte, 1<<20)
		all := string(stacks[:runtime.Stack(stacks, true)])
		return strings.Contains(all, "(*Profile).SaveRace") && strings.Contains(all, "(*Arena).toOrganiser")
	})
	// Frames keep their order, so an answer that had been sent would be here before this name.
	go func() { _ = organiser.Rename("Yak") }()
	if s := await(t, players[0], func(s Snapshot) bool { return s.Nearby[0].Name == "Yak" }); answered(s) {
		t.Fatal("it is answered before it is saved")
	}
	free()
	await(t, players[0], answered)
}

func TestAPlayerIsToldWhyTheyHaveNoSeat(t *testing.T) {
	organiser, _, players := gathered(t, 2)
	refused := func(a *Arena, why race.Refusal) {
		t.Helper()
		await(t, a, func(s Snapshot) bool { return s.Entered.Refusal == why })
		if _, err := a.config.Profile.Entered(); !errors.Is(err, store.ErrNoGame) {
			t.Errorf("after %s, the seat is kept: %v", why, err)
		}
	}
	check(t, organiser.Order(race.Event{Kind: race.Remove, Key: peerKey(players[0].me)}), organiser.Order(race.Event{Kind: race.Lock, On: true}))
	refused(players[0], race.ErrRemoved)
	late := newPlayer(t)
	check(t, late.PursueRace(t.Context(), addressOf(t, organiser)))
	refused(late, race.ErrLocked)

	players[1].Close()
	order(t, organiser, race.End)
	await(t, late, func(s Snapshot) bool { return s.Nearby[0].Race == nil })
	check(t, organiser.PutRaceAway())
	refused(restarted(t, players[1], organiser), race.ErrOver)
}

func TestOneRaceAtATimeAndNoneInADuel(t *testing.T) {
	organiser, _, players := gathered(t, 1)
	dueling, _ := underWay(t, match.Standard)
	for _, err := range []error{organiser.OpenRace(race.Standard, venue), players[0].OpenRace(race.Standard, venue), organiser.RenewKey(), organiser.PutRaceAway()} {
		if !errors.Is(err, ErrRacing) {
			t.Errorf("got %v", err)
		}
	}
	if dueling.OpenRace(race.Standard, venue) == nil || dueling.PursueRace(t.Context(), addressOf(t, organiser)) == nil {
		t.Error("a race is joined to a duel")
	}
}

func TestTheWebPortClosesAfterTheRaceAndAnOldRaceIsNotTakenUp(t *testing.T) {
	profile, clock := newProfile(t), &testClock{timers: map[*func()]time.Duration{}}
	start := func() *Arena {
		a, err := NewArena(Config{Profile: profile, Name: "Ox", Log: slog.New(slog.DiscardHandler), Loopback: true, Clock: clock})
		check(t, err, a.ResumeRace(venue), a.ResumeSeat())
		t.Cleanup(a.Close)
		return a
	}
	a := start()
	check(t, a.OpenRace(race.Standard, venue))
	port := a.organiser.site.Port()
	open := func() bool {
		conn, err := new(net.Dialer).DialContext(t.Context(), "tcp", a.Snapshot().Organising.Addr.String())
		return err == nil && conn.Close() == nil
	}
	a.Close()
	a = start()
	if !open() || a.organiser.site.Port() != port {
		t.Fatal("it is not taken up at its port")
	}
	check(t, a.organiser.feeds.Join("phone", "Ann", "Yak"))
	order(t, a, race.End)
	_, _, _ = a.organiser.feeds.Sight("phone") // as its stream does, even to a phone that has gone
	ended := clock.Now().Up
	soon(t, "the port closes", func() bool { clock.pass(time.Second); return !open() })
	if waited := clock.Now().Up - ended; waited < doorLingersAtMost {
		t.Errorf("a phone that has not heard of the end is given %v", waited)
	}

	check(t, a.OpenRace(race.Standard, venue), a.EnterRace(a.me))
	await(t, a, inPhase(race.Gathering, 0))
	order(t, a, race.Start)
	a.Close()
	clock.pass(abandonedAfter + time.Second)
	a = start()
	if g := onlyGame(t, a); a.Snapshot().Racing() || len(g.Race.Rounds) != 1 {
		t.Errorf("History has %+v", g.Race)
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
			organiser.mesh.Send(players[0].me, wire.Frame{Race: new(message(organiser.Snapshot().Organising.ID))})
			await(t, players[0], func(s Snapshot) bool { return len(s.Nearby) == 0 })
		})
	}
	organiser, _, players := gathered(t, 1)
	for _, idle := range []race.Message{{Enter: true}, {Closed: true}, {Sight: &race.Sight{}}, {ID: organiser.Snapshot().Organising.ID, Guess: &race.Guess{}}} {
		organiser.update(func() { organiser.contacts[players[0].me].costly = rate.NewLimiter(0, 1) })
		first, second := handler{organiser}.Received(players[0].me, wire.Frame{Race: &idle}), handler{organiser}.Received(players[0].me, wire.Frame{Race: &idle})
		if first != nil || !errors.Is(second, errCostly) {
			t.Errorf("%+v is not counted: %v, %v", idle, first, second)
		}
	}
}

func TestASeatWhoseOrganiserHasVanishedGivesWayToAnotherRace(t *testing.T) {
	vanished, _, players := gathered(t, 1)
	another, _, _ := gathered(t, 0)
	vanished.Close()
	ann := restarted(t, players[0], another)
	check(t, ann.PursueRace(t.Context(), ""))
	if e := await(t, ann, inPhase(race.Gathering, 0)).Entered; e.Organiser.ID != another.me {
		t.Errorf("it has %+v", e)
	}
}

// A link that replaces another carries frames a moment before its hello.
func TestAnEnterThatOvertakesItsHelloDoesNotCostThePlayersName(t *testing.T) {
	organiser, _, _ := gathered(t, 0)
	link, player := handler{organiser}, newPlayer(t).Snapshot().Me
	enter := wire.Frame{Race: &race.Message{ID: organiser.Snapshot().Organising.ID, Enter: true}}
	hello := wire.Frame{Message: lobby.Message{Hello: &lobby.Hello{Name: "Ann", Features: lobby.FeaturesOf(lobby.Races)}}}
	link.Connected(player, mesh.Route{})
	check(t, link.Received(player, enter), link.Received(player, hello), link.Received(player, enter))
	s := await(t, organiser, func(s Snapshot) bool { return len(s.Organising.Runners) > 0 })
	if seated := s.Organising.Runners; len(seated) != 1 || seated[0].Name != "Ann" {
		t.Errorf("the roster is %+v", seated)
	}
}

func TestAPlayerWhoIsBlockedOrUnblockedLosesOrGetsSightOfMyRaceAtOnce(t *testing.T) {
	organiser, _, players := gathered(t, 1)
	for _, blocked := range []bool{true, false} {
		check(t, organiser.Block(store.Block{ID: players[0].me}, blocked))
		await(t, players[0], func(s Snapshot) bool { return (s.Nearby[0].Race == nil) == blocked })
	}
}
