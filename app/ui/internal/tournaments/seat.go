package tournaments

import (
	"slices"
	"strings"
	"time"

	"bullpen/app/explain"
	"bullpen/app/internal/clock"
	"bullpen/app/text"
	"bullpen/app/tournaments"
	"bullpen/app/ui/internal/shell"
	"bullpen/app/ui/internal/views"
	"bullpen/app/ui/kit"
	"bullpen/app/ui/look"
	"bullpen/app/ui/parts"
	"bullpen/net/tournament"
)

// ready says so, and clears the screen for the duel.
func (a *Area) ready(slot tournament.Slot) {
	a.ClearScreen()
	a.Unfocus()                  // or the Enter that ends a secret would press a button
	a.Settle(a.Seat.Ready(slot)) // it waits for no disk
}

// Answer says Ready for the duel that waits for the player, if there is one.
func (a *Area) Answer() {
	if e := a.Now.Cup.Entered; e.Called() {
		a.ready(e.Match.Slot)
	}
}

func (a *Area) readyButton(e *tournaments.Entered) kit.Button {
	slot := e.Match.Slot
	return kit.Button{ID: "ready", Words: a.T.T("keypad.ready"), Style: kit.Primary, Press: func() { a.ready(slot) }}
}

// countdown shows the wait for my next duel. It is nil if none runs.
func (a *Area) countdown(e *tournaments.Entered, font float32) kit.View {
	left, ink := e.LeftAt(clock.Now()), look.Muted
	if left < parts.UrgentBelow && e.Called() {
		ink = look.Danger
	}
	digits := parts.Digits(text.Minutes(left), font, ink, a.T.T("cup.wait")+": "+text.Minutes(left))
	return kit.When(left > 0, kit.Waking(left%time.Second+time.Millisecond, kit.Align(1, 0.5, digits)))
}

// waiting is a player's page between their duels.
func (a *Area) waiting(e *tournaments.Entered) kit.View {
	facts := a.T.Offer(e.Notice.Plan.Terms)
	if e.Seated() && e.Phase != "" {
		facts = slices.Insert(facts, 0, a.T.CupRound(e.Round, e.Rounds, e.PlayOff))
	}
	head := views.Heading(
		a.Shell, a.T.Player(e.Notice.Plan.Title), kit.Text{Words: strings.Join(facts, text.Dot), Foreign: true},
	)
	foot := []kit.View{kit.Spring, kit.Button{ID: "back", Words: a.T.T("review.back"), Press: a.putAway}}
	if e.Seated() && e.Phase != "" {
		sitOut := views.Link(a.Shell, "sit-out", "cup.sit_out", func() { a.sitOut(true) })
		leave := views.Link(a.Shell, "leave", "cup.leave", func() { a.askToLeave("cup.leave", func() {}) })
		maySitOut := !e.Out && !e.Unfinished() && (e.Round == 0 || e.Round < e.Rounds)
		foot = []kit.View{kit.When(maySitOut, sitOut), kit.Spring, leave}
	}
	return kit.Column(a.Pick(12, 8), head, a.news(e), kit.Grow(kit.Scroll{ID: "standing", Child: a.standing(e)}),
		kit.Sized(0, 40, kit.Row(8, foot...)),
	)
}

// news is the card that says whom the player meets next, or what they wait for.
func (a *Area) news(e *tournaments.Entered) kit.View {
	headline, detail := explain.CupNews(a.T, e)
	if e.Called() && e.Match.TheirReady {
		detail += " " + a.T.T("cup.they_wait", text.With{"Name": a.T.Short(e.Match.Opponent, 16)})
	}
	card := views.News{Headline: headline, Detail: detail, CutOff: e.Stranded() && e.Phase != ""}
	var button kit.View
	switch organiser, _ := a.Now.Peer(e.Organiser.ID); {
	case a.Now.Dueling():
		card.Detail = ""
		button = kit.Button{ID: "to-duel", Words: a.T.T("banner.to_duel"), Press: func() { a.GoTo(shell.PageDuel) }}
	case e.Called():
		card.Fill, card.Stroke = look.Active, look.Accent
		button = kit.Latched(&a.readyLatch, e.Match.Slot, a.readyButton(e))
	case e.Seated() && e.Out && !e.Unfinished():
		button = a.backButton()
	case !e.Seated() && organiser.Tournament != nil:
		button = kit.Button{ID: "again", Words: a.T.T("invite.retry"), Press: func() { a.Join(organiser.ID) }}
	}
	button = kit.When(button != nil, kit.Align(1, 0.5, kit.Sized(a.Pick(170, 150), 48, button)))
	if e.Seated() && e.Real != "" {
		card.ShownAs = e.Table.Mine.Name
	}
	return card.View(a.Shell, a.countdown(e, a.Pick(32, 24)), button)
}

