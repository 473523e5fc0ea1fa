package racing

import (
	"slices"
	"strings"
	"time"

	"bullpen/app/explain"
	"bullpen/app/racing"
	"bullpen/app/text"
	"bullpen/app/ui/internal/shell"
	"bullpen/app/ui/internal/views"
	"bullpen/app/ui/kit"
	"bullpen/app/ui/look"
	"bullpen/app/ui/parts"
	"bullpen/net/lobby"
	"bullpen/net/race"
)

// lonelyAfter is how long a race may stay empty before the organiser is told why it might be.
const lonelyAfter = 45 * time.Second

func (a *Area) rosterHead(o *racing.Organising) kit.View {
	words := kit.Text{Words: a.T.N("race.players", o.Seated()), Bold: true, OneLine: true}
	if o.Phase != race.Gathering {
		words.Words = a.cracked(o.Overview)
	}
	var aside kit.View
	switch e := a.now.Seat(); {
	case e != nil && e.Playing():
		aside = kit.Button{ID: "to-table", Words: a.T.T("race.to_table"), Compact: true, Press: func() {
			a.atControls = false
			a.Unfocus()
		}}
	case o.Phase == race.Break && a.Projecting():
		aside = kit.Row(4, a.slideButtons(o)...)
	case o.Phase == race.Break:
		lesson := a.link("lesson", "race.show_lesson", a.project)
		lesson.Icon = look.IconBulb
		aside = lesson
	}
	return kit.Row(8, kit.Grow(words), kit.When(aside != nil, kit.Align(1, 0.5, aside)))
}

func (a *Area) roster(o *racing.Organising) kit.View {
	switch dueling := a.now.Phones.Duelists(); {
	case o.Trouble != nil:
		return kit.Align(0, 0, views.Alarm(a.T.T("race.stands_still")+" "+explain.Error(a.T, o.Trouble)))
	case dueling > 0:
		awaited := kit.Card(12, kit.Text{Words: a.T.N("race.dueling", dueling)})
		return kit.Scroll{ID: "roster", Child: kit.Column(6, awaited, a.rows(o))}
	case !slices.ContainsFunc(o.Runners, func(r race.Runner) bool { return r.Key != o.Me }):
		return kit.Scroll{ID: "roster", Child: kit.Column(6, a.rows(o), a.emptyRoster(o))}
	}
	return kit.Scroll{ID: "roster", Child: a.rows(o)}
}

// emptyRoster says how players get in, and after a while why they may not.
func (a *Area) emptyRoster(o *racing.Organising) kit.View {
	if warning := a.Entrance.NoNetwork(); warning != nil {
		return warning
	}
	if wait := lonelyAfter - time.Since(o.Record.Started); wait > 0 {
		return waking(wait, views.NothingYet(a.Shell, look.IconSignal, "race.how_to_join"))
	}
	return kit.Card(16, kit.Column(10, kit.Head(a.T.T("race.lonely"), kit.Body), a.Entrance.Trouble("listed")))
}

// rows are in the order of joining, so that none moves under the pointer.
func (a *Area) rows(o *racing.Organising) kit.View {
	return kit.List(len(o.Runners), 46, 4, func(i int) kit.View { return a.row(o, o.Runners[i]) })
}

func (a *Area) row(o *racing.Organising, r race.Runner) kit.View {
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
	box := kit.Box{Fill: look.Panel, Radius: 10, PadX: 10, PadY: 3}
	name, note := a.named(r.Name, kit.Body), kit.Note(strings.Join(facts, text.Dot))
	note.Font, note.OneLine, note.Foreign = kit.Fine, true, true
	if r.Cracked {
		box.Fill, note.Color = look.Won, look.Bull
	}
	if r.Gone || o.Away[r.Key] {
		name.Color = look.Muted
	}
	button := func(verb string, icon look.Icon, words text.ID, press func(race.Runner)) kit.View {
		return kit.Sized(26, 0, kit.Button{
			ID: kit.ID(verb + "." + string(r.Key)), Words: a.T.T(words, text.With{"Name": name.Words}),
			Icon: icon, IconOnly: true, Style: kit.Link, Press: func() { press(r) },
		})
	}
	remove := button("remove", look.IconBin, "race.remove_named", a.askToRemove)
	if r.Key == o.Me { // the switch does that, and can be undone
		remove = kit.Canvas{W: 26}
	}
	words := kit.Column(0, name, kit.When(facts != nil, note))
	points := kit.Text{Words: a.T.Number(r.Points), Bold: true, Align: 1, OneLine: true}
	box.Child = kit.Row(8,
		avatar(r.Name, 28), kit.Grow(kit.Align(0, 0.5, kit.Wide(words))),
		kit.When(o.Phase.InRound() && !a.Narrow, kit.Sized(110, 0, parts.Bar(float32(r.Progress), 8, barColor(r)))),
		kit.When(o.Round > 0, kit.Sized(30, 0, points)),
		button("rename", look.IconEdit, "race.rename_named", a.askName), remove,
	)
	return box
}

func barColor(r race.Runner) look.Role {
	if r.Cracked {
		return look.Bull
	}
	return look.Accent
}

func (a *Area) askName(r race.Runner) {
	views.AskName(a.Shell, "race.rename", "race.rename_prompt", r.Name, func(name lobby.Name) {
		a.order(race.Event{Kind: race.Rename, Key: r.Key, Name: name})
	})
}

func (a *Area) askToRemove(r race.Runner) {
	body := func() kit.View {
		return kit.Text{Words: a.T.T("race.remove_body", text.With{"Name": a.T.Player(r.Name)})}
	}
	question := shell.Dialog{Title: "race.remove_title", Body: body, Dismiss: "dialog.cancel", Confirm: "race.remove"}
	a.warn(question, func() { a.order(race.Event{Kind: race.Remove, Key: r.Key}) })
}
