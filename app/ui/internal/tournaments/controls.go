package tournaments

import (
	"slices"
	"strings"

	"bullpen/app/explain"
	"bullpen/app/text"
	"bullpen/app/tournaments"
	"bullpen/app/ui/internal/shell"
	"bullpen/app/ui/internal/views"
	"bullpen/app/ui/kit"
	"bullpen/app/ui/look"
	"bullpen/net/seats"
	"bullpen/net/tournament"
)

// A tab is a part of the organiser's page.
type tab text.ID

const (
	playersTab tab = "room.players"
	matchesTab tab = "cup.matches"
	tableTab   tab = "cup.table"
)

func hallOf(o *tournaments.Organising) views.Hall {
	return views.Hall{List: o.List, ID: o.ID, Locked: o.Locked, Me: o.Me, Away: o.Away, Bots: o.Bots}
}

// controls is the organiser's page.
func (a *Area) controls(o *tournaments.Organising) kit.View {
	facts := kit.Text{Words: strings.Join(a.facts(o), text.Dot), Foreign: true}
	head := views.Heading(
		a.Shell, a.T.Player(o.Plan.Title), facts, kit.Align(1, 0.5, views.ProjectorButton(a.Shell, a.projection())),
	)
	left := kit.Column(6, a.ownCall(o), kit.Sized(0, 34, a.tabs()), kit.Grow(a.list(o)))
	body := kit.Grow(left)
	if a.tab != tableTab { // which needs the width
		entrance := a.Entrance.Card(a.Pick(190, 120), a.Pick(kit.Value, kit.Small))
		side := kit.Scroll{ID: "side", Child: kit.Column(a.Pick(10, 6), entrance, a.switches(o))}
		body = kit.Grow(kit.Row(a.Pick(20, 14), body, kit.Sized(a.Pick(280, 220), 0, side)))
	}
	return kit.Column(a.Pick(12, 6), head, a.orders(o), body)
}

// facts says where a tournament stands, and how much longer it may take.
func (a *Area) facts(o *tournaments.Organising) []string {
	r := o.Record.Tournament
	switch {
	case o.Round == 0 && o.Available() < 2:
		return a.T.Offer(o.Plan.Terms)
	case o.Round == 0:
		return []string{
			a.T.N("race.players", o.Available()), a.T.Format(r.Format), a.T.Lasts(o.Plan.Lasts(o.Remaining)),
		}
	}
	facts := []string{a.stage(*r), a.T.System(r.Format.System)}
	if o.Remaining > 0 && o.Phase == tournament.Break {
		facts = append(facts, a.T.T("cup.to_go", text.With{"Span": a.T.Lasts(o.Plan.Lasts(o.Remaining))}))
	}
	return facts
}

// stage names the last round to have begun.
func (a *Area) stage(r tournament.Results) string {
	return a.T.CupRound(len(r.Rounds), r.Format.Rounds, len(r.Rounds) > 0 && r.Rounds[len(r.Rounds)-1].PlayOff)
}

// A step is what the organiser is likeliest to want next. With no Kind, that is to wait.
type step struct {
	kind  tournament.Kind
	round int
}

func (a *Area) nextStep(o *tournaments.Organising) (words string, order tournament.Event) {
	switch {
	case o.Phase == tournament.Running && o.Held:
		return a.T.T("cup.resume"), tournament.Event{Kind: tournament.Resume}
	case o.Phase == tournament.Running:
		return a.T.T("cup.playing"), order
	case len(o.Next.Matches) > 0:
		round := text.With{"Round": a.T.Number(o.Round + 1)}
		return a.T.T("cup.start_round", round), tournament.Event{Kind: tournament.Start, Round: o.Next}
	case len(o.PlayOff.Matches) > 0:
		return a.T.T("cup.start_play_off"), tournament.Event{Kind: tournament.PlayOff, Round: o.PlayOff}
	case o.Remaining > 0:
		return a.T.T("race.gathering"), order
	}
	return a.T.T("race.podium"), tournament.Event{Kind: tournament.End}
}

