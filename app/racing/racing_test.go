package racing

import (
	"errors"
	"testing"
	"time"

	"go.uber.org/goleak"

	"bullpen/app/hub"
	"bullpen/app/hub/hubtest"
	"bullpen/app/internal/clock"
	"bullpen/app/internal/clock/clocktest"
	"bullpen/app/internal/events"
	"bullpen/app/serving"
	"bullpen/app/store"
	"bullpen/app/store/storetest"
	"bullpen/app/text"
	"bullpen/net/lobby"
	"bullpen/net/race"
	"bullpen/net/seats"
	"bullpen/net/wire"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

var (
	standard = race.Plan{Terms: race.Standard}
	check    = storetest.Check
	venue    = Venue{Texts: text.In(text.English)}
)

type gatedStore struct {
	Store
	*storetest.Gate
}

func (s gatedStore) SaveRace(times store.RaceTimes, events []race.Event, results *store.Game) error {
	s.Pass()
	return s.Store.SaveRace(times, events, results)
}

func (s gatedStore) OpenRace(o store.Organised) error {
	s.Pass()
	return s.Store.OpenRace(o)
}

func start(t *testing.T, profile *store.Profile, c clock.Clock) (*Service, *storetest.Gate) {
	t.Helper()
	gate := storetest.NewGate()
	h := hubtest.New(t, profile, c)
	r := New(h, gatedStore{profile, gate}, serving.New(h, profile), true)
	check(t, r.hub.Introduce(lobby.Traits{}), r.ResumeRace(venue), r.ResumeSeat())
	return r, gate
}

func awaitSeat(t *testing.T, r *Service, done func(*Entered) bool) {
	t.Helper()
	hubtest.Await(t, r.hub, r.State, func(s State) bool { return s.Entered != nil && s.Entered.Present && done(s.Entered) })
}

func in(phase race.Phase) func(*Entered) bool {
	return func(e *Entered) bool { return e.Phase == phase }
}

// gathered returns an organiser, the gate of its saves, and a player who has a seat. Their clocks stand still.
func gathered(t *testing.T) (organiser *Service, gate *storetest.Gate, player *Service) {
	t.Helper()
	organiser, gate = start(t, storetest.Profile(t), clocktest.New())
	player, _ = start(t, storetest.Profile(t), clocktest.New())
	check(t, organiser.Open(standard, venue))
	hubtest.Link(t, player.hub, organiser.hub)
	hubtest.Heard(t, organiser.hub, player.hub)
	check(t, player.Enter(organiser.hub.Me()))
	awaitSeat(t, player, in(race.Gathering))
	return organiser, gate, player
}

func TestAGuessIsSavedBeforeItIsAnswered(t *testing.T) {
	organiser, gate, player := gathered(t)
	check(t, organiser.Order(race.Event{Kind: race.Start}))
	awaitSeat(t, player, in(race.Running))
	answered := func(e *Entered) bool { return len(e.Round().Rows) == 1 }
	open := gate.Shut(t)
	if err := player.Guess(0, "1234"); !errors.Is(err, seats.ErrNotNow) {
		t.Errorf("a guess for another round gives %v", err)
	}
	check(t, player.Guess(1, "1234"))
	gate.Met()
	hubtest.Heard(t, organiser.hub, player.hub)
	if answered(player.State().Entered) {
		t.Fatal("it is answered before it is saved")
	}
	open()
	awaitSeat(t, player, answered)
}

func TestAMessageThatLeadsNowhereIsCostly(t *testing.T) {
	organiser, _, player := gathered(t)
	from := player.hub.Me()
	for range hub.CostlyBurst {
		_ = organiser.hub.Charge(from)
	}
	for _, idle := range []race.Message{{Enter: true}, {Closed: true}, {Sight: &race.Sight{}}, {ID: organiser.State().Organising.ID, Guess: &race.Guess{}}} {
		if err := organiser.hear(from, idle); !errors.Is(err, hub.ErrCostly) {
			t.Errorf("%+v is not counted: %v", idle, err)
		}
	}
}

// A link that replaces another carries frames a moment before its hello.
func TestAnEnterThatOvertakesItsHelloDoesNotCostThePlayersName(t *testing.T) {
	organiser, _ := start(t, storetest.Profile(t), clock.System{})
	check(t, organiser.Open(standard, venue))
	player := hubtest.New(t, storetest.Profile(t), clock.System{})
	hubtest.Link(t, player, organiser.hub) // so far with no features
	enter := wire.Frame{Race: &race.Message{ID: organiser.State().Organising.ID, Enter: true}}
	hello := wire.Frame{Message: lobby.Message{Hello: &lobby.Hello{Name: "Ann", Features: lobby.FeaturesOf(lobby.Races)}}}
	for _, f := range []wire.Frame{enter, hello, enter} {
		player.Send(organiser.hub.Me(), f)
	}
	s := hubtest.Await(t, organiser.hub, organiser.State, func(s State) bool { return len(s.Organising.Runners) > 0 })
	if seated := s.Organising.Runners; len(seated) != 1 || seated[0].Name != "Ann" {
		t.Errorf("the roster is %+v", seated)
	}
}

func TestAnOldRaceIsNotTakenUp(t *testing.T) {
	profile, timer := storetest.Profile(t), clocktest.New()
	r, _ := start(t, profile, timer)
	check(t, r.Open(standard, venue), r.Enter(r.hub.Me()))
	awaitSeat(t, r, in(race.Gathering))
	check(t, r.Order(race.Event{Kind: race.Start}))
	r.hub.Close()
	timer.Pass(events.AbandonedAfter + time.Second)
	r, _ = start(t, profile, timer)
	ids, err := profile.Find(store.Filter{})
	if err != nil || len(ids) != 1 || r.State().Racing() {
		t.Fatalf("History has %v, %v", ids, err)
	}
	if g, err := profile.Game(ids[0]); err != nil || len(g.Race.Rounds) != 1 {
		t.Errorf("History has %+v, %v", g.Race, err)
	}
}