func (a *Area) sitOut(out bool) { a.do(func() error { return a.Seat.SitOut(out) }) }

func (a *Area) backButton() kit.Button {
	back := func() { a.sitOut(false) }
	return kit.Button{ID: "come-back", Words: a.T.T("cup.back"), Style: kit.Primary, Press: back}
}

// standing says where the player stands, over the top of the table.
func (a *Area) standing(e *tournaments.Entered) kit.View {
	if !e.Seated() || e.Round == 0 {
		return kit.Canvas{}
	}
	mine, lines := e.Table.Mine, e.Table.Leaders
	if !slices.ContainsFunc(lines, func(s tournament.Standing) bool { return s.Player == mine.Player }) {
		lines = append(slices.Clip(lines), mine)
	}
	place := kit.Head(a.T.CupPlace(mine, e.Table.Players), kit.Subheading)
	table := kit.Column(4, views.Leaders(a.Shell, a.placed(lines...), mine.Name), kit.Note(a.T.T("cup.small_figure")))
	return kit.Column(8, place, kit.Align(0, 0, kit.Sized(420, 0, table)))
}

// placed returns some standings, each with its tie-break.
func (a *Area) placed(standings ...tournament.Standing) (all []views.Placed) {
	for _, s := range standings {
		all = append(all, views.Placed{Name: s.Name, Place: s.Place, Points: s.Points, Figure: a.T.Number(s.TieBreak)})
	}
	return all
}

// ownCall is the line of an organiser who plays too. It keeps its room while they do, so that nothing moves.
func (a *Area) ownCall(o *tournaments.Organising) kit.View {
	e := a.Now.Cup.Entered
	if !e.Seated() || o.Round == 0 {
		return nil
	}
	headline, _ := explain.CupNews(a.T, e)
	box := kit.Box{Fill: look.Panel, Radius: 10, PadX: 12, PadY: 5}
	var button kit.Button
	switch {
	case a.Now.Dueling():
	case e.Called():
		box.Fill, box.Stroke, button = look.Active, look.Accent, a.readyButton(e)
	case e.Out && !e.Unfinished():
		button = a.backButton()
	}
	button.Compact = true
	words := kit.Text{Words: headline, Font: kit.Detail, Bold: true}.Clipped()
	box.Child = kit.Sized(
		0, 32, kit.Row(10, kit.Grow(words), a.countdown(e, kit.Body), kit.When(button.Press != nil, button)),
	)
	return box
}

// Sequel is what follows a duel of the player's tournament, in place of a rematch.
func (a *Area) Sequel(leave func()) views.Sequel {
	e := a.Now.Cup.Entered
	headline, detail := explain.CupNews(a.T, e)
	s := views.Sequel{
		Aside:  kit.Row(8, kit.Grow(kit.Text{Words: headline, Bold: true}), a.countdown(e, kit.Heading)),
		Word:   kit.Text{Words: detail, Font: kit.Small, Bold: e.Called(), Color: look.Link},
		Button: kit.Button{ID: "to-tournament", Words: a.T.T("cup.to_table"), Style: kit.Primary, Press: leave},
	}
	switch {
	case e.Called():
		s.Button = a.readyButton(e)
	case e.Unfinished():
		s.Button = kit.Button{ID: "waiting", Words: a.T.T("keypad.ready"), Style: kit.Primary}
	default:
		s.Word.Color = look.Muted
	}
	if e.Stranded() {
		s.Word = views.Reconnecting(a.Shell)
		s.Word.Font = kit.Small
	}
	return s
}

func (a *Area) askToLeave(confirm text.ID, then func()) {
	question := shell.Dialog{
		Title: "cup.leave_title", Body: a.Says("cup.leave_body"), Dismiss: "duel.keep_playing", Confirm: confirm,
	}
	a.Warn(question, func() {
		a.do(a.Seat.Leave)
		a.InTurn(then)
	})
}