func (a *Area) mainButton(o *tournaments.Organising) (kit.Button, step) {
	words, order := a.nextStep(o)
	b := kit.Button{ID: "order", Words: words, Style: kit.Primary, Idle: order.Kind == "", Press: func() {
		switch {
		case a.Moving() || order.Kind == "": // a second click is not meant for the button as it will be
		case order.Kind == tournament.End:
			a.showPodium()
		default:
			a.order(order)
		}
	}}
	return b, step{kind: order.Kind, round: o.Round}
}

func (a *Area) showPodium() {
	a.afterNames(func() {
		a.order(tournament.Event{Kind: tournament.End})
		a.project()
	})
}

// afterNames ends the tournament, once the organiser knows of any names that would stay hidden for good.
func (a *Area) afterNames(end func()) {
	o := a.Now.Cup.Organising
	if o == nil || o.Round == 0 || len(hallOf(o).Passes()) == 0 {
		end()
		return
	}
	if !a.Covered() { // or the room would read them
		a.tab = playersTab
	}
	a.Warn(shell.Dialog{
		Title: "cup.hidden_title", Body: a.Says("cup.hidden_body"),
		Confirm: "cup.keep_hidden",
	}, end)
}

// atTheDoor says who waits to be let in, or else for their name to be shown. It is empty if nobody does.
func (a *Area) atTheDoor(o *tournaments.Organising) string {
	switch knocks, names := len(hallOf(o).Waiting()), len(hallOf(o).Passes()); {
	case knocks > 0:
		return a.T.N("projector.waiting", knocks)
	case names > 0:
		return a.T.N("cup.names_wait", names)
	}
	return ""
}

// sideButton is what may be wanted in place of the main one. It has no Press if there is nothing.
func (a *Area) sideButton(o *tournaments.Organising) kit.Button {
	waits := func(b tournament.Board) bool { return b.Stage == tournament.Waiting || b.Stage == tournament.Meeting }
	switch {
	case !o.Held && slices.ContainsFunc(o.Boards, waits):
		words := a.T.T("cup.wait_longer", text.With{"Span": a.T.Span(tournament.Extension)})
		add := func() { a.order(tournament.Event{Kind: tournament.AddTime}) }
		return kit.Button{ID: "add-time", Words: words, Press: add}
	case len(o.PlayOff.Matches) > 0:
		return kit.Button{ID: "podium", Words: a.T.T("race.podium"), Press: a.showPodium}
	}
	return kit.Button{}
}

func (a *Area) orders(o *tournaments.Organising) kit.View {
	main, meaning := a.mainButton(o)
	side, bulk := a.sideButton(o), a.roster.Bulk(hallOf(o))
	if a.tab != playersTab && bulk != nil { // a name is passed only where it can be read
		bulk = a.toTab(playersTab, a.atTheDoor(o))
	}
	if questions := len(o.Questions()); a.tab != matchesTab && questions > 0 {
		bulk = a.toTab(matchesTab, a.T.N("cup.questions", questions))
	}
	side.Compact = a.Narrow
	return kit.Sized(0, 40, kit.Row(8,
		kit.Sized(a.Pick(230, 200), 0, kit.Latched(&a.latch, meaning, main)), kit.When(side.Press != nil, side),
		kit.Grow(kit.Layers(kit.When(bulk != nil, kit.Align(1, 0.5, bulk)))),
	))
}

func (a *Area) toTab(to tab, words string) kit.View {
	return kit.Button{ID: "to-tab", Words: words, Style: kit.Link, Press: func() { a.tab = to }}
}

func (a *Area) tabs() kit.View {
	tabs := kit.Choice[tab]{
		ID: "tab", Options: []tab{playersTab, matchesTab, tableTab}, Chosen: a.tab, Ground: look.Panel,
		Words: func(t tab) string { return a.T.T(text.ID(t)) }, Choose: func(t tab) { a.tab = t },
	}
	return kit.Align(0, 0.5, tabs)
}

