package racing

import (
	"errors"
	"fmt"

	"bullpen/app/text"
	"bullpen/app/web"
	"bullpen/board"
	"bullpen/net/race"
)

// Show implements web.Game.
func (f *feeds) Show(v web.Visitor) (web.State, <-chan struct{}) {
	all, seat := f.look(browserKey(v.Browser))
	t, n := v.T, all.notice
	s := web.State{
		Priority: web.Priority{Urgency: web.Current, Since: f.started},
		Kind:     web.KindRace,
		View:     web.ViewNews,
		Rules:    n.Terms.Rules,
		Terms:    t.Race(n.Terms),
		Me:       web.PersonOf(v.Alias, v.Browser),
		Board:    boardOf(n),
	}
	switch {
	case seat.seated():
		showSeat(&s, t, all, seat)
	case errors.Is(seat.refusal, race.ErrRemoved):
		s.Headline = t.Refusal(race.ErrRemoved)
	case all.over:
		s.Headline, s.Detail = t.Refusal(race.ErrOver), t.T("phone.next_race")
	default:
		s.View, s.MayRename = web.ViewDoor, !n.MadeUp
		if n.Locked {
			s.Headline = t.Refusal(race.ErrLocked)
		}
	}
	doneWith := all.over && (!seat.seated() || seat.dismissed)
	switch {
	case all.putAway || doneWith:
		s.Priority.Urgency = web.Idle
	case all.over && f.organiser.service.port.Serves(web.KindDuel):
		s.Buttons = []web.Button{{Label: t.T("phone.to_duels"), Act: dismiss, Primary: true}}
	}
	return s, seat.stale
}

// boardOf names the last round to have begun.
func boardOf(n race.Notice) web.BoardID { return web.BoardID(fmt.Sprintf("%s-%d", n.ID, n.Round)) }

func showSeat(s *web.State, t *text.Catalog, all overall, seat feed) {
	sight, round, terms := seat.sight, seat.sight.Round, all.notice.Terms
	s.Me = web.PersonOf(sight.Name, sight.Name) // as the projector colours it
	s.Subtitle = t.Round(round.Number, terms)
	s.MayRename, s.MayLeave = seat.mayRename, !all.over && seat.leaves < maxLeaves
	if round.Number > 0 {
		s.Mine = &web.Side{Rows: append([]board.Row{}, round.Rows...)}
	}
	if round.Secret != "" {
		s.Mine.Reveal = &web.Reveal{Label: t.T("solo.secret"), Code: round.Secret}
	}
	if sight.Phase.InRound() {
		s.Clocks = []web.Clock{{Left: web.Millis(sight.Left), Running: sight.Phase == race.Running && !all.stalled}}
	}
	if all.stalled {
		s.Status, s.Alarm = t.T("phone.trouble"), true
	}
	if sight.Phase.InRound() && !round.Rows.Done() {
		s.View, s.MaySend = web.ViewPlaying, sight.Phase == race.Running
		if !s.MaySend {
			s.Status, s.NotNow = t.Refusal(race.ErrPaused), t.Refusal(race.ErrPaused)
		}
		return
	}
	mine := race.StandingOf(sight.Name, sight.Standings)
	s.Headline, s.Detail = t.RaceNews(terms, sight.Phase, round, mine, sight.Players)
	wonRace, crackedRound := all.over && mine.Leads(), !all.over && round.Rows.Cracked()
	if wonRace || crackedRound {
		s.Outcome = board.Win
	}
	for _, line := range sight.Standings {
		standing := web.Standing{Name: line.Name, Place: line.Place, Points: line.Points, Mine: line == mine}
		s.Standings = append(s.Standings, standing)
	}
}
