package racing

import (
	"cmp"
	"strconv"
	"strings"

	"bullpen/app/explain"
	"bullpen/app/marks"
	"bullpen/app/store"
	"bullpen/app/text"
	"bullpen/app/ui/internal/views"
	"bullpen/app/ui/kit"
	"bullpen/app/ui/look"
	"bullpen/app/ui/parts"
	"bullpen/board"
	"bullpen/net/lobby"
	"bullpen/net/race"
)

// chosen is the player of a race whose rounds are listed.
type chosen struct {
	game store.GameID
	name lobby.Name
}

// OpenResults shows a race's results over the present screen.
func (a *Area) OpenResults(g store.Game) {
	views.OpenOver(a.Shell, func(back kit.View) kit.View { return a.results(g, back, nil) })
}

func (a *Area) againButton() kit.Button {
	return kit.Button{ID: "again", Words: a.T.T("race.again"), Press: func() {
		if !a.Moving() {
			a.do(a.service.Again)
		}
	}}
}

// classLink leads to the class that had a race, or makes one of its players.
func (a *Area) classLink(g store.Game, c store.Class) kit.View {
	if c.ID != "" {
		return a.link("class", "class.open", func() { a.openClass(c.ID) })
	}
	return a.link("keep", "class.keep", func() { a.keepClass(g) })
}

// ending is the page of a race that is over.
func (a *Area) ending(g store.Game) kit.View {
	done := kit.Button{ID: "done", Words: a.T.T("dialog.done"), Style: kit.Primary, Press: a.putAway}
	buttons := kit.View(done)
	if a.Now.Organising != nil {
		podium := a.projectorButton()
		podium.IconOnly = a.Narrow
		buttons = kit.Row(8, podium, a.againButton(), done)
	}
	return kit.Layers(a.results(g, nil, buttons), kit.When(g.Result == board.Win, parts.Confetti(a.ended)))
}

func (a *Area) results(g store.Game, back, buttons kit.View) kit.View {
	r := *g.Race
	who := r.Me
	if a.chosen.game == g.ID && race.StandingOf(a.chosen.name, r.Standings).Place > 0 {
		who = a.chosen.name
	} else if len(r.Standings) > 0 {
		who = cmp.Or(who, r.Standings[0].Name)
	}
	var rounds []kit.View
	for _, p := range r.Rounds {
		rounds = append(rounds, a.roundCard(g, p, who))
	}
	left := kit.Column(6,
		kit.Head(a.T.T("race.standings"), kit.Body).In(look.Muted),
		kit.Grow(kit.Scroll{ID: "standings", Child: a.finalStandings(g, who)}),
	)
	right := kit.Column(6,
		kit.Sized(0, 21, kit.Layers(kit.When(who != "", a.named(who, kit.Body).In(look.Muted)))),
		kit.Grow(kit.Scroll{ID: "rounds", Child: kit.Column(6, rounds...)}),
	)
	c := store.ClassOf(a.classes(), g.ID)
	save := a.saveButton(c.Name, marks.Of(c.Pupils, g))
	class := kit.When(r.Organised && len(r.Rounds) > 0, kit.Align(1, 0, a.classLink(g, c)))
	share := kit.When(explain.Shareable(g), views.ShareButton(a.Shell, g, kit.Plain))
	return kit.Column(a.Pick(12, 8),
		kit.Row(12, back, kit.Grow(a.resultsHead(g)), class),
		kit.Grow(kit.Row(a.Pick(22, 16), kit.Sized(a.Pick(340, 260), 0, left), kit.Grow(right))),
		kit.Sized(0, 40, kit.Row(8, kit.When(r.Organised && len(r.Rounds) > 0, save), share, kit.Spring, buttons)),
	)
}

func (a *Area) resultsHead(g store.Game) kit.View {
	facts := append([]string{a.T.Date(g.Started.Local()), explain.Ending(a.T, g)}, a.T.Rules(g.Rules)...)
	title := explain.Headline(a.T, g)
	if !g.Race.Finished {
		title = a.T.T("race.results")
	}
	note := kit.Note(strings.Join(facts, text.Dot))
	note.Font, note.OneLine, note.Foreign = a.Pick(kit.Detail, kit.Small), true, true
	head := kit.Text{Words: title, Font: a.Pick(kit.Title, kit.NarrowTitle), Bold: true, OneLine: true, Foreign: true}
	return kit.Column(0, head, note)
}

// finalStandings lists a race's players, with one of them lit. The organiser may choose another.
func (a *Area) finalStandings(g store.Game, who lobby.Name) kit.View {
	r := *g.Race
	return kit.List(len(r.Standings), 34, 2, func(i int) kit.View {
		s := r.Standings[i]
		line := func(hover bool) kit.View {
			box := kit.Box{
				Fill: look.Panel, Radius: 8, PadX: 10, Child: lineOf(s).Line(a.Shell, kit.Body, s.Name == r.Me),
			}
			if s.Name == who {
				box.Fill = look.Active
			} else if hover {
				box.Fill = look.Raised
			}
			return box
		}
		if !r.Organised { // a player has only their own rounds
			return line(false)
		}
		label := a.T.Number(s.Place) + ". " + a.T.Player(s.Name) + ": " + a.T.N("race.points", s.Points)
		return kit.Pressable(kit.Control{
			ID: kit.ID("player." + strconv.Itoa(i)), Label: label, Radius: 8,
			Press: func() { a.chosen = chosen{game: g.ID, name: s.Name} },
		}, line)
	})
}

// roundCard is one round of one player. It opens their review.
func (a *Area) roundCard(g store.Game, p race.Played, who lobby.Name) kit.View {
	line, played := p.Line(who)
	title := a.T.Round(p.Number, g.Race.Terms) + text.Dot + cmp.Or(string(p.SecretOf(line)), a.T.T("duel.not_revealed"))
	if !played && p.Secret == "" {
		title = a.T.Round(p.Number, g.Race.Terms)
	}
	note := kit.Note(a.T.T("race.not_cracked") + text.Dot + a.T.N("duel.guesses", len(line.Rows)))
	switch {
	case p.Broken:
		note = kit.Note(a.T.T("race.broken")).In(look.Danger)
	case !played:
		note.Words = a.T.T("archive.unplayed")
	case line.Rows.Cracked():
		feat := a.T.Feat(g.Race.Terms, line.Score)
		note = kit.Note(feat + text.Dot + a.T.N("race.points", line.Points)).In(look.Bull)
	}
	var review kit.View
	if len(line.Rows) > 0 {
		review = kit.Align(1, 0.5, kit.Button{
			ID: kit.ID("round." + strconv.Itoa(p.Number)), Words: a.T.T("review.open"), Compact: true,
			Press: func() { a.Review(g.RaceRound(p, line)) },
		})
	}
	words := kit.Column(0, kit.Head(title, kit.Body), note)
	return kit.Box{Fill: look.Panel, Radius: 10, PadX: 12, PadY: 8, Child: kit.Row(8, kit.Grow(words), review)}
}
