package sheet

import (
	"bytes"
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/xuri/excelize/v2"

	"bullpen/app/marks"
	"bullpen/app/store"
	"bullpen/app/text"
	"bullpen/board"
	"bullpen/net/duel"
	"bullpen/net/lobby"
	"bullpen/net/race"
)

func threePlayers() race.Results {
	rows := race.Rows{board.Classic.Score("4271", "1234"), board.Classic.Score("4271", "4271")}
	return race.Results{
		Terms: race.Standard, Standings: []race.Standing{{Name: `Тихий "Бык"; Ox`, Place: 1, Points: 7}, {Name: "Ann", Place: 2}, {Name: "Bob", Place: 2}},
		Rounds: []race.Played{{Number: 2, Secret: "4271", Lines: []race.Line{
			{Name: `Тихий "Бык"; Ox`, Score: race.Score{Rows: rows[1:], Used: 48250, Place: 1, Points: 3}},
			{Name: "Ann", Score: race.Score{Rows: rows[:1], Used: 180000}}, {Name: "Bob", Score: race.Score{Used: 180000}},
		}}},
	}
}

func TestTheCSVHasCommasAndNoSkillForARoundLeftEarly(t *testing.T) {
	const want = "\uFEFFRound,Name,Guesses,Seconds,Skill,Cracked,Place,Points,Place in the race,Points in the race\r\n" +
		"2,\"Тихий \"\"Бык\"\"; Ox\",1,48.25,100,yes,1,3,1,7\r\n2,Ann,1,180.00,,no,,0,2,0\r\n2,Bob,0,,,no,,0,2,0\r\n"
	var file strings.Builder
	if err := WriteCSV(t.Context(), &file, text.In(text.English), threePlayers()); err != nil || file.String() != want {
		t.Errorf("got %q, %v", file.String(), err)
	}
}

func TestTheWorkbookHasARowForEachPupilAndNamesAsText(t *testing.T) {
	started := time.Date(2027, time.January, 8, 9, 30, 20, 0, time.Local)
	first, second := threePlayers(), threePlayers()
	second.Rename("Ann", "=1+1")
	book := marks.Of([]lobby.Name{"May 2", "Ann", "007"},
		store.RaceGame(duel.Hash{1}, started, first), store.RaceGame(duel.Hash{2}, started.AddDate(0, 0, 7), second),
	)
	var file bytes.Buffer
	err := WriteBook(t.Context(), &file, text.In(text.English), book)
	f, failure := excelize.OpenReader(&file)
	if err := errors.Join(err, failure); err != nil {
		t.Fatal(err)
	}
	pupils, _ := f.GetRows("Marks")
	const want = `[[Name Points 2027-01-08 09:30 Points 2027-01-15 09:30 Total points Rounds played Rounds cracked Guesses on average Skill] ` +
		`[May 2   0 0 0] [Ann 0  0 1 0] [007   0 0 0] [Тихий "Бык"; Ox 3 3 6 2 2 1.00 100] [Bob 0 0 0 2 0] [=1+1  0 0 1 0]]`
	if fmt.Sprint(pupils) != want {
		t.Errorf("the marks are %v", pupils)
	}
	for row := range len(pupils) {
		cell := fmt.Sprint("A", row+1)
		if kind, err := f.GetCellType("Marks", cell); kind != excelize.CellTypeInlineString {
			t.Errorf("%s is of type %v, %v", cell, kind, err)
		}
	}
	rounds, _ := f.GetRows("Rounds")
	if len(rounds) != 7 || fmt.Sprint(rounds[5]) != "[1/15/27 09:30 2 =1+1 1 180.00  no  0 2 0 4271]" {
		t.Errorf("the rounds are %v", rounds)
	}
}

func TestANameStaysText(t *testing.T) {
	for name, want := range map[lobby.Name]string{
		"Ann-Marie": "Ann-Marie", "Тихий Бык (2)": "Тихий Бык (2)", "=1+1": "'=1+1", "+7": "'+7", "-A1": "'-A1", "@SUM(A1)": "'@SUM(A1)", "＝1": "'＝1",
		"007": "'007", "1/2": "'1/2", "True": "'True", "a;=1+1": "a;'=1+1", `a,"=1`: `a,"'=1`,
	} {
		if got := asText(name); got != want {
			t.Errorf("%s: got %s, want %s", name, got, want)
		}
	}
}
