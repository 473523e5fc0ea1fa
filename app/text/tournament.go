package text

import (
	"time"

	"bullpen/board/match"
	"bullpen/board/pairing"
	"bullpen/net/tournament"
)

var lengths = map[match.Length]ID{
	match.Single: "match.single", match.TwoDuels: "match.two_duels", match.LeadByTwo: "match.lead",
}

// Length names one.
func (c *Catalog) Length(l match.Length) string { return c.T(lengths[l]) }

// Bout names each part of an offer, and its length if that is a match's.
func (c *Catalog) Bout(t match.Terms, l match.Length) []string {
	if l == match.Single {
		return c.Offer(t)
	}
	return append(c.Offer(t), c.Length(l))
}

// Score writes a match's: "2–0".
func (c *Catalog) Score(score [2]int) string { return c.Number(score[0]) + "–" + c.Number(score[1]) }

var systems = map[pairing.System]ID{"": "cup.auto", pairing.Swiss: "cup.swiss", pairing.RoundRobin: "cup.round_robin"}

// System names one. The empty one goes by the size of the field.
func (c *Catalog) System(s pairing.System) string { return c.T(systems[s]) }

// TieBreak names a system's first.
func (c *Catalog) TieBreak(s pairing.System) string {
	if s == pairing.RoundRobin {
		return c.T("cup.sonneborn")
	}
	return c.T("cup.buchholz")
}

// Format names a tournament's system and its count of rounds.
func (c *Catalog) Format(f tournament.Format) string {
	return c.System(f.System) + ", " + c.N("cup.rounds", f.Rounds)
}

// Lasts writes an estimate: "about 1 h 10 min".
func (c *Catalog) Lasts(span time.Duration) string {
	hours, rest := int(span/time.Hour), c.Span(match.SecondsOf(span%time.Hour))
	if hours == 0 {
		return c.T("cup.lasts", With{"Span": rest})
	}
	whole := c.T("cup.hours", With{"N": c.Number(hours)})
	if span%time.Hour > 0 {
		whole += " " + rest
	}
	return c.T("cup.lasts", With{"Span": whole})
}

// CupRound says which round a tournament is at, if any has begun. With no count of rounds, it gives only the number.
func (c *Catalog) CupRound(round, rounds int, playOff bool) string {
	switch {
	case playOff:
		return c.T("cup.play_off")
	case round == 0:
		return c.T("race.gathering")
	case round > rounds:
		return c.T("cup.round", With{"Round": c.Number(round)})
	}
	return c.T("cup.round_of", With{"Round": c.Number(round), "Rounds": c.Number(rounds)})
}

// CupNotice says how a tournament stands to one who might join it.
func (c *Catalog) CupNotice(n tournament.Notice) string {
	if n.Locked {
		return c.T("race.locked")
	}
	return c.CupRound(n.Round, 0, false)
}

// CupPlace gives a player's place among some, and their points.
func (c *Catalog) CupPlace(s tournament.Standing, players int) string {
	place := c.T("race.place", With{"Place": c.Number(s.Place), "Players": c.Number(players)})
	return place + Dot + c.N("race.points", s.Points)
}

// The marks of a result that was not simply played.
const (
	Corrected = "*"
	Forfeited = "†"
)

// Marks returns those of a match.
func Marks(corrected, forfeited bool) (marks string) {
	if corrected {
		marks = Corrected
	}
	if forfeited {
		marks += Forfeited
	}
	return marks
}

// Legend explains the marks that some results have.
func (c *Catalog) Legend(rounds ...tournament.Round) (lines []string) {
	var corrected, forfeited bool
	for _, round := range rounds {
		for _, m := range round.Matches {
			corrected, forfeited = corrected || m.Corrected(), forfeited || m.Forfeited()
		}
	}
	if corrected {
		lines = append(lines, Corrected+" "+c.T("cup.corrected"))
	}
	if forfeited {
		lines = append(lines, Forfeited+" "+c.T("cup.forfeited"))
	}
	return lines
}
