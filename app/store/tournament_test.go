package store

import (
	"errors"
	"fmt"
	"reflect"
	"strings"
	"testing"
	"time"

	"bullpen/board/pairing"
	"bullpen/net/duel"
	"bullpen/net/lobby"
	"bullpen/net/tournament"
	"bullpen/net/tournament/tournamenttest"
)

// cupAfter returns a tournament of three, after some rounds.
func cupAfter(t *testing.T, rounds int) *tournamenttest.Club {
	plan := tournament.Standard
	plan.Title = "Friday Cup"
	c := tournamenttest.New(t, plan, "Ana", "Boris", "Chen")
	for range rounds {
		c.Start()
		c.Finish()
	}
	return c
}

func cupGame(c *tournamenttest.Club) Game {
	return TournamentGame(TournamentID(c.Opening.ID), time.Unix(1.8e9, 0).UTC(), c.Results())
}

func hosting(t *testing.T, p *Profile, c *tournamenttest.Club) *Profile {
	check(t, p.SaveHosted(Hosted{Opening: c.Opening, Events: len(c.Journal())}, c.Journal(), new(cupGame(c))))
	return p
}

func TestTheLargestTournamentTravelsInAnExportAndAForgedOneDoesNot(t *testing.T) {
	g := cupGame(cupAfter(t, 1))
	r := g.Tournament
	played := r.Rounds[0].Matches[0]
	r.Format, r.Players, r.Rounds, r.Standings = tournament.Format{System: pairing.Swiss, Rounds: tournament.MaxRounds}, nil, nil, nil
	var round tournament.Round
	for p := pairing.Player(1); p <= tournament.MaxPlayers; p++ {
		name := lobby.Name(fmt.Sprint("Player ", p))
		r.Players = append(r.Players, tournament.Player{Number: p, Name: name, ID: seed{byte(p)}.id()})
		r.Standings = append(r.Standings, tournament.Standing{Name: name, Rank: pairing.Rank{Player: p, Place: 1}})
		if p%2 == 0 {
			d, ending := played.Duels[0], *played.Duels[0].Ending
			ending.Winner, d.Ending, d.Ruling = p, &ending, new(pairing.Nobody)
			round.Matches = append(round.Matches, tournament.Match{Players: [2]pairing.Player{p - 1, p}, Duels: []tournament.Duel{d, d}})
		}
	}
	for range tournament.MaxRounds {
		r.Rounds = append(r.Rounds, round)
	}
	from, to := raceProfile(t), raceProfile(t)
	check(t, from.CloseHosted(duel.Hash{}, &g))
	file := exported(t, from)
	for _, forgery := range [][2]string{
		{`"points":0`, `"points":1`}, {`"mode":"tournament"`, `"mode":"race"`}, {`"tournament":{`, `"other":{`},
		{`"name":"Player 1"`, `"name":"\u001b[2J"`}, {`"players":[1,2]`, `"players":[1,99]`},
	} {
		if _, err := to.Import([]byte(strings.Replace(file, forgery[0], forgery[1], 1))); !errors.Is(err, ErrBadGame) {
			t.Errorf("%s: %v", forgery[1], err)
		}
	}
	_, err := to.Import([]byte(file))
	check(t, err)
	if got, err := to.Game(g.ID); err != nil || !reflect.DeepEqual(got, g) {
		t.Errorf("it arrives changed: %v", err)
	}
}

func TestARestoreTakesATournamentThatIsFurtherOnAndReopensNoneThatHasEnded(t *testing.T) {
	early, late, to := cupAfter(t, 1), cupAfter(t, 2), raceProfile(t)
	from := raceProfile(t)
	first := backupOf(t, hosting(t, from, early))
	second := backupOf(t, hosting(t, from, late))
	for _, backup := range [][]byte{first, second, first} {
		restore(t, to, backup)
	}
	journal, err := to.Journal(late.Opening.ID)
	check(t, err)
	recalled, err := tournament.Recall(late.Opening, journal)
	if err != nil || !reflect.DeepEqual(recalled.Results(), late.Results()) {
		t.Errorf("the journal is %+v: %v", journal, err)
	}
	if got, want := exported(t, to), exported(t, from); got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	late.Do(tournament.Event{Kind: tournament.End})
	check(t, to.CloseHosted(late.Opening.ID, new(cupGame(late))))
	restore(t, to, second)
	open, err := to.Hosted()
	season, failure := to.Season("friday cup")
	if len(open) > 0 || len(season) != 1 || err != nil || failure != nil {
		t.Errorf("%+v is open, and the season has %d: %v, %v", open, len(season), err, failure)
	}
}

func TestAnotherOrganiserReplacesNoTableThatIsFinalOrMine(t *testing.T) {
	ended, other := cupAfter(t, 1), cupGame(cupAfter(t, 2))
	ended.Do(tournament.Event{Kind: tournament.End})
	player := raceProfile(t)
	check(t, player.SaveEnlisted(nil, new(cupGame(ended))))
	for _, p := range []*Profile{player, hosting(t, raceProfile(t), cupAfter(t, 1))} {
		before := exported(t, p)
		check(t, p.SaveEnlisted(nil, &other))
		if exported(t, p) != before || !strings.Contains(before, "Friday Cup") {
			t.Error("the table is replaced")
		}
	}
}
