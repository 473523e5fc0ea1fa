package racing

import (
	"slices"
	"strings"

	"bullpen/app/explain"
	"bullpen/app/play"
	"bullpen/app/text"
	"bullpen/app/ui/internal/shell"
	"bullpen/app/ui/internal/views"
	"bullpen/app/ui/kit"
	"bullpen/app/ui/look"
	"bullpen/app/ui/parts"
	"bullpen/net/lobby"
	"bullpen/net/race"
)

// controls is the organiser's page.
func (a *Area) controls(o *play.Organising) kit.View {
	facts := kit.Text{Words: strings.Join(a.T.Race(o.Terms), text.Dot), Font: a.Pick(kit.Detail, kit.Small), Color: look.Muted, OneLine: true}
	head := kit.Row(12,
		kit.Grow(kit.Column(0, kit.Head(a.T.Round(o.Round, o.Terms), a.Pick(kit.Title, kit.NarrowTitle)), kit.Sized(0, 22, facts))),
		a.clock(o.Phase, o.Left.Duration(), a.Pick(40, 32)), kit.When(o.Secret != "", views.Secret(a.Shell, "solo.secret", o.Secret)),
	)
	side := kit.Column(a.Pick(10, 6), a.doorCard(o), a.switches(o), kit.Flow(14,
		kit.When(len(o.Record.Race.Rounds) > 0, kit.Button{ID: "results", Words: a.T.T("race.results"), Style: kit.Link, Press: func() { a.OpenResults(o.Record) }}),
		kit.Button{ID: "end", Words: a.T.T("race.end"), Style: kit.Link, Press: func() { a.askToEnd("race.end", func() {}) }},
	))
	return kit.Column(a.Pick(12, 6), head, a.orders(o), kit.Grow(kit.Row(a.Pick(20, 16),
		kit.Grow(kit.Column(4, kit.Sized(0, 36, a.rosterHead(o)), kit.Grow(a.roster(o)))), kit.Sized(a.Pick(290, 250), 0, kit.Scroll{ID: "side", Child: side}),
	)))
}

// mainOrder is what the organiser is likeliest to want next.
func (a *Area) mainOrder(o *play.Organising) kit.Button {
	kind, words := race.Start, text.ID("race.next_round")
	switch {
	case o.Phase == race.Gathering:
		words = "race.start"
	case o.Phase == race.Running:
		kind, words = race.Pause, "race.pause"
	case o.Phase == race.Paused:
		kind, words = race.Resume, "race.resume"
	case o.Round == o.Terms.Rounds:
		kind, words = race.End, "race.podium"
	}
	return kit.Button{ID: "order", Words: a.T.T(words), Style: kit.Primary, Idle: kind == race.Start && o.Seated() == 0, Press: func() { a.order(kind) }}
}

// inRound is a button that works only during a round.
func inRound(o *play.Organising, b kit.Button) kit.Button {
	if !o.Phase.InRound() {
		b.Press = nil
	}
	return b
}

func (a *Area) endRound(o *play.Organising) kit.Button {
	return inRound(o, kit.Button{ID: "end-round", Words: a.T.T("race.end_round"), Press: func() {
		a.Show(&shell.Dialog{Title: "race.end_round_title", Body: a.Says("race.end_round_body"), Dismiss: "dialog.cancel", Confirm: "race.end_round", Style: kit.Warning, Act: func() {
			a.Dismiss()
			if now := a.now.Organising; now != nil && now.Phase.InRound() && now.Round == o.Round { // it may have ended meanwhile
				a.order(race.EndRound)
			}
		}})
	}})
}

func (a *Area) addTime(o *play.Organising) kit.Button {
	return inRound(o, kit.Button{ID: "add-time", Words: "+" + a.T.Span(race.Extension), Press: func() { a.order(race.AddTime) }})
}

// latched keeps a click that was meant to pause from starting the next round, should the last one end just then.
func latched(latch *kit.Latch[race.Phase], phase race.Phase, b kit.Button) kit.View {
	if phase.InRound() {
		phase = race.Running
	}
	return kit.Canvas{Paint: func(p *kit.Painter, r kit.Rect) {
		if !latch.Armed(p, r, phase) {
			b.Press = func() {}
		}
		b.Draw(p, r)
	}}
}

func (a *Area) orders(o *play.Organising) kit.View {
	return kit.Sized(0, 40, kit.Row(8,
		kit.Sized(a.Pick(200, 170), 0, latched(&a.latch, o.Phase, a.mainOrder(o))), a.addTime(o), a.endRound(o), kit.Spring, a.projectorButton(),
	))
}

func (a *Area) projectorButton() kit.Button {
	b := kit.Button{ID: "projector", Words: a.T.T("projector.open"), Icon: look.IconScreen, Style: kit.Outlined, Press: a.project}
	if a.Projecting() {
		b.Style, b.Press = kit.Plain, a.StopProjecting
		b.Words = a.T.T("projector.close")
	}
	return b
}

func (a *Area) switches(o *play.Organising) kit.View {
	flip := func(kind race.Kind, on bool) func() {
		return func() { a.act(a.arena.Order(race.Event{Kind: kind, On: !on})) }
	}
	e := a.now.Entered
	seated := e != nil && !e.Ended()
	return kit.Card(a.Pick(14, 10), kit.Column(a.Pick(8, 4),
		views.Toggle(a.Shell, "race.lock", "", o.Locked, flip(race.Lock, o.Locked)),
		views.Toggle(a.Shell, "race.made_up", "", o.MadeUp, flip(race.MadeUp, o.MadeUp)),
		views.Toggle(a.Shell, "race.play_too", "", seated, func() {
			if seated {
				a.act(a.arena.LeaveRace())
			} else {
				a.act(a.arena.EnterRace(a.now.Me))
			}
		}),
	))
}

