package wire

import (
	"fmt"
	"strings"
	"testing"

	"bullpen/net/lobby"
	"bullpen/net/tournament"
	"bullpen/net/tournament/tournamenttest"
)

func TestATournamentsSightsAndSheetsFitTheirFramesWithTheLongestNames(t *testing.T) {
	plan := tournament.Standard
	plan.Title = "Cup"
	c := tournamenttest.New(t, plan)
	for n := range tournament.MaxPlayers {
		c.Join(lobby.Name(fmt.Sprint(n, "<&>", strings.Repeat("👨‍👩‍👧‍👦", 9), "<<<<<<<<<<<")))
	}
	c.Start()
	c.Win(1)
	sight, err := c.Sight(c.Key(1))
	messages := []tournament.Message{{Sight: &sight}}
	for _, s := range c.Results().Sheets() {
		messages = append(messages, tournament.Message{Sheet: &s})
	}
	for _, m := range messages {
		if _, failure := Encode(Frame{Tournament: &m}); err != nil || failure != nil || len(messages) < 3 {
			t.Fatal(len(messages), err, failure)
		}
	}
}
