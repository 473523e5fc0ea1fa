// Package racetest tells tests what only a race's organiser knows.
package racetest

import (
	"testing"

	"bullpen/board"
	"bullpen/net/lobby"
	"bullpen/net/race"
	"bullpen/net/seats"
)

// Secrets returns each player's, round by round, by playing a copy of a race to its end.
func Secrets(tb testing.TB, opening race.Opening, journal []race.Event) map[lobby.Name][]board.Code {
	tb.Helper()
	r, err := race.Replay(opening, journal)
	if err != nil {
		tb.Fatal(err)
	}
	for range opening.Terms.Rounds + 1 {
		for _, kind := range []seats.Kind{race.EndRound, race.Start} {
			_, _ = r.Step(0, race.Event{Kind: kind}) // one that is not due is refused
		}
	}
	secrets := map[lobby.Name][]board.Code{}
	for _, round := range r.Results("").Rounds {
		for _, line := range round.Lines {
			secrets[line.Name] = append(secrets[line.Name], round.SecretOf(line))
		}
	}
	return secrets
}