func (a *Area) rosterHead(o *play.Organising) kit.View {
	words := kit.Text{Words: a.T.N("race.players", o.Seated()), Bold: true, OneLine: true}
	if o.Phase != race.Gathering {
		words.Words = a.cracked(o.Overview)
	}
	var aside kit.View
	switch e := a.now.Entered; {
	case e != nil && !e.Ended() && e.Playing():
		aside = kit.Button{ID: "to-table", Words: a.T.T("race.to_table"), Compact: true, Press: func() { a.atDesk = false; a.Unfocus() }}
	case o.Phase == race.Break && a.Projecting():
		aside = kit.Row(4, a.slideButtons(o)...)
	case o.Phase == race.Break:
		aside = kit.Button{ID: "lesson", Words: a.T.T("race.show_lesson"), Icon: look.IconBulb, Style: kit.Link, Press: a.project}
	}
	return kit.Row(8, kit.Grow(words), kit.When(aside != nil, kit.Align(1, 0.5, aside)))
}

func (a *Area) roster(o *play.Organising) kit.View {
	switch {
	case o.Trouble != nil:
		return kit.Align(0, 0, kit.Box{Fill: look.Urgent, Stroke: look.Danger, Radius: 12, PadX: 16, PadY: 14, Child: kit.Text{Words: a.T.T("race.stands_still") + " " + explain.Error(a.T, o.Trouble)}})
	case !slices.ContainsFunc(o.Runners, func(r race.Runner) bool { return r.Key != o.Me }):
		return kit.Scroll{ID: "roster", Child: kit.Column(6, a.rows(o), a.emptyRoster(o))}
	}
	return kit.Scroll{ID: "roster", Child: a.rows(o)}
}

// rows are in the order of joining, so that none moves under the pointer.
func (a *Area) rows(o *play.Organising) kit.View {
	return kit.List(len(o.Runners), 46, 4, func(i int) kit.View {
		r := o.Runners[i]
		var facts []string
		switch {
		case r.Gone:
			facts = append(facts, a.T.T("room.left"))
		case o.Away[r.Key]:
			facts = append(facts, a.T.T("clock.away"))
		case r.Key == o.Me:
			facts = append(facts, a.T.T("clock.you"))
		}
		if !r.Missed {
			facts = append(facts, a.progress(r))
		}
		box, name, note := kit.Box{Fill: look.Panel, Radius: 10, PadX: 10, PadY: 3}, a.named(r.Name, kit.Body), kit.Note(strings.Join(facts, text.Dot))
		note.Font, note.OneLine, note.Foreign = kit.Fine, true, true
		if r.Cracked {
			box.Fill, note.Color = look.Won, look.Bull
		}
		if r.Gone || o.Away[r.Key] {
			name.Color = look.Muted
		}
		button := func(verb string, icon look.Icon, words text.ID, press func(race.Runner)) kit.View {
			label := a.T.T(words, text.With{"Name": name.Words})
			return kit.Sized(26, 0, kit.Button{ID: kit.ID(verb + "." + string(r.Key)), Words: label, Icon: icon, IconOnly: true, Style: kit.Link, Press: func() { press(r) }})
		}
		remove := button("remove", look.IconBin, "race.remove_named", a.askToRemove)
		if r.Key == o.Me { // the switch does that, and can be undone
			remove = kit.Canvas{W: 26}
		}
		box.Child = kit.Row(8,
			avatar(r.Name, 28), kit.Grow(kit.Align(0, 0.5, kit.Wide(kit.Column(0, name, kit.When(facts != nil, note))))),
			kit.When(o.Phase.InRound() && !a.Narrow, kit.Sized(110, 0, parts.Bar(float32(r.Progress), 8, barColor(r)))),
			kit.When(o.Round > 0, kit.Sized(30, 0, kit.Text{Words: a.T.Number(r.Points), Bold: true, Align: 1, OneLine: true})),
			button("rename", look.IconEdit, "race.rename_named", a.askName), remove,
		)
		return box
	})
}

func barColor(r race.Runner) look.Role {
	if r.Cracked {
		return look.Bull
	}
	return look.Accent
}

func (a *Area) askName(r race.Runner) {
	views.AskName(a.Shell, "race.rename", "race.rename_prompt", r.Name, func(name lobby.Name) {
		a.act(a.arena.Order(race.Event{Kind: race.Rename, Key: r.Key, Name: name}))
	})
}

func (a *Area) askToRemove(r race.Runner) {
	a.Show(&shell.Dialog{
		Title: "race.remove_title", Dismiss: "dialog.cancel", Confirm: "race.remove", Style: kit.Warning,
		Body: func() kit.View {
			return kit.Text{Words: a.T.T("race.remove_body", text.With{"Name": a.T.Player(r.Name)})}
		},
		Act: func() {
			a.Dismiss()
			a.act(a.arena.Order(race.Event{Kind: race.Remove, Key: r.Key}))
		},
	})
}

func (a *Area) askToEnd(confirm text.ID, then func()) {
	a.Show(&shell.Dialog{Title: "race.end_title", Body: a.Says("race.end_body"), Dismiss: "dialog.cancel", Confirm: confirm, Style: kit.Warning, Act: func() {
		a.Dismiss()
		a.order(race.End)
		if o := a.now.Organising; o != nil && o.Round == 0 && o.Phase == race.Over { // it has no results to show
			a.putAway()
		}
		then()
	}})
}

// putAway goes back to the page's start.
func (a *Area) putAway() {
	a.Report(a.arena.LeaveRace())
	a.act(a.arena.PutRaceAway())
}
