package racing

import (
	"strings"

	"bullpen/app/racing"
	"bullpen/app/store"
	"bullpen/app/text"
	"bullpen/app/ui/internal/views"
	"bullpen/app/ui/kit"
	"bullpen/app/ui/look"
	"bullpen/board"
	"bullpen/board/match"
	"bullpen/net/race"
	"bullpen/net/seats"
)

// roundTimes are the steps of the form's clock.
var roundTimes = []match.Seconds{30, 45, 60, 90, 120, 180, 240, 300, 420, 600, 900, 1200, 1800, match.MaxClock}

// start lists the races on the network, beside the terms of one to open.
func (a *Area) start() kit.View {
	t := &a.terms
	addRounds := func(by int) { t.Rounds = max(1, min(t.Rounds+by, race.MaxRounds)) }
	open := kit.Button{ID: "open", Words: a.T.T("race.open"), Style: kit.Primary, Press: a.openRace}
	if class := a.class(); class.ID != "" {
		open.Words = a.T.T("race.open_for", text.With{"Name": a.T.Short(class.Name, 12)})
	}
	summary := kit.Note(strings.Join(a.options(), text.Dot))
	form := kit.Card(a.Pick(16, 10), kit.Column(a.Pick(8, 6),
		kit.Head(a.T.T("race.organise"), kit.Subheading), views.RulesForm(a.Shell, board.AllLengths, &t.Rules),
		views.Stepper(a.Shell, "race.round_count", "", a.T.Number(t.Rounds), addRounds),
		views.TimeStepper(a.Shell, "race.round_time", "", &t.Clock, roundTimes...),
		kit.Row(8, kit.Grow(kit.Align(0, 0.5, summary)), a.link("options", "race.more", a.askOptions)),
		kit.Sized(0, a.Pick(44, 40), open),
	))
	printing := kit.Button{ID: "print", Words: a.T.T("worksheet.print"), Icon: look.IconFile, Style: kit.Outlined}
	printing.Press = func() { views.AskWorksheet(a.Shell, t.Rules) }
	side := kit.Column(8, a.nearby(), a.classList(), kit.Align(0, 0, printing), a.stillOpen())
	return views.EventsPage(a.Shell, a.Tabs(), "race.subtitle", side, form)
}

// stillOpen says that the web port outlasts a race. It is nil while the port is closed.
func (a *Area) stillOpen() kit.View {
	if a.Now.Port == nil {
		return nil
	}
	words := kit.Text{Words: a.T.T("phones.come_along"), Font: kit.Detail}
	return kit.Card(a.Pick(14, 10), kit.Row(10,
		kit.Align(0, 0, kit.Icon(look.IconPhone, look.Link, 22)),
		kit.Grow(kit.Column(2, words, kit.Align(0, 0, a.link("to-phones", "phones.show", a.ToPhones)))),
	))
}

func (a *Area) openRace() {
	if a.Moving() {
		return // it is being opened
	}
	plan, venue, set := a.plan(), racing.Venue{Texts: a.T, Hosted: true}, a.Settings()
	if a.refusal() != "" { // the rules or the rounds have changed since the numbers were typed
		a.askOptions()
		return
	}
	switches := []race.Event{{Kind: seats.MadeUp, On: set.MadeUp}, {Kind: race.HideBottom, On: set.HideBottom}}
	a.Set(func(set *store.Settings) { set.Race, set.SameNumber = plan.Terms, !plan.Terms.Own })
	a.secrets = "" // the class has seen them
	a.do(func() error { return a.service.Open(plan, venue, switches...) })
}

func (a *Area) nearby() kit.View {
	var races []views.Event
	for _, p := range a.Now.Nearby {
		if p.Race == nil {
			continue
		}
		name, terms := string(a.T.Known(p.ID, p.Name)), a.T.Race(p.Race.Terms)
		races = append(races, views.Event{
			ID: p.Race.ID, Organiser: p, Title: name, State: a.T.Notice(*p.Race), Terms: terms,
			Label: a.T.T("race.join_label", text.With{"Name": name, "Terms": strings.Join(terms, text.Dot)}),
			Join:  func() { a.Join(p.ID) },
		})
	}
	if len(races) == 0 {
		about := kit.Text{Words: a.T.T("race.about"), Font: kit.Detail, Color: look.Muted}
		return kit.Card(a.Pick(14, 10), kit.Column(2, kit.Head(a.T.T("race.none"), kit.Subheading), about))
	}
	return views.Nearby(a.Shell, &a.joinRow, races)
}
