package race

import (
	"errors"
	"fmt"
	"slices"
	"testing"

	"bullpen/net/lobby"
	"bullpen/net/seats"
)

var (
	school  = "10.0.0.1"
	browser = seats.Origin{Address: school}
	program = seats.Origin{Machine: "laptop", Address: school}
)

func (w *world) comes(from seats.Origin, name string) error {
	return w.step(Event{Kind: seats.Joins, Key: seats.Key(name), From: from, Name: lobby.Name(name), Alias: lobby.Name("Yak " + name)})
}

func (w *world) seatsOf(from seats.Origin) (seats int) {
	for _, r := range w.race.Overview().Runners {
		if r.From == from {
			seats++
		}
	}
	return seats
}

func (w *world) classComes(from seats.Origin, size int) {
	for i := range size {
		if err := w.comes(from, fmt.Sprint("pupil ", i)); err != nil {
			w.Fatalf("pupil %d: %v", i, err)
		}
	}
}

func TestAMachineThatTakesEverySeatShutsOutNoClass(t *testing.T) {
	w := newWorld(t, Standard, "4271")
	flood := func(wave int) (err error) {
		for i := 0; err == nil; i++ {
			err = w.comes(program, fmt.Sprint("flood ", wave, " ", i))
		}
		return err
	}
	if err := flood(1); !errors.Is(err, seats.ErrFull) || w.seatsOf(program) != MaxPlayers {
		t.Fatalf("the flood has %d seats, and then %v", w.seatsOf(program), err)
	}
	w.classComes(browser, 40)
	locked := map[seats.Key]bool{}
	for i := range 40 {
		locked[seats.Key(fmt.Sprint("pupil ", i))] = true
	}
	w.race.hall.Attend(locked)
	if err := flood(2); !errors.Is(err, seats.ErrFull) || w.seatsOf(browser) != 40 {
		t.Errorf("the class keeps %d seats, %v", w.seatsOf(browser), err)
	}
	w.audit()
}

func TestAPupilOfTheListGetsInWhoeverHasTheSeats(t *testing.T) {
	w := newWorld(t, Standard, "4271")
	w.opening.Class.Pupils = []lobby.Name{"Ann"}
	w.race = w.replayed()
	w.classComes(browser, MaxPlayers)
	if late, listed := w.comes(browser, "Bob"), w.comes(browser, "Ann"); !errors.Is(late, seats.ErrFull) || listed != nil {
		t.Errorf("a stranger gets %v, and the pupil %v", late, listed)
	}
}

func TestNoFloodTakesAPassedSeatAndOneBehindTheClassesAddressLeavesItAWayIn(t *testing.T) {
	w := newWorld(t, Standard, "4271")
	_ = w.do("vet", []string{"on"})
	w.classComes(browser, 110)
	for _, r := range w.race.Overview().Runners {
		_ = w.step(Event{Kind: seats.Pass, Key: r.Key, Name: r.Name})
	}
	for i := range MaxPlayers {
		_, _ = w.comes(program, fmt.Sprint("program ", i)), w.comes(browser, fmt.Sprint("browser ", i))
	}
	if err := errors.Join(w.comes(browser, "Late"), w.do("admit", []string{"Late", "Late"})); err != nil {
		t.Fatal(err)
	}
	runners := w.race.Overview().Runners
	if last := runners[MaxPlayers-1]; runners[109].Name != "pupil 109" || last.Name != "Late" || last.Passed {
		t.Errorf("the class ends with %+v, and the race with %+v", runners[109], last)
	}
	w.audit()
}

func TestTheOrganiserLetsANamesakeThroughALockedDoor(t *testing.T) {
	w := newWorld(t, Standard, "4271")
	_, _, _ = w.comes(browser, "Sam"), w.do("lock", []string{"on"}), w.comes(browser, "sam")
	err := w.step(Event{Kind: seats.Admit, Key: "sam", Name: "Sam", Anew: true})
	if runners := w.race.Overview().Runners; err != nil || len(runners) != 2 || runners[1].Name != "Sam (2)" {
		t.Errorf("%+v, %v", runners, err)
	}
}

func TestARemovedPlayerWhoIsLetBackInHasTheirPoints(t *testing.T) {
	w := newWorld(t, Standard, "4271", "0586")
	_, _, _, _ = w.comes(browser, "Ann"), w.do("start", nil), w.guess("Ann", "4271"), w.do("remove", []string{"Ann"})
	_, _ = w.comes(browser, "ann"), w.do("admit", []string{"ann", "ann"})
	if o := w.race.Overview(); len(o.Removed) > 0 || len(o.Runners) != 1 || o.Runners[0].Key != "ann" || o.Runners[0].Total != 1 {
		t.Errorf("%+v", o)
	}
	w.audit()
}

func TestLeavingAndEnteringUsesUpNothingOfAnyoneElses(t *testing.T) {
	w := newWorld(t, Standard, "4271")
	churn := func(name string) (times int, err error) {
		for ; err == nil; times++ {
			if err = w.comes(program, name); err == nil {
				err = w.do("leave", []string{name})
			}
		}
		return times - 1, err
	}
	for key := range 9 {
		if times, err := churn(fmt.Sprint(key)); times != 1+maxReturns || !errors.Is(err, seats.ErrRestless) {
			t.Fatalf("a key gets in %d times, and then %v", times, err)
		}
	}
	w.classComes(program, 30)
	keys := 39
	for ; w.comes(program, fmt.Sprint("key ", keys)) == nil; keys++ {
		_ = w.do("leave", []string{fmt.Sprint("key ", keys)})
	}
	if keys != maxKeys || w.comes(browser, "Ann") != nil {
		t.Errorf("the machine has brought %d keys, and a browser has %d seats", keys, w.seatsOf(browser))
	}
}

func TestAfterARemovalItsAddressWaitsForTheOrganiser(t *testing.T) {
	w := newWorld(t, Standard, "4271")
	_, _ = w.comes(program, "rude"), w.do("remove", []string{"rude"})
	w.race = w.replayed()
	elsewhere := seats.Origin{Address: "10.0.0.2"}
	if err := errors.Join(w.comes(program, "new key"), w.comes(browser, "Ann"), w.comes(elsewhere, "Bob")); err != nil {
		t.Fatal(err)
	}
	if _, err := w.race.Sight("new key"); !errors.Is(err, seats.ErrWaiting) || !slices.Equal(w.race.hall.Keys(), []seats.Key{"Bob"}) {
		t.Fatalf("the new key gets %v, and %v have seats", err, w.race.hall.Keys())
	}
	for i := range 3 * maxKnocks {
		_ = w.comes(program, fmt.Sprint(i))
	}
	if err := w.do("admit", []string{"Ann", "Ann"}); err != nil || w.seatsOf(browser) != 1 || len(w.race.hall.Knocks()) >= maxKnocks {
		t.Errorf("Ann gets %v, while %d wait", err, len(w.race.hall.Knocks()))
	}
}

// The limits of the door, as docs/race.md gives them.
const maxReturns, maxKeys, maxKnocks = 10, 2000, 400
