package guests

import (
	"fmt"
	"net/netip"
	"slices"
	"strings"

	"github.com/libp2p/go-libp2p/core/peer"

	"bullpen/app/duels"
	"bullpen/app/explain"
	"bullpen/app/text"
	"bullpen/app/web"
	"bullpen/board"
	"bullpen/board/pairing"
	"bullpen/net/lobby"
	"bullpen/net/seats"
	"bullpen/net/tournament"
)

// The acts of a tournament's buttons.
const (
	actAttend  web.Act = "attend" // Ready for a duel
	actSitOut  web.Act = "sit-out"
	actBack    web.Act = "back"
	actAnew    web.Act = "anew"
	actEnter   web.Act = "enter"
	actDismiss web.Act = "dismiss"
)

// Browser returns where a guest's page comes from, if a peer is one of my guests.
func (s *Service) Browser(id peer.ID) (from netip.Prefix, guest bool) {
	g := s.withID(id)
	if g == nil {
		return from, false
	}
	g.outage.note(func() { from = g.outage.from })
	return from, true
}

// hostsTournament returns the one that the guest has been told of, or nil.
func (g *guest) hostsTournament() *tournament.Notice {
	return g.entrant.State().TournamentOf(lobby.Peer{ID: g.service.host.Me()})
}

// comeAlong enters the host's tournament, as a phone comes along to a race. One that has refused the guest is not
// tried again unasked.
func (g *guest) comeAlong(present bool) {
	n, e := g.hostsTournament(), g.entrant.State().Entered
	if n == nil || !present {
		return
	}
	goesOn := e != nil && (e.Record != nil && !e.Record.Tournament.Finished || e.Refusal == seats.ErrOver)
	if e == nil || e.Notice.ID != n.ID || goesOn {
		g.Hub.Warn("tournament not entered", g.entrant.Enter(g.service.host.Me()))
	}
}

// dropEnding leaves that of a duel which the organiser does not take, or which would hide the tournament's results
// or the call to a new match.
func (g *guest) dropEnding(t *duels.Table) {
	e := g.entrant.State().Entered
	if t == nil || !t.Over {
		return
	}
	newMatch := e.Called() && e.Match.Slot.Duel == 1 && t.Pact.Nonce != e.Match.Pact.Nonce
	if newMatch || e.Disputes(t.Pact) || e.Has(t.Pact) && e.Record != nil {
		g.Hub.Warn("ending not left", g.Hub.Leave())
	}
}

// competes reports whether the duel at a table gives way to the tournament once it is over.
func (p *page) competes(t *duels.Table) bool { return p.seat.Seated() || p.seat.Has(t.Pact) }

// showTournament is the page between the guest's duels.
func (p *page) showTournament() {
	e := p.seat
	p.View, p.Event = web.ViewNews, true
	p.showTerms(e.Notice.Plan.Terms)
	p.Subtitle = explain.CupStage(p.t, e)
	p.Headline, p.Detail = explain.CupNews(p.t, e)
	switch {
	case e.Record != nil:
		p.showResults(*e.Record.Tournament)
	case e.Refusal != "":
		p.showRefusal()
	default:
		p.showSeat()
	}
}

func (p *page) showSeat() {
	e, entrant := p.seat, p.guest.entrant
	p.Priority.Urgency, p.MayRename = web.Current, e.MayRename || e.Knock != nil
	if e.Real != "" {
		p.Status = p.t.T("race.shown_as", text.With{"Name": string(e.Table.Mine.Name)})
	}
	sitOut := func(label text.ID, act web.Act, out bool) web.Button {
		return p.button(p.t.T(label), action{act: act}, func() error { return entrant.SitOut(out) })
	}
	switch {
	case e.Knock != nil && e.Knock.Taken:
		p.Me = web.PersonOf(e.Knock.Alias, e.Knock.Alias)
		p.Buttons = []web.Button{p.button(p.t.T("phone.namesake"), action{act: actAnew}, entrant.Anew)}
	case e.Unfinished():
		p.showCall()
	case e.Out:
		p.Buttons = []web.Button{primary(sitOut("cup.back", actBack, false))}
	case e.Phase != "" && (e.Round == 0 || e.Round < e.Rounds):
		p.Buttons = []web.Button{sitOut("cup.sit_out", actSitOut, true)}
	}
	if e.Round == 0 {
		return
	}
	lines := e.Table.Leaders
	if !slices.ContainsFunc(lines, func(s tournament.Standing) bool { return s.Player == e.Table.Mine.Player }) {
		lines = append(slices.Clip(lines), e.Table.Mine)
	}
	p.showStandings(lines, e.Table.Mine.Player)
}

// showCall adds the wait for the guest's next duel, and the button that says Ready.
func (p *page) showCall() {
	e := p.seat
	if left := e.LeftAt(p.guest.Hub.Clock.Now()); left > 0 {
		p.Clocks = []web.Clock{{Left: web.Millis(left.Milliseconds()), Running: true}}
	}
	if slot := e.Match.Slot; e.Called() {
		a := action{act: actAttend, target: web.Target(fmt.Sprint(slot))}
		p.Buttons = append(p.Buttons, primary(p.button(p.t.T("keypad.ready"), a, func() error {
			return p.guest.entrant.Ready(slot)
		})))
	}
}

func (p *page) showStandings(lines []tournament.Standing, me pairing.Player) {
	p.Terms = nil // the table needs the room
	for _, s := range lines {
		p.Standings = append(
			p.Standings, web.Standing{Name: s.Name, Place: s.Place, Points: s.Points, Mine: s.Player == me},
		)
	}
}

func (p *page) showRefusal() {
	g, n := p.guest, p.guest.hostsTournament()
	switch {
	case n == nil:
		p.Buttons = []web.Button{p.toDuels()}
	case p.seat.Refusal != seats.ErrRemoved:
		again := func() error { return g.entrant.Enter(g.service.host.Me()) }
		p.Buttons = []web.Button{primary(p.button(p.t.T("invite.retry"), action{act: actEnter}, again))}
	}
}

func (p *page) showResults(r tournament.Results) {
	p.Buttons = []web.Button{p.toDuels()}
	if len(r.Rounds) == 0 {
		return
	}
	p.showStandings(r.Standings, r.Me)
	if r.Outcome() == board.Win {
		p.Outcome = board.Win
	}
	if figures := explain.TieFigures(p.t, r, r.Standing(r.Me)); figures != nil && r.Finished {
		p.Detail += " (" + strings.Join(figures, ", ") + ")"
	}
}

func (p *page) toDuels() web.Button {
	return p.button(p.t.T("phone.to_duels"), action{act: actDismiss}, p.guest.entrant.Leave)
}

// showNextDuel takes the place of a rematch at the ending of a tournament's duel.
func (p *page) showNextDuel() {
	headline, detail := explain.CupNews(p.t, p.seat)
	if p.Status = strings.TrimSpace(explain.Sentence(headline) + " " + detail); p.seat.Unfinished() {
		p.showCall()
	}
	leave := p.button(p.t.T("cup.to_table"), p.onBoard(web.ToLobby), p.guest.Hub.Leave)
	leave.Primary = !p.seat.Unfinished()
	p.Buttons = append(p.Buttons, leave)
}
