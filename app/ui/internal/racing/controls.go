package racing

import (
	"errors"
	"strings"

	"bullpen/app/racing"
	"bullpen/app/store"
	"bullpen/app/text"
	"bullpen/app/ui/internal/shell"
	"bullpen/app/ui/internal/views"
	"bullpen/app/ui/kit"
	"bullpen/app/ui/look"
	"bullpen/net/race"
	"bullpen/net/seats"
)

// controls is the organiser's page.
func (a *Area) controls(o *racing.Organising) kit.View {
	facts := kit.Text{Words: strings.Join(a.T.Race(o.Terms), text.Dot), Foreign: true}
	head := views.Heading(a.Shell, a.stage(o.Round, o.Phase, o.Terms, o.Countdown.Duration()), facts,
		a.clock(o.Phase, o.Left.Duration(), a.Pick(40, 32)),
		kit.When(o.Secret != "" && o.Lesson == nil, views.Secret(a.Shell, "solo.secret", o.Secret)),
	)
	results := a.link("results", "race.results", func() { a.OpenResults(o.Record) })
	end := a.link("end", "race.end", func() { a.askToEnd("race.end", func() {}) })
	if e := a.Now.Seat(); e != nil && e.Playing() {
		results = a.link("to-table", "race.to_table", func() {
			a.atControls = false
			a.Unfocus()
		})
	} else if len(o.Record.Race.Rounds) == 0 {
		results.Press = nil
	}
	links := kit.Flow(14, end, kit.When(results.Press != nil, results))
	entrance := a.Entrance.Card(a.Pick(200, 134), a.Pick(kit.Value, kit.Detail))
	side := kit.Column(a.Pick(10, 6), entrance, a.switches(o))
	return kit.Column(a.Pick(12, 6), head, a.orders(o), kit.Grow(kit.Row(a.Pick(20, 16),
		kit.Grow(kit.Column(4, kit.Sized(0, 36, a.rosterHead(o)), kit.Grow(a.players(o)), links)),
		kit.Sized(a.Pick(290, 250), 0, kit.Scroll{ID: "side", Child: side}),
	)))
}

// nextOrder is what the organiser is likeliest to want next.
func nextOrder(o *racing.Organising) (text.ID, seats.Kind) {
	switch {
	case o.Countdown > 0:
		return "race.hold", race.Hold
	case o.Phase == race.Gathering:
		return "race.start", race.Count
	case o.Phase == race.Running:
		return "race.pause", race.Pause
	case o.Phase == race.Paused:
		return "race.resume", race.Resume
	case o.Round == o.Terms.Rounds:
		return "race.podium", race.End
	}
	return "race.next_round", race.Count
}

func (a *Area) orderButton(o *racing.Organising, id kit.ID, words text.ID, order race.Event) kit.Button {
	nobodyToStart := order.Kind == race.Count && o.Seated() == 0
	return kit.Button{ID: id, Words: a.T.T(words), Idle: nobodyToStart, Press: func() {
		if !a.Moving() { // a second click is not meant for the button as it will be
			a.order(order)
			if order.Kind == race.End { // its button says that it shows the podium
				a.project()
			}
		}
	}}
}

func (a *Area) mainOrder(o *racing.Organising) kit.Button {
	words, kind := nextOrder(o)
	b := a.orderButton(o, "order", words, race.Event{Kind: kind})
	b.Style = kit.Primary
	return b
}

func (a *Area) warmUp(o *racing.Organising) kit.Button {
	return a.orderButton(o, "warm-up", "race.warm_up", race.Event{Kind: race.Count, On: true})
}

// inRound is a button that works only during a round.
func inRound(o *racing.Organising, b kit.Button) kit.Button {
	if !o.Phase.InRound() {
		b.Press = nil
	}
	return b
}

func (a *Area) endRound(o *racing.Organising) kit.Button {
	question := shell.Dialog{
		Title: "race.end_round_title", Body: a.Says("race.end_round_body"),
		Confirm: "race.end_round",
	}
	if o.Round == 0 {
		question.Body = a.Says("race.end_warm_up_body")
	}
	end := func() {
		now := a.Now.Organising
		if now != nil && now.Phase.InRound() && now.Round == o.Round { // it may have ended meanwhile
			a.order(race.Event{Kind: race.EndRound})
		}
	}
	ask := func() { a.Warn(question, end) }
	return inRound(o, kit.Button{ID: "end-round", Words: a.T.T("race.end_round"), Press: ask})
}

