package store

import (
	"bytes"
	"errors"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/libp2p/go-libp2p/core/peer"

	"bullpen/board"
	"bullpen/net/duel"
	"bullpen/net/lobby"
	"bullpen/net/race"
)

// largestRace has every player guess all that they may in every round.
func largestRace() Game {
	rules := board.Rules{Digits: 5, Repeats: true, Format: board.Positions}
	r := race.Results{Terms: race.Terms{Rules: rules, Rounds: race.MaxRounds, Clock: 60}, Organised: true, Finished: true, Players: race.MaxPlayers}
	var lines []race.Line
	for _, code := range rules.Codes()[:race.MaxPlayers] {
		line := race.Line{Name: lobby.Name(code), Score: race.Score{Used: 60000, Place: 1, Points: 1}}
		for range race.MaxGuesses {
			line.Rows = append(line.Rows, rules.Score("11234", code))
		}
		lines, r.Standings = append(lines, line), append(r.Standings, race.Standing{Name: line.Name, Place: 1, Points: 20})
	}
	for i := range race.MaxRounds {
		r.Rounds = append(r.Rounds, race.Played{Number: i + 1, Secret: "11234", Lines: lines})
	}
	return RaceGame(duel.Hash{1}, time.Unix(1.8e9, 0).UTC(), r)
}

func raceProfile(t *testing.T) *Profile {
	t.Helper()
	p, err := Open(t.TempDir())
	check(t, err)
	t.Cleanup(func() { check(t, p.Close()) })
	return p
}

func TestTheLargestRaceTravelsInAnExportAndAForgedOneDoesNot(t *testing.T) {
	g, from, to := largestRace(), raceProfile(t), raceProfile(t)
	var file bytes.Buffer
	check(t, from.CloseRace(&g), from.Export(&file))
	if !strings.HasPrefix(file.String(), "{\"format\":1,\"games\":[\n],\"race_games\":[") {
		t.Fatalf("it is not in the list of races: %.80s", file.String())
	}
	for _, forgery := range [][2]string{
		{`"secret":"11234"`, `"secret":"00000"`}, {`"mode":"race"`, `"mode":"practice"`}, {`"id":"race-`, `"id":"day-`}, {`"race":{`, `"other":{`},
		{`"name":"00000"`, `"name":"\u001b[2J"`}, {`"number":1,`, `"number":2,`}, {`"rounds":20`, `"rounds":21`},
	} {
		if _, err := to.Import(bytes.Replace(file.Bytes(), []byte(forgery[0]), []byte(forgery[1]), 1)); !errors.Is(err, ErrBadGame) {
			t.Errorf("%s: %v", forgery[1], err)
		}
	}
	_, err := to.Import(file.Bytes())
	check(t, err)
	if got, err := to.Game(g.ID); err != nil || !reflect.DeepEqual(got, g) {
		t.Errorf("it arrives changed: %v", err)
	}
}

func TestAJournalKeepsItsOrderAndGoesWithItsRace(t *testing.T) {
	p, want := raceProfile(t), Organised{Opening: race.Opening{ID: duel.Hash{1}}, Times: RaceTimes{Started: time.Unix(1.8e9, 0).UTC()}}
	me, _ := peer.IDFromPrivateKey(p.Key())
	check(t, p.OpenRace(Organised{}), p.SaveRace(RaceTimes{}, []race.Event{{Kind: race.Pause}}, nil), p.OpenRace(Organised{Opening: want.Opening}), p.SaveEntered(&Entered{Organiser: Opponent{ID: me}}, nil))
	p.db.NoSync = true
	for i := range 300 {
		want.Journal = append(want.Journal, race.Event{Kind: race.Tick, Used: race.Millis(i)})
		check(t, p.SaveRace(want.Times, want.Journal[i:], nil))
	}
	if got, err := p.Organised(); err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, %v", got, err)
	}
	check(t, p.CloseRace(new(RaceGame(duel.Hash{1}, time.Now(), race.Results{}))))
	_, gone := p.Organised()
	_, seat := p.Entered()
	if ids, _ := p.History(); !errors.Is(gone, ErrNoGame) || seat != nil || len(ids) > 0 {
		t.Errorf("a race with no round leaves %v, %v, %v", gone, seat, ids)
	}
}

func TestAnExportFromBetweenTheRoundsGivesWayToTheFinishedRace(t *testing.T) {
	exportAt := func(rounds int, finished bool) []byte {
		g, from := largestRace(), raceProfile(t)
		g.Race.Rounds, g.Race.Finished = g.Race.Rounds[:rounds], finished
		check(t, from.CloseRace(&g))
		return []byte(exported(t, from))
	}
	first, second, last, to := exportAt(1, false), exportAt(2, false), exportAt(2, true), raceProfile(t)
	for i, step := range []struct{ file, want []byte }{{first, first}, {second, second}, {first, second}, {last, last}, {second, last}} {
		if _, err := to.Import(step.file); err != nil || exported(t, to) != string(step.want) {
			t.Errorf("import %d: %v", i+1, err)
		}
	}
}

func TestAnotherOrganiserReplacesNoRaceThatIsFinalOrMine(t *testing.T) {
	for name, change := range map[string]func(*race.Results){
		"final": func(r *race.Results) { r.Finished, r.Organised = true, false },
		"mine":  func(r *race.Results) { r.Finished, r.Organised = false, true },
	} {
		p, kept, forged := open(t, t.TempDir()), largestRace(), largestRace()
		change(kept.Race)
		forged.Race.Rounds = forged.Race.Rounds[:1]
		check(t, p.SaveGame(kept), p.SaveEntered(nil, &forged))
		if g, err := p.Game(kept.ID); err != nil || len(g.Race.Rounds) != len(kept.Race.Rounds) {
			t.Errorf("%s: %d rounds are left, %v", name, len(g.Race.Rounds), err)
		}
	}
}