func (a *Area) list(o *tournaments.Organising) kit.View {
	switch {
	case o.Trouble != nil:
		return kit.Align(0, 0, views.Alarm(a.T.T("cup.stands_still")+" "+explain.Error(a.T, o.Trouble)))
	case a.tab == matchesTab:
		return kit.Scroll{ID: "matches", Child: a.matches(o)}
	case a.tab == tableTab:
		return a.crossTable(o.Record)
	}
	return kit.Canvas{Paint: func(p *kit.Painter, r kit.Rect) {
		hall := hallOf(o)
		rows := a.roster.Rows(hall, p.Pointing(r), func(i int) views.SeatLine { return a.seatLine(o, o.Seats[i]) })
		var below kit.View
		if hall.Lonely() {
			below = a.Entrance.Lonely(o.Record.Started)
		}
		kit.Scroll{ID: "roster", Child: kit.Column(6, rows, below)}.Draw(p, r)
	}}
}

func (a *Area) seatLine(o *tournaments.Organising, s seats.Listed) (line views.SeatLine) {
	m, words := o.Members[s.Key], text.ID("cup.put_out")
	if o.Round > 0 {
		line.Facts = append(line.Facts, a.T.N("race.points", o.Record.Tournament.Standing(m.Number).Points))
	}
	out := m.Out || m.Awaited
	if out && !s.Gone {
		line.Facts, words = append(line.Facts, a.T.T("cup.is_out")), "cup.put_in"
	}
	flip := func() { a.order(tournament.Event{Kind: tournament.SitOut, Player: m.Number, On: !out}) }
	label := a.T.T(words, text.With{"Name": a.T.Player(s.Name)})
	control := kit.Control{ID: kit.ID("paired." + s.Key), Label: label, Press: flip, Tip: true}
	line.Controls = []kit.View{kit.When(!s.Gone && !s.Waits, kit.Align(0, 0.5, kit.Switch(control, !out)))}
	return line
}

func (a *Area) switches(o *tournaments.Organising) kit.View {
	seated, me := a.Now.Cup.Entered.Seated(), a.Now.Me
	playToo := func() {
		switch {
		case a.Now.Cup.Entered.Unfinished():
			a.askToLeave("cup.leave", func() {})
		case seated:
			a.do(a.Seat.Leave)
		default:
			a.do(func() error { return a.Seat.Enter(me) })
		}
	}
	lock := func() { a.orderSeats(seats.Event{Kind: seats.Lock, On: !o.Locked}) }
	return kit.Card(a.Pick(14, 10), kit.Column(a.Pick(8, 4),
		views.Toggle(a.Shell, "race.play_too", "", seated, playToo),
		views.Toggle(a.Shell, "race.lock", "", o.Locked, lock),
		kit.Column(0,
			kit.Align(0, 0, views.Link(a.Shell, "stop", "cup.stop", func() { a.askToStop("cup.stop", func() {}) })),
			kit.Align(0, 0, views.Link(a.Shell, "end", "cup.end", a.askToEnd)),
		),
	))
}

func (a *Area) askToStop(confirm text.ID, then func()) {
	question := shell.Dialog{
		Title: "cup.stop_title", Body: a.Says("cup.stop_body"), Confirm: confirm, Style: kit.Primary,
	}
	a.Warn(question, func() { a.close(tournament.Stop, then) })
}

func (a *Area) askToEnd() {
	question := shell.Dialog{Title: "cup.end_title", Body: a.Says("cup.end_body"), Confirm: "cup.end"}
	a.Warn(question, func() { a.afterNames(func() { a.close(tournament.End, func() {}) }) })
}

// close stops or ends the tournament. One that has had no round has no results to show.
func (a *Area) close(how tournament.Kind, then func()) {
	a.order(tournament.Event{Kind: how})
	a.InTurn(func() {
		if o := a.Now.Cup.Organising; o != nil && !o.Open() && o.Round == 0 {
			a.putAway()
		}
		a.InTurn(then)
	})
}
