package sheet

import (
	"bytes"
	"errors"
	"fmt"
	"testing"

	"github.com/xuri/excelize/v2"

	"bullpen/app/text"
	"bullpen/net/tournament"
	"bullpen/net/tournament/tournamenttest"
)

func TestATournamentsWorkbookHasItsTableItsDuelsAndItsSeason(t *testing.T) {
	plan := tournament.Standard
	plan.Title = "Cup"
	c := tournamenttest.New(t, plan, "Ana", "=1+1", "007")
	c.Start()
	c.Win(2)
	c.Do(tournament.Event{Kind: tournament.Rule, Slot: tournament.Slot{Round: 1, Match: 1, Duel: 2}, Player: 2})
	var file bytes.Buffer
	err := WriteTournament(&file, text.In(text.English), c.Results(), []tournament.Results{c.Results(), c.Results()})
	f, failure := excelize.OpenReader(&file)
	if err := errors.Join(err, failure); err != nil {
		t.Fatal(err)
	}
	for name, want := range map[string]string{
		"Standings": "[[1 =1+1 2 0  2 007 (set by the organiser)] [2 Ana 1 0  1 rest] [3 007 0 0  0 =1+1 (set by the organiser)]]",
		"Season":    "[[1 =1+1 4 2 2] [2 Ana 2 2 0] [3 007 0 2 0]]",
	} {
		rows, _ := f.GetRows(name)
		if kind, _ := f.GetCellType(name, "B2"); fmt.Sprint(rows[1:]) != want || kind != excelize.CellTypeInlineString {
			t.Errorf("%s has %v, with names of type %v", name, rows, kind)
		}
	}
	if rows, _ := f.GetRows("Duels"); len(rows) != 3 || fmt.Sprint(rows[2][4:]) != "[ =1+1 set by the organiser]" {
		t.Errorf("the duels are %v", rows)
	}
}
