package guests

import (
	"cmp"

	"bullpen/app/duels"
	"bullpen/app/explain"
	"bullpen/app/store"
	"bullpen/app/text"
	"bullpen/app/tournaments"
	"bullpen/app/web"
	"bullpen/board/match"
)

// A page is what one browser is shown, and what each of its buttons does.
type page struct {
	web.State
	t       *text.Catalog
	roster  *roster
	actions map[action]func() error

	// These are set once the browser has joined.
	guest *guest
	now   duels.Snapshot
	seat  *tournaments.Entered // nil unless the guest has entered a tournament
}

// An action is a press of a button.
type action struct {
	act    web.Act
	target web.Target
}

// The acts of the buttons.
const (
	actChallenge web.Act = "challenge"
	actWithdraw  web.Act = "withdraw"
	actAccept    web.Act = "accept"
	actDecline   web.Act = "decline"
	actComputer  web.Act = "computer"
	actRematch   web.Act = "rematch"
)

// Show implements web.Game.
func (s *Service) Show(v web.Visitor) (web.State, <-chan struct{}) {
	s.mu.Lock()
	g, doorChanged := s.guests[subprofileOf(v.Browser)], s.doorChanged
	s.mu.Unlock()
	if g == nil {
		return s.door(v), doorChanged
	}
	p := g.page(v)
	return p.State, p.now.Stale
}

func (s *Service) newPage(v web.Visitor) *page {
	p := &page{t: v.T, roster: s.currentRoster(), actions: map[action]func() error{}}
	p.Kind, p.Priority.Urgency = web.KindDuel, web.Open
	p.Trust = v.T.T("guest.trust", text.With{"Name": v.T.Player(p.roster.hostName)})
	return p
}

// door is the page of a browser that has no guest running.
func (s *Service) door(v web.Visitor) web.State {
	p := s.newPage(v)
	p.View, p.MayRename, p.Me = web.ViewDoor, true, web.PersonOf(v.Alias, v.Browser)
	p.showTerms(p.roster.terms)
	if plan := p.roster.tournament; plan.Title != "" {
		p.Subtitle = v.T.Player(plan.Title)
		p.showTerms(plan.Terms)
	}
	switch record, err := s.config.Profile.Guest(subprofileOf(v.Browser)); {
	case err != nil: // it is new here, or else joining will tell
	case s.removed(record):
		p.View, p.MayRename, p.Me = web.ViewNews, false, web.PersonOf(record.Name, record.ID)
		p.Priority.Urgency = web.Live // so that no race lets it in
		p.Headline, p.Detail = v.T.T("guest.removed"), v.T.T("guest.removed_until")
		p.Trust, p.Terms = "", nil
	default:
		p.Me = web.PersonOf(record.Name, record.ID)
	}
	return p.State
}

func (g *guest) page(v web.Visitor) *page {
	g.hear(v)
	now := g.Duels.Snapshot() // before the roster, so that its Stale covers that
	p := g.service.newPage(v)
	p.guest, p.now, p.seat = g, now, g.entrant.State().Entered
	p.Me = web.PersonOf(now.Name, g.id)
	if e := p.seat; e != nil && e.Phase != "" {
		p.Me = web.PersonOf(cmp.Or(e.Real, e.Table.Mine.Name), e.Table.Mine.Name) // as the wall colours it
	}
	p.MayRename, p.MayLeave = !now.Dueling(), !now.Dueling()
	switch {
	case now.Table == nil && p.seat != nil && len(now.Requests) == 0:
		p.showTournament()
	case now.Table == nil:
		p.showLobby()
	case now.Table.Over:
		p.showEnding()
	default:
		p.showDuel()
	}
	if now.Trouble != nil {
		p.Status, p.Alarm = v.T.T("phone.trouble"), true
	}
	return p
}

func (p *page) showTerms(terms match.Terms) { p.Rules, p.Terms = terms.Rules, p.t.Offer(terms) }

// button notes what a press does, and returns the button.
func (p *page) button(label string, a action, press func() error) web.Button {
	p.actions[a] = press
	return web.Button{Label: label, Act: a.act, Target: a.target}
}

func primary(b web.Button) web.Button {
	b.Primary = true
	return b
}

func (p *page) scores() *past { return p.guest.recall(p.now.EndingsSaved) }

// record says how the guest stands against a player, if they have met.
func (p *page) record(score store.Score) string {
	if score.Duels == 0 {
		return ""
	}
	return explain.Score(p.t, score)
}
