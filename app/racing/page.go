package racing

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"bullpen/app/text"
	"bullpen/app/web"
	"bullpen/board"
	"bullpen/net/race"
	"bullpen/net/seats"
)

// Show implements web.Game.
func (f *feeds) Show(v web.Visitor) (web.State, <-chan struct{}) {
	f.noteAddress(browserKey(v.Browser), v.Local)
	all, seat := f.look(browserKey(v.Browser))
	t, n := v.T, &all.notice
	s := web.State{
		Priority: web.Priority{Urgency: web.Current, Since: f.started},
		Kind:     web.KindRace,
		View:     web.ViewNews,
		Rules:    n.Terms.Rules,
		Terms:    t.Race(n.Terms),
		Scoring:  t.Scoring(n.Terms),
		Me:       web.PersonOf(v.Alias, v.Browser),
		Board:    boardOf(n),
	}
	switch {
	case seat.seated():
		f.showSeat(&s, t, all, seat)
	case errors.Is(seat.refusal, seats.ErrRemoved):
		s.Headline = t.Refusal(seats.ErrRemoved)
	case all.over:
		s.Headline, s.Detail = t.Refusal(seats.ErrOver), t.T("phone.next_race")
	case errors.Is(seat.refusal, seats.ErrWaiting):
		f.showKnock(&s, t, seat.knock)
	default:
		f.showDoor(&s, t, n, seat)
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
func boardOf(n *race.Notice) web.BoardID { return web.BoardID(fmt.Sprintf("%s-%d", n.ID, n.Round)) }

func (f *feeds) showDoor(s *web.State, t *text.Catalog, n *race.Notice, seat *feed) {
	s.View, s.MayRename, s.Names, s.Subtitle = web.ViewDoor, true, f.class.Pupils, string(f.class.Name)
	s.AsksFirst = len(s.Names) > 0 // a school's tablet has another pupil each lesson
	if n.MadeUp {
		s.Detail = t.T("page.made_up")
	}
	switch why, _ := errors.AsType[seats.Refusal](seat.refusal); {
	case why == seats.ErrMoved || why == seats.ErrTurnedAway:
		s.Headline, s.AsksFirst = t.Refusal(why), true
	case n.Locked:
		s.Headline = t.T("phone.locked")
	}
}

// showKnock is for a player who waits for the organiser.
func (f *feeds) showKnock(s *web.State, t *text.Catalog, k seats.Knock) {
	with := text.With{"Name": string(k.Name), "Alias": string(k.Alias)}
	s.Me = web.PersonOf(k.Alias, k.Alias)
	s.Headline, s.Detail = t.Refusal(seats.ErrWaiting), t.T("phone.waits_new", with)
	if k.Seat == "" {
		return
	}
	s.Detail = t.T("phone.waits_seat", with)
	if slices.Contains(f.class.Pupils, k.Name) {
		s.Buttons = []web.Button{{Label: t.T("phone.other_name"), Act: web.Leave}}
	} else {
		s.Buttons = []web.Button{{Label: t.T("phone.namesake"), Act: joinAnew}}
	}
}

func (f *feeds) showSeat(s *web.State, t *text.Catalog, all *overall, seat *feed) {
	sight, round, terms := &seat.sight, &seat.sight.Round, all.notice.Terms
	s.Me = web.PersonOf(cmp.Or(sight.Real, sight.Name), sight.Name) // as the projector colours it
	s.Rules, s.Subtitle = round.Aid.Rules(terms.Rules), t.Stage(round.Number, sight.Phase, terms)
	s.MayRename, s.MayLeave = seat.mayRename, seat.mayLeave
	if all.over && round.Number == 0 {
		s.Subtitle = ""
	}
	if all.stalled {
		s.Status, s.Alarm = t.T("phone.trouble"), true
	}
	switch {
	case sight.Countdown > 0:
		s.View, s.Headline, s.Subtitle = web.ViewCountdown, t.T("race.get_ready"), ""
		s.Clocks = []web.Clock{{Left: web.Millis(sight.Countdown), Running: !all.stalled}}
		return
	case all.lesson != nil:
		showLesson(s, t, all, seat)
		return
	case round.Begun():
		s.Mine = &web.Side{Rows: append([]board.Row{}, round.Rows...)}
	}
	if sight.Phase.InRound() {
		s.Clocks = []web.Clock{{Left: web.Millis(sight.Left), Running: sight.Phase == race.Running && !all.stalled}}
	}
	if sight.Phase.InRound() && !round.Rows.Done() {
		showRound(s, t, seat)
		return
	}
	showNews(s, t, all, seat)
	if sight.Phase.InRound() {
		f.showPastime(s, t, all, seat.pastime)
	}
}

func showRound(s *web.State, t *text.Catalog, seat *feed) {
	s.View, s.MaySend = web.ViewPlaying, seat.sight.Phase == race.Running
	if !s.MaySend {
		s.Status, s.NotNow, s.Alarm = t.Refusal(race.ErrPaused), t.Refusal(race.ErrPaused), true
	}
	if seat.sight.Round.Aid == race.Hints {
		s.Hint, s.Status = t.Clue(seat.clue()), cmp.Or(s.Status, t.T("phone.has_hints"))
	}
}

// showNews is for a player who has nothing to guess.
func showNews(s *web.State, t *text.Catalog, all *overall, seat *feed) {
	sight, round := seat.sight, seat.sight.Round
	if round.Secret != "" && !round.Missed {
		s.Mine.Reveal = &web.Reveal{Label: t.T("solo.secret"), Code: round.Secret}
	}
	mine := race.StandingOf(sight.Name, sight.Standings)
	if sight.Unplaced {
		mine.Place, sight.Standings = 0, sight.Standings[:len(sight.Standings)-1]
	}
	s.Headline, s.Detail = t.RaceNews(all.notice.Terms, sight.Phase, round, mine, sight.Players)
	if sight.Real != "" && s.Status == "" {
		s.Status = t.T("race.shown_as", text.With{"Name": string(sight.Name)})
	}
	wonRace, crackedRound := all.over && mine.Leads(), !all.over && round.Rows.Cracked()
	if wonRace || crackedRound {
		s.Outcome = board.Win
	}
	if !round.Rows.Cracked() {
		s.Review = t.Oversight(round.Rows, seat.oversight())
	}
	if all.notice.Terms.BeforePodium(sight.Phase, round.Number) {
		return
	}
	for _, line := range sight.Standings {
		standing := web.Standing{Name: line.Name, Place: line.Place, Points: line.Points, Mine: line == mine}
		s.Standings = append(s.Standings, standing)
	}
}
