package marks

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"bullpen/app/store"
	"bullpen/board"
	"bullpen/net/lobby"
	"bullpen/net/race"
	"bullpen/net/seats"
)

func TestAListReadsTheSameHoweverItWasKept(t *testing.T) {
	want := []lobby.Name{"Ann Lee", "José Núñez", "Аня Ким", "Bo O'Neil"}
	for how, list := range map[string]string{
		"typed":                "Ann Lee\nJosé Núñez\nАня Ким\nBo O'Neil",
		"from Windows":         "\uFEFFAnn Lee\r\nJosé Núñez\r\n\r\n Аня\u00a0Ким \r\nBo O'Neil\r\n",
		"from a Mac":           "Ann Lee\rJose\u0301 Nu\u0301n\u0303ez\rАня Ким\rBo O'Neil\r",
		"on one line":          "Ann Lee, José Núñez; Аня Ким,Bo O'Neil\n",
		"in one row":           "Ann Lee\tJosé Núñez\tАня Ким\tBo O'Neil\r\n",
		"numbered":             "1. Ann Lee\n2) José Núñez\n3.Аня Ким\n• Bo O'Neil",
		"under a heading":      "Ф.И.О.\nAnn Lee\nJosé Núñez\nАня Ким\nBo O'Neil",
		"in quotes":            "\"Ann Lee\"\n\"José Núñez\"\nАня Ким\nBo O'Neil",
		"in two columns":       "First name\tLast name\nAnn\tLee\nJosé\tNúñez\nАня\tКим\nBo\tO'Neil\n\t\n",
		"among other columns":  "№\tClass\tNombre\tSex\tBorn\tMail\n1\tYear 5\tAnn Lee\tF\t01/02/2016\tann@school.example\n2\tYear 5\tJosé Núñez\tM\t2016-03-04\t\n3\tYear 5\tАня Ким\tF\t\t\n4\tYear 5\tBo O'Neil\tM\t\t",
		"with an empty column": "\tAnn Lee\n\tJosé Núñez\n\tАня Ким\n\tBo O'Neil",
	} {
		if got, err := ReadList(list); err != nil || !slices.Equal(got, want) {
			t.Errorf("%s: %q, %v", how, got, err)
		}
	}
}

func TestNamesakesAreNumberedAndATeamIsOneName(t *testing.T) {
	got, err := ReadList("Student 1\nSam\nsam\nAnn, Bo and Cy\n7\nLee, Ann\nRed \"Foxes\nZoe\tK.")
	if want := []lobby.Name{"Student 1", "Sam", "sam (2)", "Ann, Bo and Cy", "7", "Lee, Ann", `Red "Foxes`, "Zoe K."}; err != nil || !slices.Equal(got, want) {
		t.Errorf("%q, %v", got, err)
	}
}

func TestAListIsRefusedIfEmptyOrTooLong(t *testing.T) {
	for list, want := range map[string]error{
		"": ErrNoPupils, "\t\n\t": ErrNoPupils, "Name\n": ErrNoPupils, strings.Repeat("Sam\n", race.MaxPlayers): nil,
		strings.Repeat("Sam\n", race.MaxPlayers+1): ErrManyPupils, strings.Repeat("x", MaxList+1): ErrManyPupils,
	} {
		if _, err := ReadList(list); !errors.Is(err, want) {
			t.Errorf("%.20q: %v", list, err)
		}
	}
}

func FuzzReadList(f *testing.F) {
	f.Add("Name\tClass\n1. Ann\t5B\n\"Bo\"\"\t5B\r\nann\t5B\nCy")
	f.Fuzz(func(t *testing.T, list string) {
		pupils, _ := ReadList(list)
		var seen []seats.Looks
		for _, name := range pupils {
			if name == "" || !name.Plain() || slices.ContainsFunc(seen, seats.LooksOf(name).Like) {
				t.Fatalf("%q among %q", name, pupils)
			}
			seen = append(seen, seats.LooksOf(name))
		}
	})
}

func TestABookHasOneRowForEachPupil(t *testing.T) {
	miss, hit := board.Classic.Score("4271", "1234"), board.Classic.Score("4271", "4271")
	lesson := func(lines ...race.Line) store.Game {
		return store.Game{Race: &race.Results{Me: "Teacher", Rounds: []race.Played{{Lines: lines}}}}
	}
	line := func(name lobby.Name, points int, rows ...board.Row) race.Line {
		return race.Line{Name: name, Score: race.Score{Points: points, Rows: rows}}
	}
	book := Of([]lobby.Name{"Ann", "Bob", "Cid"},
		lesson(line("Bob", 3, miss, hit), line("Teacher", 2, hit), line("Ann", 0, miss)),
		lesson(line("Guest", 0), line("Bob", 2, miss, miss, hit)),
	)
	var got []string
	for _, row := range book.Rows {
		got = append(got, fmt.Sprint(row.Name, row.Listed, row.Lessons, row.Total.Points, row.Total.MeanGuesses()))
	}
	want := []string{
		"Anntrue [{0 1 0 false 0} {0 0 0 false 0}] 0 0", "Bobtrue [{3 1 1 false 2} {2 1 1 false 3}] 5 2.5",
		"Cidtrue [{0 0 0 false 0} {0 0 0 false 0}] 0 0", "Guestfalse [{0 0 0 false 0} {0 1 0 false 0}] 0 0",
	}
	if !slices.Equal(got, want) {
		t.Errorf("%q", got)
	}
}
