package racing

import (
	"math"
	"slices"
	"strings"

	"bullpen/app/text"
	"bullpen/app/ui/kit"
	"bullpen/app/ui/look"
	"bullpen/app/ui/parts"
	"bullpen/net/lobby"
	"bullpen/net/race"
)

// afterRound shows the points, or after the last round only how that went, since the rest is the podium's to show.
func (w wall) afterRound() kit.View {
	title, body := w.T.T("race.standings"), w.standings()
	if w.o.Round == w.o.Terms.Rounds {
		title, body = w.T.T("projector.last_round"), w.runners()
	}
	facts := w.T.Round(w.o.Round, w.o.Terms) + text.Dot + w.cracked(w.o.Overview)
	return kit.Column(6*w.u, w.head(title, facts, nil), kit.Grow(body))
}

// standings shows the points, and what the round has added.
func (w wall) standings() kit.View {
	all, gained := w.o.Standings, map[lobby.Name]int{}
	for _, r := range w.o.Runners {
		gained[r.Shown] = r.Points
	}
	if race.Winners(all) == nil {
		return kit.Align(0, 0, kit.Text{Words: w.T.T("race.no_winner"), Font: 32 * w.u, Color: look.Muted})
	}
	return w.grid(len(all), func(i int, cell kit.Rect) kit.View {
		font := w.font(cell)
		var gain kit.View
		if n := gained[all[i].Name]; cell.W > 400*w.u {
			points := kit.Text{Words: "+" + w.T.Number(n), Font: font * 0.85, Color: look.Bull, OneLine: true, Align: 1}
			gain = kit.Sized(font*2.4, 0, kit.Layers(kit.When(n > 0, points)))
		}
		return w.cell(look.Panel, cell, kit.Grow(w.standing(w.marked(all[i]), font, true)), gain)
	})
}

// marked returns a standing with a bot's name marked as one.
func (w wall) marked(s race.Standing) race.Standing {
	if i := slices.IndexFunc(w.o.Runners, func(r race.Runner) bool { return r.Shown == s.Name }); i >= 0 {
		s.Name = w.label(w.o.Runners[i])
	}
	return s
}

func (w wall) podium() kit.View {
	const mostListed = 12
	all := w.o.Standings
	if race.Winners(all) == nil { // or everyone would be first
		all = nil
	}
	var steps []kit.View
	for _, place := range []int{2, 1, 3} {
		elsewhere := func(s race.Standing) bool { return s.Place != place || s.Points == 0 }
		if equals := slices.DeleteFunc(slices.Clone(all), elsewhere); len(equals) > 0 {
			steps = append(steps, w.step(equals))
		}
	}
	facts := w.T.N("race.players", len(w.o.Runners)) + text.Dot + strings.Join(w.T.Rules(w.o.Terms.Rules), text.Dot)
	head := w.head(w.T.Winners(race.Winners(all)), facts, nil)
	var lines []kit.View
	font := min(30, 290/float32(min(len(all), mostListed))) * w.u
	for _, s := range all[:min(len(all), mostListed)] {
		lines = append(lines, w.standing(w.marked(s), font, false))
	}
	table := kit.Sized(380*w.u, 0, kit.Align(0, 1, kit.Wide(w.panel(kit.Column(font*0.4, lines...)))))
	stand := kit.Layers(kit.When(steps != nil, kit.Even(12*w.u, steps...)))
	body := kit.Row(32*w.u, kit.Grow(stand), kit.When(lines != nil, table))
	return kit.Layers(kit.Column(6*w.u, head, kit.Grow(body)), parts.Confetti(w.ended))
}

// step draws everyone who shares a place on the podium.
func (w wall) step(equals []race.Standing) kit.View {
	first, fill, ink := equals[0], look.Raised, look.Text
	if first.Place == 1 {
		fill, ink = look.Present, look.OnPresent
	}
	block := kit.Box{Fill: fill, Radius: 12, PadY: 6 * w.u, Child: kit.Column(0,
		kit.Head(w.T.Number(first.Place), 64*w.u).In(ink).Centered(),
		kit.Head(w.T.N("race.points", first.Points), 26*w.u).In(ink).Centered(),
	)}
	var names []string
	for _, s := range equals {
		names = append(names, w.T.Player(w.marked(s).Name))
	}
	who := kit.Fit(func(r kit.Rect) kit.View {
		if len(equals) == 1 {
			name := w.named(w.marked(first).Name, 32*w.u).Centered()
			return kit.Column(8*w.u, kit.Spring, avatar(first.Name, 88*w.u), name)
		}
		all := kit.Text{Words: strings.Join(names, text.Dot), Font: 32 * w.u, Bold: true, Foreign: true}.Centered()
		tooWide := func(name string) bool { return kit.Head(name, all.Font).Size(math.MaxFloat32).Width > r.W }
		all.Between = text.Dot
		for all.Font > 6*w.u && (all.Size(r.W).Height > r.H || slices.ContainsFunc(names, tooWide)) {
			all.Font -= w.u
		}
		return kit.Align(0.5, 1, kit.Wide(all))
	})
	return kit.Column(8*w.u, kit.Grow(who), kit.Sized(0, (380-75*float32(first.Place))*w.u, block))
}
