package store

import (
	"encoding/json"
	"errors"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/libp2p/go-libp2p/core/peer"

	"bullpen/board"
	"bullpen/board/hotseat"
	"bullpen/board/match"
	"bullpen/board/notepad"
	"bullpen/board/solo"
)

// practice is a game begun on a day, whose secret is that day's.
func practice(id GameID, day solo.Day, guesses ...board.Code) Game {
	g := daily(day, guesses...)
	g.ID, g.Mode, g.Day = id, ModePractice, 0
	return g
}

func atOneComputer(codes ...board.Code) hotseat.Game {
	h := hotseat.Game{Match: match.New(match.Standard, match.Guest)}
	for _, code := range codes {
		h, _ = h.Spend(time.Second).Enter(code)
	}
	return h
}

func hotSeatGame(id GameID, h hotseat.Game) Game {
	return Game{ID: id, Mode: ModeHotSeat, Started: solo.Day(9).Start().UTC()}.WithHotSeat(h)
}

func TestAFilterPicksByModeAndResult(t *testing.T) {
	p := open(t, t.TempDir())
	disguised := Game{ID: "duel", Mode: ModeDuel, Opponent: Opponent{Name: `"result":"win"`}}
	disguised.Opponent.ID, _ = peer.IDFromPrivateKey(p.Key())
	check(t, p.SaveGame(daily(1, "2796")), p.SaveGame(practice("won", 2, "4827")), p.SaveGame(practice("begun", 3, "0123")), p.SaveGame(disguised))
	for _, c := range []struct {
		Filter
		want []GameID
	}{
		{Filter{}, []GameID{"begun", "won", "day-1", "duel"}},
		{Filter{Modes: []Mode{ModePractice, ModeDuel}}, []GameID{"begun", "won", "duel"}},
		{Filter{Results: []board.Outcome{board.Win}}, []GameID{"won", "day-1"}},
		{Filter{Modes: []Mode{ModePractice}, Results: []board.Outcome{""}}, []GameID{"begun"}},
	} {
		if got, err := p.Find(c.Filter); err != nil || !slices.Equal(got, c.want) {
			t.Errorf("%+v: got %v, %v", c.Filter, got, err)
		}
	}
}

func TestOnlyPracticeIsDeletedAndARescueDoesNotBringItBack(t *testing.T) {
	p := open(t, t.TempDir())
	check(t, p.SaveGame(daily(1, "2796")), p.SaveGame(practice("kept", 2, "4827")), p.SaveGame(practice("deleted", 3, "0123")))
	check(t, p.Delete([]GameID{"deleted", "day-1", "unknown", "deleted"}), p.Close())
	file, err := os.ReadFile(p.path())
	if err != nil || !strings.Contains(string(file), `{"id":"deleted"`) {
		t.Fatalf("no free page holds the game (%v)", err)
	}
	s, err := salvageFile(p.path())
	if err != nil || s.Games != 2 || len(s.Lost) > 0 {
		t.Errorf("salvaged %+v, %v", s.Rescued, err)
	}
	if ids, err := open(t, p.Dir()).History(); err != nil || !slices.Equal(ids, []GameID{"kept", "day-1"}) {
		t.Errorf("got %v, %v", ids, err)
	}
}

func TestNewNotesAndDuelsAtOneComputerTravelApartFromTheRecord(t *testing.T) {
	here := notepad.Pad{}.Settle(1, 7).Settle(1, 7)
	noted, cracked := daily(1, "0123"), hotSeatGame("cracked", atOneComputer("4271", "0586", "1234", "0586"))
	noted.Notes, cracked.HotSeatState.TheirNotes = here, here
	from, to := open(t, t.TempDir()), open(t, t.TempDir())
	for _, g := range []Game{
		noted, cracked, hotSeatGame("resigned", atOneComputer("4271").Resign()),
		hotSeatGame("flagged", atOneComputer("4271", "0586", "1234").Spend(time.Hour)), hotSeatGame("begun", atOneComputer("9876", "0586")),
	} {
		check(t, from.SaveGame(g))
	}
	text := exported(t, from)
	var lists struct {
		Games   []Game `json:"games"`
		HotSeat []Game `json:"hotseat_games"`
	}
	if err := json.Unmarshal([]byte(text), &lists); err != nil || len(lists.Games) != 1 || len(lists.HotSeat) != 4 || strings.Contains(text, "9876") {
		t.Errorf("exported %s (%v)", text, err)
	}
	n, err := to.Import([]byte(text))
	gotDaily, _ := to.Game(noted.ID)
	gotDuel, _ := to.Game(cracked.ID)
	rivals, _ := to.Rivals()
	if err != nil || n != (Imported{Added: 4, Unfinished: 1}) || gotDaily.Notes != here || gotDuel.HotSeatState != cracked.HotSeatState || len(rivals) > 0 {
		t.Errorf("got %+v, %v: %+v, %+v, %v", n, err, gotDaily, gotDuel, rivals)
	}
	for right, wrong := range map[string]string{ //nolint:gosec // a game's secret is no credential
		`"result":"win"`: `"result":"loss"`, `"bulls":1`: `"bulls":2`, `"my_secret":"4271"`: `"my_secret":"4471"`,
		`"moved_first":false,"my_secret"`: `"moved_first":true,"my_secret"`, `"clock_seconds":300`: `"clock_seconds":0`, `"id":"cracked"`: `"id":"day-5"`,
	} {
		if _, err := to.Import([]byte(strings.ReplaceAll(text, right, wrong))); !errors.Is(err, ErrBadGame) {
			t.Errorf("with %s: %v", wrong, err)
		}
	}
}

func TestAGlanceReadsOnceForEachChange(t *testing.T) {
	p, g := open(t, t.TempDir()), daily(1, "0123")
	reads := p.db.Stats().TxN
	for range 3 {
		if _, err := p.Glance(g.ID); !errors.Is(err, ErrNoGame) {
			t.Fatal(err)
		}
	}
	if n := p.db.Stats().TxN - reads; n != 1 {
		t.Errorf("%d reads", n)
	}
	for _, saved := range []Game{g, daily(1, "0123", "4567")} {
		check(t, p.SaveGame(saved))
		if got, err := p.Glance(g.ID); err != nil || !slices.Equal(got.Guesses, saved.Guesses) {
			t.Errorf("got %+v, %v", got.Guesses, err)
		}
	}
}