func (a *Area) addTime(o *racing.Organising) kit.Button {
	add := func() { a.order(race.Event{Kind: race.AddTime}) }
	return inRound(o, kit.Button{ID: "add-time", Words: "+" + a.T.Span(race.Extension), Press: add})
}

// latched keeps a click that was meant to pause from starting the next round, should the last one end just then.
func latched(latch *kit.Latch[race.Phase], phase race.Phase, b kit.Button) kit.View {
	if phase.InRound() {
		phase = race.Running
	}
	return kit.Latched(latch, phase, b)
}

func (a *Area) orders(o *racing.Organising) kit.View {
	row := []kit.View{kit.Sized(a.Pick(200, 170), 0, latched(&a.latch, o.Phase, a.mainOrder(o)))}
	switch {
	case o.Countdown > 0:
	case o.Phase.InRound():
		row = append(row, a.addTime(o), a.endRound(o))
	case o.MayWarmUp:
		row = append(row, a.warmUp(o), kit.Button{ID: "rules", Words: a.T.T("rail.rules"), Press: func() {
			a.show.rules = !a.show.rules || !a.Projecting()
			a.project()
		}})
	case o.Lesson != nil && a.Projecting():
		row = append(row, kit.Align(0, 0.5, kit.Row(4, a.slideButtons(o)...)))
	case o.Phase == race.Break:
		show := func() {
			if o.Lesson == nil {
				a.teach(a.show.chosen)
			}
			a.project()
		}
		row = append(row, kit.Button{ID: "lesson", Words: a.T.T("race.show_lesson"), Icon: look.IconBulb, Press: show})
	}
	return kit.Sized(0, 40, kit.Row(8, append(row, kit.Spring, a.projectorButton())...))
}

func (a *Area) projectorButton() kit.Button { return views.ProjectorButton(a.Shell, a.projection()) }

func (a *Area) switches(o *racing.Organising) kit.View {
	flip := func(kind seats.Kind, on bool) func() {
		return func() {
			a.order(race.Event{Kind: kind, On: !on})
			a.Set(func(set *store.Settings) { // the next race begins with them
				switch kind {
				case seats.MadeUp:
					set.MadeUp = !on
				case race.HideBottom:
					set.HideBottom = !on
				}
			})
		}
	}
	seated, me := a.Now.Seat() != nil, a.Now.Me
	return kit.Card(a.Pick(14, 10), kit.Column(a.Pick(8, 4),
		views.Toggle(a.Shell, "race.lock", "", o.Locked, flip(seats.Lock, o.Locked)),
		views.Toggle(a.Shell, "race.made_up", "", o.MadeUp, flip(seats.MadeUp, o.MadeUp)),
		views.Toggle(a.Shell, "race.hide_bottom", "", o.HidesBottom, flip(race.HideBottom, o.HidesBottom)),
		views.Toggle(a.Shell, "race.play_too", "", seated, func() {
			if seated {
				a.do(a.service.Leave)
			} else {
				a.do(func() error { return a.service.Enter(me) })
			}
		}),
	))
}

func (a *Area) askToEnd(confirm text.ID, then func()) {
	question := shell.Dialog{Title: "race.end_title", Body: a.Says("race.end_body"), Confirm: confirm}
	if o := a.Now.Organising; o != nil && o.Round == 0 {
		question.Body = a.Says("race.end_unplayed")
	}
	a.Warn(question, func() {
		a.order(race.Event{Kind: race.End})
		a.InTurn(func() {
			if o := a.Now.Organising; o != nil && o.Round == 0 && o.Phase == race.Over { // it has no results to show
				a.putAway()
			}
			a.InTurn(then)
		})
	})
}

// putAway goes back to the page's start.
func (a *Area) putAway() {
	a.do(func() error { return errors.Join(a.service.Leave(), a.service.PutAway()) })
}
