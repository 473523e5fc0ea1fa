package phones

import (
	"strings"

	"bullpen/app/explain"
	"bullpen/app/guests"
	"bullpen/app/text"
	"bullpen/app/ui/internal/views"
	"bullpen/app/ui/kit"
	"bullpen/app/ui/look"
	"bullpen/app/ui/parts"
	"bullpen/net/lobby"
)

// View implements shell.Screen.
func (a *Area) View() kit.View {
	title := kit.Head(a.T.T("phones.title"), a.Pick(kit.Title, kit.NarrowTitle))
	shut := kit.Button{ID: "close-port", Words: a.T.T("phones.close"), Style: kit.Outlined, Press: a.askToShut}
	head := kit.Row(12, views.Back(a.Shell, "review.back", a.Back), kit.Grow(title), kit.When(a.Now.Port != nil, shut))
	return kit.Column(a.Pick(14, 8), kit.Sized(0, 40, head), kit.Grow(a.body()))
}

func (a *Area) body() kit.View {
	switch {
	case a.Now.Port != nil:
		code := kit.Column(8, a.Entrance.Card(a.Pick(336, 268), a.Pick(kit.Large, kit.Value)), a.trust())
		return kit.Row(a.Pick(20, 16),
			kit.Sized(a.Pick(400, 300), 0, code),
			kit.Grow(kit.Scroll{ID: "guests", Child: a.side()}),
		)
	case a.opening:
		return kit.Column(0, views.NothingYet(a.Shell, look.IconPhone, "phones.opening"))
	case a.failure != nil:
		return kit.Column(12, a.failed(), kit.Align(0, 0, a.playButton("invite.retry")))
	}
	closed := views.NothingYet(a.Shell, look.IconPhone, "phones.closed")
	return kit.Column(12, closed, kit.Align(0.5, 0, a.playButton("phones.title")))
}

func (a *Area) trust() kit.View {
	return kit.When(a.Now.Phones.Open, kit.Note(a.T.T("phones.trust")))
}

// failed says why phones could not be let in. It is nil if nothing has failed.
func (a *Area) failed() kit.View {
	if a.failure == nil {
		return nil
	}
	return views.Alarm(a.T.T("phones.failed") + " " + explain.Error(a.T, a.failure))
}

func (a *Area) playButton(words text.ID) kit.View {
	return kit.Button{ID: "let-duel", Words: a.T.T(words), Style: kit.Primary, Idle: a.opening, Press: a.Play}
}

// side is what stands beside the code.
func (a *Area) side() kit.View {
	gap := a.Pick(12, 8)
	if !a.Now.Phones.Open {
		about := kit.Text{Words: a.T.T("phones.race_only"), Font: kit.Detail}
		offer := a.card(about, a.terms(), a.playButton("phones.let_duel"))
		return kit.Column(gap, a.failed(), a.Entrance.NoNetwork(), offer)
	}
	var unsaved kit.View
	if err := a.Now.Phones.Trouble; err != nil {
		unsaved = views.Alarm(a.T.T("phones.unsaved") + " " + explain.Error(a.T, err))
	}
	how := kit.Text{Words: a.T.T("phones.how"), Font: kit.Detail}
	if a.Now.Organising != nil || a.Now.Cup.Organising.Open() {
		how.Words = a.T.T("phones.race_first")
	}
	return kit.Column(gap, a.failed(), unsaved, a.Entrance.NoNetwork(), a.card(how, a.terms()), a.guests())
}

func (a *Area) card(lines ...kit.View) kit.View {
	return kit.Card(a.Pick(16, 12), kit.Column(a.Pick(10, 8), lines...))
}

func (a *Area) terms() kit.View {
	return kit.Column(4, kit.Note(a.T.T("phones.terms")), kit.Chips(a.T.Offer(a.Terms())...))
}

func (a *Area) guests() kit.View {
	all := a.Now.Phones.Guests
	if len(all) == 0 {
		return kit.Card(16, kit.Text{Words: a.T.T("race.lonely"), Color: look.Muted}.Centered())
	}
	return kit.List(len(all), 46, 4, func(i int) kit.View { return a.row(all[i]) })
}

func (a *Area) row(g guests.Guest) kit.View {
	name := kit.Text{Words: string(a.T.Known(g.ID, g.Name)), Bold: true}.Clipped()
	if !g.Present {
		name.Color = look.Muted
	}
	remove := kit.Button{
		ID: kit.ID("remove." + g.ID.String()), Words: a.T.T("race.remove_named", text.With{"Name": name.Words}),
		Icon: look.IconBin, IconOnly: true, Style: kit.Link, Press: func() { a.AskToRemove(g) },
	}
	words := kit.Column(0, name, kit.Caption(a.state(g), kit.Fine).Clipped())
	return kit.Box{Fill: look.Panel, Radius: 10, PadX: 10, PadY: 3, Child: kit.Row(8,
		parts.Avatar(g.ID, g.Name, 28), kit.Grow(kit.Align(0, 0.5, kit.Wide(words))),
		kit.When(!a.playsMe(g), kit.Sized(26, 0, remove)),
	)}
}

// state says what a guest is doing.
func (a *Area) state(g guests.Guest) string {
	var facts []string
	switch {
	case !g.Present && !g.Dueling && a.Now.Organising != nil:
		return a.T.T("phones.in_race") // a page that shows a race says nothing to its guest
	case a.playsMe(g):
		facts = append(facts, a.T.T("phones.plays_you"))
	case g.Dueling:
		facts = append(facts, a.T.Status(lobby.StatusPlaying))
	case g.Present:
		facts = append(facts, a.T.Status(lobby.StatusFree))
	}
	if !g.Present {
		facts = append(facts, a.T.T("phones.asleep"))
	}
	return strings.Join(facts, text.Dot)
}
