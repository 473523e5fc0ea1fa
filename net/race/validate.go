package race

import (
	"errors"
	"fmt"
	"slices"

	"bullpen/board"
	"bullpen/board/match"
	"bullpen/net/duel"
	"bullpen/net/lobby"
)

// errMalformed is behind every refusal of a notice, a sight or results that no organiser could have made.
var errMalformed = errors.New("no race is in that state")

func malformed(cause string) error { return fmt.Errorf("%w: %s", errMalformed, cause) }

func within(n, most int) bool { return n >= 0 && n <= most }

// Validate reports why a notice from outside cannot be shown, or nil.
func (n Notice) Validate() error {
	if !within(n.Round, n.Terms.Rounds) {
		return malformed("the race has no such round")
	}
	return n.Terms.Validate()
}

// withCleanNames cleans them again, since the organiser's program may have gone by a later Unicode.
func (s Sight) withCleanNames() Sight {
	s.Name, s.Real = lobby.CleanName(string(s.Name)), lobby.CleanName(string(s.Real))
	s.Standings = slices.Clone(s.Standings)
	for i := range s.Standings {
		s.Standings[i].Name = lobby.CleanName(string(s.Standings[i].Name))
	}
	return s
}

// validate checks all of a sight but its round, which needs the race's terms.
func (s Sight) validate() error {
	begun := s.Round.Number > 0
	switch s.Phase {
	case Gathering:
		if begun {
			return malformed("a round has begun while the players gather")
		}
	case Running, Paused, Break:
		if !begun && (s.Phase == Break || !s.Round.Begun()) {
			return malformed("the phase needs a round")
		}
	case Over: // a race may end before its first round
	default:
		return malformed("the phase is unknown")
	}
	if s.Left < 0 || s.Left > millisOf(match.MaxClock) || s.Countdown < 0 || s.Countdown > 60*second {
		return malformed("no clock holds that time")
	}
	if len(s.Standings) > maxLeaders+1 {
		return malformed("it has more standings than the leaders' and the player's own")
	}
	return validateStandings(s.Standings, s.Players)
}

func (r Round) validate(rules board.Rules) error {
	if r.Seal == (duel.Hash{}) {
		return malformed("the round has no seal")
	}
	if r.Secret != "" && rules.Check(r.Secret) != nil {
		return malformed("the secret breaks the rules")
	}
	return r.Score.validate(rules)
}

func (s Score) validate(rules board.Rules) error {
	const year = 365 * 24 * 3600 * second
	switch {
	case !slices.Contains(Aids(rules), s.Aid):
		return malformed("the aid is unknown")
	case !s.Rows.Legal(s.Aid.Rules(rules)):
		return malformed("a row breaks the rules")
	case s.Used < 0 || s.Used >= year:
		return malformed("no round takes that time")
	case !within(s.Place, MaxPlayers) || !within(s.Points, MaxPlayers):
		return malformed("no round gives that place or those points")
	}
	return nil
}

func validateStandings(standings []Standing, players int) error {
	if !within(players, MaxPlayers) || len(standings) > players {
		return malformed("the count of players is wrong")
	}
	for _, s := range standings {
		switch {
		case !s.Name.Plain():
			return malformed("a name is not plain")
		case s.Place < 1 || s.Place > players:
			return malformed("the race has no such place")
		case !within(s.Points, MaxPlayers*MaxRounds):
			return malformed("no race gives those points")
		}
	}
	return nil
}

// Validate checks results from outside: their sizes, their names, and each answer against its secret.
func (r Results) Validate() error {
	if r.Terms.Validate() != nil {
		return malformed("no race has those terms")
	}
	if !r.Me.Plain() {
		return malformed("a name is not plain")
	}
	last := 0
	for _, p := range r.Rounds {
		if p.Number <= last || p.Number > r.Terms.Rounds {
			return malformed("the rounds are out of order, or too many")
		}
		last = p.Number
		if err := p.validate(r.Terms.Rules); err != nil {
			return err
		}
	}
	return validateStandings(r.Standings, r.Players)
}

func (p Played) validate(rules board.Rules) error {
	if len(p.Lines) > MaxPlayers {
		return malformed("a round has too many players")
	}
	illegal := func(secret board.Code) bool { return secret != "" && rules.Check(secret) != nil }
	if illegal(p.Secret) || slices.ContainsFunc(p.Lines, func(l Line) bool { return illegal(l.Secret) }) {
		return malformed("the secret breaks the rules")
	}
	for _, line := range p.Lines {
		if !line.Name.Plain() {
			return malformed("a name is not plain")
		}
		if err := line.validate(rules); err != nil {
			return err
		}
		if secret := p.SecretOf(line); secret != "" && !p.Broken && !board.Fits(secret, line.Rows) {
			return malformed("an answer does not fit the secret")
		}
	}
	return nil
}

// playable reports whether the opening has sound terms, and a legal secret for each round.
func (o Opening) playable() bool {
	illegal := func(d Draw) bool { return o.Terms.Check(d.Secret) != nil }
	if o.Terms.Validate() != nil || o.WarmUp != (Draw{}) && illegal(o.WarmUp) {
		return false
	}
	return len(o.Draws) == o.Terms.Rounds && !slices.ContainsFunc(o.Draws, illegal)
}
