package store

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"testing"
	"time"

	"bullpen/board"
	"bullpen/net/duel"
	"bullpen/net/lobby"
	"bullpen/net/race"
)

var fiveB = race.Class{ID: "5b", Name: "5B", Pupils: []lobby.Name{"Ann", "Bob"}}

// teach holds a race of one round for a class.
func teach(t *testing.T, p *Profile, class race.Class, day byte, players ...lobby.Name) {
	t.Helper()
	r := race.Results{Terms: race.Standard, Organised: true, Finished: true, Players: len(players), Rounds: []race.Played{{Number: 1}}}
	for _, name := range players {
		line := race.Line{Name: name, Secret: "4271", Score: race.Score{Rows: race.Rows{board.Classic.Score("4271", "4271")}, Place: 1, Points: 1}}
		r.Rounds[0].Lines, r.Standings = append(r.Rounds[0].Lines, line), append(r.Standings, race.Standing{Name: name, Place: 1, Points: 1})
	}
	g := RaceGame(duel.Hash{day}, time.Unix(1.8e9, 0).UTC().AddDate(0, 0, int(day)), r)
	check(t, p.OpenRace(Organised{Opening: race.Opening{ID: duel.Hash{day}, Class: class}}), p.CloseRace(&g))
}

// register spells a class's list, and then who was at each lesson.
func register(t *testing.T, p *Profile) string {
	t.Helper()
	c, races, err := p.Lessons(fiveB.ID)
	words := fmt.Sprint(c.Pupils)
	for _, g := range races {
		var names []lobby.Name
		for _, line := range g.Race.Rounds[0].Lines {
			names = append(names, line.Name, race.StandingOf(line.Name, g.Race.Standings).Name)
		}
		words, err = words+fmt.Sprint(names), errors.Join(err, g.Race.Validate())
	}
	check(t, err)
	return words
}

func TestAPupilIsRenamedInEveryLessonOrInNone(t *testing.T) {
	p := raceProfile(t)
	check(t, p.SaveClass(fiveB))
	teach(t, p, fiveB, 1, "Ann", "Bob")
	teach(t, p, fiveB, 2, "Annie")
	check(t, p.RenamePupil(fiveB.ID, "Annie", "ann"), p.RenamePupil(fiveB.ID, "Bob", "Robert"))
	const want = "[Ann Robert][Ann Ann Robert Robert][Ann Ann]"
	if err := p.RenamePupil(fiveB.ID, "Ann", "Robert"); !errors.Is(err, ErrNameTaken) || register(t, p) != want {
		t.Errorf("%s, %v", register(t, p), err)
	}
}

func TestAClassIsDeletedWithItsRacesAndNoOthers(t *testing.T) {
	p := raceProfile(t)
	check(t, p.SaveClass(fiveB))
	teach(t, p, fiveB, 1, "Ann")
	teach(t, p, race.Class{}, 2, "Ann")
	check(t, p.DeleteClass(fiveB.ID))
	classes, err := p.Classes()
	if ids, _ := p.History(); err != nil || len(classes) > 0 || len(ids) != 1 || ids[0] != raceID(duel.Hash{2}) {
		t.Errorf("%v and %v are left, %v", classes, ids, err)
	}
}

func TestARescueKeepsAClassAndBringsBackNoneThatWasDeleted(t *testing.T) {
	p := open(t, t.TempDir())
	check(t, p.SaveClass(race.Class{ID: "old", Pupils: []lobby.Name{"Gone"}}), p.SaveClass(fiveB))
	teach(t, p, fiveB, 1, "Ann")
	check(t, p.SaveGame(daily(1, "0123")), p.DeleteClass("old"), p.Close())
	file, err := os.ReadFile(p.path())
	check(t, err, os.WriteFile(p.path(), bytes.ReplaceAll(file, []byte(`"guess":"0123"`), []byte(`"guess":"0124"`)), 0o600))
	_, err = Rescue(t.Context(), p.dir)
	check(t, err)
	p = open(t, p.dir)
	if classes, err := p.Classes(); len(classes) != 1 || register(t, p) != "[Ann Bob][Ann Ann]" {
		t.Errorf("the classes are %+v, %v", classes, err)
	}
}
