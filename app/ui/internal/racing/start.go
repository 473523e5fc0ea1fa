package racing

import (
	"fmt"
	"strings"

	"bullpen/app/play"
	"bullpen/app/racing"
	"bullpen/app/store"
	"bullpen/app/text"
	"bullpen/app/ui/internal/views"
	"bullpen/app/ui/kit"
	"bullpen/app/ui/look"
	"bullpen/app/ui/parts"
	"bullpen/board"
	"bullpen/board/match"
	"bullpen/net/race"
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
	return views.Page(a.Shell, a.T.T("rail.events"), views.Subhead(a.Shell, "race.subtitle"), kit.Row(a.Pick(20, 16),
		kit.Grow(kit.Scroll{ID: "races", Child: side}),
		kit.Sized(a.Pick(350, 316), 0, kit.Align(0, 0, kit.Wide(form))),
	))
}

// stillOpen says that the web port outlasts a race. It is nil while the port is closed.
func (a *Area) stillOpen() kit.View {
	if a.now.Port == nil {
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
	switches := []race.Event{{Kind: race.MadeUp, On: set.MadeUp}, {Kind: race.HideBottom, On: set.HideBottom}}
	a.Set(func(set *store.Settings) { set.Race, set.SameNumber = plan.Terms, !plan.Terms.Own })
	a.secrets = "" // the class has seen them
	a.do(func() error { return a.service.Open(plan, venue, switches...) })
}

func (a *Area) nearby() kit.View {
	var races []play.Peer
	var listed string
	for _, p := range a.now.Nearby {
		if p.Race != nil {
			races, listed = append(races, p), fmt.Sprint(listed, p.Race.ID)
		}
	}
	if len(races) == 0 {
		about := kit.Text{Words: a.T.T("race.about"), Font: kit.Detail, Color: look.Muted}
		return kit.Card(a.Pick(14, 10), kit.Column(2, kit.Head(a.T.T("race.none"), kit.Subheading), about))
	}
	cards := func(armed bool) kit.View {
		var cards []kit.View
		for _, organiser := range races {
			cards = append(cards, a.raceCard(organiser, armed))
		}
		return kit.Column(8, cards...)
	}
	return armedView{View: cards(false), draw: func(p *kit.Painter, r kit.Rect) {
		cards(a.joinRow.Armed(p, r, listed)).Draw(p, r)
	}}
}

// An armedView takes the room of one view, and draws another.
type armedView struct {
	kit.View

	draw func(*kit.Painter, kit.Rect)
}

func (v armedView) Draw(p *kit.Painter, r kit.Rect) { v.draw(p, r) }

func (a *Area) raceCard(p play.Peer, armed bool) kit.View {
	name, terms := string(a.T.Known(p.ID, p.Name)), strings.Join(a.T.Race(p.Race.Terms), text.Dot)
	label := a.T.T("race.join_label", text.With{"Name": name, "Terms": terms})
	control := kit.Control{ID: kit.ID("enter." + p.ID.String()), Label: label, Radius: 12}
	if armed {
		control.Press = func() { a.Join(p.ID) }
	}
	return kit.Pressable(control, func(hover bool) kit.View {
		box := kit.Box{Fill: look.Panel, Radius: 12, PadX: 14, PadY: 12, Child: kit.Column(8,
			kit.Row(10, parts.Avatar(p.ID, p.Name, 32), kit.Grow(kit.Column(0,
				kit.Text{Words: name, Bold: true, OneLine: true, Foreign: true},
				kit.Text{Words: a.T.Notice(*p.Race), Font: kit.Small, Color: look.Link, OneLine: true},
			))),
			kit.Text{Words: terms, Font: kit.Small, Color: look.Muted, Between: text.Dot},
			kit.Button{Words: a.T.T("lobby.join"), Style: kit.Primary, Compact: true, Press: control.Press},
		)}
		if hover {
			box.Stroke = look.Accent
		}
		return box
	})
}
