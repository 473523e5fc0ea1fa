package tournament

import (
	"errors"
	"fmt"
	"slices"

	"github.com/libp2p/go-libp2p/core/peer"

	"bullpen/board"
	"bullpen/board/match"
	"bullpen/board/pairing"
	"bullpen/net/lobby"
)

// errMalformed is behind every refusal of a notice, a sight or results that no organiser could have made.
var errMalformed = errors.New("no tournament is in that state")

func malformed(cause string) error { return fmt.Errorf("%w: %s", errMalformed, cause) }

const (
	allRounds = MaxRounds + maxPlayOffs
	maxPoints = 2 * MaxRounds
)

func within(n, most int) bool { return n >= 0 && n <= most }

// clean cleans a name again, since the organiser's program may have gone by a later Unicode.
func clean(names ...*lobby.Name) {
	for _, name := range names {
		*name = lobby.CleanName(string(*name))
	}
}

// Check cleans the names in a notice from outside, and reports why it cannot be shown, or nil.
func (n *Notice) Check() error {
	clean(&n.Plan.Title)
	if !within(n.Round, allRounds) {
		return malformed("it has no such round")
	}
	return n.Plan.Validate()
}

// Clean cleans the names in a knock from outside.
func (k *Knock) Clean() { clean(&k.Name, &k.Alias) }

// Check cleans the names in a sight from outside, and reports why a player cannot take it, or nil. So an organiser
// can have them play no duel but one of this tournament, on its terms.
func (s *Sight) Check(n Notice, me peer.ID) error {
	clean(&s.Real, &s.Table.Mine.Name)
	for i := range s.Table.Leaders {
		clean(&s.Table.Leaders[i].Name)
	}
	switch {
	case !slices.Contains([]Phase{Gathering, Running, Break, Stopped, Over}, s.Phase):
		return malformed("the phase is unknown")
	case !within(s.Round, allRounds) || !within(s.Rounds, MaxRounds) || !within(s.RestPoints, maxPoints):
		return malformed("it has no such round")
	case !within(s.Table.Players, MaxPlayers) || len(s.Table.Leaders) > maxLeaders:
		return malformed("the count of players is wrong")
	case s.Match != nil:
		if err := s.Match.check(n, me); err != nil {
			return err
		}
	}
	return validateStandings(append([]Standing{s.Table.Mine}, s.Table.Leaders...))
}

func (f *Fixture) check(n Notice, me peer.ID) error {
	clean(&f.Opponent)
	p := f.Pact
	switch {
	case !within(f.Score[0], maxDuels) || !within(f.Score[1], maxDuels):
		return malformed("no match has that score")
	case f.Left < 0 || f.Left.Duration() > MaxWait.Duration() || f.Left > 1<<32:
		return malformed("no wait is that long")
	case f.Stage == Done:
		*f = Fixture{Opponent: f.Opponent, Score: f.Score, Stage: Done, Corrected: f.Corrected, Forfeited: f.Forfeited}
		return nil
	case !slices.Contains([]Stage{Waiting, Meeting, Playing, Asked}, f.Stage) || !within(f.Slot.Duel-1, maxDuels-1):
		return malformed("the stage is unknown")
	case p.Terms != n.Plan.Terms || p.Nonce != f.Slot.Nonce(n.ID) || !validSide(p.Rematch.Starter):
		return malformed("the pact is not the slot's")
	case (p.Host == me) == (p.Guest == me):
		return malformed("the pact is not the player's")
	}
	return nil
}

func validSide(s match.Side) bool { return s == match.Host || s == match.Guest }

func validateStandings(standings []Standing) error {
	for _, s := range standings {
		switch {
		case !s.Name.Plain():
			return malformed("a name is not plain")
		case s.Place < 1 || s.Place > MaxPlayers:
			return malformed("it has no such place")
		case !within(s.Points, maxPoints) || !within(s.TieBreak, maxPoints*maxPoints):
			return malformed("no tournament gives those points")
		case !within(s.PlayOff, maxPlayOffs+1) || s.Direct != nil && !within(*s.Direct, maxPoints):
			return malformed("no tie is broken so")
		}
	}
	return nil
}

func (r *Results) cleanNames() {
	clean(&r.Title)
	for i := range r.Players {
		clean(&r.Players[i].Name)
	}
	for i := range r.Standings {
		clean(&r.Standings[i].Name)
	}
}

// Validate checks results from outside: their sizes and names, each answer against its secret, and the points
// against the matches.
func (r Results) Validate() error {
	plan := Plan{Title: r.Title, Terms: r.Terms, System: r.Format.System, Rounds: r.Format.Rounds, Wait: MinWait}
	switch {
	case plan.Validate() != nil || plan.System == "":
		return malformed("no tournament has that plan")
	case len(r.Rounds) > allRounds || len(r.Standings) > MaxPlayers || len(r.Players) > MaxPlayers*(allRounds+1):
		return malformed("it has too many rounds or players")
	}
	known := map[pairing.Player]bool{}
	for _, p := range r.Players {
		if p.Number <= pairing.Nobody || known[p.Number] || !p.Name.Plain() || !p.Shown.Plain() || p.ID == "" {
			return malformed("a player has no number, name or key of their own")
		}
		known[p.Number] = true
	}
	for _, round := range r.Rounds {
		if err := round.validate(r.Terms.Rules, known); err != nil {
			return err
		}
	}
	scored, _ := histories(r.Rounds)
	points := scored.Points()
	for _, s := range r.Standings {
		if !known[s.Player] || s.Points != points[s.Player] {
			return malformed("the points are not those of the matches")
		}
		known[s.Player] = false // so that nobody stands twice
	}
	return validateStandings(r.Standings)
}

func (r Round) validate(rules board.Rules, known map[pairing.Player]bool) error {
	if len(r.Matches) > MaxPlayers/2 || r.Rest != pairing.Nobody && !known[r.Rest] {
		return malformed("a round has players who are not in it")
	}
	busy := map[pairing.Player]bool{r.Rest: true}
	for _, m := range r.Matches {
		for _, p := range m.Players {
			if !known[p] || busy[p] {
				return malformed("a round has a player who is not in it, or has one twice")
			}
			busy[p] = true
		}
		if len(m.Duels) > maxDuels || len(m.Duels) != 2 && !r.PlayOff {
			return malformed("a match has too many duels, or too few")
		}
		for _, d := range m.Duels {
			if err := d.validate(rules, m); err != nil {
				return err
			}
		}
	}
	return nil
}

var reasons = []board.Reason{
	board.Cracked, board.OutOfTime, board.Resigned, board.Forfeit,
	board.Cheated, board.NoSecret, board.ConnectionLost, NoShow,
}

func (d Duel) validate(rules board.Rules, m Match) error {
	stranger := func(p pairing.Player) bool { return p != pairing.Nobody && !slices.Contains(m.Players[:], p) }
	switch e := d.Ending; {
	case stranger(d.Winner()) || e != nil && stranger(e.Winner) || !validSide(d.Starter):
		return malformed("a duel names a player who is not in it")
	case e == nil:
		return nil
	case !slices.Contains(reasons, e.Reason):
		return malformed("no duel ends so")
	}
	for _, side := range match.Sides {
		rows, secret := d.Ending.Rows[side], d.Ending.Secrets[side.Other()]
		if !rows.Legal(rules) || secret != "" && (rules.Check(secret) != nil || !board.Fits(secret, rows)) {
			return malformed("a row or a secret breaks the rules")
		}
	}
	return nil
}
