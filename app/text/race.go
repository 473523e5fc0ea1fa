package text

import (
	"fmt"
	"slices"
	"time"

	"bullpen/net/lobby"
	"bullpen/net/race"
	"bullpen/net/seats"
)

// Race names each part of a race's terms.
func (c *Catalog) Race(t race.Terms) []string {
	parts := append(c.Rules(t.Rules), c.N("race.rounds", t.Rounds, With{"Span": c.Span(t.Clock)}))
	if !t.Own {
		parts = append(parts, c.T("race.same_number"))
	}
	return parts
}

// Scoring says how a race is won.
func (c *Catalog) Scoring(t race.Terms) string {
	order := ID("race.by_time")
	if t.Untimed {
		order = "race.by_guesses"
	}
	scoring := c.T(order) + " " + c.T("race.scoring")
	if t.Own {
		return c.T("race.own_numbers") + " " + scoring
	}
	return scoring
}

// Stage says which round a race is at, or that it is warming up.
func (c *Catalog) Stage(number int, phase race.Phase, t race.Terms) string {
	if number == 0 && phase.InRound() {
		return c.T("race.warm_up")
	}
	return c.Round(number, t)
}

// LessonOn is the title of a lesson on a player's game, or with no name on the solver's.
func (c *Catalog) LessonOn(name lobby.Name) string {
	if name == "" {
		return c.T("projector.lesson")
	}
	return c.T("projector.how", With{"Name": c.Player(name)})
}

// Slide says which of a lesson's is shown, given from 0.
func (c *Catalog) Slide(at, slides int) string {
	return c.T("projector.step", With{"Step": c.Number(at + 1), "Steps": c.Number(slides)})
}

var aids = map[race.Aid]ID{race.NoAid: "race.no_aid", race.ByPosition: "rules.positions", race.Hints: "race.hints"}

// Aid names one.
func (c *Catalog) Aid(aid race.Aid) string { return c.T(aids[aid]) }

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

// Feat says how a number was cracked: "5 guesses · 0:48". It gives the time only where that counts.
func (c *Catalog) Feat(t race.Terms, s race.Score) string {
	if t.Untimed {
		return c.N("duel.guesses", len(s.Rows))
	}
	return c.N("duel.guesses", len(s.Rows)) + Dot + Minutes(s.Used.Duration())
}

// Cracked says how many of a round's players cracked their number.
func (c *Catalog) Cracked(p race.Played) string {
	cracked := slices.DeleteFunc(slices.Clone(p.Lines), func(l race.Line) bool { return !l.Rows.Cracked() })
	return c.T("race.cracked", With{"Done": c.Number(len(cracked)), "All": c.Number(len(p.Lines))})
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
	if mine.Points > 0 && mine.Place > 0 && !t.BeforePodium(phase, r.Number) {
		total = c.Placing(mine, players) + Dot + total
	}
	switch {
	case phase == race.Gathering && (r.Missed || !r.Begun()):
		return c.T("race.in"), c.T("race.starts_soon") + " " + c.Scoring(t)
	case phase == race.Over && r.Number == 0:
		return c.T("race.over"), ""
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
	switch {
	case r.Number == 0:
		return headline, c.T("race.was_warm_up")
	case phase.InRound() && t.Untimed:
		return headline, c.T("race.waiting")
	case phase.InRound():
		return headline, c.T("race.others", With{"Time": Minutes(r.Used.Duration())})
	case r.Points > 0:
		total = c.N("race.gained", r.Points) + " " + total
	}
	return headline, total
}

var refusals = map[seats.Refusal]ID{
	seats.ErrLocked:  "refusal.locked",
	seats.ErrFull:    "refusal.full",
	seats.ErrRemoved: "refusal.removed",
	seats.ErrNoName:  "name.empty",
	seats.ErrNoSeat:  "refusal.no_seat",
	race.ErrNobody:   "refusal.nobody",
	race.ErrPaused:   "race.paused",
	seats.ErrNotNow:  "refusal.not_now",

	seats.ErrMoved:      "refusal.moved",
	seats.ErrRestless:   "refusal.restless",
	seats.ErrTurnedAway: "refusal.turned_away",
	seats.ErrWaiting:    "refusal.waiting",
	race.ErrOlder:       "refusal.older",
	seats.ErrNameFixed:  "phone.name_fixed",
}

// Refusal says why a race did not take something. One that is unknown reads as its end.
func (c *Catalog) Refusal(r seats.Refusal) string {
	if id, known := refusals[r]; known {
		return c.T(id)
	}
	return c.T("refusal.over")
}
