package text

import (
	"fmt"
	"time"

	"bullpen/net/lobby"
	"bullpen/net/race"
)

// Race names each part of a race's terms.
func (c *Catalog) Race(t race.Terms) []string {
	return append(c.Rules(t.Rules), c.N("race.rounds", t.Rounds, With{"Span": c.Span(t.Clock)}))
}

// Round says which one a race is at, if any has begun.
func (c *Catalog) Round(number int, t race.Terms) string {
	if number == 0 {
		return c.T("race.gathering")
	}
	return c.T("race.round", With{"Round": c.Number(number), "Rounds": c.Number(t.Rounds)})
}

// Notice says how a race stands to one who might join it.
func (c *Catalog) Notice(n race.Notice) string {
	if n.Locked {
		return c.T("race.locked")
	}
	return c.Round(n.Round, n.Terms)
}

// Minutes writes a span as a race's clock does: "1:47", with a second that has begun counted whole.
func Minutes(span time.Duration) string {
	seconds := (span + time.Second - 1) / time.Second
	return fmt.Sprintf("%d:%02d", seconds/60, seconds%60)
}

// Feat says how a number was cracked: "5 guesses · 0:48".
func (c *Catalog) Feat(guesses int, used race.Millis) string {
	return c.N("duel.guesses", guesses) + Dot + Minutes(used.Duration())
}

// Placing gives a player's place among some.
func (c *Catalog) Placing(s race.Standing, players int) string {
	return c.T("race.place", With{"Place": c.Number(s.Place), "Players": c.Number(players)})
}

// Winners names those who have won a race, or says that nobody has.
func (c *Catalog) Winners(names []lobby.Name) string {
	switch len(names) {
	case 0:
		return c.T("race.no_winner")
	case 1:
		return c.T("race.winner", With{"Name": c.Player(names[0])})
	}
	return c.N("race.winners", len(names))
}

// RaceNews is what a player is told while they have nothing to guess.
func (c *Catalog) RaceNews(
	t race.Terms, phase race.Phase, r race.Round, mine race.Standing, players int,
) (headline, detail string) {
	total := c.N("race.in_all", mine.Points)
	if mine.Points > 0 {
		total = c.Placing(mine, players) + Dot + total
	}
	switch {
	case phase == race.Gathering:
		return c.T("race.in"), c.T("race.starts_soon") + " " + c.T("race.scoring")
	case phase == race.Over && mine.Leads():
		return c.T("race.you_won"), total
	case phase == race.Over:
		return c.T("race.over"), total
	case r.Missed && r.Number < t.Rounds:
		return c.T("race.in"), c.T("race.from_next")
	case r.Rows.Cracked():
		headline = c.N("solo.cracked", len(r.Rows))
	case r.Rows.Done():
		headline = c.T("solo.ran_out")
	case phase.InRound():
		return c.T("race.paused"), ""
	default:
		headline = c.T("race.not_cracked")
	}
	if phase.InRound() {
		return headline, c.T("race.others", With{"Time": Minutes(r.Used.Duration())})
	}
	if r.Points > 0 {
		total = c.N("race.gained", r.Points) + " " + total
	}
	return headline, total
}

var refusals = map[race.Refusal]ID{
	race.ErrLocked:  "refusal.locked",
	race.ErrFull:    "refusal.full",
	race.ErrRemoved: "refusal.removed",
	race.ErrNoName:  "name.empty",
	race.ErrNoSeat:  "refusal.no_seat",
	race.ErrNobody:  "refusal.nobody",
	race.ErrPaused:  "race.paused",
	race.ErrNotNow:  "refusal.not_now",

	race.ErrNameFixed: "phone.name_fixed",
}

// Refusal says why a race did not take something. One that is unknown reads as its end.
func (c *Catalog) Refusal(r race.Refusal) string {
	if id, known := refusals[r]; known {
		return c.T(id)
	}
	return c.T("refusal.over")
}
