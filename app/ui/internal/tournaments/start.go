package tournaments

import (
	"cmp"
	"net/netip"
	"strconv"
	"strings"

	"bullpen/app/store"
	"bullpen/app/text"
	"bullpen/app/tournaments"
	"bullpen/app/ui/internal/shell"
	"bullpen/app/ui/internal/views"
	"bullpen/app/ui/kit"
	"bullpen/app/ui/look"
	"bullpen/board"
	"bullpen/board/match"
	"bullpen/board/pairing"
	"bullpen/net/lobby"
	"bullpen/net/tournament"
)

var (
	clocks = []match.Seconds{30, 45, 60, 90, 120, 180, 240, 300, 420, 600, 900}
	waits  = []match.Seconds{tournament.MinWait, 15, 30, 60, 120, 180, 300, 600, 900, tournament.MaxWait}
)

// start lists the tournaments on the network and those of mine that can go on, beside the plan of a new one.
func (a *Area) start() kit.View {
	terms := &a.plan.Terms
	summary := a.T.System(a.plan.System)
	switch rounds := a.T.N("cup.rounds", a.plan.Rounds); {
	case a.plan.System == "" && a.plan.Rounds == 0:
		summary = a.T.T("cup.auto_summary")
	case a.plan.System == "":
		summary = rounds
	case a.plan.Rounds > 0:
		summary += text.Dot + rounds
	}
	options := views.Link(a.Shell, "options", "race.more", a.askOptions)
	open := kit.Button{ID: "open", Words: a.T.T("cup.open"), Style: kit.Primary, Press: a.open}
	form := kit.Card(a.Pick(16, 10), kit.Column(a.Pick(8, 6),
		kit.Head(a.T.T("cup.organise"), kit.Subheading), a.title.Hint(a.T.T("cup.name_hint")),
		kit.When(lobby.Name(a.title.Text()).Len() > lobby.MaxName, kit.Note(a.T.N("class.cut", lobby.MaxName))),
		views.RulesForm(a.Shell, board.DuelLengths, &terms.Rules),
		views.TimeStepper(a.Shell, "time.clock", "", &terms.Clock, clocks...),
		kit.Row(8, kit.Grow(kit.Align(0, 0.5, kit.Note(summary))), options),
		kit.Sized(0, a.Pick(44, 40), open),
	))
	side := []kit.View{a.nearby()}
	for i, h := range a.stopped() {
		side = append(side, a.stoppedCard(i, h))
	}
	return views.EventsPage(a.Shell, a.Tabs(), "cup.subtitle", kit.Column(8, append(side, a.about())...), form)
}

// about says what a tournament is, and how long one takes on the form's plan.
func (a *Area) about() kit.View {
	lines := []kit.View{kit.Text{Words: a.T.T("cup.about"), Font: kit.Detail, Color: look.Muted}}
	for _, players := range []int{4, 6, 16} {
		f := a.plan.For(players)
		facts := []string{
			a.T.N("race.players", players), a.T.N("cup.rounds", f.Rounds), a.T.Lasts(a.plan.Lasts(f.Rounds)),
		}
		lines = append(lines, kit.Text{Words: strings.Join(facts, text.Dot), Font: kit.Small, Between: text.Dot})
	}
	return kit.Card(a.Pick(14, 10), kit.Column(4, lines...))
}

func (a *Area) venue() tournaments.Venue { return tournaments.Venue{Texts: a.T, Hosted: true} }

func (a *Area) open() {
	if a.Moving() {
		return // it is being opened
	}
	a.Unfocus()
	plan, venue := a.plan, a.venue()
	plan.Title = cmp.Or(lobby.CleanName(a.title.Text()), lobby.Name(a.T.T("cup.title")))
	a.Set(func(set *store.Settings) { set.Tournament = plan })
	a.do(func() error { return a.Opener.OpenTournament(plan, venue, netip.AddrPort{}) })
}

func (a *Area) goOn(o tournament.Opening) {
	if venue := a.venue(); !a.Moving() {
		a.do(func() error { return a.Opener.GoOnWithTournament(o, venue, netip.AddrPort{}) })
	}
}

func (a *Area) stoppedCard(i int, h store.Hosted) kit.View {
	facts := a.T.Date(h.Touched.Local()) + text.Dot + a.T.CupRound(h.Round, 0, false)
	goOn := kit.Button{ID: kit.ID("go-on." + strconv.Itoa(i)), Words: a.T.T("cup.go_on"), Compact: true}
	goOn.Press = func() { a.goOn(h.Opening) }
	return kit.Card(a.Pick(14, 10), kit.Column(6,
		kit.Column(0, views.Named(a.Shell, h.Opening.Plan.Title, kit.Body), kit.Note(facts)), goOn,
	))
}

// nearby is nil if nobody here organises one.
func (a *Area) nearby() kit.View {
	var events []views.Event
	for _, p := range a.Now.Nearby {
		n := p.Tournament
		if n == nil {
			continue
		}
		title, name, terms := a.T.Player(n.Plan.Title), string(a.T.Known(p.ID, p.Name)), a.T.Offer(n.Plan.Terms)
		about := title + text.Dot + strings.Join(terms, text.Dot)
		events = append(events, views.Event{
			ID: n.ID, Organiser: p, Title: title, State: name + text.Dot + a.T.CupNotice(*n), Terms: terms,
			Label: a.T.T("cup.join_label", text.With{"Name": name, "Terms": about}),
			Join:  func() { a.Join(p.ID) },
		})
	}
	return kit.When(events != nil, views.Nearby(a.Shell, &a.joinRow, events))
}

var systemNotes = map[pairing.System]text.ID{
	"": "cup.auto_note", pairing.Swiss: "cup.swiss_note", pairing.RoundRobin: "cup.round_robin_note",
}

func (a *Area) askOptions() {
	plan := &a.plan
	addRounds := func(by int) { plan.Rounds = max(0, min(plan.Rounds+by, tournament.MaxRounds)) }
	a.Show(&shell.Dialog{Title: "cup.options", Dismiss: "dialog.done", Body: func() kit.View {
		rounds := a.T.T("cup.auto")
		if plan.Rounds > 0 {
			rounds = a.T.Number(plan.Rounds)
		}
		system := kit.Choice[pairing.System]{
			ID: "system", Options: append([]pairing.System{""}, pairing.Systems...), Chosen: plan.System,
			Words: a.T.System, Choose: func(s pairing.System) { plan.System = s },
		}
		return kit.Column(a.Pick(12, 8),
			kit.Column(4, system, kit.Sized(0, 38, kit.Align(0, 0, kit.Note(a.T.T(systemNotes[plan.System]))))),
			views.Stepper(a.Shell, "cup.round_count", "", rounds, addRounds),
			views.TimeStepper(a.Shell, "cup.wait", "cup.wait_hint", &plan.Wait, waits...),
			views.IncrementStepper(a.Shell, &plan.Terms), views.GraceStepper(a.Shell, &plan.Terms),
		)
	}})
}
