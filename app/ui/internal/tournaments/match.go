package tournaments

import (
	"slices"
	"strconv"

	"bullpen/app/explain"
	"bullpen/app/store"
	"bullpen/app/text"
	"bullpen/app/tournaments"
	"bullpen/app/ui/internal/shell"
	"bullpen/app/ui/internal/views"
	"bullpen/app/ui/kit"
	"bullpen/app/ui/look"
	"bullpen/board/pairing"
	"bullpen/net/tournament"
)

// live returns my tournament if a game is its record, and it is open.
func (a *Area) live(g store.Game) *tournaments.Organising {
	if o := a.Now.Cup.Organising; o.Open() && o.Record.ID == g.ID {
		return o
	}
	return nil
}

// showMatch shows a match's duels, each with its review. While the tournament is open, its organiser can set them.
func (a *Area) showMatch(g store.Game, round, number int) {
	a.Show(&shell.Dialog{Title: "cup.match", Body: func() kit.View {
		o := a.live(g)
		if o != nil {
			g = o.Record
		}
		r := *g.Tournament
		m := r.Rounds[round-1].Matches[number-1]
		stage := a.T.CupRound(round, 0, r.Rounds[round-1].PlayOff)
		lines := []kit.View{kit.Column(0,
			a.versus(r, m.Players, kit.Head(a.score(m), kit.Large), kit.Heading), kit.Note(stage).Centered(),
		)}
		if o != nil && round == o.Round {
			lines = append(lines, a.question(r, o.Boards[number-1]))
		}
		for i, d := range m.Duels {
			lines = append(
				lines, a.duelCard(g, o, tournament.Slot{Round: round, Match: number, Duel: i + 1, Try: d.Try}),
			)
		}
		return kit.Column(10, lines...)
	}})
}

// question says what the program could not settle, with the likeliest answer. It is nil if there is none.
func (a *Area) question(r tournament.Results, b tournament.Board) kit.View {
	if b.Question == "" {
		return nil
	}
	words, style, order := text.ID("cup.replay"), kit.Primary, tournament.Event{Kind: tournament.Replay, Slot: b.Slot}
	if b.Question == tournament.NobodyCame {
		words, style, order = "cup.forfeit_both", kit.Outlined, b.Default()
	}
	answer := kit.Button{ID: "answer", Words: a.T.T(words), Style: style, Compact: true, Press: func() {
		a.Dismiss()
		a.order(order)
	}}
	why := kit.Text{Words: explain.Question(a.T, r, b), Font: kit.Detail}
	return kit.Box{Fill: look.Active, Stroke: look.Accent, Radius: 10, PadX: 12, PadY: 10, Child: kit.Column(8,
		why, kit.Align(0, 0, answer),
	)}
}

// duelCard is one duel of a match. o is nil unless its result can be set.
func (a *Area) duelCard(g store.Game, o *tournaments.Organising, slot tournament.Slot) kit.View {
	r, suffix := *g.Tournament, kit.ID("."+strconv.Itoa(slot.Duel))
	m := r.Rounds[slot.Round-1].Matches[slot.Match-1]
	d := m.Duels[slot.Duel-1]
	title := a.T.T("cup.duel", text.With{"Number": a.T.Number(slot.Duel)}) + text.Dot + explain.CupDuel(a.T, r, d)
	var corrected, review, toWall, again, winner kit.View
	if d.Corrected() {
		name := a.T.T("cup.nobody")
		if d.Winner() != pairing.Nobody {
			name = a.T.Short(r.Player(d.Winner()).Name, 16)
		}
		corrected = kit.Note(text.Corrected + " " + a.T.T("cup.ruled", text.With{"Name": name})).In(look.Link)
	}
	if d.Reviewable() {
		review = views.Link(a.Shell, "review"+suffix, "review.open", func() { a.review(g, slot.Round, m, d) })
	}
	if mine := a.Now.Cup.Organising; d.Reviewable() && mine != nil && mine.Record.ID == g.ID {
		toWall = views.Link(a.Shell, "replay"+suffix, "cup.to_wall", func() {
			a.Dismiss()
			a.playBack(slot)
		})
	}
	playing := func(b tournament.Board) bool { return b.Slot == slot && b.Stage == tournament.Playing }
	if o != nil && !slices.ContainsFunc(o.Boards, playing) {
		winner = a.winnerChoice(r, m, slot)
	}
	// A duel that is asked about has the same under its question.
	if o != nil && slot.Round == o.Round && d.Over() && d.Replayable() {
		again = views.Link(a.Shell, "again"+suffix, "cup.replay", func() {
			a.order(tournament.Event{Kind: tournament.Replay, Slot: slot})
		})
	}
	links := kit.When(review != nil || again != nil, kit.Flow(16, review, toWall, again))
	words := kit.Text{Words: title, Font: kit.Detail, Bold: true}
	return kit.Box{
		Fill: look.Faint, Radius: 10, PadX: 12, PadY: 8, Child: kit.Column(4, words, corrected, winner, links),
	}
}

// winnerChoice has a button for each result that a duel can be given.
func (a *Area) winnerChoice(r tournament.Results, m tournament.Match, slot tournament.Slot) kit.View {
	d, buttons := m.Duels[slot.Duel-1], []kit.View{kit.Align(0, 0.5, kit.Note(a.T.T("cup.point_to")))}
	for i, p := range []pairing.Player{m.Players[0], pairing.Nobody, m.Players[1]} {
		b := kit.Button{
			ID: kit.ID("rule." + strconv.Itoa(slot.Duel) + "." + strconv.Itoa(i)), Words: a.T.T("cup.nobody"),
			Style: kit.Outlined, Compact: true,
			Press: func() { a.order(tournament.Event{Kind: tournament.Rule, Slot: slot, Player: p}) },
		}
		if p != pairing.Nobody {
			b.Words = a.T.Short(r.Player(p).Name, 9)
		}
		if d.Over() && d.Winner() == p {
			b.Icon, b.Style, b.Press = look.IconCheck, kit.Plain, func() {}
		}
		buttons = append(buttons, b)
	}
	return kit.Flow(6, buttons...)
}

// review opens a duel's. One of my own has its receipt, and is told as mine.
func (a *Area) review(g store.Game, round int, m tournament.Match, d tournament.Duel) {
	a.Dismiss()
	if mine, err := a.Records.Game(store.GameID(d.ID.String())); err == nil && mine.Over() {
		a.Review(mine)
	} else {
		a.Review(g.TournamentDuel(round, m, d))
	}
}
